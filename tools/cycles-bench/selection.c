#include "selection.h"

#include "base/statistics.h"
#include "measure/tuning.h"

#include <math.h>
#include <stdlib.h>

/* Uncontended processes are used alone if they leave this many degrees of freedom on each side. */
constexpr size_t min_uncontended_degrees_of_freedom = 3;

/* Fewer processes on another kind of core may be contention that the reference loops misread. */
constexpr size_t min_other_core_count = 3;
constexpr double min_other_core_share = 0.15;

bool is_process_selected(const struct selection *selection, const struct cycles_bench *record)
{
    return selection->has_mixed_cores ||
           (cycles_get_or_zero_(record->multiply_cycles) == selection->multiply_cycles &&
            cycles_get_or_zero_(record->issue_width) >= selection->min_issue_width &&
            !(selection->is_uncontended && record->contended));
}

/* Returns whether every layout of every live side keeps a process, and enough more. */
static bool is_sufficient(const struct experiment *experiment, const struct group *group,
                          const struct selection *selection)
{
    for (size_t member = 0; member < group->member_count; member++) {
        const struct series *const series = group->members[member];
        const struct side *const side = &experiment->sides[series->side];
        unsigned layout_mask = 0;
        size_t count = 0;
        for (size_t i = 0; i < series->result_count; i++) {
            if (is_process_selected(selection, &series->results[i].record)) {
                layout_mask |= 1U << series->results[i].layout;
                count++;
            }
        }
        const size_t min_count =
            (size_t)side->layout_count +
            (selection->is_uncontended ? min_uncontended_degrees_of_freedom : 1);
        if (side->is_live && (layout_mask != (1U << side->layout_count) - 1 || count < min_count))
            return false;
    }
    return true;
}

/* Returns the upper decile of the selected processes' issue widths. */
static double get_high_issue_width(const struct group *group, const struct selection *selection)
{
    double *widths = nullptr;
    unsigned count = 0;
    for (size_t member = 0; member < group->member_count; member++)
        for (size_t i = 0; i < group->members[member]->result_count; i++)
            if (is_process_selected(selection, &group->members[member]->results[i].record))
                APPEND(widths, count,
                       cycles_get_or_zero_(group->members[member]->results[i].record.issue_width));
    const double width = count ? cycles_compute_quantile_(widths, count, 0.9) : 0;
    free(widths);
    return width;
}

/* Returns the least multiply_cycles of the group above previous; infinity if there is none. */
static double get_next_kind(const struct group *group, double previous)
{
    double next = INFINITY;
    for (size_t member = 0; member < group->member_count; member++) {
        for (size_t i = 0; i < group->members[member]->result_count; i++) {
            const double kind =
                cycles_get_or_zero_(group->members[member]->results[i].record.multiply_cycles);
            next = kind > previous ? fmin(next, kind) : next;
        }
    }
    return next;
}

/* The fastest kind of core multiplies soonest, or failing that runs no-ops fastest. Slower no-ops
 * also show a light SMT sibling, which a process that met nothing else takes for an idle one. */
struct selection select_processes(const struct experiment *experiment, const struct group *group)
{
    for (int attempt = 0; attempt < 2; attempt++) {
        struct selection selection = {.is_uncontended = !attempt,
                                      .multiply_cycles = get_next_kind(group, -1)};
        for (; isfinite(selection.multiply_cycles);
             selection.multiply_cycles = get_next_kind(group, selection.multiply_cycles)) {
            struct selection widest = selection;
            if (!is_sufficient(experiment, group, &selection))
                continue;
            widest.min_issue_width = get_high_issue_width(group, &selection) / CYCLES_MAX_SLOWDOWN_;
            return selection.is_uncontended && is_sufficient(experiment, group, &widest)
                       ? widest
                       : selection;
        }
    }
    return (struct selection){.has_mixed_cores = true};
}

void count_other_cores(struct series *series, const struct selection *selection)
{
    struct selection whole_kind = *selection;
    whole_kind.min_issue_width *= CYCLES_MAX_SLOWDOWN_ / CYCLES_MIN_KIND_RATIO_;
    series->other_core_count = 0;
    series->is_on_slower_core = false;
    for (size_t i = 0; i < series->result_count; i++) {
        const struct cycles_bench *const record = &series->results[i].record;
        if (record->contended || !cycles_known(record->multiply_cycles) ||
            is_process_selected(&whole_kind, record))
            continue;
        series->other_core_count++;
        series->is_on_slower_core |= record->multiply_cycles < selection->multiply_cycles;
    }
    if (series->other_core_count < min_other_core_count ||
        (double)series->other_core_count < (double)series->result_count * min_other_core_share)
        series->other_core_count = 0;
}
