/* perf-read: this thread's core cycles in user mode, at a system call a read. */
#if !(defined(__linux__) && (defined(__GNUC__) || defined(__clang__)))
#error "perf-read needs Linux"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_THREAD
#define CYCLES_BITS 64

#include "os/perf.h"

CYCLES_INLINE_ uint64_t cycles_now(void) { return cycles_perf_read_(cycles_perf_get_events_()); }

#ifdef CYCLES_CONFIGURE
static const char *cycles_refusal_(int error)
{
    return error ? cycles_perf_describe_error_(error) : NULL;
}
#endif
