#include "tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

struct function_change {
    const char *name;
    double base_instructions, instructions; /* NaN for a side with no counts */
};

static struct {
    struct cycles_table_ table;
    struct cycles_column_ columns[4];
    struct function_change *changes;
} storage;

double sum_instructions(const struct series *series)
{
    double sum = 0;
    for (size_t i = 0; series && i < series->function_count; i++)
        sum += series->functions[i].instructions;
    return series && series->function_count ? sum : NAN;
}

static void get_cell(const struct cycles_table_ *, size_t index, int column,
                     struct cycles_cell_ *cell)
{
    const struct function_change *const change = &storage.changes[index];
    const double values[] = {NAN, change->base_instructions, change->instructions,
                             change->instructions - change->base_instructions};
    cell->text = column ? nullptr : change->name;
    cell->metric =
        (struct cycles_metric_){values[column], 0.1}; /* two decimals, unless it is a count */
}

/* By the size of the change, then of the count, then by name. */
static int compare_changes(const void *left_pointer, const void *right_pointer)
{
    const struct function_change *const left = left_pointer, *const right = right_pointer;
    const double differences[] = {fabs(right->instructions - right->base_instructions) -
                                      fabs(left->instructions - left->base_instructions),
                                  fmax(right->instructions, right->base_instructions) -
                                      fmax(left->instructions, left->base_instructions)};
    for (int i = 0; i < 2; i++)
        if (fabs(differences[i]) > 0)
            return differences[i] > 0 ? 1 : -1;
    return strcmp(left->name, right->name);
}

/* Returns the count of series for name if that is at *index, which it then advances. */
static double take_instructions(const struct series *series, size_t *index, const char *name)
{
    if (*index < series->function_count && !strcmp(series->functions[*index].name, name))
        return series->functions[(*index)++].instructions;
    return series->function_count ? 0 : NAN;
}

static bool has_fraction(const struct series *series)
{
    for (size_t i = 0; i < series->function_count; i++)
        if (series->functions[i].instructions != floor(series->functions[i].instructions))
            return true;
    return false;
}

const struct cycles_table_ *get_function_table(const struct row *row, bool is_exported)
{
    static const struct series absent;
    const struct series *const from = row->baseline ? row->baseline : &absent,
                               *const to = row->candidate ? row->candidate : &absent;
    size_t count = 0;
    free(storage.changes);
    storage.changes =
        allocate_zeroed(from->function_count + to->function_count, sizeof *storage.changes);
    for (size_t from_index = 0, to_index = 0;
         from_index < from->function_count || to_index < to->function_count; count++) {
        const bool is_from_first =
            to_index == to->function_count ||
            (from_index < from->function_count &&
             strcmp(from->functions[from_index].name, to->functions[to_index].name) < 0);
        const char *const name =
            is_from_first ? from->functions[from_index].name : to->functions[to_index].name;
        storage.changes[count] =
            (struct function_change){name, take_instructions(from, &from_index, name),
                                     take_instructions(to, &to_index, name)};
    }
    qsort(storage.changes, count, sizeof *storage.changes, compare_changes);
    const enum cycles_column_type_ type =
        is_exported || has_fraction(from) || has_fraction(to) ? CYCLES_NUMBER_ : CYCLES_COUNT_;
    storage.columns[0] = (struct cycles_column_){"function", "name", CYCLES_TEXT_, false};
    storage.columns[1] = (struct cycles_column_){"baseline", "base_instructions", type, true};
    storage.columns[2] = (struct cycles_column_){row->baseline ? "candidate" : "instructions",
                                                 "instructions", type, true};
    storage.columns[3] = (struct cycles_column_){"change", nullptr, type, true};
    storage.table =
        (struct cycles_table_){storage.columns, sizeof storage.columns / sizeof *storage.columns,
                               count, get_cell, nullptr};
    return &storage.table;
}
