/* The controller of a sampled run: when to resize the samples, restart and stop. */
#ifndef CYCLES_MEASURE_CONTROLLER_H_
#define CYCLES_MEASURE_CONTROLLER_H_

#include "measure/completion.h"
#include "measure/request.h"
#include "measure/sampler.h"
#include "measure/warmup.h"

enum cycles_stage_ {
    CYCLES_FIRST_ITERATION_, /* which may hold a lazy set-up of any length */
    CYCLES_WARMING_UP_,
    CYCLES_OBSERVING_
};

struct cycles_controller_ {
    struct cycles_plan_ plan;
    struct cycles_sampler_ sampler;
    struct cycles_observation_ observation;
    enum cycles_stage_ stage;
    int is_wide_smt_core, is_faulting_in, dropped_count;
    double spent_ns;                        /* of the budget */
    double warmed_ns;                       /* the workload's duration before the observation */
    double recent_ticks, recent_iterations; /* fading over the last few blocks */
    uint64_t start_ns, previous_ns;
};

/* Returns the iteration count of the first sample, or 0 if there is none. */
CYCLES_INLINE_ unsigned long cycles_start_controller_(struct cycles_controller_ *controller,
                                                      struct cycles_bench *bench)
{
    struct cycles_plan_ *const plan = &controller->plan;
    const double min_warmup_ns = cycles_get_or_zero_(bench->warmup_ns);
    cycles_clear_(controller, sizeof *controller);
    cycles_set_default_plan_(plan, bench);
    cycles_receive_request_(plan, bench);
    if (min_warmup_ns > plan->warmup_ns)
        plan->warmup_ns = min_warmup_ns;
    controller->start_ns = cycles_get_raw_ns_();
    if (cycles_init()) {
        bench->unknown_reason = CYCLES_INIT_REASON_;
        return 0;
    }
    if (plan->iteration_count)
        return plan->iteration_count;
    controller->is_wide_smt_core = cycles_may_be_wide_smt_core_();
    if (cycles_start_sampler_(&controller->sampler))
        return 1;
    bench->unknown_reason = CYCLES_STOPPED_REASON_;
    return 0;
}

CYCLES_INLINE_ void cycles_pause_controller_(struct cycles_controller_ *controller,
                                             uint64_t reading)
{
    if (!controller->plan.iteration_count)
        cycles_pause_sampler_(&controller->sampler, reading);
}

CYCLES_INLINE_ void cycles_resume_timing_(struct cycles_controller_ *controller)
{
    if (controller->plan.iteration_count)
        return;
    cycles_end_pause_(&controller->sampler);
    cycles_start_interval_(&controller->sampler.timer);
}

CYCLES_INLINE_ void cycles_start_timing_(struct cycles_controller_ *controller)
{
    cycles_start_interval_(&controller->sampler.timer);
}

CYCLES_INLINE_ void cycles_stop_timing_(struct cycles_controller_ *controller, uint64_t reading)
{
    cycles_stop_interval_(&controller->sampler.timer, reading);
}

CYCLES_INLINE_ void cycles_restart_observation_(struct cycles_controller_ *controller)
{
    struct cycles_observation_ *const observation = &controller->observation;
    controller->warmed_ns += observation->duration_ns;
    cycles_clear_(observation, sizeof *observation);
    cycles_count_page_faults_(&controller->sampler);
    observation->start_ns = cycles_get_raw_ns_();
    observation->start_thread_ns = cycles_get_thread_coarse_ns_();
}

/* Begins a block whose samples should each take the target, untimed parts included. */
CYCLES_INLINE_ void cycles_resize_samples_(struct cycles_controller_ *controller)
{
    const unsigned long iteration_count = controller->sampler.block.iteration_count;
    const double iteration_ticks =
        cycles_divide_or_zero_(controller->recent_ticks, controller->recent_iterations);
    controller->recent_ticks /= 2;
    controller->recent_iterations /= 2;
    cycles_begin_block_(&controller->sampler,
                        cycles_scale_count_(iteration_count,
                                            iteration_ticks * (double)iteration_count,
                                            controller->sampler.target_ticks));
}

