/* The accumulator: it splits each block's samples into inliers and outliers, and adds them up. The
 * unit is the multiplication next to a sample, so that changes of the core's clock cancel; or a
 * tick, if that is a core cycle or there are no reference loops.
 *
 * Only the blocks of the best conditions are kept for the typical cost. An outlier that is too
 * large for the machine to have caused is counted from every block, so that a rare one is not lost.
 */
#ifndef CYCLES_MEASURE_ACCUMULATOR_H_
#define CYCLES_MEASURE_ACCUMULATOR_H_

#include "measure/classifier.h"
#include "measure/quartiles.h"

/* What a batch of blocks adds up. */
enum cycles_sum_ {
    CYCLES_ITERATIONS_,
    CYCLES_INLIERS_, /* the samples, with the median in place of each outlier */
    CYCLES_LARGE_EXCESS_,
    CYCLES_CPU_NS_,
    CYCLES_SLEEP_NS_,
    CYCLES_PAGE_FAULTS_,
    CYCLES_KEPT_ITERATIONS_, /* this and the rest: of the kept blocks */
    CYCLES_KEPT_INLIERS_,
    CYCLES_KEPT_EXCESS_, /* of the outliers that are not large */
    CYCLES_SUM_COUNT_
};

/* Sums over the kept blocks that need no batches. */
struct cycles_kept_ {
    struct cycles_conditions_ conditions; /* of the first; but mismatch is the mean */
    double block_count, descheduled_block_count, sample_count;
    double units, ticks, ns; /* of the samples, as they were timed */
    double interval_ticks;   /* a resolution for each interval */
    double range;            /* weighted by the sample count */
    double excess_squares, control_inliers, control_excess;
    struct cycles_quartiles_ quartiles;
};

struct cycles_accumulator_ {
    double sums[CYCLES_SUM_COUNT_][CYCLES_BATCHES_];
    unsigned batch_count, merge_count; /* a batch takes 2^merge_count blocks */
    uint32_t block_count, contended_block_count;
    double min_median; /* per iteration */
    double max_excess; /* of a large outlier */
    struct cycles_kept_ kept;
};

/* There may be no <string.h>. */
CYCLES_INLINE_ void cycles_clear_(void *object, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        ((unsigned char *)object)[i] = 0;
}

/* Returns the ticks in a unit during a round. An interrupt can only lengthen a reference timing. */
CYCLES_INLINE_ double cycles_get_unit_ticks_(const struct cycles_block_ *block,
                                             unsigned round_index)
{
    const double before = block->references[round_index - 1][CYCLES_MULTIPLY_TICKS_];
    const double after = block->references[round_index][CYCLES_MULTIPLY_TICKS_];
    if (before <= 0 || after <= 0 || CYCLES_KIND == CYCLES_KIND_CORE)
        return 1;
    return block->repetition_count >= CYCLES_MIN_REPETITIONS_ * block->round_count ||
                   cycles_get_distance_(before, after) <
                       after * (CYCLES_MAX_CLOCK_DRIFT_ + block->step / 2)
               ? (before + after) / 2
               : cycles_min_(before, after);
}

/* The more blocks an SMT sibling disturbs, the more of its bursts fall between the reference loops
 * of the others. Returns the fraction by which they may spread the samples of fixed-cost code. */
CYCLES_INLINE_ double cycles_estimate_burst_range_(const struct cycles_accumulator_ *accumulator)
{
    return CYCLES_MAX_BURST_RANGE_ *
           cycles_divide_or_zero_(accumulator->contended_block_count, accumulator->block_count);
}

/* Returns the relative error that the timer's overhead and resolution may give the kept samples. */
CYCLES_INLINE_ double cycles_estimate_overhead_error_(const struct cycles_kept_ *kept)
{
    return CYCLES_INTERVAL_ERROR_RESOLUTIONS_ *
           cycles_divide_or_zero_(kept->interval_ticks, kept->ticks);
}

/* A block's samples, in units. */
struct cycles_split_ {
    double total, inliers, excess, large_excess, excess_squares;
    double median, limit, range; /* an outlier is above limit; range is the interquartile one */
    int was_descheduled;
};

