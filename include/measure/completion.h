/* The end of a sampled run: the checks that need the whole observation, and the result record. */
#ifndef CYCLES_MEASURE_COMPLETION_H_
#define CYCLES_MEASURE_COMPLETION_H_

#include "measure/estimator.h"
#include "measure/sampler.h"

/* All that a run has observed since its warm-up. */
struct cycles_observation_ {
    struct cycles_accumulator_ accumulator;
    struct cycles_sleep_filter_ sleeps;
    struct cycles_off_cpu_ off_cpu;
    double duration_ns; /* the workload's own, with its sleeps and untimed parts */
    uint64_t start_ns, start_thread_ns;
    int is_cold; /* the workload was still getting faster */
};

/* Returns whether the thread left the CPU for long enough to matter, and the OS does not tell why.
 */
CYCLES_INLINE_ int cycles_needs_control_(const struct cycles_observation_ *observation,
                                         const struct cycles_sampler_ *sampler)
{
    return sampler->timer.thread_clock.sleep_count < 0 &&
           observation->off_cpu.off_cpu_ns > observation->off_cpu.on_cpu_ns * CYCLES_GOAL_ERROR_;
}

/* Runs the control for as long as the workload ran, within budget_ns, and applies what it shows. */
CYCLES_INLINE_ void cycles_explain_off_cpu_(struct cycles_bench *bench,
                                            struct cycles_estimate_ *estimate,
                                            const struct cycles_off_cpu_ *workload,
                                            struct cycles_interval_timer_ *timer, double budget_ns)
{
    struct cycles_off_cpu_ control = {0, 0, 0, 0};
    enum cycles_off_cpu_cause_ cause;
    cycles_skip_untimed_(timer);
    while (control.on_cpu_ns < cycles_max_(workload->on_cpu_ns, CYCLES_MIN_TIME_SLICE_NS_) &&
           (control.sample_count <= 0 || control.on_cpu_ns + control.off_cpu_ns < budget_ns)) {
        struct cycles_interval_sum_ sum;
        cycles_start_interval_(timer);
        while ((double)(cycles_get_raw_ns_() - timer->start_ns) < CYCLES_MIN_TIME_SLICE_NS_)
            continue;
        cycles_stop_interval_(timer, cycles_end());
        sum = cycles_take_sum_(timer);
        cycles_add_off_cpu_(&control, sum.ns, sum.sleep_ns);
    }
    cause = cycles_infer_off_cpu_cause_(workload, &control);
    if (cause != CYCLES_SLEEP_)
        estimate->sleep_ns.value = estimate->sleep_ns.error = 0;
    bench->may_sleep = cause == CYCLES_UNKNOWN_CAUSE_;
}

/* Without a fine thread clock, the samples hold the time off the CPU. A coarse one still bounds
 * their CPU time: by that of the whole observation, and by their duration less all the time off the
 * CPU. */
CYCLES_INLINE_ void cycles_apply_coarse_clock_(struct cycles_bench *bench,
                                               const struct cycles_observation_ *observation,
                                               double wall_ns, double thread_ns)
{
    const double timed_ns =
        cycles_get_ratio_(&observation->accumulator, CYCLES_CPU_NS_, CYCLES_ITERATIONS_).numerator;
    const double mean_ns = cycles_get_or_zero_(bench->ns) * (double)bench->iterations;
    const double upper_ns = cycles_min_(mean_ns, thread_ns + CYCLES_THREAD_STEP_NS_);
    const double lower_ns =
        cycles_min_(timed_ns - (wall_ns - thread_ns) - CYCLES_THREAD_STEP_NS_, upper_ns);
    const double scale = cycles_divide_or_zero_(upper_ns + lower_ns, 2 * mean_ns);
    if (wall_ns - thread_ns <= CYCLES_THREAD_STEP_NS_)
        return;
    bench->q1 = bench->median = bench->q3 = cycles_get_nan_();
    bench->ns_error += bench->ns * cycles_divide_or_zero_(wall_ns - thread_ns, wall_ns);
    bench->cycles_error += bench->cycles * cycles_divide_or_zero_(upper_ns - lower_ns, 2 * mean_ns);
    bench->cycles *= scale;
    bench->may_sleep = 1;
    if (lower_ns > 0)
        return;
    bench->cycles = bench->cycles_error = cycles_get_nan_();
    bench->unknown_reason = "the thread's CPU clock is too coarse";
}

