/* The interval timer: it adds up intervals, less the time that the thread was off the CPU. */
#ifndef CYCLES_MEASURE_INTERVAL_H_
#define CYCLES_MEASURE_INTERVAL_H_

#include "base/unwrap.h"
#include "measure/thread-clock.h"

struct cycles_interval_sum_ {
    double ticks, ns; /* on the CPU */
    double sleep_ns, interval_count;
    int was_descheduled, has_moved; /* in the intervals, or just before one */
};

struct cycles_interval_timer_ {
    struct cycles_interval_sum_ sum;
    struct cycles_thread_clock_ thread_clock;
    double rate_hz;                     /* of the counter, to a percent; 0 if unknown */
    double overhead_ticks, overhead_ns; /* in an empty interval */
    uint64_t start, start_ns;
};

CYCLES_INLINE_ double cycles_estimate_ns_(const struct cycles_interval_timer_ *timer, double ticks)
{
    return timer->rate_hz > 0 ? cycles_divide_or_zero_(ticks * 1e9, timer->rate_hz)
                              : ticks * CYCLES_ASSUMED_TICK_NS_;
}

/* Leaves out of the next interval's CPU time all that has run since the last one. */
CYCLES_NOINLINE_ void cycles_skip_untimed_(struct cycles_interval_timer_ *timer)
{
    const struct cycles_scheduling_ scheduling =
        cycles_take_checkpoint_(&timer->thread_clock, cycles_get_raw_ns_());
    timer->sum.was_descheduled |= scheduling.was_descheduled | scheduling.has_moved;
}

CYCLES_NOINLINE_ void cycles_prepare_interval_(struct cycles_interval_timer_ *timer)
{
    timer->start_ns = cycles_get_raw_ns_();
}

/* Inline, as is the reading that stops it, so that no call or return falls in the interval. */
CYCLES_INLINE_ void cycles_start_interval_(struct cycles_interval_timer_ *timer)
{
    cycles_prepare_interval_(timer);
    timer->start = cycles_begin();
}

/* Returns the part of ticks that was on the CPU. The counter misses a pause that fell between its
 * reading and the OS clock's, but may still hold an earlier one. */
CYCLES_INLINE_ double cycles_get_on_cpu_ticks_(const struct cycles_interval_timer_ *timer,
                                               double ticks, double ns, double on_cpu_ns)
{
    const double expected_ticks = timer->rate_hz * on_cpu_ns / 1e9;
    if (ticks * 1e9 > timer->rate_hz * ns / 2)
        return ticks * cycles_divide_or_zero_(on_cpu_ns, ns);
    return ticks > 2 * expected_ticks ? expected_ticks : ticks;
}

/* Adds the interval that ends at reading to the sum. Returns its ticks. */
CYCLES_NOINLINE_ double cycles_stop_interval_(struct cycles_interval_timer_ *timer,
                                              uint64_t reading)
{
    const uint64_t os_ns = cycles_get_raw_ns_();
    const struct cycles_scheduling_ scheduling =
        cycles_take_checkpoint_(&timer->thread_clock, os_ns);
    double ns = (double)(os_ns - timer->start_ns) - timer->overhead_ns, ticks;
    uint64_t elapsed = cycles_elapsed(timer->start, reading);
    if (CYCLES_NARROW_ && CYCLES_SCOPE != CYCLES_SCOPE_THREAD && ns > 0)
        elapsed = cycles_unwrap_(elapsed, (uint64_t)(ns * timer->rate_hz / 1e9), CYCLES_MASK_);
    ticks = (double)elapsed - timer->overhead_ticks;
    if (cycles_is_shortfall_(&timer->thread_clock, scheduling.on_cpu_ns, ns)) {
        timer->sum.sleep_ns += cycles_min_(scheduling.sleep_ns, ns - scheduling.on_cpu_ns);
        if (CYCLES_SCOPE != CYCLES_SCOPE_THREAD)
            ticks = cycles_get_on_cpu_ticks_(timer, ticks, ns, scheduling.on_cpu_ns);
        ns = scheduling.on_cpu_ns;
    }
    timer->sum.ticks += ticks;
    timer->sum.ns += CYCLES_HAS_OS_ ? ns : cycles_divide_or_zero_(ticks * 1e9, timer->rate_hz);
    timer->sum.interval_count++;
    timer->sum.was_descheduled |= scheduling.was_descheduled | scheduling.has_moved;
    timer->sum.has_moved |= scheduling.has_moved;
    return ticks;
}

/* Returns the sum so far, and begins another. */
CYCLES_INLINE_ struct cycles_interval_sum_ cycles_take_sum_(struct cycles_interval_timer_ *timer)
{
    const struct cycles_interval_sum_ sum = timer->sum, zero = {0, 0, 0, 0, 0, 0};
    timer->sum = zero;
    return sum;
}

/* Returns the mean of the values up to tolerance above their median. Unlike a trimmed mean, it is
 * unbiased for values that fall on two steps of a coarse clock. */
CYCLES_INLINE_ double cycles_compute_inlier_mean_(double *values, unsigned count, double tolerance)
{
    const double limit = cycles_compute_quantile_(values, count, 0.5) + tolerance;
    while (values[count - 1] > limit)
        count--;
    return cycles_compute_trimmed_mean_(values, count, 0);
}

/* Sets the overheads, which follow the core's clock and load. Returns the ticks from the start of
 * one empty interval to that of the next. */
CYCLES_NOINLINE_ double cycles_calibrate_overhead_(struct cycles_interval_timer_ *timer,
                                                   double resolution_ticks)
{
    double ticks[CYCLES_EMPTY_INTERVALS_], ns[CYCLES_EMPTY_INTERVALS_];
    double period_ticks[CYCLES_EMPTY_INTERVALS_];
    int was_descheduled = 0;
    timer->overhead_ticks = timer->overhead_ns = 0;
    for (int i = 0; i < CYCLES_EMPTY_INTERVALS_; i++) {
        const uint64_t previous_start = timer->start;
        cycles_start_interval_(timer);
        ticks[i] = cycles_stop_interval_(timer, cycles_end());
        period_ticks[i] = (double)cycles_elapsed(previous_start, timer->start);
        was_descheduled |= timer->sum.was_descheduled;
        ns[i] = cycles_take_sum_(timer).ns;
    }
    timer->sum.was_descheduled = was_descheduled;
    timer->overhead_ticks =
        cycles_compute_inlier_mean_(ticks, CYCLES_EMPTY_INTERVALS_, 2 * resolution_ticks);
    timer->overhead_ns =
        cycles_compute_inlier_mean_(ns, CYCLES_EMPTY_INTERVALS_, CYCLES_MIN_OFF_CPU_NS_);
    return cycles_compute_quantile_(period_ticks, CYCLES_EMPTY_INTERVALS_, 0.5);
}

#endif
