/* Whether the workload is still warming up: the trend over the accumulated batches. */
#ifndef CYCLES_MEASURE_WARMUP_H_
#define CYCLES_MEASURE_WARMUP_H_

#include "measure/accumulator.h"
#include "measure/ratio.h"

/* Returns whether the ratio of two sums is significantly lower in the later half of the batches. */
CYCLES_INLINE_ int cycles_is_falling_(const struct cycles_accumulator_ *accumulator,
                                      enum cycles_sum_ numerator, enum cycles_sum_ denominator)
{
    const double *const numerators = accumulator->sums[numerator];
    const double *const denominators = accumulator->sums[denominator];
    const unsigned half = accumulator->batch_count / 2;
    const struct cycles_ratio_ early = cycles_estimate_ratio_(numerators, denominators, half);
    const struct cycles_ratio_ late = cycles_estimate_ratio_(numerators + half, denominators + half,
                                                             accumulator->batch_count - half);
    /* With no trend, the early batches would have the variance of the late ones. */
    const double margin = CYCLES_SIGNIFICANT_ / 2 * late.error *
                          cycles_compute_sqrt_(1 + cycles_divide_or_zero_(late.count, early.count));
    const double min_trend = CYCLES_MIN_TREND_ + cycles_estimate_burst_range_(accumulator) / 4 +
                             cycles_estimate_overhead_error_(&accumulator->kept);
    return late.count >= CYCLES_MIN_TREND_BATCHES_ &&
           early.value - late.value > cycles_max_(margin, late.value * min_trend);
}

CYCLES_INLINE_ int cycles_has_frequent_faults_(const struct cycles_accumulator_ *accumulator)
{
    return cycles_estimate_ratio_(accumulator->sums[CYCLES_PAGE_FAULTS_],
                                  accumulator->sums[CYCLES_ITERATIONS_], accumulator->batch_count)
               .numerator > accumulator->block_count;
}

/* Contended blocks show no trend of the workload. Outliers do not count, or an early slow iteration
 * would be dropped. Page faults vary so much in cost that their number is the better guide. Once
 * that has been seen to fall, the fall within one window may be too slight to see, so
 * *is_faulting_in remembers it. */
CYCLES_INLINE_ int cycles_is_warming_up_(const struct cycles_accumulator_ *accumulator,
                                         int *is_faulting_in)
{
    *is_faulting_in = cycles_has_frequent_faults_(accumulator) &&
                      (*is_faulting_in ||
                       cycles_is_falling_(accumulator, CYCLES_PAGE_FAULTS_, CYCLES_ITERATIONS_));
    return *is_faulting_in ||
           (!accumulator->kept.conditions.is_contended &&
            cycles_is_falling_(accumulator, CYCLES_KEPT_INLIERS_, CYCLES_KEPT_ITERATIONS_));
}

#endif