/* Adds a sample to the block and to the run's clocks. Returns whether one more would exceed the
 * budget, of which the control may need half. */
CYCLES_INLINE_ int cycles_record_sample_(struct cycles_controller_ *controller,
                                         const struct cycles_interval_sum_ *sum)
{
    struct cycles_sampler_ *const sampler = &controller->sampler;
    struct cycles_observation_ *const observation = &controller->observation;
    const uint64_t now_ns = sampler->timer.thread_clock.os_ns;
    const double busy_ticks = sum->ticks + sampler->untimed_ticks;
    const double sleep_ns = cycles_filter_sleep_(&observation->sleeps, sum->sleep_ns);
    const double busy_ns = cycles_estimate_ns_(&sampler->timer, busy_ticks);
    cycles_add_sample_(sampler, sum);
    sampler->block.sleep_ns += sleep_ns;
    cycles_add_off_cpu_(&observation->off_cpu, sum->ns, sleep_ns);
    observation->duration_ns += busy_ns + sleep_ns;
    controller->recent_ticks += busy_ticks;
    controller->recent_iterations += (double)sampler->block.iteration_count;
    /* With a frozen or absent OS clock a sample counts for its nominal length, so every run ends.
     */
    controller->spent_ns += now_ns > controller->previous_ns
                                ? (double)(now_ns - controller->previous_ns)
                                : cycles_max_(busy_ns, CYCLES_SAMPLE_NS_);
    controller->previous_ns = now_ns;
    return controller->spent_ns + busy_ns + sleep_ns >
           controller->plan.budget_ns / (cycles_needs_control_(observation, sampler) ? 2 : 1);
}

/* Ends a block of the observation. Returns whether to begin another. */
CYCLES_INLINE_ int cycles_review_block_(struct cycles_controller_ *controller, int is_out_of_time)
{
    struct cycles_observation_ *const observation = &controller->observation;
    const struct cycles_plan_ *const plan = &controller->plan;
    const struct cycles_conditions_ conditions =
        cycles_classify_block_(&controller->sampler.block, controller->is_wide_smt_core);
    int is_done = is_out_of_time;
    cycles_accumulate_block_(&observation->accumulator, &controller->sampler.block, &conditions);
    if (!is_done && observation->duration_ns >= plan->observation_ns) {
        const struct cycles_estimate_ estimate =
            cycles_estimate_mean_(&observation->accumulator, &observation->sleeps);
        is_done = plan->has_fixed_length || cycles_has_converged_(&estimate);
    }
    if (!is_done && !cycles_are_batches_full_(&observation->accumulator))
        return 1;
    observation->is_cold =
        cycles_is_warming_up_(&observation->accumulator, &controller->is_faulting_in);
    if (!observation->is_cold ||
        controller->spent_ns + plan->observation_ns / 2 > plan->budget_ns || is_out_of_time)
        return !is_done;
    cycles_restart_observation_(controller);
    return 1;
}

/* Returns whether the last sample was so short that its iteration count should at least double. */
CYCLES_INLINE_ int cycles_is_undersized_(const struct cycles_sampler_ *sampler)
{
    const unsigned long iteration_count = sampler->block.iteration_count;
    return cycles_scale_count_(iteration_count, sampler->sample_duration_ticks,
                               sampler->target_ticks) /
               2 >=
           iteration_count;
}

/* Takes a sample that is not observed. The budget starts after the first iteration and the caller's
 * warm-up. */
