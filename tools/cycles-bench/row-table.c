#include "tables.h"

#include "change.h"
#include "cycles.h"
#include "notes.h"
#include "report/benches.h"

#include <math.h>
#include <stdlib.h>

/* A picture of an interval has so many characters on each side of zero. Its axis is logarithmic. */
constexpr int picture_half_width = 10;

/* The columns of cycles-bench's own. The fields of the result record follow them. */
enum column : int { // NOLINT(cert-int09-c): the fields have no enumerators
    COLUMN_NAME,
    COLUMN_SIDE,
    COLUMN_BASELINE,
    COLUMN_CANDIDATE,
    COLUMN_BASE_CYCLES,
    COLUMN_CHANGE,
    COLUMN_INTERVAL,
    COLUMN_CHANGE_ERROR,
    COLUMN_VERDICT,
    COLUMN_BASE_ERROR,
    COLUMN_BASE_NS,
    COLUMN_ONLY_IN,
    COLUMN_CHANGE_LOW,
    COLUMN_CHANGE_HIGH,
    COLUMN_UNBOUNDED,
    COLUMN_REASON,
    COLUMN_BASE_FLAGS,
    COLUMN_FIRST_FIELD,
    COLUMN_THROUGHPUT = COLUMN_FIRST_FIELD + CYCLES_FIELD_COUNT_ - 1,
    COLUMN_BYTES_PER_SECOND,
    COLUMN_PROCESSES,
    COLUMN_SECONDS,
    COLUMN_BY_TIME,
    COLUMN_VARIES,
    COLUMN_FLAGS,
    COLUMN_BASE_INSTRUCTIONS,
    COLUMN_INSTRUCTIONS,
    COLUMN_PICTURE,
    COLUMN_NOTES,
    COLUMN_COUNT
};
static_assert(COLUMN_COUNT <= CYCLES_MAX_COLUMNS_);

static const struct cycles_column_ own_columns[COLUMN_COUNT] = {
    [COLUMN_NAME] = {"name", "name", CYCLES_TEXT_, false},
    [COLUMN_SIDE] = {"side", "side", CYCLES_TEXT_, false},
    [COLUMN_BASELINE] = {"baseline", nullptr, CYCLES_NUMBER_, false},
    [COLUMN_CANDIDATE] = {"candidate", nullptr, CYCLES_NUMBER_, false},
    [COLUMN_BASE_CYCLES] = {nullptr, "base_cycles", CYCLES_NUMBER_, false},
    [COLUMN_CHANGE] = {"change", "change", CYCLES_SIGNED_PERCENT_, false},
    [COLUMN_INTERVAL] = {"99% interval", nullptr, CYCLES_TEXT_, false},
    [COLUMN_CHANGE_ERROR] = {nullptr, "change_error", CYCLES_NUMBER_, false},
    [COLUMN_VERDICT] = {"verdict", "verdict", CYCLES_TEXT_, false},
    [COLUMN_BASE_ERROR] = {nullptr, "base_cycles_error", CYCLES_NUMBER_, false},
    [COLUMN_BASE_NS] = {nullptr, "base_ns", CYCLES_NUMBER_, false},
    [COLUMN_ONLY_IN] = {nullptr, "only_in", CYCLES_TEXT_, false},
    [COLUMN_CHANGE_LOW] = {nullptr, "change_low", CYCLES_NUMBER_, false},
    [COLUMN_CHANGE_HIGH] = {nullptr, "change_high", CYCLES_NUMBER_, false},
    [COLUMN_UNBOUNDED] = {nullptr, "unbounded", CYCLES_FLAG_, false},
    [COLUMN_REASON] = {nullptr, "reason", CYCLES_TEXT_, false},
    [COLUMN_BASE_FLAGS] = {nullptr, "base_flags", CYCLES_TEXT_, false},
    [COLUMN_THROUGHPUT] = {"MB/s", nullptr, CYCLES_NUMBER_, true},
    [COLUMN_BYTES_PER_SECOND] = {nullptr, "bytes_per_second", CYCLES_NUMBER_, false},
    [COLUMN_PROCESSES] = {"processes", "processes", CYCLES_COUNT_, false},
    [COLUMN_SECONDS] = {nullptr, "seconds", CYCLES_NUMBER_, false},
    [COLUMN_BY_TIME] = {nullptr, "by_time", CYCLES_FLAG_, false},
    [COLUMN_VARIES] = {nullptr, "varies", CYCLES_FLAG_, false},
    [COLUMN_FLAGS] = {nullptr, "flags", CYCLES_TEXT_, false},
    [COLUMN_BASE_INSTRUCTIONS] = {nullptr, "base_instructions", CYCLES_NUMBER_, false},
    [COLUMN_INSTRUCTIONS] = {nullptr, "instructions", CYCLES_NUMBER_, false},
    [COLUMN_PICTURE] = {"", nullptr, CYCLES_TEXT_, true},
    [COLUMN_NOTES] = {"", nullptr, CYCLES_TEXT_, true}};