/* With an OS, reference loops that cannot be read mean an emulator, where a generated core clock
 * tells nothing. */
CYCLES_INLINE_ double cycles_get_fallback_hz_(void)
{
#if defined(CYCLES_CPU_HZ) && !(CYCLES_CHAIN_LENGTH_ && CYCLES_HAS_OS_)
    return (double)CYCLES_CPU_HZ;
#else
    return 0;
#endif
}

/* The fastest block is free of contention, and of the pre-emptions that a coarse thread clock
 * leaves in the mean. Only a workload that is known to be uneven needs the mean. */
CYCLES_INLINE_ int cycles_is_too_short_(const struct cycles_bench *bench,
                                        const struct cycles_accumulator_ *accumulator,
                                        struct cycles_sampler_ *sampler, double mean)
{
    const double units = bench->uneven && sampler->timer.thread_clock.tick_ns > 0
                             ? mean
                             : cycles_min_(mean, accumulator->min_median);
    const double cycles = cycles_get_or_zero_(bench->cycles) * cycles_divide_or_zero_(units, mean);
    const double ticks =
        units * cycles_divide_or_zero_(accumulator->kept.ticks, accumulator->kept.units);
    return (cycles > 0 && cycles < CYCLES_EMPTY_LOOP_CYCLES_) ||
           cycles_time_reference_(sampler, CYCLES_CONTROL_TICKS_, cycles_run_empty_loop_,
                                  CYCLES_MAX_REPETITIONS_) > ticks * CYCLES_EMPTY_LOOP_SHARE_;
}

/* Fills in bench. budget_ns is what is left of the budget. */
CYCLES_NOINLINE_ void cycles_complete_record_(struct cycles_bench *bench,
                                              struct cycles_observation_ *observation,
                                              struct cycles_sampler_ *sampler, double budget_ns)
{
    struct cycles_accumulator_ *const accumulator = &observation->accumulator;
    const uint64_t thread_ns = cycles_get_thread_coarse_ns_(), end_ns = cycles_get_raw_ns_();
    struct cycles_estimate_ estimate;
    if (observation->off_cpu.sample_count < CYCLES_MIN_SUSPENSION_SAMPLES_) {
        accumulator->sums[CYCLES_SLEEP_NS_][0] += observation->sleeps.held_ns;
        observation->off_cpu.off_cpu_ns += observation->sleeps.held_ns;
        observation->off_cpu.event_count += observation->sleeps.held_ns > 0;
    }
    estimate = cycles_estimate_mean_(accumulator, &observation->sleeps);
    if (cycles_needs_control_(observation, sampler))
        cycles_explain_off_cpu_(bench, &estimate, &observation->off_cpu, &sampler->timer,
                                budget_ns);
    if (observation->is_cold) { /* Its cost may yet fall to nothing. */
        estimate.systematic_error += 1;
        estimate.is_uneven = 1;
    }
    cycles_set_results_(bench, accumulator, &estimate, cycles_get_fallback_hz_());
    bench->too_short = cycles_is_too_short_(bench, accumulator, sampler, estimate.mean);
    if (!cycles_known(bench->cycles))
        bench->unknown_reason =
            CYCLES_CHAIN_LENGTH_ ? "the reference loops show no whole latency, as under an emulator"
                                 : "the core's clock is unknown: configure --with-cpu-hz";
    if (bench->may_sleep) {
        bench->ns = bench->ns_error = cycles_get_nan_();
    } else if (!cycles_known(bench->ns) && !bench->unknown_reason) {
        bench->unknown_reason =
            CYCLES_HAS_OS_ ? "the OS clock does not advance" : "no ns without --with-counter-hz";
    } else if (sampler->timer.thread_clock.tick_ns <= 0 && thread_ns != UINT64_MAX) {
        cycles_apply_coarse_clock_(bench, observation, (double)(end_ns - observation->start_ns),
                                   (double)(thread_ns - observation->start_thread_ns));
    }
}

#endif
