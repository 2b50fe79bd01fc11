/* Builds the report that text.c and json.c print. */
#include "info.h"

#include <stdlib.h>
#include <string.h>

/* A measured frequency this far above the stated maximum is turbo, not measurement error. */
static const double min_turbo_ratio = 1.04;

/* Safe counters sort first, then unsafe ones, then those with a fault. */
static int get_sort_class(const struct candidate *candidate)
{
    return candidate->test.fault ? 2 : get_unsafe_reason(candidate) != NULL;
}

/* Within a class, the more precise counter sorts first. Ties keep list order. */
static int compare_candidates(const void *left_entry, const void *right_entry)
{
    const struct candidate *const left = *(const struct candidate *const *)left_entry;
    const struct candidate *const right = *(const struct candidate *const *)right_entry;
    if (get_sort_class(left) != get_sort_class(right))
        return get_sort_class(left) - get_sort_class(right);
    if (!left->test.fault && left->test.precision_ns != right->test.precision_ns)
        return left->test.precision_ns < right->test.precision_ns ? -1 : 1;
    return (left > right) - (left < right);
}

/* The counter that `auto' selects is first, whatever its precision. */
static void sort_candidates(struct report *report)
{
    const struct probe_results *const results = &report->results;
    const struct candidate *const best = select_best(results, GOAL_AUTO);
    const struct candidate **const others = report->ranked + (best != NULL);
    size_t other_count = 0;
    report->ranked[0] = report->selected = best;
    for (int i = 0; i < results->count; i++) {
        const struct candidate *const candidate = &results->candidates[i];
        if (candidate != best)
            others[other_count++] = candidate;
        if (!candidate->test.fault && !strcmp(candidate->counter->name, report->header.counter))
            report->selected = candidate;
    }
    qsort((void *)others, other_count, sizeof *others, compare_candidates);
}

void build_report(struct report *report)
{
    struct cpu_properties *const cpu = &report->cpu;
    check_header(&report->header, &report->results);
    sort_candidates(report);
    const double core_hz = (double)report->results.core_hz;
    if (report->selected && report->selected->counter->kind == CYCLES_KIND_CORE)
        report->cycles_per_tick = 1;
    else if (report->selected && report->selected->test.rate_hz)
        report->cycles_per_tick = core_hz / (double)report->selected->test.rate_hz;
    /* A virtual machine's files do not show turbo. */
    if (cpu->turbo.value == CPU_UNKNOWN && cpu->max.hz &&
        core_hz > min_turbo_ratio * (double)cpu->max.hz) {
        cpu->turbo.value = CPU_YES;
        cpu->turbo.source = "measured above the maximum";
    }
}
