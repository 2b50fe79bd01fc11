/* Statistics, with no maths library. */
#ifndef CYCLES_BASE_STATISTICS_H_
#define CYCLES_BASE_STATISTICS_H_

#include "base/compiler.h"

/* Sorts in place, with no library and no allocation (Shell's method). */
CYCLES_NOINLINE_ void cycles_sort_values_(double *values, unsigned count)
{
    for (unsigned gap = count / 2; gap; gap = gap == 2 ? 1 : gap * 5 / 11) {
        for (unsigned i = gap; i < count; i++) {
            const double value = values[i];
            unsigned at = i;
            for (; at >= gap && values[at - gap] > value; at -= gap)
                values[at] = values[at - gap];
            values[at] = value;
        }
    }
}

/* The value that this fraction of one or more values lies below. It leaves them sorted. */
CYCLES_INLINE_ double cycles_compute_quantile_(double *values, unsigned count, double fraction)
{
    cycles_sort_values_(values, count);
    return values[(unsigned)((count - 1) * fraction + 0.5)];
}

/* The mean but for a fraction at each end: free of outliers and, unlike a median, finer than a
 * counter's step. A fraction of 0.25 gives the interquartile mean. It leaves the values sorted. */
CYCLES_NOINLINE_ double cycles_compute_trimmed_mean_(double *values, unsigned count,
                                                     double fraction)
{
    const unsigned outer = (unsigned)((count + 1) * fraction);
    double sum = 0;
    cycles_sort_values_(values, count);
    for (unsigned i = outer; i < count - outer; i++)
        sum += values[i];
    return sum / (count - 2 * outer);
}

/* 0 if the divisor is not positive. It is volatile, or the division might be done ahead of the
 * test, and trap. */
CYCLES_NOINLINE_ double cycles_divide_or_zero_(double above, double below)
{
    const volatile double divisor = below > 0 ? below : 1;
    return below > 0 ? above / divisor : 0;
}

CYCLES_INLINE_ double cycles_min_(double one, double other) { return one < other ? one : other; }
CYCLES_INLINE_ double cycles_max_(double one, double other) { return one > other ? one : other; }

/* Newton's method, which falls steadily from above. 0 for a negative number. */
CYCLES_INLINE_ double cycles_compute_sqrt_(double square)
{
    double root = 0, next = square > 0 ? cycles_max_(square, 1) : 0;
    while (next > 0 && (root <= 0 || next < root)) {
        root = next;
        next = (root + cycles_divide_or_zero_(square, root)) / 2;
    }
    return root;
}

CYCLES_INLINE_ double cycles_get_distance_(double one, double other)
{
    return one > other ? one - other : other - one;
}

#endif
