/* From the results of many processes to one record. Layouts are strata, not samples: each has the
 * same weight, and only the variance within each goes into a confidence interval. */
#ifndef CYCLES_BENCH_SUMMARY_H
#define CYCLES_BENCH_SUMMARY_H

#include "selection.h"
#include "statistics.h"

struct estimate {
    struct mean mean;                  /* its value is NaN if a layout has none */
    double tail;                       /* the logarithm of the plain mean over that value */
    double recurring_tail;             /* the part of it that remains without the slowest process */
    double layout_values[max_layouts]; /* the trimmed mean of each */
    bool is_untrimmed;
};

struct series_estimates {
    struct estimate cycles, ns;
};

/* Sets the summary of series, with a bound at level alpha. With is_steady, the slow iterations that
 * a process saw were the machine's, and are left out. */
struct series_estimates summarize_series(struct series *series, int layout_count,
                                         const struct selection *selection, bool is_steady,
                                         double alpha);

#endif
