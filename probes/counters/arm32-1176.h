/* arm32-1176: the ARM1176's cycle register, on bare metal or enabled by a kernel module. */
#if !(defined(__arm__) && __ARM_ARCH <= 6 && !defined(__thumb__))
#error "arm32-1176 needs Arm code, not Thumb, for ARMv6 or earlier"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 32

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint32_t count;
    __asm__ __volatile__("mrc p15, 0, %0, c15, c12, 1" : "=r"(count));
    return count;
}

/* Flush Prefetch Buffer is ARMv6's ISB. */
CYCLES_INLINE_ void cycles_fence_(void)
{
    __asm__ __volatile__("mcr p15, 0, %0, c7, c5, 4" : : "r"(0) : "memory");
}

/* Starts the counter. Like a read, this traps without access to the registers. */
CYCLES_INLINE_ int cycles_init(void)
{
    uint32_t control;
    __asm__ __volatile__("mrc p15, 0, %0, c15, c12, 0" : "=r"(control));
    /* Set E (count); clear D (divide by 64), and the overflow flags, which a 1 would reset. */
    __asm__ __volatile__("mcr p15, 0, %0, c15, c12, 0" : : "r"((control | 1) & ~UINT32_C(0x708)));
    cycles_fence_();
    return 0;
}

#ifdef CYCLES_CONFIGURE
#define CYCLES_REMEDY_ "on an ARM1176, a kernel module must set the access validation bit V"
#endif
