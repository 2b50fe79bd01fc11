/* riscv-mcycle: the hart's cycle counter, in machine mode. Many small cores have no rdcycle. */
#if !(defined(__riscv) && !(defined(__unix__) && __STDC_HOSTED__))
#error "riscv-mcycle needs RISC-V in machine mode"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 64

#include "arch/riscv.h"

/* CSRR of mcycle (0xB00) and mcycleh (0xB80), which -march=rv32imac would reject by their names. */
CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint64_t count;
    CYCLES_READ_CSR_(count, ".insn i 0x73, 2, %0, x0, -1280", ".insn i 0x73, 2, %0, x0, -1152");
    return count;
}

CYCLES_INLINE_ int cycles_is_mcycle_advancing_(void)
{
    const uint64_t first = cycles_now();
    cycles_fence_();
    return cycles_now() != first;
}

/* Starts the counter. Returns 0, or ENODEV if it does not count. A core that lacks mcountinhibit
 * may trap on it, but then always counts, so the register is accessed only if necessary. */
CYCLES_INLINE_ int cycles_init(void)
{
    if (cycles_is_mcycle_advancing_())
        return 0;
    __asm__ __volatile__(".insn i 0x73, 7, x0, x1, 0x320"); /* CSRCI mcountinhibit, CY */
    return cycles_is_mcycle_advancing_() ? 0 : 19;
}