CYCLES_INLINE_ void cycles_continue_warmup_(struct cycles_controller_ *controller,
                                            const struct cycles_bench *bench, int is_out_of_time)
{
    struct cycles_observation_ *const observation = &controller->observation;
    const double duration_ns = observation->duration_ns + observation->sleeps.held_ns;
    const int is_undersized = cycles_is_undersized_(&controller->sampler);
    const int is_exempt = controller->stage == CYCLES_FIRST_ITERATION_ ||
                          duration_ns < cycles_get_or_zero_(bench->warmup_ns);
    const int is_warm = !is_undersized && (duration_ns >= controller->plan.warmup_ns ||
                                           (is_out_of_time && !is_exempt));
    if (is_exempt)
        controller->spent_ns = 0;

    if (is_warm || is_undersized || cycles_is_round_complete_(&controller->sampler)) {
        cycles_end_round_(&controller->sampler);
        cycles_resize_samples_(controller);
    }
    if (controller->stage == CYCLES_FIRST_ITERATION_)
        controller->recent_ticks = controller->recent_iterations = 0;
    controller->stage = is_warm ? CYCLES_OBSERVING_ : CYCLES_WARMING_UP_;
    if (is_warm)
        cycles_restart_observation_(controller);
}

/* Takes the sample that has just ended. Returns whether to take another. */
CYCLES_INLINE_ int cycles_review_sample_(struct cycles_controller_ *controller,
                                         struct cycles_bench *bench)
{
    struct cycles_sampler_ *const sampler = &controller->sampler;
    const struct cycles_interval_sum_ sum = cycles_take_sum_(&sampler->timer);
    int is_out_of_time;
    if (sum.has_moved &&
        CYCLES_SCOPE == CYCLES_SCOPE_CPU) { /* Two CPUs' counters do not compare. */
        sampler->untimed_ticks = 0;
        if (++controller->dropped_count == CYCLES_MAX_DROPPED_SAMPLES_)
            bench->unknown_reason = "the thread keeps changing CPU";
        return !bench->unknown_reason;
    }
    controller->dropped_count = 0;
    is_out_of_time = cycles_record_sample_(controller, &sum);
    if (sum.ticks + sampler->timer.overhead_ticks <= 0 && !cycles_measure_step_()) {
        bench->unknown_reason = CYCLES_STOPPED_REASON_;
        return 0;
    }
    /* A long first iteration passes for the warm-up only if the next one fills a sample too. */
    if (controller->stage != CYCLES_OBSERVING_ ||
        (bench->passes == 2 && cycles_is_undersized_(sampler))) {
        cycles_continue_warmup_(controller, bench, is_out_of_time);
        return 1;
    }
    if (!is_out_of_time && !cycles_is_round_complete_(sampler))
        return 1;
    if (!cycles_end_round_(sampler) && !is_out_of_time &&
        !(controller->plan.has_fixed_length &&
          controller->observation.duration_ns >= controller->plan.observation_ns))
        return 1;
    cycles_count_page_faults_(sampler);
    if (!cycles_review_block_(controller, is_out_of_time))
        return 0;
    cycles_resize_samples_(controller);
    return 1;
}

/* Runs between samples. Returns the iteration count of the next one, or 0 at the end. */
CYCLES_INLINE_ unsigned long cycles_advance_controller_(struct cycles_controller_ *controller,
                                                        struct cycles_bench *bench)
{
    if (controller->plan.iteration_count)
        return 0;
    if (cycles_review_sample_(controller, bench))
        return controller->sampler.block.iteration_count;
    if (!bench->unknown_reason)
        cycles_complete_record_(bench, &controller->observation, &controller->sampler,
                                controller->plan.budget_ns - controller->spent_ns);
    return 0;
}

CYCLES_INLINE_ void cycles_stop_controller_(const struct cycles_controller_ *controller,
                                            struct cycles_bench *bench)
{
    bench->warmed_ns = controller->warmed_ns;
    bench->elapsed_ns = (double)(cycles_get_raw_ns_() - controller->start_ns);
    cycles_send_result_(&controller->plan, bench);
}

#endif
