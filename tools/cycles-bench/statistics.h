/* Stratified means and Student's t. */
#ifndef CYCLES_BENCH_STATISTICS_H
#define CYCLES_BENCH_STATISTICS_H

#include <stddef.h>

struct stratum {
    double *values; /* at least one, and all positive */
    size_t count;
};

/* The mean of the strata's means. All but value and degrees_of_freedom are relative to it. */
struct mean {
    double value;
    double variance, degrees_of_freedom;
    double deviation;     /* the standard deviation of one value within its stratum */
    double stratum_range; /* the largest distance of a stratum's mean */
    double half_range;    /* of the values that were not trimmed, within a stratum */
};

/* Trims trimmed_share of each stratum at each end, which gives Yuen's estimator, or for 0 the plain
 * mean. The variance is pooled over the strata. It sorts the values. */
struct mean compute_stratified_mean(const struct stratum *strata, int stratum_count,
                                    double trimmed_share);

/* Returns the t that is exceeded, in either direction, with probability alpha. */
double compute_student_quantile(double alpha, double degrees_of_freedom);

/* Returns the half-width of the interval of the difference of two relative means (Welch). */
double compute_half_width(double alpha, struct mean left, struct mean right);

#endif
