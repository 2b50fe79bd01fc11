/* Deadlines and delays, in the caller's state. */
#ifndef CYCLES_BASE_DEADLINE_H_
#define CYCLES_BASE_DEADLINE_H_

#include "base/scale.h"

struct cycles_deadline {
    uint64_t remaining_ticks, last_reading;
};

#if SUBST_hz
#define CYCLES_FROM_NS(ns) \
    CYCLES_SCALE_CONSTANT_((ns) + UINT64_C(0), CYCLES_TICKS_PER_SECOND, UINT64_C(1000000000))

/* The first reading may be one step old, and 1 tick rounds the conversion up. */
#if SUBST_resolution
#define CYCLES_DEADLINE_MARGIN_ (CYCLES_RESOLUTION + 2) /* the step was rounded too */
#elif SUBST_clock
#define CYCLES_DEADLINE_MARGIN_ (CYCLES_FROM_NS(1000) + 2) /* unknown, but at most 1 us */
#else
#define CYCLES_DEADLINE_MARGIN_ 2
#endif
#ifdef CYCLES_CORRECT_INTERVAL_ /* the counter needs each interval between polls corrected */
#define CYCLES_FINAL_TICKS_ 0
#else
#define CYCLES_CORRECT_INTERVAL_(ticks) (ticks)
#define CYCLES_FINAL_TICKS_ 0x3FFF /* a quarter of the narrowest counter's range */
#endif

CYCLES_INLINE_ void cycles_start_deadline(struct cycles_deadline *deadline, uint64_t ns)
{
    uint64_t ticks;
    cycles_fence_();
    deadline->last_reading = cycles_now();
    /* On a Cortex-M0, the full conversion would take longer than a short delay. */
    if (CYCLES_TICKS_PER_SECOND < 1000000000 && ns < 65536)
        ticks = (uint32_t)ns * (uint32_t)(CYCLES_FROM_NS(65536) + 1) >> 16;
    else
        ticks = cycles_from_ns(ns);
    ticks += CYCLES_DEADLINE_MARGIN_;
    deadline->remaining_ticks = ticks < CYCLES_DEADLINE_MARGIN_ ? UINT64_MAX : ticks;
}

/* Returns 1 once ns have elapsed. A wrap between two calls is not counted, so expiry is later. */
CYCLES_INLINE_ int cycles_is_expired(struct cycles_deadline *deadline)
{
    const uint64_t reading = cycles_now();
    const uint64_t ticks =
        CYCLES_CORRECT_INTERVAL_(cycles_elapsed(deadline->last_reading, reading));
    if (ticks >= deadline->remaining_ticks) {
        deadline->remaining_ticks = 0;
        return 1;
    }
    deadline->remaining_ticks -= ticks;
    if (CYCLES_NARROW_ || ticks) /* after a backward step, no interval is counted twice */
        deadline->last_reading = reading;
    return 0;
}

CYCLES_INLINE_ void cycles_delay_ns(uint64_t ns)
{
    struct cycles_deadline deadline;
    cycles_start_deadline(&deadline, ns);
    while (deadline.remaining_ticks > CYCLES_FINAL_TICKS_ && !cycles_is_expired(&deadline))
        continue;
    /* The final ticks need no 64-bit accumulation, so this loop is shorter and overshoots less. */
    while (CYCLES_FINAL_TICKS_ != 0 &&
           (uint32_t)cycles_elapsed(deadline.last_reading, cycles_now()) <
               (uint32_t)deadline.remaining_ticks)
        continue;
    cycles_fence_();
}
#else
#define CYCLES_FROM_NS CYCLES_NO_RATE_
#define cycles_start_deadline CYCLES_NO_RATE_
#define cycles_is_expired CYCLES_NO_RATE_
#define cycles_delay_ns CYCLES_NO_RATE_
#endif

#endif
