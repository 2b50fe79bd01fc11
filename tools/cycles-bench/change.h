/* A row's change and its confidence interval, as every format shows them. */
#ifndef CYCLES_BENCH_CHANGE_H
#define CYCLES_BENCH_CHANGE_H

#include "experiment.h"

/* All are NaN if value is unknown. high is infinite if the interval is unbounded. */
struct shown_interval {
    double value, low, high;
};

enum change_scale : int {
    SCALE_CHANGE, /* 0.01 is 1% slower, and is shown as a percentage */
    SCALE_RATIO,  /* the candidate's cost over the baseline's */
    SCALE_SPEEDUP /* the inverse of the ratio */
};

struct shown_interval get_shown_interval(const struct row *row, enum change_scale scale);

/* Returns the part of an interval of ratios or speedups that an axis must cover. A very wide one is
 * clipped, so that it does not compress the others. threshold is a fraction. */
struct shown_interval clip_interval(struct shown_interval ratios, double threshold);

/* Returns the larger distance from a row's change to an end of its interval; infinite if unbounded.
 */
double get_change_error(const struct row *row);

/* Returns the value, with an error whose second digit is the last that is significant. */
struct cycles_metric_ get_shown_metric(const struct row *row, enum change_scale scale);

/* Writes text such as "+4.9% to +5.2%" to buffer, of CYCLES_CELL_BYTES_, and returns it; or returns
 * null if row has no change. */
char *format_interval(char *buffer, const struct row *row, enum change_scale scale);

/* Returns text such as "+5.0% (+4.9% to +5.2%) slower", which is empty if row has no verdict. */
char *format_comparison(const struct row *row, enum change_scale scale);

#endif