static struct {
    struct cycles_table_ table;
    struct cycles_column_ columns[COLUMN_COUNT];
    double max_ratio; /* at the right edge of the pictures; its inverse is at the left */
    char picture_heading[64];
    struct cycles_bench unknown_record; /* stands for a side that lacks the benchmark */
    bool is_exported;
} storage;

double get_bytes_per_second(const struct series *series)
{
    return series ? cycles_divide_or_nan_(1e9 * series->summary.bytes, series->summary.ns) : NAN;
}

struct cycles_metric_ get_shown_cost(const struct series *series, bool is_by_time)
{
    if (!series)
        return (struct cycles_metric_){NAN, NAN};
    const struct cycles_bench *const summary = &series->summary;
    return is_by_time ? (struct cycles_metric_){summary->ns, summary->ns_error}
                      : (struct cycles_metric_){summary->cycles, summary->cycles_error};
}

/* Returns the offset of ratio from the middle of a picture: one past the edge if it lies beyond. */
static long get_picture_offset(double ratio)
{
    const double offset = log(ratio) / log(storage.max_ratio) * picture_half_width;
    return lround(fmin(fmax(offset, -picture_half_width - 1), picture_half_width + 1));
}

/* An interval that extends past an edge ends in an arrow. */
static const char *draw_interval(char *buffer, const struct row *row)
{
    const struct shown_interval ratios = get_shown_interval(row, SCALE_RATIO);
    const long low = get_picture_offset(ratios.low), high = get_picture_offset(ratios.high),
               offset = get_picture_offset(ratios.value);
    char *const middle = buffer + picture_half_width;
    for (long i = -picture_half_width; i <= picture_half_width; i++)
        middle[i] = i < low || i > high ? ' ' : '-';
    if (low < -picture_half_width)
        middle[-picture_half_width] = '<';
    if (high > picture_half_width)
        middle[picture_half_width] = '>';
    *middle = '|';
    if (labs(offset) <= picture_half_width)
        middle[offset] = 'o';
    middle[high < 0 ? 1 : high > picture_half_width ? high : high + 1] = '\0';
    return buffer;
}

/* Sets max_ratio, and the heading that gives the change at each edge. */
static void set_picture_axis(const struct experiment *experiment)
{
    char left[24], right[24];
    storage.max_ratio = 1.0001;
    for (size_t i = 0; i < experiment->row_count; i++) {
        const struct shown_interval ratios = clip_interval(
            get_shown_interval(&experiment->rows[i], SCALE_RATIO), experiment->threshold);
        storage.max_ratio = fmax(storage.max_ratio, fmax(ratios.high, 1 / ratios.low));
    }
    const double increase = 100 * (storage.max_ratio - 1), remainder = 100 / storage.max_ratio;
    snprintf(left, sizeof left, "%.*f%%",
             cycles_count_decimals_(fmin(100 - remainder, 10 * remainder), 2), remainder - 100);
    snprintf(right, sizeof right, "%+.*f%%", cycles_count_decimals_(increase, 2), increase);
    snprintf(storage.picture_heading, sizeof storage.picture_heading, "%-*s 0 %*s",
             picture_half_width - 1, left, picture_half_width - 1, right);
}

/* JSON and CSV keep a name as it is, unless it is not UTF-8. */
static const char *get_exported_name(const struct benchmark *benchmark)
{
    uint32_t code = 0;
    for (const char *text = benchmark->name; *text && code != CYCLES_INVALID_;)
        text += cycles_decode_utf8_(text, &code);
    return code == CYCLES_INVALID_ ? benchmark->label : benchmark->name;
}

static const char *get_text(const struct experiment *experiment, const struct row *row,
                            enum column column, char *buffer)
{
    switch (column) {
    case COLUMN_NAME:
        return storage.is_exported ? get_exported_name(row->benchmark) : row->benchmark->label;
    case COLUMN_SIDE:
        return get_side_label(experiment, row->side);
    case COLUMN_INTERVAL:
        return format_interval(buffer, row, SCALE_CHANGE);
    case COLUMN_VERDICT:
        return get_verdict_name(row->verdict);
    case COLUMN_ONLY_IN:
        return !row->candidate ? "first" : row->side && !row->baseline ? "second" : nullptr;
    case COLUMN_REASON:
        return get_reason_text(row->reason);
    case COLUMN_BASE_FLAGS:
    case COLUMN_FLAGS:
        return format_series_flags(buffer, column == COLUMN_FLAGS ? row->candidate : row->baseline);
    case COLUMN_PICTURE:
        return isnan(row->change) ? nullptr : draw_interval(buffer, row);
    default:
        return format_notes(buffer, row);
    }
}

