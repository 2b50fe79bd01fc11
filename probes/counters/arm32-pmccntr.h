/* arm32-pmccntr: an ARMv7 core's cycle register, on bare metal or enabled by a kernel module. */
#if !(defined(__arm__) && __ARM_ARCH >= 6 && __ARM_ARCH_PROFILE != 'M' && \
      (!defined(__thumb__) || defined(__thumb2__)))
#error "arm32-pmccntr needs 32-bit Arm from ARMv6 on, and not a Cortex-M"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 32

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint32_t count;
    __asm__ __volatile__("mrc p15, 0, %0, c9, c13, 0" : "=r"(count));
    return count;
}

#include "arch/arm.h"

/* Starts the counter of the calling core. Returns 0, or EPERM if this process has no access. */
CYCLES_INLINE_ int cycles_init(void)
{
    uint32_t control;
#if defined(__linux__) && __STDC_HOSTED__
    __asm__ __volatile__("mrc p15, 0, %0, c9, c14, 0" : "=r"(control)); /* PMUSERENR */
    if (!(control & 1))
        return 1;
#endif
    /* In PMCR, set E (count) and clear D (divide by 64); then PMCNTENSET.C. */
    __asm__ __volatile__("mrc p15, 0, %0, c9, c12, 0" : "=r"(control));
    __asm__ __volatile__("mcr p15, 0, %0, c9, c12, 0" : : "r"((control | 1) & ~UINT32_C(8)));
    __asm__ __volatile__("mcr p15, 0, %0, c9, c12, 1" : : "r"(UINT32_C(1) << 31));
    cycles_fence_();
    return 0;
}

#ifdef CYCLES_CONFIGURE
#define CYCLES_REMEDY_ "a kernel module must set PMUSERENR.EN on every core"
#endif
