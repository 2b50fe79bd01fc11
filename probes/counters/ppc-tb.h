/* ppc-tb: the time base. One rate on every CPU, and not the core's clock. */
#if !(defined(__powerpc__))
#error "ppc-tb needs PowerPC"
#endif

#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS 64

CYCLES_INLINE_ uint64_t cycles_now(void)
{
#ifdef __powerpc64__
    uint64_t count;
    __asm__ __volatile__("mfspr %0, 268" : "=r"(count));
    return count;
#else
    /* The low half may carry between the two reads: try again if the high half moved. */
    for (;;) {
        uint32_t high, low, again;
        __asm__ __volatile__("mfspr %0, 269\n\tmfspr %1, 268\n\tmfspr %2, 269"
                             : "=r"(high), "=r"(low), "=r"(again));
        if (high == again)
            return (uint64_t)high << 32 | low;
    }
#endif
}

/* ISYNC lets earlier instructions complete before later ones start. */
CYCLES_INLINE_ void cycles_fence_(void) { __asm__ __volatile__("isync" : : : "memory"); }

#ifdef CYCLES_CONFIGURE
#include "arch/ppc-declared.h"
#endif