/* Sets the median, limit and range of count values, which it sorts. blur is their uncertainty. */
CYCLES_INLINE_ void cycles_find_outlier_limit_(struct cycles_split_ *split, double *values,
                                               unsigned count, double blur)
{
    const double q1 = cycles_compute_quantile_(values, count, 0.25);
    split->median = values[(count - 1) / 2];
    split->range = cycles_max_(0, values[count * 3 / 4] - q1 - blur);
    split->limit = split->median * (1 + CYCLES_MIN_EXCESS_) + blur +
                   CYCLES_OUTLIER_SPREADS_ * (split->median - q1);
}

/* Returns whether the no-ops on either side of a round show a burst of an SMT sibling. */
CYCLES_INLINE_ int cycles_is_round_disturbed_(const struct cycles_block_ *block,
                                              unsigned round_index)
{
    return cycles_max_(block->references[round_index - 1][CYCLES_NO_OP_RATIO_],
                       block->references[round_index][CYCLES_NO_OP_RATIO_]) >
           cycles_get_reference_quantile_(block, CYCLES_NO_OP_RATIO_, 0.5) *
               (CYCLES_MAX_SLOWDOWN_ + block->step);
}

CYCLES_INLINE_ double cycles_get_sample_units_(const struct cycles_block_ *block, unsigned index)
{
    return (double)block->samples[index].ticks /
           cycles_get_unit_ticks_(block, block->samples[index].round_index);
}

CYCLES_NOINLINE_ struct cycles_split_ cycles_split_samples_(struct cycles_accumulator_ *accumulator,
                                                            const struct cycles_block_ *block)
{
    const double unit_ticks = cycles_get_unit_ticks_(block, 1);
    const double disturbance = block->disturbance_ticks / unit_ticks;
    const double lowest = accumulator->min_median * (double)block->iteration_count;
    struct cycles_split_ split = {0, 0, 0, 0, 0, 0, 0, 0, 0};
    double values[CYCLES_BLOCK_SAMPLES_], allowance = 0;
    for (unsigned i = 0; i < block->sample_count; i++)
        split.total += values[i] = cycles_get_sample_units_(block, i);
    cycles_find_outlier_limit_(&split, values, block->sample_count,
                               2 * block->resolution_ticks * block->interval_count /
                                   block->sample_count / unit_ticks);
    if (!accumulator->block_count || split.median < lowest)
        accumulator->min_median = split.median / (double)block->iteration_count;
    else if (split.median > lowest * CYCLES_MAX_CONTENTION_ + disturbance) /* a block of outliers */
        split.median = split.limit = lowest;
    for (unsigned i = 0; i < block->sample_count; i++) {
        const double value = cycles_get_sample_units_(block, i);
        double excess = value - split.median;
        /* The caches refill over the few samples after a context switch. */
        allowance = block->samples[i].was_descheduled ? disturbance : allowance / 2;
        split.was_descheduled |= block->samples[i].was_descheduled;
        split.inliers += value > split.limit ? split.median : value;
        if (value <= split.limit || excess <= allowance)
            continue;
        if (value > split.median * CYCLES_MAX_CONTENTION_ + disturbance) {
            split.large_excess += excess;
            accumulator->max_excess = cycles_max_(accumulator->max_excess, excess);
        } else if (!cycles_is_round_disturbed_(block, block->samples[i].round_index)) {
            split.excess += excess;
            split.excess_squares += excess * excess;
        }
    }
    return split;
}

/* Adds the reference loops as a control, which meets the machine's disturbances in proportion. */
CYCLES_INLINE_ void cycles_add_control_(struct cycles_kept_ *kept,
                                        const struct cycles_block_ *block)
{
    const double unit_ticks = cycles_get_unit_ticks_(block, 1);
    double values[CYCLES_BLOCK_ROUNDS_];
    struct cycles_split_ split;
    cycles_find_outlier_limit_(&split,
                               cycles_copy_references_(block, CYCLES_CONTROL_TICKS_, values),
                               block->round_count, 4 * block->resolution_ticks);
    for (unsigned i = 0; i < block->round_count; i++) {
        const double excess = values[i] > split.limit ? values[i] - split.median : 0;
        kept->control_inliers += (values[i] - excess) / unit_ticks;
        kept->control_excess += cycles_min_(excess, block->disturbance_ticks) / unit_ticks;
    }
}

