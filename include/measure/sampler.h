/* The sampler: it times the workload and the reference loops into a block, and decides nothing. */
#ifndef CYCLES_MEASURE_SAMPLER_H_
#define CYCLES_MEASURE_SAMPLER_H_

#include "base/reference.h"
#include "measure/block.h"
#include "measure/interval.h"
#include "measure/loop.h"
#include "measure/resolution.h"

struct cycles_sampler_ {
    struct cycles_interval_timer_ timer;
    struct cycles_block_ block;
    double target_ticks;                                     /* in a sample */
    unsigned long iteration_counts[CYCLES_REFERENCE_COUNT_]; /* of each reference loop */
    /* The timed ticks of the last sample, and its duration with untimed parts and sleeps. */
    double sample_ticks, sample_duration_ticks;
    double round_duration_ticks, round_target_ticks;
    double untimed_ticks; /* in this sample */
    uint64_t pause_start;
    int has_references; /* this round's were timed in a pause */
    long block_fault_count;
    uint32_t random_state;
};

/* Returns the iteration count that takes target_ticks, given that iteration_count took
 * elapsed_ticks. */
CYCLES_INLINE_ unsigned long cycles_scale_count_(unsigned long iteration_count,
                                                 double elapsed_ticks, double target_ticks)
{
    const double growth = cycles_divide_or_zero_(
        target_ticks, cycles_max_(elapsed_ticks, target_ticks / CYCLES_MAX_GROWTH_));
    return (unsigned long)cycles_min_(cycles_max_((double)iteration_count * growth, 1),
                                      CYCLES_MAX_ITERATIONS_);
}

/* Returns the ticks in iteration_count iterations of loop. */
CYCLES_NOINLINE_ double cycles_time_loop_(const struct cycles_sampler_ *sampler, cycles_loop_ *loop,
                                          unsigned long iteration_count, unsigned repetition_count)
{
    double ticks[CYCLES_MAX_REPETITIONS_];
    loop(1); /* The workload may have evicted its code. */
    for (unsigned i = 0; i < repetition_count; i++) {
        const uint64_t start = cycles_begin();
        loop(iteration_count);
        ticks[i] = (double)cycles_elapsed(start, cycles_end()) - sampler->timer.overhead_ticks;
    }
    return cycles_compute_trimmed_mean_(ticks, repetition_count, 0.25);
}

/* Returns the ticks in one iteration of a reference loop. The first call sets its length. */
CYCLES_NOINLINE_ double cycles_time_reference_(struct cycles_sampler_ *sampler,
                                               enum cycles_reference_ reference, cycles_loop_ *loop,
                                               unsigned repetition_count)
{
    const double target_ticks =
        sampler->target_ticks *
        (reference == CYCLES_MULTIPLY_TICKS_ ? CYCLES_LONG_REFERENCE_ : CYCLES_SHORT_REFERENCE_);
    unsigned long *const iteration_count = &sampler->iteration_counts[reference];
    for (unsigned long count = 1; !*iteration_count;) {
        const unsigned long next_count = cycles_scale_count_(
            count, cycles_time_loop_(sampler, loop, count, CYCLES_MIN_REPETITIONS_), target_ticks);
        *iteration_count = next_count < 2 * count ? next_count : 0;
        count = next_count;
    }
    return cycles_time_loop_(sampler, loop, *iteration_count, repetition_count) /
           (double)*iteration_count;
}

/* Fills in a row of the block's references. */
CYCLES_NOINLINE_ void cycles_time_references_(struct cycles_sampler_ *sampler, double *row,
                                              unsigned repetition_count)
{
#if CYCLES_CHAIN_LENGTH_
    static cycles_loop_ *const loops[] = {cycles_run_multiplications_, cycles_run_additions_,
                                          cycles_run_no_ops_, cycles_run_branches_};
    row[CYCLES_CONTROL_TICKS_] = 0;
    for (int i = CYCLES_MULTIPLY_TICKS_; i <= CYCLES_LOOP_RATIO_; i++) {
        row[i] =
            cycles_time_reference_(sampler, (enum cycles_reference_)i, loops[i], repetition_count);
        row[CYCLES_CONTROL_TICKS_] += row[i] * (double)sampler->iteration_counts[i];
        row[i] /= i == CYCLES_LOOP_RATIO_ ? 1 : CYCLES_CHAIN_LENGTH_;
        if (i != CYCLES_MULTIPLY_TICKS_)
            row[i] = cycles_divide_or_zero_(row[i], row[CYCLES_MULTIPLY_TICKS_]);
    }
#else
    row[CYCLES_CONTROL_TICKS_] = cycles_time_reference_(sampler, CYCLES_LOOP_RATIO_,
                                                        cycles_run_empty_loop_, repetition_count);
    row[CYCLES_CONTROL_TICKS_] *= (double)sampler->iteration_counts[CYCLES_LOOP_RATIO_];
#endif
}

