/* A phase timer: a named sum of intervals, in ticks. */
#ifndef CYCLES_MEASURE_TIMER_H_
#define CYCLES_MEASURE_TIMER_H_

#include <stddef.h>

#include "base/statistics.h"
#include "base/unknown.h"

struct cycles_timer_interval_ {
    uint64_t start, end;
};

/* A timer keeps these intervals, to compare with those of other timers. */
enum cycles_kept_interval_ {
    CYCLES_FIRST_INTERVAL_,
    CYCLES_LONGEST_INTERVAL_,
    CYCLES_LAST_INTERVAL_,
    CYCLES_KEPT_INTERVAL_COUNT_
};

struct cycles_timer {
    const char *name;
    uint64_t count; /* of intervals */
    uint64_t total;
    uint64_t since; /* the start of the current interval */
    struct cycles_wide wide;
    int running; /* the number of starts that have no stop yet */
    int is_after_lap_, has_restarted_;
    int is_ambiguous_; /* a start that was taken for a restart may have been recursive */
    struct cycles_timer_interval_ intervals_[CYCLES_KEPT_INTERVAL_COUNT_];
};

#define CYCLES_TIMER(name)                                              \
    {                                                                   \
        (name), 0, 0, 0, {0, 0}, 0, 0, 0, 0, { {0, 0}, {0, 0}, {0, 0} } \
    }

CYCLES_INLINE_ uint64_t cycles_read_timer_(struct cycles_timer *timer)
{
    uint64_t reading;
    cycles_fence_();
    reading = cycles_extend(&timer->wide);
    cycles_fence_();
    return reading;
}

/* Starts an interval. On a running timer it nests, so that a recursive function has one interval,
 * its outermost; but after a lap, which needs no stop, it restarts the interval. */
CYCLES_INLINE_ void cycles_timer_start(struct cycles_timer *timer)
{
    const int is_restart = timer->running == 1 && timer->is_after_lap_;
    timer->is_after_lap_ = 0;
    timer->has_restarted_ |= is_restart;
    if (is_restart || !timer->running++)
        timer->since = cycles_read_timer_(timer);
}

/* Ends an interval and begins the next, with one reading. Returns its ticks; 0 if not started. */
CYCLES_INLINE_ uint64_t cycles_timer_lap(struct cycles_timer *timer)
{
    const uint64_t reading = cycles_read_timer_(timer);
    const uint64_t ticks = reading > timer->since ? reading - timer->since : 0;
    const struct cycles_timer_interval_ interval = {timer->since, timer->since + ticks};
    struct cycles_timer_interval_ *const longest = &timer->intervals_[CYCLES_LONGEST_INTERVAL_];
    if (!timer->running)
        return 0;
    if (!timer->count++)
        timer->intervals_[CYCLES_FIRST_INTERVAL_] = *longest = interval;
    if (ticks > longest->end - longest->start)
        *longest = interval;
    timer->intervals_[CYCLES_LAST_INTERVAL_] = interval;
    timer->total += ticks;
    timer->since = reading;
    timer->is_after_lap_ = 1;
    return ticks;
}

/* Ends an interval, and returns its ticks; 0 if the timer was not started, or the start was nested.
 */
CYCLES_INLINE_ uint64_t cycles_timer_stop(struct cycles_timer *timer)
{
    const uint64_t ticks = timer->running == 1 ? cycles_timer_lap(timer) : 0;
    timer->is_after_lap_ = 0;
    if (timer->running)
        timer->running--;
    else
        timer->is_ambiguous_ = timer->has_restarted_;
    return ticks;
}

/* Returns the mean interval in ticks; unknown before the first. */
CYCLES_INLINE_ double cycles_timer_mean(const struct cycles_timer *timer)
{
    return timer->count ? cycles_divide_or_zero_((double)timer->total, (double)timer->count)
                        : cycles_get_nan_();
}

CYCLES_INLINE_ double cycles_sum_timers_(const struct cycles_timer *timers, size_t count)
{
    double ticks = 0;
    for (size_t i = 0; i < count; i++)
        ticks += (double)timers[i].total;
    return ticks;
}

/* Returns the ticks from the first start of any timer to the last stop, or 0 if that is unknown.
 * Each timer extends a narrow counter from its own origin, so those readings do not compare. */
CYCLES_INLINE_ double cycles_get_timer_span_(const struct cycles_timer *timers, size_t count)
{
    uint64_t start = UINT64_MAX, end = 0;
    for (size_t i = 0; i < count && !CYCLES_NARROW_; i++) {
        const struct cycles_timer_interval_ *const kept = timers[i].intervals_;
        if (timers[i].count && kept[CYCLES_FIRST_INTERVAL_].start < start)
            start = kept[CYCLES_FIRST_INTERVAL_].start;
        if (timers[i].count && kept[CYCLES_LAST_INTERVAL_].end > end)
            end = kept[CYCLES_LAST_INTERVAL_].end;
    }
    return end > start ? (double)(end - start) : 0;
}

CYCLES_INLINE_ int cycles_have_common_interval_(const struct cycles_timer *left,
                                                const struct cycles_timer *right)
{
    for (int i = 0; i < CYCLES_KEPT_INTERVAL_COUNT_; i++)
        for (int j = 0; j < CYCLES_KEPT_INTERVAL_COUNT_; j++)
            if (left->intervals_[i].start < right->intervals_[j].end &&
                right->intervals_[j].start < left->intervals_[i].end)
                return left->count && right->count;
    return 0;
}

/* Returns 1 if two timers are known to have run at once: their kept intervals overlap, or the
 * totals exceed the span. */
CYCLES_INLINE_ int cycles_detect_overlap_(const struct cycles_timer *timers, size_t count)
{
    const double span_ticks = cycles_get_timer_span_(timers, count);
    if (span_ticks <= 0)
        return 0;
    for (size_t i = 0; i < count; i++)
        for (size_t j = 0; j < i; j++)
            if (cycles_have_common_interval_(&timers[i], &timers[j]))
                return 1;
    return cycles_sum_timers_(timers, count) > span_ticks;
}

/* Returns one timer's fraction of the sum of an array of them. It is unknown while that sum is 0,
 * and if the sum is known to count an interval twice. */
CYCLES_INLINE_ double cycles_timer_share(const struct cycles_timer *timer,
                                         const struct cycles_timer *timers, size_t count)
{
    const double sum_ticks = cycles_sum_timers_(timers, count);
    return sum_ticks > 0 && !cycles_detect_overlap_(timers, count)
               ? cycles_divide_or_zero_((double)timer->total, sum_ticks)
               : cycles_get_nan_();
}

#endif
