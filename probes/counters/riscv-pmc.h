/* riscv-pmc: this thread's core cycles in user mode, read from a perf event's register. */
#if !(defined(__riscv) && defined(__linux__) && (defined(__GNUC__) || defined(__clang__)))
#error "riscv-pmc needs Linux on RISC-V"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_THREAD
#define CYCLES_BITS 64

#include "arch/riscv.h"

#define CYCLES_PERF_CONFIG1_ 0

#define CYCLES_PMC_(number, name)                                        \
    case number:                                                         \
        CYCLES_READ_CSR_(count, "csrr %0, " name, "csrr %0, " name "h"); \
        break

/* The firmware allocates the cycle register, or the lowest free event counter. */
CYCLES_INLINE_ int cycles_read_pmc_(uint32_t counter, uint64_t *value)
{
    uint64_t count;
    switch (counter) {
        CYCLES_PMC_(0, "cycle");
        CYCLES_PMC_(3, "hpmcounter3");
        CYCLES_PMC_(4, "hpmcounter4");
        CYCLES_PMC_(5, "hpmcounter5");
        CYCLES_PMC_(6, "hpmcounter6");
    default:
        return 0;
    }
    *value = count;
    return 1;
}

#include "os/perf-page.h"

#ifdef CYCLES_CONFIGURE
#define CYCLES_REMEDY_ "as root, run: " CYCLES_ALLOW_PMU_READS_
#endif
