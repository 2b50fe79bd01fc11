/* The call tree, as a table or as JSON. */
#ifndef CYCLES_PROFILE_REPORT_H_
#define CYCLES_PROFILE_REPORT_H_

#include "profile/snapshot.h"
#include "report/export.h"
#include "report/stream.h"

enum cycles_zone_column_ {
    CYCLES_ZONE_NAME_,
    CYCLES_ZONE_PARENT_,
    CYCLES_ZONE_COUNT_,
    CYCLES_ZONE_OPEN_,
    CYCLES_ZONE_TOTAL_,
    CYCLES_ZONE_SELF_,
    CYCLES_ZONE_SHARE_,
    CYCLES_ZONE_P50_,
    CYCLES_ZONE_P99_,
    CYCLES_ZONE_P999_,
    CYCLES_ZONE_MAX_,
    CYCLES_ZONE_COLUMN_COUNT_
};

/* A table shows two digits of a value's error, so this one gives three decimals. */
#define CYCLES_THREE_DECIMALS_ 0.05

struct cycles_zone_rows_ {
    const struct cycles_snapshot_ *snapshot;
    char *label; /* room for any indented name */
};

/* Returns the value of a numeric column, with times in nanoseconds, or NaN. */
CYCLES_INLINE_ double cycles_get_zone_value_(const struct cycles_snapshot_ *snapshot, size_t row,
                                             int column)
{
    static const double fractions[] = {0.5, 0.99, 0.999, 1};
    const struct cycles_summary_ *const summary = snapshot->rows[row];
    const double tick_ns = snapshot->calibration.tick_ns;
    switch (column) {
    case CYCLES_ZONE_PARENT_:
        return summary->parent ? (double)summary->parent->row : cycles_get_nan_();
    case CYCLES_ZONE_COUNT_:
        return (double)summary->call_count;
    case CYCLES_ZONE_OPEN_:
        return (double)summary->open_count;
    case CYCLES_ZONE_TOTAL_:
        return (double)summary->total_ticks * tick_ns;
    case CYCLES_ZONE_SELF_:
        return (double)cycles_subtract_or_zero_(summary->total_ticks, summary->child_ticks) *
               tick_ns;
    case CYCLES_ZONE_SHARE_:
        return (double)summary->total_ticks /
               cycles_get_if_positive_((double)snapshot->total_ticks);
    default:
        return tick_ns * cycles_get_duration_quantile_(&summary->histogram,
                                                       fractions[column - CYCLES_ZONE_P50_]);
    }
}

CYCLES_INLINE_ void cycles_get_zone_json_cell_(const struct cycles_table_ *table, size_t row,
                                               int column, struct cycles_cell_ *cell)
{
    const struct cycles_zone_rows_ *const rows = (const struct cycles_zone_rows_ *)table->rows;
    if (column == CYCLES_ZONE_NAME_)
        cell->text = rows->snapshot->rows[row]->name.text;
    else
        cell->metric.value = cycles_get_zone_value_(rows->snapshot, row, column);
}

CYCLES_INLINE_ void cycles_get_zone_table_cell_(const struct cycles_table_ *table, size_t row,
                                                int column, struct cycles_cell_ *cell)
{
    const struct cycles_zone_rows_ *const rows = (const struct cycles_zone_rows_ *)table->rows;
    const struct cycles_summary_ *const summary = rows->snapshot->rows[row];
    cycles_get_zone_json_cell_(table, row, column, cell);
    if (column == CYCLES_ZONE_NAME_) {
        memset(rows->label, ' ', 2 * summary->depth);
        memcpy(rows->label + 2 * summary->depth, cell->text, strlen(cell->text) + 1);
        cell->text = rows->label;
    } else if (column == CYCLES_ZONE_OPEN_ && !summary->open_count) {
        cell->metric.value = cycles_get_nan_();
    } else if (column == CYCLES_ZONE_SHARE_) {
        cell->metric.error = CYCLES_THREE_DECIMALS_; /* one, in a percentage */
    } else if (column >= CYCLES_ZONE_TOTAL_) {
        cell->metric.value /= column < CYCLES_ZONE_P50_ ? 1e6 : 1e3;
        cell->metric.error = CYCLES_THREE_DECIMALS_;
    }
}

