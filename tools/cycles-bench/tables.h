/* The results as tables of report/table.h. Each returns storage that the next call reuses. */
#ifndef CYCLES_BENCH_TABLES_H
#define CYCLES_BENCH_TABLES_H

#include "experiment.h"
#include "report/table.h"

/* A line for each row, with every field of the result record. is_exported is for CSV and JSON. */
const struct cycles_table_ *get_row_table(const struct experiment *experiment, bool is_exported);
/* Returns whether column holds the pictures of the intervals, whose spaces matter. */
bool is_picture_column(const struct cycles_table_ *table, int column);

/* For --baseline: a line for each case, and columns for each variant. */
const struct cycles_table_ *get_variant_table(const struct experiment *experiment);

/* For --explain: a line for each function of row, sorted by the size of its change. */
const struct cycles_table_ *get_function_table(const struct row *row, bool is_exported);
/* Returns NaN if series is null, or has no counts. */
double sum_instructions(const struct series *series);

/* Returns the cost of series, which may be null: its time if is_by_time, or else its cycles. */
struct cycles_metric_ get_shown_cost(const struct series *series, bool is_by_time);
/* Returns NaN unless bytes is set. */
double get_bytes_per_second(const struct series *series);

#endif
