#include "summary.h"

#include "base/statistics.h"
#include "measure/tuning.h"

#include <math.h>
#include <stdlib.h>

/* A process can run at a second speed. A trimmed mean withstands one in five. */
constexpr double trimmed_share = 0.2;
/* If trimming moves the mean by more than this, and not through one process alone, the trimmed
 * processes are part of the result. */
constexpr double max_trimmed_effect = 0.01;

/* Adds each process that was left out, but is too far above typical_value for contention to
 * explain. */
static void add_slow_processes(struct stratum *strata, const struct series *series,
                               const struct selection *selection, size_t offset,
                               double typical_value)
{
    for (const struct process_result *result = series->results;
         result < series->results + series->result_count; result++) {
        const double value = CYCLES_GET_MEMBER_(double, &result->record, offset);
        const bool is_same_kind =
            cycles_get_or_zero_(result->record.multiply_cycles) == selection->multiply_cycles;
        if (is_same_kind && !is_process_selected(selection, &result->record) &&
            value * (1 - cycles_get_or_zero_(result->record.outlier_share)) >
                typical_value * CYCLES_MAX_CONTENTION_)
            APPEND(strata[result->layout].values, strata[result->layout].count, value);
    }
}

/* Returns what the slowest process adds to the plain mean of the sorted strata, beyond the next of
 * its stratum. */
static double get_max_excess(const struct stratum *strata, int stratum_count)
{
    double excess = 0;
    for (const struct stratum *stratum = strata; stratum < strata + stratum_count; stratum++) {
        const double *const last = &stratum->values[stratum->count - 1];
        if (stratum->count > 1)
            excess = fmax(excess, (last[0] - last[-1]) / (double)stratum->count / stratum_count);
    }
    return excess;
}

/* Estimates the number at offset in the records. */
static struct estimate estimate_mean(const struct series *series, int layout_count,
                                     const struct selection *selection, size_t offset,
                                     bool is_steady)
{
    struct stratum strata[max_layouts] = {};
    struct estimate estimate = {.mean.value = NAN};
    bool is_known = true;
    for (const struct process_result *result = series->results;
         result < series->results + series->result_count; result++) {
        const double value = CYCLES_GET_MEMBER_(double, &result->record, offset);
        if (value > 0 && is_process_selected(selection, &result->record))
            APPEND(strata[result->layout].values, strata[result->layout].count,
                   value * (is_steady ? 1 - cycles_get_or_zero_(result->record.outlier_share) : 1));
    }
    for (int layout = 0; layout < layout_count; layout++)
        is_known &= strata[layout].count > 0;
    if (is_known) {
        add_slow_processes(strata, series, selection, offset,
                           compute_stratified_mean(strata, layout_count, trimmed_share).value);
        const struct mean plain = compute_stratified_mean(strata, layout_count, 0);
        const struct mean trimmed = compute_stratified_mean(strata, layout_count, trimmed_share);
        const double recurring_value = fmax(plain.value - get_max_excess(strata, layout_count),
                                            fmin(plain.value, trimmed.value));
        estimate.is_untrimmed = fabs(log(recurring_value / trimmed.value)) > max_trimmed_effect;
        estimate.mean = estimate.is_untrimmed ? plain : trimmed;
        estimate.mean.value = plain.degrees_of_freedom > 0 ? estimate.mean.value : NAN;
        estimate.tail = log(plain.value / estimate.mean.value);
        estimate.recurring_tail = estimate.is_untrimmed ? 0 : log(recurring_value / trimmed.value);
        for (int layout = 0; layout < layout_count; layout++)
            estimate.layout_values[layout] =
                compute_stratified_mean(&strata[layout], 1, trimmed_share).value;
    }
    for (int layout = 0; layout < layout_count; layout++)
        free(strata[layout].values);
    return estimate;
}

/* Sets a field of the summary: a count to the sum over the selected processes, a flag to the
 * majority, and a number to the median if most of them know it. */
static void aggregate_field(struct series *series, const struct selection *selection,
                            const struct cycles_field_ *field)
{
    double *const values = allocate_zeroed(series->result_count, sizeof *values), sum = 0;
    unsigned selected_count = 0, count = 0;
    for (size_t i = 0; i < series->result_count; i++) {
        if (!is_process_selected(selection, &series->results[i].record))
            continue;
        selected_count++;
        values[count] = cycles_get_metric_(&series->results[i].record, field).value;
        if (cycles_known(values[count]))
            sum += values[count++];
    }
    if (field->type == CYCLES_COUNT_)
        CYCLES_SET_MEMBER_(uint64_t, &series->summary, field->offset, (uint64_t)sum);
    else if (field->type == CYCLES_FLAG_)
        CYCLES_SET_MEMBER_(int, &series->summary, field->offset, 2 * sum > count);
    else
        CYCLES_SET_MEMBER_(double, &series->summary, field->offset,
                           2 * count > selected_count ? cycles_compute_quantile_(values, count, 0.5)
                                                      : NAN);
    free(values);
}

/* The bound spans the layouts and the processes that were not trimmed, since a machine can favour
 * one end of that range for minutes. */
static double compute_relative_bound(const struct estimate *estimate,
                                     const struct cycles_bench *summary, double alpha)
{
    const struct mean *const mean = &estimate->mean;
    return compute_half_width(alpha, *mean, (struct mean){}) + mean->stratum_range +
           (estimate->is_untrimmed ? mean->deviation : mean->half_range) + fabs(estimate->tail) +
           cycles_get_or_zero_(summary->systematic_error) +
           (summary->contended ? 1 - 1 / CYCLES_MAX_CONTENTION_ : 0);
}

struct series_estimates summarize_series(struct series *series, int layout_count,
                                         const struct selection *selection, bool is_steady,
                                         double alpha)
{
    struct cycles_bench *const summary = &series->summary;
    const struct series_estimates estimates = {
        estimate_mean(series, layout_count, selection, offsetof(struct cycles_bench, cycles),
                      is_steady),
        estimate_mean(series, layout_count, selection, offsetof(struct cycles_bench, ns),
                      is_steady)};
    *summary = series->pilot;
    for (int index = 0; index < CYCLES_FIELD_COUNT_; index++)
        if (cycles_get_field_(index)->type != CYCLES_TEXT_)
            aggregate_field(series, selection, cycles_get_field_(index));
    /* A short process cannot tell these. */
    if (is_steady) {
        summary->uneven = series->pilot.uneven;
        summary->may_sleep = series->pilot.may_sleep;
    }
    if (!cycles_known(summary->median) && !series->pilot.contended) {
        summary->q1 = series->pilot.q1;
        summary->median = series->pilot.median;
        summary->q3 = series->pilot.q3;
    }
    summary->cycles = estimates.cycles.mean.value;
    summary->cycles_error =
        summary->cycles * compute_relative_bound(&estimates.cycles, summary, alpha);
    summary->ns = estimates.ns.mean.value;
    summary->ns_error = summary->ns * compute_relative_bound(&estimates.ns, summary, alpha);
    if (cycles_known(summary->cycles) && cycles_known(summary->ns))
        summary->unknown_reason = nullptr;
    series->process_count = series->result_count;
    series->selected_count = 0;
    for (size_t i = 0; i < series->result_count; i++)
        series->selected_count += is_process_selected(selection, &series->results[i].record);
    series->varies = !summary->uneven &&
                     (cycles_known(summary->cycles) ? estimates.cycles : estimates.ns).is_untrimmed;
    count_other_cores(series, selection);
    return estimates;
}