/* Times the references of a round that lasts duration_ticks: more often after a longer one. */
CYCLES_INLINE_ void cycles_time_round_references_(struct cycles_sampler_ *sampler,
                                                  double duration_ticks)
{
    const double round_ticks = sampler->target_ticks * CYCLES_ROUND_SAMPLES_;
    const unsigned repetition_count =
        duration_ticks >= round_ticks * CYCLES_MAX_REPETITIONS_   ? CYCLES_MAX_REPETITIONS_
        : duration_ticks >= round_ticks * CYCLES_MIN_REPETITIONS_ ? CYCLES_MIN_REPETITIONS_
                                                                  : 1;
    cycles_time_references_(sampler, sampler->block.references[sampler->block.round_count + 1],
                            repetition_count);
    sampler->block.repetition_count += repetition_count;
    sampler->has_references = 1;
}

/* Stops the timer at reading, for an untimed statement. If that follows the main timed part of a
 * round's last sample, the references are timed first: after wide vector code the core's clock is
 * low, and it would recover during the statement. */
CYCLES_INLINE_ void cycles_pause_sampler_(struct cycles_sampler_ *sampler, uint64_t reading)
{
    const double duration_ticks = sampler->round_duration_ticks + sampler->sample_duration_ticks;
    if (cycles_stop_interval_(&sampler->timer, reading) >= sampler->sample_ticks / 2 &&
        duration_ticks >= sampler->round_target_ticks && !sampler->has_references)
        cycles_time_round_references_(sampler, duration_ticks);
    sampler->pause_start = cycles_now();
}

CYCLES_NOINLINE_ void cycles_end_pause_(struct cycles_sampler_ *sampler)
{
    cycles_skip_untimed_(&sampler->timer);
    sampler->untimed_ticks += (double)cycles_elapsed(sampler->pause_start, cycles_now());
}

/* Adds the sample whose intervals make up sum to the block. */
CYCLES_INLINE_ void cycles_add_sample_(struct cycles_sampler_ *sampler,
                                       const struct cycles_interval_sum_ *sum)
{
    struct cycles_block_ *const block = &sampler->block;
    struct cycles_sample_ *const sample = &block->samples[block->sample_count++];
    sample->ticks = (float)sum->ticks;
    sample->round_index = (unsigned char)(block->round_count + 1);
    sample->was_descheduled = sum->was_descheduled != 0;
    block->ticks += sum->ticks;
    block->ns += sum->ns;
    block->interval_count += sum->interval_count;
    sampler->sample_ticks = sum->ticks;
    sampler->sample_duration_ticks =
        sum->ticks + sampler->untimed_ticks + sum->sleep_ns * sampler->timer.rate_hz / 1e9;
    sampler->round_duration_ticks += sampler->sample_duration_ticks;
    sampler->untimed_ticks = 0;
}

/* Another CPU may be another kind of core, so a block stays on one. */
CYCLES_INLINE_ int cycles_must_end_block_(const struct cycles_sampler_ *sampler)
{
    return sampler->timer.thread_clock.cpu != sampler->block.cpu ||
           sampler->block.sample_count == CYCLES_BLOCK_SAMPLES_;
}

CYCLES_INLINE_ int cycles_is_round_complete_(const struct cycles_sampler_ *sampler)
{
    return sampler->has_references || cycles_must_end_block_(sampler) ||
           sampler->round_duration_ticks >= sampler->round_target_ticks;
}

CYCLES_INLINE_ void cycles_copy_row_(double *destination, const double *source)
{
    for (int i = 0; i < CYCLES_REFERENCE_COUNT_; i++)
        destination[i] = source[i];
}

/* Returns a number from 0 to 1. */
CYCLES_INLINE_ double cycles_draw_random_(struct cycles_sampler_ *sampler)
{
    sampler->random_state = sampler->random_state * 1664525 + 1013904223;
    return sampler->random_state / 4294967296.0;
}

/* A random length keeps the reference loops from falling in step with a timer's interrupt. */
CYCLES_INLINE_ void cycles_begin_round_(struct cycles_sampler_ *sampler)
{
    sampler->has_references = 0;
    sampler->round_duration_ticks = 0;
    sampler->round_target_ticks = sampler->target_ticks * CYCLES_ROUND_SAMPLES_ *
                                  (1 + CYCLES_ROUND_JITTER_ * (cycles_draw_random_(sampler) - 0.5));
}

