#include "statistics.h"

#include <math.h>
#include <stdlib.h>

/* Student's t changes little beyond this, and the series below is as long. */
constexpr double max_degrees_of_freedom = 200;

/* Returns P(|T| < t), by the finite series for whole degrees of freedom. */
static double compute_student_coverage(double t, int degrees_of_freedom)
{
    const bool is_odd = degrees_of_freedom % 2;
    const double angle = atan(t / sqrt(degrees_of_freedom)), cosine = cos(angle);
    double term = is_odd ? cosine : 1, sum = 0;
    for (int k = is_odd; k + 1 < degrees_of_freedom; k += 2) {
        sum += term;
        term *= cosine * cosine * (k + 1) / (k + 2);
    }
    return is_odd ? (angle + sin(angle) * sum) / asin(1) : sin(angle) * sum;
}

double compute_student_quantile(double alpha, double degrees_of_freedom)
{
    const int whole = (int)fmin(fmax(degrees_of_freedom + 1e-9, 1), max_degrees_of_freedom);
    double low = 0.1, high = 1e12;
    while (high > low * 1.0001) {
        const double middle = sqrt(low * high);
        *(1 - compute_student_coverage(middle, whole) > alpha ? &low : &high) = middle;
    }
    return high;
}

double compute_half_width(double alpha, struct mean left, struct mean right)
{
    const double variance = left.variance + right.variance;
    const double satterthwaite_sum = pow(left.variance, 2) / fmax(left.degrees_of_freedom, 1) +
                                     pow(right.variance, 2) / fmax(right.degrees_of_freedom, 1);
    if (satterthwaite_sum <= 0)
        return 0;
    return compute_student_quantile(alpha, variance * variance / satterthwaite_sum) *
           sqrt(variance);
}

static int compare_values(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

/* Returns the sum of the squared deviations of the values, each clamped to [low, high]. */
static double sum_winsorized_squares(const struct stratum *stratum, double low, double high)
{
    double mean = 0, squares = 0;
    for (size_t i = 0; i < stratum->count; i++)
        mean += fmin(fmax(stratum->values[i], low), high) / (double)stratum->count;
    for (size_t i = 0; i < stratum->count; i++)
        squares += pow(fmin(fmax(stratum->values[i], low), high) - mean, 2);
    return squares;
}

struct mean compute_stratified_mean(const struct stratum *strata, int stratum_count,
                                    double trimmed_share)
{
    struct mean mean = {};
    double squares = 0, weight = 0, min_center = INFINITY, max_center = 0;
    for (const struct stratum *stratum = strata; stratum < strata + stratum_count; stratum++) {
        const size_t first = (size_t)((double)stratum->count * trimmed_share),
                     last = stratum->count - 1 - first;
        const double inner_count = (double)(last - first + 1);
        double center = 0;
        qsort(stratum->values, stratum->count, sizeof *stratum->values, compare_values);
        for (size_t i = first; i <= last; i++)
            center += stratum->values[i] / inner_count;
        squares += sum_winsorized_squares(stratum, stratum->values[first], stratum->values[last]) /
                   (center * center);
        weight += center * center / inner_count;
        min_center = fmin(min_center, center);
        max_center = fmax(max_center, center);
        mean.value += center / stratum_count;
        mean.degrees_of_freedom += inner_count - 1;
        mean.half_range +=
            (stratum->values[last] - stratum->values[first]) / 2 / center / stratum_count;
    }
    mean.deviation = sqrt(squares / fmax(mean.degrees_of_freedom, 1));
    mean.variance = weight * pow(mean.deviation / (mean.value * stratum_count), 2);
    mean.stratum_range = fmax(max_center / mean.value - 1, 1 - min_center / mean.value);
    return mean;
}
