/* The estimator: from the accumulated sums to the mean iteration and its error bound. */
#ifndef CYCLES_MEASURE_ESTIMATOR_H_
#define CYCLES_MEASURE_ESTIMATOR_H_

#include "measure/accumulator.h"
#include "measure/off-cpu.h"
#include "measure/ratio.h"
#include "measure/record.h"

struct cycles_estimate_ {
    double mean;          /* of an iteration, in the accumulator's units */
    double outlier_share; /* of the mean */
    /* Relative errors: what more samples reduce, what they do not, and the timer's part of that. */
    double sampling_error, systematic_error, overhead_error;
    double cpu_ns;                  /* of an iteration */
    struct cycles_metric_ sleep_ns; /* the same */
    int is_uneven, is_contended;
};

CYCLES_INLINE_ struct cycles_ratio_ cycles_get_ratio_(const struct cycles_accumulator_ *accumulator,
                                                      enum cycles_sum_ numerator,
                                                      enum cycles_sum_ denominator)
{
    return cycles_estimate_ratio_(accumulator->sums[numerator], accumulator->sums[denominator],
                                  accumulator->batch_count);
}

/* Large outliers count once they exceed what interrupts take. Returns their share of the inliers.
 * Its error allows for one more or fewer, since the run starts and stops anywhere in their period,
 * and for the contention that they met. */
CYCLES_INLINE_ struct cycles_metric_
cycles_estimate_large_excess_(const struct cycles_accumulator_ *accumulator, double inlier_mean)
{
    const struct cycles_ratio_ excess =
        cycles_get_ratio_(accumulator, CYCLES_LARGE_EXCESS_, CYCLES_INLIERS_);
    const double slowdown = cycles_divide_or_zero_(
        cycles_get_ratio_(accumulator, CYCLES_INLIERS_, CYCLES_ITERATIONS_).value, inlier_mean);
    struct cycles_metric_ share = {0, 0};
    if (excess.value <= CYCLES_INTERRUPT_SHARE_)
        return share;
    share.value = excess.value;
    share.error = cycles_divide_or_zero_(accumulator->max_excess, excess.denominator) +
                  excess.value * cycles_get_distance_(slowdown, 1);
    return share;
}

/* The other outliers may be interrupts, which the control meets in proportion to its time. Their
 * excess beyond the control's counts if it is significant, or more than interrupts take, or the
 * workload is uneven anyway. Returns its share of the inliers. */
CYCLES_INLINE_ struct cycles_metric_
cycles_estimate_small_excess_(const struct cycles_accumulator_ *accumulator, int is_uneven)
{
    const struct cycles_kept_ *const kept = &accumulator->kept;
    const struct cycles_ratio_ excess =
        cycles_get_ratio_(accumulator, CYCLES_KEPT_EXCESS_, CYCLES_KEPT_INLIERS_);
    const double control_share =
        cycles_divide_or_zero_(kept->control_excess, kept->control_inliers);
    const double own_share = excess.value - control_share;
    /* The standard error of the total excess, if each outlier fell on either at random. */
    const double standard_error = cycles_compute_sqrt_(
        kept->excess_squares *
        (1 + cycles_divide_or_zero_(excess.denominator, kept->control_inliers)));
    const double score = cycles_divide_or_zero_(own_share * excess.denominator, standard_error);
    struct cycles_metric_ share = {0, 0};
    if (is_uneven || score > CYCLES_SIGNIFICANT_ ||
        own_share > 2 * CYCLES_INTERRUPT_SHARE_ + control_share) {
        const double noise_share = cycles_min_(control_share, excess.value);
        share.value = excess.value - cycles_min_(noise_share, CYCLES_INTERRUPT_SHARE_);
        share.error = cycles_max_(0, noise_share - 2 * CYCLES_INTERRUPT_SHARE_);
    } else if (score > CYCLES_SIGNIFICANT_ / 2 || own_share > 2 * CYCLES_INTERRUPT_SHARE_) {
        share.error = excess.value; /* The bound covers both explanations. */
    }
    return share;
}

/* Returns the relative sampling error of the mean. Its parts are correlated, since a slow iteration
 * is an inlier in one block and an outlier in another, so each batch's deviations are added first
 * (the delta method). small_weight and large_weight are 1 for the outliers that count, else 0. */
