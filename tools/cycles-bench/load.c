/* Reads saved results. */
#include "saved.h"

#include "verdict.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct saved_comparison {
    struct series *candidate;
    struct row row;
};

struct loader {
    struct line_reader reader;
    struct experiment *experiment;
    int side;             /* that the file's last side becomes; -1 to load every side */
    int saved_side_count; /* 0 in a log, which has no context record */
    bool has_ended;
    uint64_t next_index, batch_count; /* of a log's call of cycles_write_results */
    size_t result_counts[max_sides];
    struct saved_comparison *comparisons;
    size_t comparison_count;
};

bool is_saved_file(const char *path)
{
    struct stat status;
    return !stat(path, &status) && S_ISREG(status.st_mode) &&
           !(status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH));
}

static void read_context(struct loader *loader)
{
    if (loader->reader.record_count > 1)
        exit_with_line_error(&loader->reader,
                             "a second set of results starts here; give each file as a side");
    loader->saved_side_count = (int)get_count_field(&loader->reader, "sides", max_sides);
    if (!loader->saved_side_count)
        exit_with_line_error(&loader->reader, "the context has no sides");
}

/* Returns the side that the current record is loaded into, or -1 if it is not loaded. */
static int get_target_side(const struct loader *loader)
{
    const int last_side = loader->saved_side_count ? loader->saved_side_count - 1 : 0;
    const int side = (int)get_count_field(&loader->reader, "side", (uint64_t)last_side);
    return loader->side < 0 ? side : side == last_side ? loader->side : -1;
}

