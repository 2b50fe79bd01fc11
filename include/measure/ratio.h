/* The ratio estimator. */
#ifndef CYCLES_MEASURE_RATIO_H_
#define CYCLES_MEASURE_RATIO_H_

#include "base/statistics.h"

struct cycles_ratio_ {
    double numerator, denominator, value; /* two sums, and their quotient */
    double error;                         /* the half-width of its 95% confidence interval */
    unsigned count;                       /* of the batches that are not empty */
};

/* Returns the half-width of a 95% confidence interval, given the sum of count squared deviations.
 * Student's t is approximated to within 5%. */
CYCLES_INLINE_ double cycles_compute_half_width_(double squares, unsigned count)
{
    const double inverse = cycles_divide_or_zero_(1, count - 1.0);
    return (1.96 + inverse * (2.4 + inverse * inverse * 8.4)) *
           cycles_compute_sqrt_(squares * count * inverse);
}

/* Returns one batch's contribution to the error of ratio. */
CYCLES_INLINE_ double cycles_get_deviation_(const struct cycles_ratio_ *ratio, double numerator,
                                            double denominator)
{
    return cycles_divide_or_zero_(numerator - ratio->value * denominator, ratio->denominator);
}

/* Estimates the ratio of two sums from count batches of each, by the method of batch means. */
CYCLES_NOINLINE_ struct cycles_ratio_
cycles_estimate_ratio_(const double *numerators, const double *denominators, unsigned count)
{
    struct cycles_ratio_ ratio = {0, 0, 0, 0, 0};
    double squares = 0;
    for (unsigned i = 0; i < count; i++) {
        ratio.numerator += numerators[i];
        ratio.denominator += denominators[i];
        ratio.count += denominators[i] > 0;
    }
    ratio.value = cycles_divide_or_zero_(ratio.numerator, ratio.denominator);
    for (unsigned i = 0; i < count; i++) {
        const double deviation = cycles_get_deviation_(&ratio, numerators[i], denominators[i]);
        squares += deviation * deviation;
    }
    ratio.error = cycles_compute_half_width_(squares, ratio.count);
    return ratio;
}

#endif
