/* Which benchmarks are compared with which. */
#include "experiment.h"

#include "report/utf8.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns name with \xNN for each byte that would be invisible, and for each backslash. */
static char *escape_name(const char *name)
{
    char *const escaped = allocate_zeroed(strlen(name) + 1, sizeof "\\xff"), *end = escaped;
    for (const char *text = name; *text;) {
        uint32_t code;
        const size_t length = cycles_decode_utf8_(text, &code);
        const bool is_outer_space = code == ' ' && (text == name || !text[1]);
        const bool is_escaped =
            cycles_get_character_width_(code) < 0 || is_outer_space || code == '\\';
        for (const char *const next = text + length; text < next; text++)
            end += is_escaped ? sprintf(end, "\\x%02x", (unsigned char)*text)
                              : sprintf(end, "%c", *text);
    }
    return escaped;
}

static void set_label(const struct experiment *experiment, struct benchmark *benchmark)
{
    char *const escaped = escape_name(benchmark->name);
    size_t backslash_count = 0;
    for (const char *text = benchmark->name; *text; text++)
        backslash_count += *text == '\\';
    const bool is_printable =
        *escaped && strlen(escaped) == strlen(benchmark->name) + backslash_count * strlen("x5c");
    benchmark->label = is_printable ? benchmark->name
                                    : make_unused_name(experiment, *escaped ? escaped : "unnamed");
    free(escaped);
}

static void add_row(struct experiment *experiment, struct benchmark *benchmark, int side,
                    struct series *baseline)
{
    APPEND(experiment->rows, experiment->row_count,
           (struct row){.benchmark = benchmark,
                        .side = side,
                        .baseline = baseline,
                        .candidate = benchmark->series[side],
                        .change = NAN,
                        .change_low = NAN,
                        .change_high = NAN});
}

/* Makes a group of the rows from first_row on. Its pointer to them is set once they stop moving. */
static void add_group(struct experiment *experiment, size_t first_row)
{
    struct group group = {.row_count = experiment->row_count - first_row};
    for (const struct row *row = &experiment->rows[first_row];
         row < experiment->rows + experiment->row_count; row++) {
        if (row->baseline && !group.member_count)
            group.members[group.member_count++] = row->baseline;
        if (row->candidate)
            group.members[group.member_count++] = row->candidate;
    }
    APPEND(experiment->groups, experiment->group_count, group);
}

static void group_by_benchmark(struct experiment *experiment)
{
    const int first_side = experiment->side_count > 1;
    for (size_t i = 0; i < experiment->benchmark_count; i++) {
        struct benchmark *const benchmark = experiment->benchmarks[i];
        struct series *const baseline = first_side ? benchmark->series[0] : nullptr;
        const size_t first_row = experiment->row_count;
        if (!benchmark->is_selected)
            continue;
        for (int side = first_side; side < experiment->side_count; side++)
            if (baseline || benchmark->series[side])
                add_row(experiment, benchmark, side, baseline);
        add_group(experiment, first_row);
    }
}

struct string_list list_variants(const struct experiment *experiment)
{
    struct string_list variants = {};
    append_string(&variants, experiment->baseline_variant);
    for (size_t i = 0; i < experiment->benchmark_count; i++) {
        const char *const name = experiment->benchmarks[i]->name;
        char *const variant = format_string("%.*s", (int)get_variant_length(name), name);
        if (experiment->benchmarks[i]->is_selected && !contains_string(&variants, variant))
            append_string(&variants, variant);
        free(variant);
        if (variants.count > max_variants)
            exit_with_error("--baseline compares at most %zu variants; select fewer with --filter",
                            max_variants);
    }
    return variants;
}

/* A case's group is made at the benchmark of its first variant. */
static void group_by_case(struct experiment *experiment)
{
    struct string_list variants = list_variants(experiment);
    for (size_t i = 0; i < experiment->benchmark_count; i++) {
        const char *const case_name =
            experiment->benchmarks[i]->name + get_variant_length(experiment->benchmarks[i]->name);
        const size_t first_row = experiment->row_count;
        struct series *baseline = nullptr;
        for (size_t variant = 0; variant < variants.count; variant++) {
            char *const name = format_string("%s%s", variants.items[variant], case_name);
            struct benchmark *const benchmark = find_benchmark(experiment, name);
            free(name);
            if (!benchmark || !benchmark->is_selected)
                continue;
            if (experiment->row_count == first_row && benchmark != experiment->benchmarks[i])
                break;
            add_row(experiment, benchmark, 0, baseline);
            baseline = variant ? baseline : benchmark->series[0];
        }
        if (experiment->row_count > first_row)
            add_group(experiment, first_row);
    }
    free_strings(&variants);
}

static void require_comparisons(const struct experiment *experiment)
{
    const char *const qualifier = experiment->filters.count ? " that the filter matches" : "";
    bool is_compared[max_sides] = {};
    if (!experiment->row_count)
        exit_with_error("--filter=%s matches no benchmark; one is called '%s'",
                        experiment->filters.items[0], experiment->benchmarks[0]->label);
    for (const struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++)
        is_compared[row->side] |= row->baseline && row->candidate;
    if (experiment->baseline_variant && !is_compared[0])
        exit_with_error(
            "--baseline=%s: no benchmark %s/CASE%s has the case of another; one is called '%s'",
            experiment->baseline_variant, experiment->baseline_variant, qualifier,
            experiment->rows->benchmark->label);
    for (int side = 1; side < experiment->side_count; side++)
        if (!is_compared[side])
            exit_with_error("%s and the baseline have no benchmark name in common%s",
                            describe_side(experiment, side), qualifier);
}

void build_rows(struct experiment *experiment)
{
    for (size_t i = 0; i < experiment->benchmark_count; i++)
        set_label(experiment, experiment->benchmarks[i]);
    (experiment->baseline_variant ? group_by_case : group_by_benchmark)(experiment);
    struct row *rows = experiment->rows;
    for (size_t i = 0; i < experiment->group_count; i++) {
        experiment->groups[i].rows = rows;
        rows += experiment->groups[i].row_count;
    }
    require_comparisons(experiment);
}
