/* Confidence intervals of changes, their verdicts, and the gate. */
#ifndef CYCLES_BENCH_VERDICT_H
#define CYCLES_BENCH_VERDICT_H

#include "summary.h"

/* The probability of a false verdict in a whole table. */
constexpr double table_alpha = 0.01;

/* Returns whether series must be judged by time, since its cycles are unknown or leave sleeps out.
 */
bool needs_time(const struct series *series);

/* Set the interval and the verdict of a row that has both sides. Processes that took turns share
 * the machine's state, so only their variance counts; other results bring their whole bounds. */
void compare_paired(const struct experiment *experiment, struct row *row,
                    const struct series_estimates *baseline,
                    const struct series_estimates *candidate, double alpha);
void compare_unpaired(const struct experiment *experiment, struct row *row);

/* Sets the verdict of any row from its interval. */
void decide_verdict(const struct experiment *experiment, struct row *row);

/* Returns what row alone would make the gate's exit status. */
enum exit_status get_gate_status(const struct experiment *experiment, const struct row *row);

/* Returns the status of the whole table, in which a regression outranks a doubt. */
enum exit_status get_exit_status(const struct experiment *experiment);

/* Returns whether a narrower interval could change that, or confirm it. */
bool is_gate_unresolved(const struct experiment *experiment, const struct row *row);

#endif