CYCLES_INLINE_ double cycles_estimate_sampling_error_(const struct cycles_accumulator_ *accumulator,
                                                      double small_weight, double large_weight)
{
    const double (*const sums)[CYCLES_BATCHES_] = accumulator->sums;
    const struct cycles_ratio_ inliers =
        cycles_get_ratio_(accumulator, CYCLES_KEPT_INLIERS_, CYCLES_KEPT_ITERATIONS_);
    const struct cycles_ratio_ small_excess =
        cycles_get_ratio_(accumulator, CYCLES_KEPT_EXCESS_, CYCLES_KEPT_INLIERS_);
    const struct cycles_ratio_ large =
        cycles_get_ratio_(accumulator, CYCLES_LARGE_EXCESS_, CYCLES_INLIERS_);
    const double factor = 1 + small_weight * small_excess.value + large_weight * large.value;
    double squares = 0;
    if (inliers.count < 2)
        return CYCLES_SINGLE_BATCH_ERROR_;
    for (unsigned i = 0; i < accumulator->batch_count; i++) {
        const double deviation =
            cycles_get_deviation_(&inliers, sums[CYCLES_KEPT_INLIERS_][i],
                                  sums[CYCLES_KEPT_ITERATIONS_][i]) *
                factor +
            inliers.value *
                (small_weight * cycles_get_deviation_(&small_excess, sums[CYCLES_KEPT_EXCESS_][i],
                                                      sums[CYCLES_KEPT_INLIERS_][i]) +
                 large_weight * cycles_get_deviation_(&large, sums[CYCLES_LARGE_EXCESS_][i],
                                                      sums[CYCLES_INLIERS_][i]));
        squares += deviation * deviation;
    }
    return cycles_divide_or_zero_(cycles_compute_half_width_(squares, inliers.count),
                                  inliers.value * factor);
}

/* Interrupts stay in long samples, and in those of an uneven workload. */
CYCLES_INLINE_ double cycles_estimate_systematic_error_(const struct cycles_kept_ *kept,
                                                        int is_uneven)
{
    const double interrupted_share =
        is_uneven
            ? 1
            : cycles_divide_or_zero_(kept->ns, kept->sample_count * CYCLES_INTERRUPTED_SAMPLE_NS_);
    return CYCLES_REFERENCE_ERROR_ + cycles_get_distance_(kept->conditions.mismatch, 0) / 2 +
           2 * CYCLES_INTERRUPT_SHARE_ * cycles_min_(interrupted_share, 1);
}

CYCLES_NOINLINE_ struct cycles_estimate_
cycles_estimate_mean_(const struct cycles_accumulator_ *accumulator,
                      const struct cycles_sleep_filter_ *sleeps)
{
    const struct cycles_kept_ *const kept = &accumulator->kept;
    const struct cycles_ratio_ inliers =
        cycles_get_ratio_(accumulator, CYCLES_KEPT_INLIERS_, CYCLES_KEPT_ITERATIONS_);
    const struct cycles_ratio_ sleep_ns =
        cycles_get_ratio_(accumulator, CYCLES_SLEEP_NS_, CYCLES_ITERATIONS_);
    const struct cycles_metric_ large = cycles_estimate_large_excess_(accumulator, inliers.value);
    const double excess_range = cycles_divide_or_zero_(kept->range, kept->sample_count) -
                                CYCLES_MAX_STEADY_RANGE_ -
                                cycles_estimate_burst_range_(accumulator);
    const int is_spread_out = excess_range > 0;
    const struct cycles_metric_ small_excess =
        cycles_estimate_small_excess_(accumulator, is_spread_out || large.value > 0);
    const double factor = 1 + large.value + small_excess.value;
    const double recovery_range =
        CYCLES_MAX_RECOVERY_RANGE_ *
        cycles_divide_or_zero_(kept->descheduled_block_count, kept->block_count);
    struct cycles_estimate_ estimate;
    estimate.mean = inliers.value * factor;
    estimate.outlier_share = 1 - 1 / factor;
    estimate.sampling_error =
        (large.error + small_excess.error) / factor +
        cycles_estimate_sampling_error_(accumulator, small_excess.value > 0, large.value > 0);
    estimate.overhead_error = cycles_estimate_overhead_error_(kept);
    estimate.systematic_error = estimate.overhead_error + cycles_estimate_systematic_error_(
                                                              kept, is_spread_out || factor > 1);
    estimate.cpu_ns = estimate.mean * cycles_divide_or_zero_(kept->ns, kept->units);
    estimate.sleep_ns.value = sleep_ns.value;
    estimate.sleep_ns.error =
        cycles_max_(sleep_ns.error,
                    cycles_divide_or_zero_(cycles_max_(sleeps->held_ns, sleeps->max_accepted_ns),
                                           sleep_ns.denominator));
    estimate.is_contended =
        kept->conditions.is_contended ||
        (kept->block_count < CYCLES_MIN_KEPT_BLOCKS_ + CYCLES_MISSED_CONTENTION_SHARE_ *
                                                           accumulator->contended_block_count &&
         accumulator->contended_block_count >= CYCLES_MIN_KEPT_BLOCKS_ * kept->block_count);
    /* Contention and context switches spread the samples of any code, but cause no large outliers.
     */
    estimate.is_uneven =
        large.value > 0 || (!estimate.is_contended &&
                            (excess_range > recovery_range || small_excess.value > recovery_range));
    return estimate;
}

