/* x86-pmc: this thread's core cycles in user mode, read with RDPMC from a perf event. */
#if !((defined(__x86_64__) || defined(__i386__)) && defined(__linux__) && \
      (defined(__GNUC__) || defined(__clang__)))
#error "x86-pmc needs Linux on x86"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_THREAD
#define CYCLES_BITS 64

#define CYCLES_PERF_CONFIG1_ 0

CYCLES_INLINE_ int cycles_read_pmc_(uint32_t counter, uint64_t *value)
{
    uint32_t low, high;
    __asm__ __volatile__("rdpmc" : "=a"(low), "=d"(high) : "c"(counter));
    *value = (uint64_t)high << 32 | low;
    return 1;
}

#include "arch/x86.h"
#include "os/perf-page.h"

#ifdef CYCLES_CONFIGURE
#define CYCLES_REMEDY_ "as root, write 1 to " CYCLES_RDPMC_FILES_
#endif