/* Ends a round. Returns whether that completes the block. */
CYCLES_INLINE_ int cycles_end_round_(struct cycles_sampler_ *sampler)
{
    struct cycles_block_ *const block = &sampler->block;
    if (!sampler->has_references)
        cycles_time_round_references_(sampler, sampler->round_duration_ticks);
    cycles_skip_untimed_(&sampler->timer);
    block->round_count++;
    if (sampler->timer.thread_clock.cpu != sampler->block.cpu) /* The timings are another core's. */
        cycles_copy_row_(block->references[block->round_count],
                         block->references[block->round_count - 1]);
    cycles_begin_round_(sampler);
    return block->round_count == CYCLES_BLOCK_ROUNDS_ || cycles_must_end_block_(sampler) ||
           block->ticks >= sampler->target_ticks * (CYCLES_ROUND_SAMPLES_ * CYCLES_BLOCK_ROUNDS_);
}

CYCLES_INLINE_ void cycles_count_page_faults_(struct cycles_sampler_ *sampler)
{
    const long fault_count = cycles_get_thread_faults_();
    sampler->block.page_fault_count = (double)(fault_count - sampler->block_fault_count);
    sampler->block_fault_count = fault_count;
}

/* A random delay keeps the samples from falling in step with a coarse counter. */
CYCLES_INLINE_ void cycles_dither_(struct cycles_sampler_ *sampler)
{
    cycles_run_empty_loop_((uintptr_t)(cycles_draw_random_(sampler) *
                                       (double)sampler->iteration_counts[CYCLES_LOOP_RATIO_]));
}

/* Empties the block, for samples of iteration_count iterations. */
CYCLES_NOINLINE_ void cycles_begin_block_(struct cycles_sampler_ *sampler,
                                          unsigned long iteration_count)
{
    struct cycles_block_ *const block = &sampler->block;
    cycles_copy_row_(block->references[0], block->references[block->round_count]);
    if (sampler->block.cpu != sampler->timer.thread_clock.cpu) {
        sampler->block.cpu = sampler->timer.thread_clock.cpu;
        cycles_time_references_(sampler, block->references[0], CYCLES_MIN_REPETITIONS_);
    }
    block->round_count = block->sample_count = block->repetition_count = 0;
    block->iteration_count = iteration_count;
    block->ticks = block->ns = block->interval_count = block->sleep_ns = 0;
    if (sampler->timer.thread_clock.rate_error > 0)
        cycles_calibrate_thread_clock_(&sampler->timer.thread_clock);
    cycles_calibrate_overhead_(&sampler->timer, block->resolution_ticks);
    cycles_dither_(sampler);
    cycles_skip_untimed_(&sampler->timer);
}

/* Sets up a sampler that is all zeros. Returns 0 if the counter does not advance. */
CYCLES_INLINE_ int cycles_start_sampler_(struct cycles_sampler_ *sampler)
{
    struct cycles_block_ *const block = &sampler->block;
    struct cycles_interval_timer_ *const timer = &sampler->timer;
    double steps[CYCLES_MAX_REPETITIONS_], bookkeeping_ticks;
    for (int i = 0; i < CYCLES_MAX_REPETITIONS_; i++) {
        steps[i] = (double)cycles_measure_step_();
        if (steps[i] <= 0)
            return 0;
    }
    block->resolution_ticks = cycles_compute_quantile_(steps, CYCLES_MAX_REPETITIONS_, 0.5);
    timer->rate_hz = cycles_get_counter_hz_();
    cycles_calibrate_thread_clock_(&timer->thread_clock);
    bookkeeping_ticks = cycles_calibrate_overhead_(timer, block->resolution_ticks);
    sampler->target_ticks =
        cycles_max_(cycles_max_(block->resolution_ticks * CYCLES_SAMPLE_RESOLUTIONS_,
                                bookkeeping_ticks * CYCLES_SAMPLE_OVERHEADS_),
                    timer->rate_hz * (CYCLES_SAMPLE_NS_ / 1e9));
    block->disturbance_ticks =
        sampler->target_ticks * (CYCLES_MAX_DISTURBANCE_NS_ / CYCLES_SAMPLE_NS_);
    block->step = cycles_divide_or_zero_(block->resolution_ticks,
                                         sampler->target_ticks * CYCLES_SHORT_REFERENCE_);
    sampler->block.cpu = timer->thread_clock.cpu - 1; /* so that the first block times row 0 */
    cycles_begin_block_(sampler, 1);
    cycles_begin_round_(sampler);
    return 1;
}

#endif