/* Returns whether more samples would add little. */
CYCLES_INLINE_ int cycles_has_converged_(const struct cycles_estimate_ *estimate)
{
    return !estimate->is_contended &&
           estimate->sleep_ns.error <=
               (estimate->cpu_ns + estimate->sleep_ns.value) * CYCLES_GOAL_ERROR_ &&
           estimate->sampling_error <= CYCLES_GOAL_ERROR_;
}

CYCLES_INLINE_ void cycles_set_distribution_(struct cycles_bench *bench,
                                             const struct cycles_accumulator_ *accumulator,
                                             double mean, double unit_cycles)
{
    const struct cycles_quartiles_ *const quartiles = &accumulator->kept.quartiles;
    if (2.0 * quartiles->value_count > accumulator->kept.sample_count) {
        bench->q1 = cycles_get_if_positive_(cycles_get_quartile_(quartiles, 0.25) * unit_cycles);
        bench->median = cycles_get_if_positive_(cycles_get_quartile_(quartiles, 0.5) * unit_cycles);
        bench->q3 = cycles_get_if_positive_(cycles_get_quartile_(quartiles, 0.75) * unit_cycles);
    }
    for (unsigned i = 0; i < accumulator->batch_count; i++) {
        const double iterations = accumulator->sums[CYCLES_KEPT_ITERATIONS_][i];
        double units = accumulator->sums[CYCLES_KEPT_INLIERS_][i], bin;
        if (bench->uneven)
            units += accumulator->sums[CYCLES_KEPT_EXCESS_][i] +
                     accumulator->sums[CYCLES_LARGE_EXCESS_][i];
        bin = 100 * cycles_divide_or_zero_(units, mean * iterations) - 97.5; /* 100% is the third */
        if (iterations > 0)
            bench->spread[(int)cycles_min_(cycles_max_(bin, 0), CYCLES_SPREAD_BINS - 1)]++;
    }
}

/* Fills in bench. Cycles are counted, or come from the reference loops, or else from core_hz if
 * that is not 0. The bound of ns reaches the plain mean of the whole run, contended blocks and all.
 */
CYCLES_INLINE_ void cycles_set_results_(struct cycles_bench *bench,
                                        const struct cycles_accumulator_ *accumulator,
                                        const struct cycles_estimate_ *estimate, double core_hz)
{
    const struct cycles_kept_ *const kept = &accumulator->kept;
    const struct cycles_ratio_ plain_ns =
        cycles_get_ratio_(accumulator, CYCLES_CPU_NS_, CYCLES_ITERATIONS_);
    double unit_cycles = CYCLES_KIND == CYCLES_KIND_CORE ? 1 : kept->conditions.latency;
    double error = estimate->sampling_error + estimate->systematic_error;
    bench->systematic_error = estimate->systematic_error;
    if (estimate->is_contended)
        error += 1 - 1 / CYCLES_MAX_CONTENTION_;
    bench->ns = cycles_get_if_positive_(estimate->cpu_ns + estimate->sleep_ns.value);
    if (cycles_known(bench->ns))
        bench->ns_error =
            estimate->sleep_ns.error +
            cycles_max_(estimate->cpu_ns * error,
                        cycles_get_distance_(plain_ns.value, estimate->cpu_ns) + plain_ns.error);
    if (unit_cycles <= 0) {
        unit_cycles = cycles_divide_or_zero_(kept->ns, kept->units) * core_hz / 1e9;
        error += CYCLES_GENERATED_CLOCK_ERROR_;
        bench->systematic_error += CYCLES_GENERATED_CLOCK_ERROR_;
    }
    bench->cycles = cycles_get_if_positive_(estimate->mean * unit_cycles);
    bench->cycles_error = bench->cycles * error;
    bench->iterations = (uint64_t)plain_ns.denominator;
    bench->contended = estimate->is_contended;
    bench->uneven = estimate->is_uneven;
    bench->overhead_error = estimate->overhead_error;
    bench->outlier_share = estimate->outlier_share;
    bench->sleep_share =
        cycles_divide_or_zero_(estimate->sleep_ns.value, cycles_get_or_zero_(bench->ns));
    bench->multiply_cycles = cycles_get_if_positive_(kept->conditions.latency);
    bench->issue_width =
        cycles_get_if_positive_(cycles_divide_or_zero_(1, kept->conditions.no_op_cycles));
    cycles_set_distribution_(bench, accumulator, estimate->mean, unit_cycles);
}

#endif
