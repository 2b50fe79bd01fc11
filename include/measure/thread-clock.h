/* The thread's CPU clock, which shows when and why the thread was descheduled. Its rate is verified
 * against the OS clock, since emulators and sandboxes have slow or coarse ones. */
#ifndef CYCLES_MEASURE_THREAD_CLOCK_H_
#define CYCLES_MEASURE_THREAD_CLOCK_H_

#include "base/statistics.h"
#include "measure/platform.h"
#include "measure/tuning.h"

struct cycles_thread_clock_ {
    double tick_ns;    /* 0 if the clock is too coarse for a sample, or absent */
    double rate_error; /* 0 if a tick is a nanosecond */
    /* The last checkpoint. sleep_count is negative where the OS has no such count. */
    uint64_t ticks, os_ns, queued_ns;
    long sleep_count;
    int cpu;
};

/* What happened between two checkpoints. */
struct cycles_scheduling_ {
    double on_cpu_ns;
    double sleep_ns; /* off the CPU by its own choice, or for an unknown cause */
    int was_descheduled, has_moved;
};

CYCLES_NOINLINE_ double cycles_measure_thread_tick_ns_(void)
{
    double tick_ns[CYCLES_MIN_REPETITIONS_];
    for (int i = 0; i < CYCLES_MIN_REPETITIONS_; i++) {
        const uint64_t start = cycles_get_thread_time_(), start_ns = cycles_get_raw_ns_();
        uint64_t ticks = 0, ns = 0;
        for (int read_count = 0;
             ns < CYCLES_THREAD_CALIBRATION_NS_ && read_count < CYCLES_THREAD_CALIBRATION_READS_;
             read_count++) {
            ticks = cycles_get_thread_time_() - start;
            ns = cycles_get_raw_ns_() - start_ns;
        }
        tick_ns[i] = cycles_divide_or_zero_((double)ns, (double)ticks);
    }
    return cycles_compute_quantile_(tick_ns, CYCLES_MIN_REPETITIONS_, 0.5);
}

/* Takes a checkpoint that includes the counts that are slow to read. */
CYCLES_NOINLINE_ void cycles_reset_thread_clock_(struct cycles_thread_clock_ *thread_clock)
{
    thread_clock->queued_ns = cycles_get_thread_queued_ns_();
    thread_clock->sleep_count = cycles_get_thread_sleeps_();
    thread_clock->cpu = cycles_get_current_cpu_();
    thread_clock->os_ns = cycles_get_raw_ns_();
    thread_clock->ticks = cycles_get_thread_time_();
}

CYCLES_INLINE_ void cycles_calibrate_thread_clock_(struct cycles_thread_clock_ *thread_clock)
{
    const double tick_ns = cycles_measure_thread_tick_ns_();
    const int is_nominal = !CYCLES_THREAD_TIME_IN_CYCLES_ &&
                           cycles_get_distance_(tick_ns, 1) < CYCLES_THREAD_NOMINAL_TOLERANCE_;
    thread_clock->tick_ns = is_nominal ? 1 : tick_ns;
    thread_clock->rate_error = is_nominal || tick_ns <= 0 ? 0 : CYCLES_THREAD_RATE_ERROR_;
    cycles_reset_thread_clock_(thread_clock);
}

/* Returns whether on_cpu_ns falls short of wall_ns by more than the two clocks can disagree. */
CYCLES_INLINE_ int cycles_is_shortfall_(const struct cycles_thread_clock_ *thread_clock,
                                        double on_cpu_ns, double wall_ns)
{
    return thread_clock->tick_ns > 0 &&
           on_cpu_ns < wall_ns * (1 - thread_clock->rate_error) - CYCLES_MIN_OFF_CPU_NS_;
}

/* Takes a checkpoint, given the OS clock's reading. Unless the thread was descheduled, that costs
 * one system call. */
CYCLES_NOINLINE_ struct cycles_scheduling_
cycles_take_checkpoint_(struct cycles_thread_clock_ *thread_clock, uint64_t os_ns)
{
    const struct cycles_thread_clock_ previous = *thread_clock;
    const double wall_ns = (double)(os_ns - previous.os_ns);
    struct cycles_scheduling_ scheduling = {0, 0, 0, 0};
    double ticks;
    thread_clock->os_ns = os_ns;
    thread_clock->ticks = previous.tick_ns > 0 ? cycles_get_thread_time_() : 0;
    thread_clock->cpu = cycles_get_current_cpu_();
    ticks = (double)(thread_clock->ticks - previous.ticks);
    scheduling.has_moved = thread_clock->cpu != previous.cpu;
    scheduling.on_cpu_ns = ticks * previous.tick_ns;
    if (!cycles_is_shortfall_(thread_clock, scheduling.on_cpu_ns, wall_ns))
        return scheduling;
    /* A clock that counts cycles also falls short once the core has slowed down. */
    if (previous.rate_error > 0)
        thread_clock->tick_ns = cycles_measure_thread_tick_ns_();
    scheduling.on_cpu_ns = ticks * cycles_max_(previous.tick_ns, thread_clock->tick_ns);
    scheduling.was_descheduled = cycles_is_shortfall_(thread_clock, scheduling.on_cpu_ns, wall_ns);
    cycles_reset_thread_clock_(thread_clock);
    if (previous.sleep_count < 0 || thread_clock->sleep_count != previous.sleep_count)
        scheduling.sleep_ns =
            cycles_max_(0, wall_ns - scheduling.on_cpu_ns -
                               (double)(thread_clock->queued_ns - previous.queued_ns));
    return scheduling;
}

#endif