/* Returns the columns, in the order of enum cycles_zone_column_. */
CYCLES_INLINE_ const struct cycles_column_ *cycles_get_zone_columns_(int is_json)
{
    static const struct cycles_column_ table_columns[CYCLES_ZONE_COLUMN_COUNT_] = {
        {"zone", NULL, CYCLES_TEXT_, 0},       {NULL, NULL, CYCLES_COUNT_, 0},
        {"count", NULL, CYCLES_COUNT_, 0},     {"open", NULL, CYCLES_COUNT_, 1},
        {"total ms", NULL, CYCLES_NUMBER_, 0}, {"self ms", NULL, CYCLES_NUMBER_, 0},
        {"share", NULL, CYCLES_PERCENT_, 0},   {"p50 us", NULL, CYCLES_NUMBER_, 0},
        {"p99 us", NULL, CYCLES_NUMBER_, 0},   {"p99.9 us", NULL, CYCLES_NUMBER_, 0},
        {"max us", NULL, CYCLES_NUMBER_, 0}};
    static const struct cycles_column_ json_columns[CYCLES_ZONE_COLUMN_COUNT_] = {
        {NULL, "name", CYCLES_TEXT_, 0},      {NULL, "parent", CYCLES_COUNT_, 0},
        {NULL, "count", CYCLES_COUNT_, 0},    {NULL, "open", CYCLES_COUNT_, 0},
        {NULL, "total_ns", CYCLES_COUNT_, 0}, {NULL, "self_ns", CYCLES_COUNT_, 0},
        {NULL, NULL, CYCLES_PERCENT_, 0},     {NULL, "p50_ns", CYCLES_COUNT_, 0},
        {NULL, "p99_ns", CYCLES_COUNT_, 0},   {NULL, "p999_ns", CYCLES_COUNT_, 0},
        {NULL, "max_ns", CYCLES_COUNT_, 0}};
    return is_json ? json_columns : table_columns;
}

/* Writes a line, with value between prefix and suffix. */
CYCLES_INLINE_ void cycles_write_footnote_line_(struct cycles_writer_ *writer, const char *prefix,
                                                double value, const char *suffix)
{
    char buffer[CYCLES_NUMBER_BYTES_];
    const char *const number = cycles_format_number_(buffer, value, 0);
    if (!number)
        return;
    cycles_write_text_(writer, prefix);
    cycles_write_text_(writer, number);
    cycles_write_text_(writer, suffix);
}

CYCLES_INLINE_ void cycles_write_zone_footnotes_(struct cycles_writer_ *writer,
                                                 const struct cycles_snapshot_ *snapshot)
{
    static const char *const prefixes[CYCLES_LOSS_KIND_COUNT_] = {
        "Calls not recorded, past the depth limit (CYCLES_MAX_ZONE_DEPTH): ",
        "Calls not recorded, past the limit of call paths (CYCLES_MAX_ZONE_COUNT): ",
        "Calls not recorded, because memory allocation failed: ",
        "Zone exits that were skipped or out of order, as after longjmp: "};
    const char *const unrecorded = ". Their time is in the enclosing zone's self time.\n";
    if (!cycles_known(snapshot->calibration.tick_ns))
        cycles_write_text_(writer, "Times are unknown: the counter does not advance.\n");
    cycles_write_footnote_line_(writer, "Each call adds about ", snapshot->calibration.zone_cost_ns,
                                " ns to the totals of the zones that enclose it.\n");
    for (int loss = 0; loss < CYCLES_LOSS_KIND_COUNT_; loss++)
        if (snapshot->tree.loss_counts[loss])
            cycles_write_footnote_line_(
                writer, prefixes[loss], (double)snapshot->tree.loss_counts[loss],
                loss == CYCLES_LOSS_NESTING_ ? ". The times of those zones are wrong.\n"
                                             : unrecorded);
}

