/* arm64-pmccntr: the core's cycle register, on bare metal or enabled by a kernel module. */
#if !(defined(__aarch64__))
#error "arm64-pmccntr needs AArch64"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 64

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint64_t count;
    __asm__ __volatile__("mrs %0, pmccntr_el0" : "=r"(count));
    return count;
}

#include "arch/arm.h"

/* Starts the counter of the calling core. Returns 0, or EPERM if this process has no access. */
CYCLES_INLINE_ int cycles_init(void)
{
    uint64_t control;
#if defined(__linux__) && __STDC_HOSTED__
    __asm__ __volatile__("mrs %0, pmuserenr_el0" : "=r"(control));
    if (!(control & 1))
        return 1;
#else
    /* The filter is unknown after a reset. Count at every level: NSH adds EL2. */
    __asm__ __volatile__("msr pmccfiltr_el0, %0" : : "r"(UINT64_C(1) << 27));
#endif
    __asm__ __volatile__("mrs %0, pmcr_el0" : "=r"(control));
    /* Set E (count) and LC (64 bits); clear D (divide by 64). */
    __asm__ __volatile__("msr pmcr_el0, %0" : : "r"((control | 0x41) & ~UINT64_C(8)));
    __asm__ __volatile__("msr pmcntenset_el0, %0" : : "r"(UINT64_C(1) << 31));
    cycles_fence_();
    return 0;
}

#ifdef CYCLES_CONFIGURE
#define CYCLES_REMEDY_ "a kernel module must set PMUSERENR_EL0.EN on every core"
#endif
