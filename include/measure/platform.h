/* What the sampler asks of the OS, with neutral answers on bare metal. */
#ifndef CYCLES_MEASURE_PLATFORM_H_
#define CYCLES_MEASURE_PLATFORM_H_

#include "base/compiler.h"

#if CYCLES_HAS_OS_
#include "base/rate.h"
#include "os/thread.h"

CYCLES_INLINE_ uint64_t cycles_get_raw_ns_(void) { return cycles_clock_ns_(1); }

CYCLES_INLINE_ double cycles_get_counter_hz_(void)
{
    return cycles_estimate_rate_hz_(cycles_now, CYCLES_MASK_);
}
#else
CYCLES_INLINE_ uint64_t cycles_get_raw_ns_(void) { return 0; }
CYCLES_INLINE_ uint64_t cycles_get_thread_time_(void) { return 0; }
CYCLES_INLINE_ uint64_t cycles_get_thread_coarse_ns_(void) { return UINT64_MAX; }
CYCLES_INLINE_ uint64_t cycles_get_thread_queued_ns_(void) { return 0; }
CYCLES_INLINE_ long cycles_get_thread_sleeps_(void) { return 0; }
CYCLES_INLINE_ long cycles_get_thread_faults_(void) { return 0; }
CYCLES_INLINE_ int cycles_get_current_cpu_(void) { return -1; }
#define CYCLES_THREAD_TIME_IN_CYCLES_ 0

/* Returns 0 if the rate is unknown. */
CYCLES_INLINE_ double cycles_get_counter_hz_(void)
{
#ifdef CYCLES_TICKS_PER_SECOND
    return (double)CYCLES_TICKS_PER_SECOND;
#else
    return 0;
#endif
}
#endif

#endif
