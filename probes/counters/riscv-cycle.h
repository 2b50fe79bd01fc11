/* riscv-cycle: the hart's cycle counter, which Linux denies to users from 6.6 on. */
#if !(defined(__riscv))
#error "riscv-cycle needs RISC-V"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 64

#include "arch/riscv.h"

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint64_t count;
    CYCLES_READ_CSR_(count, "rdcycle %0", "rdcycleh %0");
    return count;
}

#ifdef CYCLES_CONFIGURE
#define CYCLES_REMEDY_ "as root, run: sysctl kernel.perf_user_access=2"
#endif