CYCLES_INLINE_ void cycles_keep_block_(struct cycles_kept_ *kept, const struct cycles_block_ *block,
                                       const struct cycles_split_ *split, double mismatch)
{
    kept->block_count++;
    kept->descheduled_block_count += split->was_descheduled;
    kept->sample_count += block->sample_count;
    kept->units += split->total;
    kept->ticks += block->ticks;
    kept->ns += block->ns;
    kept->interval_ticks += block->interval_count * block->resolution_ticks;
    kept->range += cycles_divide_or_zero_(split->range, split->median) * block->sample_count;
    kept->conditions.mismatch += (mismatch - kept->conditions.mismatch) / kept->block_count;
    kept->excess_squares += split->excess_squares;
    cycles_add_control_(kept, block);
    if (block->iteration_count > 1 || block->ticks < block->sample_count * block->resolution_ticks *
                                                         CYCLES_MIN_SINGLE_RESOLUTIONS_)
        return;
    if (!kept->quartiles.value_count)
        cycles_center_quartiles_(&kept->quartiles, split->inliers / block->sample_count);
    for (unsigned i = 0; i < block->sample_count; i++)
        cycles_add_quartile_value_(&kept->quartiles, cycles_get_sample_units_(block, i));
}

CYCLES_INLINE_ int cycles_are_batches_full_(const struct cycles_accumulator_ *accumulator)
{
    return accumulator->block_count >> accumulator->merge_count == CYCLES_BATCHES_;
}

/* Returns the index of the next block's batch. When all are full, neighbours merge. */
CYCLES_INLINE_ unsigned cycles_allocate_batch_(struct cycles_accumulator_ *accumulator)
{
    if (cycles_are_batches_full_(accumulator)) {
        for (int sum = 0; sum < CYCLES_SUM_COUNT_; sum++) {
            double *const batches = accumulator->sums[sum];
            for (uintptr_t i = 0; i < CYCLES_BATCHES_; i++)
                batches[i] = i < CYCLES_BATCHES_ / 2 ? batches[2 * i] + batches[2 * i + 1] : 0;
        }
        accumulator->merge_count++;
    }
    accumulator->batch_count =
        (unsigned)(accumulator->block_count++ >> accumulator->merge_count) + 1;
    return accumulator->batch_count - 1;
}

CYCLES_NOINLINE_ void cycles_accumulate_block_(struct cycles_accumulator_ *accumulator,
                                               const struct cycles_block_ *block,
                                               const struct cycles_conditions_ *conditions)
{
    const struct cycles_split_ split = cycles_split_samples_(accumulator, block);
    const double iterations = (double)block->iteration_count * block->sample_count;
    const double terms[CYCLES_SUM_COUNT_] = {iterations, split.inliers,   split.large_excess,
                                             block->ns,  block->sleep_ns, block->page_fault_count,
                                             iterations, split.inliers,   split.excess};
    const unsigned batch = cycles_allocate_batch_(accumulator);
    struct cycles_kept_ *const kept = &accumulator->kept;
    int is_kept;
    accumulator->contended_block_count += conditions->is_contended != 0;
    if (kept->block_count <= 0 || cycles_is_better_(conditions, &kept->conditions, block->step)) {
        cycles_clear_(kept, sizeof *kept);
        for (int sum = CYCLES_KEPT_ITERATIONS_; sum < CYCLES_SUM_COUNT_; sum++)
            cycles_clear_(accumulator->sums[sum], sizeof accumulator->sums[sum]);
        kept->conditions = *conditions;
    }
    is_kept = cycles_is_equivalent_(&kept->conditions, conditions, block->step);
    for (int sum = 0; sum < (is_kept ? CYCLES_SUM_COUNT_ : CYCLES_KEPT_ITERATIONS_); sum++)
        accumulator->sums[sum][batch] += terms[sum];
    if (is_kept)
        cycles_keep_block_(kept, block, &split, conditions->mismatch);
}

#endif