static struct cycles_metric_ get_number(const struct row *row, const struct cycles_bench *baseline,
                                        const struct cycles_bench *candidate, enum column column)
{
    const struct series *const series = row->candidate ? row->candidate : &(struct series){};
    switch (column) {
    case COLUMN_BASELINE:
    case COLUMN_CANDIDATE:
        return get_shown_cost(column == COLUMN_BASELINE ? row->baseline : row->candidate,
                              row->is_by_time);
    case COLUMN_CHANGE:
        return get_shown_metric(row, SCALE_CHANGE);
    case COLUMN_BASE_INSTRUCTIONS:
    case COLUMN_INSTRUCTIONS:
        return (struct cycles_metric_){
            sum_instructions(column == COLUMN_INSTRUCTIONS ? row->candidate : row->baseline), NAN};
    default:
        const double values[COLUMN_COUNT] = {
            [COLUMN_BASE_CYCLES] = baseline->cycles,
            [COLUMN_BASE_ERROR] = baseline->cycles_error,
            [COLUMN_BASE_NS] = baseline->ns,
            [COLUMN_CHANGE_LOW] = row->change_low,
            [COLUMN_CHANGE_HIGH] = get_shown_interval(row, SCALE_CHANGE).high,
            [COLUMN_CHANGE_ERROR] = get_change_error(row),
            [COLUMN_UNBOUNDED] = isinf(get_change_error(row)) != 0,
            [COLUMN_THROUGHPUT] = get_bytes_per_second(row->candidate) / 1e6,
            [COLUMN_BYTES_PER_SECOND] = get_bytes_per_second(row->candidate),
            [COLUMN_PROCESSES] = (double)series->process_count,
            [COLUMN_SECONDS] =
                (series->spent_ns + (row->baseline ? row->baseline->spent_ns : 0)) / 1e9,
            [COLUMN_BY_TIME] =
                row->is_by_time || (row->candidate && !cycles_known(candidate->cycles)),
            [COLUMN_VARIES] = series->varies};
        return (struct cycles_metric_){values[column], NAN};
    }
}

static void get_cell(const struct cycles_table_ *table, size_t index, int column,
                     struct cycles_cell_ *cell)
{
    const struct experiment *const experiment = table->rows;
    const struct row *const row = &experiment->rows[index];
    struct cycles_bench candidate =
        row->candidate ? row->candidate->summary : storage.unknown_record;
    if (column >= COLUMN_FIRST_FIELD && column < COLUMN_THROUGHPUT) {
        cycles_derive_fields_(&candidate, nullptr);
        candidate.ratio = 1 + row->change;
        candidate.ratio_error = get_change_error(row);
        cycles_get_record_cell_(&candidate, column - COLUMN_FIRST_FIELD + 1, cell);
    } else if (table->columns[column].type == CYCLES_TEXT_) {
        cell->text = get_text(experiment, row, column, cell->buffer);
    } else {
        cell->metric =
            get_number(row, row->baseline ? &row->baseline->summary : &storage.unknown_record,
                       &candidate, column);
    }
}

/* Without comparisons their columns are left out, and with them a table shows nothing else. */
static struct cycles_column_ get_column(const struct experiment *experiment, int index,
                                        bool has_instructions)
{
    const bool is_field = index >= COLUMN_FIRST_FIELD && index < COLUMN_THROUGHPUT;
    const bool is_of_comparison = (index > COLUMN_SIDE && index < COLUMN_FIRST_FIELD) ||
                                  index == COLUMN_PICTURE || index == COLUMN_BASE_INSTRUCTIONS;
    struct cycles_column_ column =
        is_field ? cycles_get_bench_column_(index - COLUMN_FIRST_FIELD + 1) : own_columns[index];
    if (has_comparisons(experiment) ? is_field || index == COLUMN_PROCESSES : is_of_comparison)
        column.heading = nullptr;
    if ((is_of_comparison && !has_comparisons(experiment)) ||
        (!has_instructions && (index == COLUMN_INSTRUCTIONS || index == COLUMN_BASE_INSTRUCTIONS)))
        column.key = nullptr;
    if (index == COLUMN_SIDE && experiment->side_count <= 2)
        column.heading = nullptr;
    if (experiment->side_count == 2 && (index == COLUMN_BASELINE || index == COLUMN_CANDIDATE)) {
        const char *const label =
            experiment->sides[index == COLUMN_CANDIDATE].attributes[ATTRIBUTE_LABEL];
        column.heading = label ? label : column.heading;
    }
    return column;
}

const struct cycles_table_ *get_row_table(const struct experiment *experiment, bool is_exported)
{
    bool has_instructions = false;
    storage.is_exported = is_exported;
    cycles_reset_record_(&storage.unknown_record);
    storage.unknown_record.bytes = NAN;
    for (const struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++)
        has_instructions |=
            !isnan(sum_instructions(row->candidate)) || !isnan(sum_instructions(row->baseline));
    for (int index = 0; index < COLUMN_COUNT; index++)
        storage.columns[index] = get_column(experiment, index, has_instructions);
    if (storage.columns[COLUMN_PICTURE].heading) {
        set_picture_axis(experiment);
        storage.columns[COLUMN_PICTURE].heading = storage.picture_heading;
    }
    storage.table = (struct cycles_table_){storage.columns, COLUMN_COUNT, experiment->row_count,
                                           get_cell, experiment};
    return &storage.table;
}

bool is_picture_column(const struct cycles_table_ *table, int column)
{
    return table == &storage.table && column == COLUMN_PICTURE;
}
