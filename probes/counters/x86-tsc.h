/* x86-tsc: the time-stamp counter. It ticks at one rate, whatever the core's clock does. */
#if !((defined(__x86_64__) && !defined(__arm64ec__)) || defined(__i386__))
#error "x86-tsc needs x86"
#endif

#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS 64

CYCLES_INLINE_ uint64_t cycles_now(void)
{
#ifdef __x86_64__
    uint64_t low, high;
    __asm__ __volatile__("rdtsc" : "=a"(low), "=d"(high));
    return high << 32 | low;
#else
    uint64_t both;
    __asm__ __volatile__("rdtsc" : "=A"(both));
    return both;
#endif
}

#include "arch/x86.h"

#ifdef CYCLES_CONFIGURE
#include "arch/x86-declared.h"
#if defined(__i386__) && !defined(__SSE2__)
/* The probe fences with LFENCE; a header that was never tested does not. The cache name is split
 * so that it takes no prefix. */
#define CYCLES_REMEDY_                              \
    "on a CPU without SSE2, name it and add cycles" \
    "_cv_x86_tsc_works=yes"
#endif
#endif
