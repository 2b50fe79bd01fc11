/* arm64-pmc: this thread's core cycles in user mode, read from a perf event's register. */
#if !(defined(__aarch64__) && defined(__linux__) && (defined(__GNUC__) || defined(__clang__)))
#error "arm64-pmc needs Linux on AArch64"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_THREAD
#define CYCLES_BITS 64

/* User access, but not 64 bits: on most cores only the cycle register has them, and it may be
 * taken. */
#define CYCLES_PERF_CONFIG1_ 2

#define CYCLES_PMC_(number, name)                            \
    case number:                                             \
        __asm__ __volatile__("mrs %0, " name : "=r"(count)); \
        break

/* The kernel allocates the cycle register first, then the lowest free event counter. */
CYCLES_INLINE_ int cycles_read_pmc_(uint32_t counter, uint64_t *value)
{
    uint64_t count;
    switch (counter) {
        CYCLES_PMC_(31, "pmccntr_el0");
        CYCLES_PMC_(0, "pmevcntr0_el0");
        CYCLES_PMC_(1, "pmevcntr1_el0");
        CYCLES_PMC_(2, "pmevcntr2_el0");
        CYCLES_PMC_(3, "pmevcntr3_el0");
    default:
        return 0;
    }
    *value = count;
    return 1;
}

#include "arch/arm.h"
#include "os/perf-page.h"

#ifdef CYCLES_CONFIGURE
#define CYCLES_REMEDY_ "as root, run: " CYCLES_ALLOW_PMU_READS_
#endif
