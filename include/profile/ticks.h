/* The time source of zones: the counter if its readings compare across threads and are
 * proportional to time, and else the OS clock. */
#ifndef CYCLES_PROFILE_TICKS_H_
#define CYCLES_PROFILE_TICKS_H_

#include "base/unknown.h"
#include "measure/check.h"

#if CYCLES_KIND == CYCLES_KIND_FIXED && CYCLES_SCOPE == CYCLES_SCOPE_SYSTEM && !CYCLES_NARROW_ && \
    !defined(CYCLES_HAS_INIT_)
#define CYCLES_ZONES_USE_COUNTER_ 1
#endif

/* The compiler moves no memory access across this reading. The CPU may: it has no fence. */
CYCLES_INLINE_ uint64_t cycles_read_zone_ticks_(void)
{
    uint64_t ticks;
    __asm__ __volatile__("" : : : "memory");
#ifdef CYCLES_ZONES_USE_COUNTER_
    ticks = cycles_now();
#else
    ticks = cycles_clock_ns_(1);
#endif
    __asm__ __volatile__("" : : : "memory");
    return ticks;
}

/* Returns NaN if the counter does not advance. */
CYCLES_INLINE_ double cycles_measure_tick_ns_(void)
{
#ifdef CYCLES_ZONES_USE_COUNTER_
    return cycles_get_if_positive_(cycles_divide_or_zero_(1e9, cycles_measure_rate_hz_(0)));
#else
    return 1;
#endif
}

/* Unlike cycles_elapsed, this does not depend on the counter's width. */
CYCLES_INLINE_ uint64_t cycles_subtract_or_zero_(uint64_t minuend, uint64_t subtrahend)
{
    return minuend > subtrahend ? minuend - subtrahend : 0;
}

#endif
