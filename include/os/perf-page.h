/* Reads a perf event through its mapped page and the counter's cycles_read_pmc_. */
#ifndef CYCLES_OS_PERF_PAGE_H_
#define CYCLES_OS_PERF_PAGE_H_

/* A library that chose perf-read maps no pages, so its events need other symbols. */
#define cycles_perf_thread_ cycles_perf_mapped_thread_
#define cycles_perf_once_ cycles_perf_mapped_once_
#define cycles_perf_key_ cycles_perf_mapped_key_
#define cycles_perf_key_error_ cycles_perf_mapped_key_error_

#include "os/perf.h"

/* The kernel increments a page's lock at each update, so an equal sum means no update. */
CYCLES_INLINE_ uint32_t cycles_perf_sum_locks_(const struct cycles_perf_ *perf)
{
    uint32_t sum = 0;
    int i;
    for (i = 0; i < perf->event_count; i++)
        sum += ((const volatile struct cycles_perf_page_ *)perf->page[i])->lock;
    return sum;
}

/* Adds up the pages and the one live register. Returns 0 if no register can be read just now. */
CYCLES_INLINE_ int cycles_perf_read_mapped_(const struct cycles_perf_ *perf, uint64_t *total)
{
    uint32_t locks;
    int is_live, i;
    do {
        locks = cycles_perf_sum_locks_(perf);
        *total = 0;
        is_live = 0;
        for (i = 0; i < perf->event_count; i++) {
            const volatile struct cycles_perf_page_ *const page =
                (const volatile struct cycles_perf_page_ *)perf->page[i];
            const uint32_t slot = page->index;
            uint64_t count, sign;
            *total += page->offset;
            if (!slot || !page->cap_user_rdpmc || !cycles_read_pmc_(slot - 1, &count))
                continue;
            /* The register is a signed number of pmc_width bits. */
            sign = UINT64_C(1) << ((page->pmc_width - 1) & 63);
            *total += (count & (sign - 1)) - (count & sign);
            is_live = 1;
        }
    } while (cycles_perf_sum_locks_(perf) != locks);
    return is_live;
}

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    const struct cycles_perf_ *const perf = cycles_perf_get_events_();
    uint64_t total;
    return cycles_perf_read_mapped_(perf, &total) ? total : cycles_perf_read_(perf);
}

#ifdef CYCLES_CONFIGURE
/* Without user access to the register, every read would be a system call, as in perf-read. */
static const char *cycles_refusal_(int error)
{
    uint64_t total;
    if (error)
        return cycles_perf_describe_error_(error);
    return cycles_perf_read_mapped_(&cycles_perf_thread_, &total) ? NULL : "";
}
#endif

#endif