/* An attribute that is set already, such as a label from --name, stays. */
void read_attributes(const struct line_reader *reader, struct side *side)
{
    for (enum attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        if (!side->attributes[attribute])
            side->attributes[attribute] =
                copy_string(get_text_field(reader, attribute_keys[attribute]));
}

/* What was unverified against another baseline does not carry over. */
static void read_side(const struct loader *loader, struct side *side)
{
    read_attributes(&loader->reader, side);
    if (loader->side >= 0) {
        free(side->attributes[ATTRIBUTE_UNVERIFIED]);
        side->attributes[ATTRIBUTE_UNVERIFIED] = nullptr;
    }
    side->layout_count = (int)get_count_field(&loader->reader, "layouts", max_layouts);
    side->function_count = (size_t)get_count_field(&loader->reader, "functions", SIZE_MAX);
    side->moved_function_count =
        (size_t)get_count_field(&loader->reader, "moved_functions", SIZE_MAX);
}

/* A log that lost a line, or holds two runs of a board, could otherwise pass. */
static void check_sequence(struct loader *loader)
{
    const uint64_t index = get_count_field(&loader->reader, "index", max_record_count);
    if (!get_text_field(&loader->reader, "count"))
        exit_with_line_error(
            &loader->reader,
            "the result has no count, and no context precedes it: the start of the file is missing");
    if (index != loader->next_index)
        exit_with_line_error(
            &loader->reader,
            "expected result %ju, got result %ju: a line was lost, or the board reset",
            (uintmax_t)loader->next_index + 1, (uintmax_t)index + 1);
    loader->batch_count = get_count_field(&loader->reader, "count", max_record_count);
    loader->next_index = index + 1 == loader->batch_count ? 0 : index + 1;
}

static struct series *find_series(const struct loader *loader, int side)
{
    const struct benchmark *const benchmark =
        find_benchmark(loader->experiment, get_name_field(&loader->reader));
    return benchmark ? benchmark->series[side] : nullptr;
}

static void read_result(struct loader *loader, int side)
{
    const struct line_reader *const reader = &loader->reader;

    if (!loader->saved_side_count)
        check_sequence(loader);
    if (find_series(loader, side))
        exit_with_line_error(
            reader,
            "a second result is called '%s': two benchmarks share the name, or the board reset",
            get_name_field(reader));
    struct series *const series = register_series(loader->experiment, side, get_name_field(reader));
    series->summary = get_result_fields(reader);
    series->summary.name = series->benchmark->name;
    series->process_count =
        loader->saved_side_count ? (size_t)get_count_field(reader, "processes", SIZE_MAX) : 1;
    series->other_core_count = (size_t)get_count_field(reader, "other_cores", SIZE_MAX);
    series->is_on_slower_core = get_count_field(reader, "slower_core", 1);
    series->varies = get_count_field(reader, "varies", 1);
    series->spent_ns = cycles_get_or_zero_(get_number_field(reader, "spent_ns"));
    if (!loader->result_counts[side])
        read_attributes(reader, &loader->experiment->sides[side]);
    loader->result_counts[side]++;
}

static struct series *require_series(const struct loader *loader, int side)
{
    struct series *const series = find_series(loader, side);
    if (!series)
        exit_with_line_error(&loader->reader, "no result called '%s' precedes this record",
                             get_name_field(&loader->reader));
    return series;
}

static void read_function(const struct loader *loader, int side)
{
    struct series *const series = require_series(loader, side);
    const struct function_cost cost = {copy_string(get_text_field(&loader->reader, "function")),
                                       get_number_field(&loader->reader, "instructions")};
    if (!cost.name || isnan(cost.instructions))
        exit_with_line_error(&loader->reader, "the record lacks function or instructions");
    APPEND(series->functions, series->function_count, cost);
}

static void read_comparison(struct loader *loader, int side)
{
    const struct line_reader *const reader = &loader->reader;
    const double high = get_number_field(reader, "high"); /* left out if it is unbounded */
    struct row row = {.change = get_number_field(reader, "change"),
                      .change_low = get_number_field(reader, "low"),
                      .change_high = high,
                      .is_by_time = get_count_field(reader, "by_time", 1),
                      .has_mixed_cores = get_count_field(reader, "mixed_cores", 1)};
    if (!isnan(row.change) && isnan(high))
        row.change_high = INFINITY;
    if (!isnan(row.change) &&
        !(-1 <= row.change_low && row.change_low <= row.change && row.change <= row.change_high))
        exit_with_line_error(reader, "the change is not between low and high");
    APPEND(loader->comparisons, loader->comparison_count,
           (struct saved_comparison){require_series(loader, side), row});
}

static void read_end(struct loader *loader)
{
    const uint64_t expected_count = get_count_field(&loader->reader, "records", max_record_count);
    if (expected_count != loader->reader.record_count)
        exit_with_line_error(&loader->reader, "expected %ju records, got %zu",
                             (uintmax_t)expected_count, loader->reader.record_count);
    loader->has_ended = true;
}

/* Records of other kinds are skipped, so that a later release can add some. */
static void read_any_record(struct loader *loader)
{
    const struct line_reader *const reader = &loader->reader;
    if (is_record_kind(reader, "context") || loader->has_ended) {
        read_context(loader);
        return;
    }
    if (is_record_kind(reader, "end"))
        read_end(loader);
    if (!loader->saved_side_count && is_record_kind(reader, "side"))
        exit_with_line_error(reader,
                             "no context precedes this record: the start of the file is missing");
    const int side = get_target_side(loader);
    if (side < 0)
        return;
    if (is_record_kind(reader, "side"))
        read_side(loader, &loader->experiment->sides[side]);
    else if (is_record_kind(reader, "result"))
        read_result(loader, side);
    else if (is_record_kind(reader, "function"))
        read_function(loader, side);
    else if (is_record_kind(reader, "comparison") && loader->side < 0)
        read_comparison(loader, side);
}

static void read_all_records(struct loader *loader)
{
    while (read_record(&loader->reader))
        read_any_record(loader);
    if (loader->saved_side_count && !loader->has_ended)
        exit_with_line_error(&loader->reader, "the file is truncated: it has no end record");
    if (loader->next_index)
        exit_with_line_error(
            &loader->reader,
            "the results are truncated after %ju of %ju: the board hung, or the capture stopped",
            (uintmax_t)loader->next_index, (uintmax_t)loader->batch_count);
    for (int side = 0; loader->side < 0 && side < loader->saved_side_count; side++)
        if (!loader->result_counts[side] ||
            !loader->experiment->sides[side].attributes[ATTRIBUTE_COMMAND])
            exit_with_line_error(&loader->reader, "side %d has no command or no results", side);
    close_line_reader(&loader->reader);
}

bool load_side(struct experiment *experiment, int side, FILE *file, const char *source)
{
    struct loader loader = {.experiment = experiment, .side = side};
    open_line_reader(&loader.reader, file, source);
    read_all_records(&loader);
    return loader.result_counts[side] > 0;
}

static int compare_candidates(const void *left, const void *right)
{
    const uintptr_t left_address = (uintptr_t)((const struct saved_comparison *)left)->candidate;
    const uintptr_t right_address = (uintptr_t)((const struct saved_comparison *)right)->candidate;
    return (left_address > right_address) - (left_address < right_address);
}

/* The verdicts are decided again, since the threshold may differ. */
static void restore_comparisons(struct loader *loader)
{
    struct experiment *const experiment = loader->experiment;
    const size_t count = loader->comparison_count;
    APPEND(loader->comparisons, loader->comparison_count,
           (struct saved_comparison){}); /* not null */
    qsort(loader->comparisons, count, sizeof *loader->comparisons, compare_candidates);
    for (struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++) {
        const struct saved_comparison *const saved =
            bsearch(&(struct saved_comparison){.candidate = row->candidate}, loader->comparisons,
                    count, sizeof *saved, compare_candidates);
        if (saved && row->baseline) {
            row->change = saved->row.change;
            row->change_low = saved->row.change_low;
            row->change_high = saved->row.change_high;
            row->is_by_time = saved->row.is_by_time;
            row->has_mixed_cores = saved->row.has_mixed_cores;
        }
        decide_verdict(experiment, row);
    }
    free(loader->comparisons);
}

bool load_experiment(struct experiment *experiment, const char *path, bool keeps_threshold)
{
    struct loader loader = {.experiment = experiment, .side = -1};
    open_line_reader(&loader.reader, fopen(path, "rb"), path);
    const bool has_context =
        read_record(&loader.reader) && is_record_kind(&loader.reader, "context");
    const char *const variant = has_context ? get_text_field(&loader.reader, "baseline") : nullptr;
    if (!has_context || (experiment->baseline_variant &&
                         (!variant || strcmp(variant, experiment->baseline_variant) != 0))) {
        close_line_reader(&loader.reader);
        return false;
    }
    read_context(&loader);
    if (variant && loader.saved_side_count > 1)
        exit_with_line_error(&loader.reader,
                             "the context has both a baseline variant and several sides");
    experiment->side_count = loader.saved_side_count;
    experiment->baseline_variant = copy_string(variant);
    if (!keeps_threshold && get_number_field(&loader.reader, "threshold") >= 0)
        experiment->threshold = get_number_field(&loader.reader, "threshold");
    read_all_records(&loader);
    build_rows(experiment);
    restore_comparisons(&loader);
    return true;
}
