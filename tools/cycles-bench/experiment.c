/* The registry of benchmarks. */
#include "experiment.h"

#include <fnmatch.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

const char *const attribute_keys[ATTRIBUTE_COUNT] = {"label",  "command", "date",      "cpu",
                                                     "cores",  "system",  "kernel",    "compiler",
                                                     "commit", "counter", "unverified"};

static int compare_names(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static_assert(offsetof(struct benchmark, name) == 0, "the tree's keys are pointers to names");

struct benchmark *find_benchmark(const struct experiment *experiment, const char *name)
{
    struct benchmark *const *const node =
        (struct benchmark *const *)tfind((const void *)&name, &experiment->registry, compare_names);
    return node ? *node : nullptr;
}

static bool is_selected(const struct string_list *filters, const char *name)
{
    for (size_t i = 0; i < filters->count; i++)
        if (!fnmatch(filters->items[i], name, 0))
            return true;
    return !filters->count;
}

struct series *register_series(struct experiment *experiment, int side, const char *name)
{
    struct benchmark *benchmark = find_benchmark(experiment, name);
    if (!benchmark) {
        benchmark = allocate_zeroed(1, sizeof *benchmark);
        benchmark->name = copy_string(name);
        benchmark->is_selected = is_selected(&experiment->filters, name);
        if (!tsearch(benchmark, &experiment->registry, compare_names))
            exit_with_error("out of memory");
        APPEND(experiment->benchmarks, experiment->benchmark_count, benchmark);
    }
    if (!benchmark->series[side]) {
        benchmark->series[side] = allocate_zeroed(1, sizeof(struct series));
        *benchmark->series[side] = (struct series){.benchmark = benchmark, .side = side};
    }
    return benchmark->series[side];
}

char *make_unused_name(const struct experiment *experiment, const char *name)
{
    char *unused_name = copy_string(name);
    while (find_benchmark(experiment, unused_name)) {
        char *const longer_name = format_string("%s'", unused_name);
        free(unused_name);
        unused_name = longer_name;
    }
    return unused_name;
}

bool is_series_live(const struct experiment *experiment, const struct series *series)
{
    return series && experiment->sides[series->side].is_live;
}

bool has_comparisons(const struct experiment *experiment)
{
    return experiment->side_count > 1 || experiment->baseline_variant;
}

size_t get_variant_length(const char *name) { return strcspn(name, "/"); }

char *describe_side(const struct experiment *experiment, int side)
{
    const char *const role = experiment->side_count == 1 ? "program"
                             : side                      ? "candidate"
                                                         : "baseline";
    return format_string("the %s (%s)", role,
                         experiment->sides[side].attributes[ATTRIBUTE_COMMAND]);
}