/* Returns 0 if allocation fails. */
CYCLES_INLINE_ int cycles_write_zone_table_(struct cycles_writer_ *writer,
                                            const struct cycles_snapshot_ *snapshot)
{
    struct cycles_zone_rows_ rows = {snapshot, NULL};
    const struct cycles_table_ table = {cycles_get_zone_columns_(0), CYCLES_ZONE_COLUMN_COUNT_,
                                        snapshot->tree.summary_count, cycles_get_zone_table_cell_,
                                        &rows};
    size_t max_length = 0;
    for (size_t row = 0; row < table.row_count; row++) {
        const size_t length =
            2 * snapshot->rows[row]->depth + strlen(snapshot->rows[row]->name.text);
        max_length = length > max_length ? length : max_length;
    }
    rows.label = (char *)malloc(max_length + 1);
    if (!rows.label)
        return 0;
    cycles_write_aligned_table_(writer, &table);
    cycles_write_zone_footnotes_(writer, snapshot);
    free(rows.label);
    return 1;
}

/* Returns 1. */
CYCLES_INLINE_ int cycles_write_zone_json_(struct cycles_writer_ *writer,
                                           const struct cycles_snapshot_ *snapshot)
{
    static const char *const keys[CYCLES_LOSS_KIND_COUNT_] = {
        "dropped_by_depth", "dropped_by_zone_count", "dropped_by_memory", "misnested"};
    const struct cycles_zone_rows_ rows = {snapshot, NULL};
    const struct cycles_table_ table = {cycles_get_zone_columns_(1), CYCLES_ZONE_COLUMN_COUNT_,
                                        snapshot->tree.summary_count, cycles_get_zone_json_cell_,
                                        &rows};
    cycles_open_json_(writer, NULL, '{');
    cycles_write_json_table_(writer, "zones", &table);
    cycles_write_json_number_(writer, "zone_cost_ns", snapshot->calibration.zone_cost_ns, 1);
    for (int loss = 0; loss < CYCLES_LOSS_KIND_COUNT_; loss++)
        cycles_write_json_number_(writer, keys[loss], (double)snapshot->tree.loss_counts[loss], 0);
    cycles_close_json_(writer, '}');
    cycles_write_char_(writer, '\n');
    return 1;
}

CYCLES_INLINE_ int cycles_print_snapshot_(FILE *stream, int is_reset,
                                          int (*write_snapshot)(struct cycles_writer_ *,
                                                                const struct cycles_snapshot_ *))
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    struct cycles_snapshot_ *const snapshot = cycles_create_snapshot_(is_reset);
    int is_written;
    if (!snapshot)
        return EOF;
    is_written = write_snapshot(&writer, snapshot);
    cycles_destroy_snapshot_(snapshot);
    return is_written ? cycles_flush_stream_(stream) : EOF;
}

/* Each prints the period's call tree, merged over threads. Returns 0, or EOF if a write or an
 * allocation fails. */
CYCLES_INLINE_ int cycles_print_profile(FILE *stream)
{
    return cycles_print_snapshot_(stream, 0, cycles_write_zone_table_);
}

CYCLES_INLINE_ int cycles_print_profile_json(FILE *stream)
{
    return cycles_print_snapshot_(stream, 0, cycles_write_zone_json_);
}

/* Each also starts a new period where the report ends, so that every call is in one report. */
CYCLES_INLINE_ int cycles_print_and_reset_profile(FILE *stream)
{
    return cycles_print_snapshot_(stream, 1, cycles_write_zone_table_);
}

CYCLES_INLINE_ int cycles_print_and_reset_profile_json(FILE *stream)
{
    return cycles_print_snapshot_(stream, 1, cycles_write_zone_json_);
}

#endif
