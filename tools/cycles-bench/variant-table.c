#include "tables.h"

#include "change.h"
#include "cycles.h"
#include "notes.h"
#include "report/benches.h"

#include <stdlib.h>
#include <string.h>

/* Each variant has these columns, between the case and the notes. */
enum part : int {
    PART_COST,
    PART_THROUGHPUT,
    PART_SPEEDUP,
    PART_INTERVAL,
    PART_VERDICT,
    PART_COUNT
};
static_assert(2 + max_variants * PART_COUNT <= CYCLES_MAX_COLUMNS_);

static struct {
    struct cycles_table_ table;
    struct cycles_column_ columns[CYCLES_MAX_COLUMNS_];
    struct string_list variants;
} storage;

static bool is_of_variant(const struct row *row, const char *variant)
{
    const char *const name = row->benchmark->name;
    return get_variant_length(name) == strlen(variant) && !strncmp(name, variant, strlen(variant));
}

/* The costs of a case have one unit. */
static bool is_shown_by_time(const struct group *group)
{
    bool is_by_time = false;
    for (size_t i = 0; i < group->row_count; i++)
        is_by_time |= group->rows[i].is_by_time;
    return is_by_time;
}

static const char *format_case_notes(char *buffer, const struct group *group)
{
    *buffer = '\0';
    if (is_shown_by_time(group))
        cycles_append_label_(buffer, by_time_remark);
    for (const struct row *row = group->rows; row < group->rows + group->row_count; row++) {
        const char *const name = row->benchmark->label;
        struct row own_row = *row;
        char notes[CYCLES_CELL_BYTES_];
        own_row.is_by_time = false;
        own_row.baseline = nullptr; /* The baseline's flags are those of its own row. */
        if (!*format_notes(notes, &own_row))
            continue;
        char *const label = format_string("%.*s: %s", (int)get_variant_length(name), name, notes);
        cycles_append_label_(buffer, label);
        free(label);
    }
    return buffer;
}

static void get_variant_cell(const struct group *group, const struct row *row, enum part part,
                             struct cycles_cell_ *cell)
{
    if (part == PART_COST)
        cell->metric = get_shown_cost(row->candidate, is_shown_by_time(group));
    else if (part == PART_THROUGHPUT)
        cell->metric.value = get_bytes_per_second(row->candidate) / 1e6;
    else if (part == PART_SPEEDUP)
        cell->metric = get_shown_metric(row, SCALE_SPEEDUP);
    else if (part == PART_INTERVAL)
        cell->text = format_interval(cell->buffer, row, SCALE_SPEEDUP);
    else
        cell->text = get_verdict_name(row->verdict);
}

static void get_cell(const struct cycles_table_ *table, size_t index, int column,
                     struct cycles_cell_ *cell)
{
    const struct group *const group = &((const struct experiment *)table->rows)->groups[index];
    const char *const label = group->rows->benchmark->label, *const slash =
                                                                 label + get_variant_length(label);
    if (!column)
        cell->text = *slash ? slash + 1 : slash;
    else if (column == table->column_count - 1)
        cell->text = format_case_notes(cell->buffer, group);
    else
        for (const struct row *row = group->rows; row < group->rows + group->row_count; row++)
            if (is_of_variant(row, storage.variants.items[(column - 1) / PART_COUNT]))
                get_variant_cell(group, row, (column - 1) % PART_COUNT, cell);
}

const struct cycles_table_ *get_variant_table(const struct experiment *experiment)
{
    int column_count = 0;
    free_strings(&storage.variants);
    storage.variants = list_variants(experiment);
    storage.columns[column_count++] = (struct cycles_column_){"case", nullptr, CYCLES_TEXT_, false};
    for (size_t variant = 0; variant < storage.variants.count; variant++) {
        const char *const headings[PART_COUNT] = {storage.variants.items[variant], "MB/s",
                                                  "speedup", "99% interval", "verdict"};
        for (enum part part = 0; part < PART_COUNT; part++)
            storage.columns[column_count++] = (struct cycles_column_){
                headings[part], nullptr, part >= PART_INTERVAL ? CYCLES_TEXT_ : CYCLES_NUMBER_,
                part != PART_COST};
    }
    storage.columns[column_count++] = (struct cycles_column_){"", nullptr, CYCLES_TEXT_, true};
    storage.table = (struct cycles_table_){storage.columns, column_count, experiment->group_count,
                                           get_cell, experiment};
    return &storage.table;
}
