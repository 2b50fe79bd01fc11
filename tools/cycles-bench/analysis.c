#include "analysis.h"

#include "measure/tuning.h"
#include "verdict.h"

#include <math.h>

/* A shorter process agrees with the pilot within its bound, the range of all but this share of the
 * processes, and this margin. */
constexpr double agreement_alpha = 0.002;
constexpr double agreement_margin = 0.003;
/* A core may throttle sustained work, or keep a little warm-up, alike for every side. */
constexpr double max_common_discrepancy = 0.05;
/* A pilot is one process, and may run at a second speed or be contended. It is then repeated. */
constexpr unsigned max_pilot_count = 2;
/* A pilot extends its warm-up beyond this share of its observation only if it saw a trend. */
constexpr double long_warmup_share = 1.0 / 3;
/* Interrupts and an SMT sibling's bursts add less than this to a steady workload, on average. */
constexpr double max_machine_outlier_share = 0.05;
/* A short process would be no shorter than a pilot with fewer iterations. */
constexpr uint64_t min_pilot_iterations = 8;
/* A comparison goes on until it shows a change, or rules out one of this size. Fewer processes
 * do that by chance too often. */
constexpr double min_detected_change = 0.005;
constexpr size_t min_unchanged_process_count = 24;
/* The sampling error that suffices for a value or a change, or else this share of the change. */
constexpr double goal_error = 0.0025;
constexpr double goal_share_of_change = 0.125;

bool has_slow_iterations(const struct cycles_bench *pilot)
{
    return ((pilot->uneven || !pilot->contended) &&
            pilot->outlier_share > CYCLES_INTERRUPT_SHARE_) ||
           pilot->sleep_share > max_sleep_share;
}

bool needs_full_length(const struct cycles_bench *pilot)
{
    return (pilot->uneven && pilot->outlier_share > max_machine_outlier_share) ||
           pilot->sleep_share > max_sleep_share || pilot->may_sleep ||
           pilot->iterations < min_pilot_iterations;
}

static double compute_mean_outlier_share(const struct series *series,
                                         const struct selection *selection)
{
    double sum = 0;
    for (size_t i = 0; i < series->result_count; i++)
        if (is_process_selected(selection, &series->results[i].record))
            sum += cycles_get_or_zero_(series->results[i].record.outlier_share);
    return sum / (double)series->selected_count;
}

/* The logarithm of the short processes' result over the pilot's, and what chance explains of it. */
struct discrepancy {
    double value, tolerance;
};

/* A pilot's long warm-up may be real, or contention that ended; after one, the range of the
 * processes does not excuse a discrepancy. */
static struct discrepancy compute_discrepancy(const struct series *series,
                                              const struct series_estimates *estimates,
                                              double pilot_observation_ns)
{
    const struct cycles_bench *const pilot = &series->pilot;
    const bool is_by_time = needs_time(series) || !cycles_known(pilot->cycles);
    const struct estimate *const estimate = is_by_time ? &estimates->ns : &estimates->cycles;
    const double value = log(estimate->layout_values[0] / (is_by_time ? pilot->ns : pilot->cycles));
    const double process_range =
        pilot->warmed_ns > pilot_observation_ns * long_warmup_share
            ? 0
            : compute_student_quantile(agreement_alpha, estimate->mean.degrees_of_freedom) *
                  estimate->mean.deviation;
    const double pilot_error =
        (is_by_time ? pilot->ns_error / pilot->ns : pilot->cycles_error / pilot->cycles) -
        (pilot->contended ? 1 - 1 / CYCLES_MAX_CONTENTION_ : 0);
    /* A pilot on another kind of core says nothing of these processes. Contention only slows one
     * down, so it can still show that they are cold. */
    if (isnan(value) || fabs(pilot->multiply_cycles - series->summary.multiply_cycles) > 0)
        return (struct discrepancy){0, INFINITY};
    return (struct discrepancy){pilot->contended ? fmax(value, 0) : value,
                                pilot_error + process_range + agreement_margin};
}

/* Returns the part of the discrepancies that all members have, which leaves their ratios alone. */
static double find_common_discrepancy(const struct discrepancy *discrepancies, size_t count)
{
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, discrepancies[i].value);
        high = fmax(high, discrepancies[i].value);
    }
    const double common = count < 2 ? 0 : fmax(low, 0) + fmin(high, 0);
    return copysign(fmin(fabs(common), max_common_discrepancy), common);
}

/* A contended pilot may hide a warm-up, so a large change is confirmed by longer processes. */
static bool needs_confirmation(const struct experiment *experiment, const struct row *row)
{
    return (row->verdict == VERDICT_SLOWER || row->verdict == VERDICT_FASTER) &&
           fabs(row->change) > experiment->threshold &&
           (row->verdict == VERDICT_SLOWER ? row->candidate : row->baseline)->pilot.contended;
}

/* Returns the worse of finding and what the pilots say of the length of the group's processes. The
 * bounds of the summaries grow to reach the pilots. */
static enum finding check_length(const struct experiment *experiment, const struct group *group,
                                 const struct selection *selection,
                                 const struct analysis_plan *plan,
                                 const struct series_estimates *estimates, enum finding finding)
{
    struct discrepancy discrepancies[max_sides] = {};
    for (size_t member = 0; member < group->member_count; member++)
        if (is_series_live(experiment, group->members[member]))
            discrepancies[member] = compute_discrepancy(group->members[member], &estimates[member],
                                                        plan->pilot_observation_ns);
    const double common = find_common_discrepancy(discrepancies, group->member_count);
    for (size_t member = 0; member < group->member_count; member++) {
        struct series *const series = group->members[member];
        if (!is_series_live(experiment, series))
            continue;
        const bool can_repeat = series->pilot_count < max_pilot_count;
        const bool disagrees =
            has_slow_iterations(&series->pilot) ||
            fabs(discrepancies[member].value - common) > discrepancies[member].tolerance;
        if ((disagrees && !can_repeat) || needs_full_length(&series->pilot) ||
            compute_mean_outlier_share(series, selection) > max_machine_outlier_share)
            return FINDING_TOO_SHORT;
        series->is_pilot_disputed =
            can_repeat && (disagrees || (series->pilot.contended && selection->is_uncontended));
        finding = series->is_pilot_disputed ? FINDING_DISPUTED_PILOT : finding;
        series->summary.cycles_error += series->summary.cycles * fabs(common);
        series->summary.ns_error += series->summary.ns * fabs(common);
    }
    for (const struct row *row = group->rows; row < group->rows + group->row_count; row++)
        if (finding != FINDING_DISPUTED_PILOT && plan->is_shortest &&
            needs_confirmation(experiment, row))
            return FINDING_TOO_SHORT;
    return finding;
}

static bool is_precise(const struct row *row)
{
    const double change = fabs(log1p(row->change));
    if (row->reason == REASON_OPTIMIZED_AWAY)
        return true;
    if (row->change_low > 0 || row->change_high < 0)
        return row->sampling_error <= fmax(goal_error, change * goal_share_of_change);
    return row->reason != REASON_WIDE_INTERVAL &&
           row->candidate->selected_count >= min_unchanged_process_count &&
           change + row->sampling_error < min_detected_change;
}

static size_t find_member(const struct group *group, const struct series *series)
{
    size_t member = 0;
    while (group->members[member] != series)
        member++;
    return member;
}

enum finding analyze_group(const struct experiment *experiment, const struct group *group,
                           const struct selection *selection, const struct analysis_plan *plan)
{
    struct series_estimates estimates[max_sides] = {};
    bool is_paired = false, are_summaries_precise = true, are_changes_precise = true;
    for (size_t member = 0; member < group->member_count; member++) {
        struct series *const series = group->members[member];
        if (!is_series_live(experiment, series))
            continue;
        estimates[member] =
            summarize_series(series, plan->layout_count, selection, plan->is_steady, plan->alpha);
        const struct mean mean =
            (needs_time(series) ? estimates[member].ns : estimates[member].cycles).mean;
        are_summaries_precise &= compute_half_width(plan->alpha, mean, (struct mean){}) <=
                                 fmax(goal_error, mean.half_range / 2);
    }
    for (struct row *row = group->rows; row < group->rows + group->row_count; row++) {
        if (!row->baseline || !row->candidate)
            continue;
        row->has_mixed_cores = selection->has_mixed_cores;
        if (is_series_live(experiment, row->baseline) &&
            is_series_live(experiment, row->candidate)) {
            compare_paired(experiment, row, &estimates[find_member(group, row->baseline)],
                           &estimates[find_member(group, row->candidate)],
                           plan->alpha / (double)plan->comparison_count);
            are_changes_precise &= is_precise(row);
            is_paired = true;
        } else {
            compare_unpaired(experiment, row);
        }
    }
    const enum finding finding = (is_paired ? are_changes_precise : are_summaries_precise)
                                     ? FINDING_CONVERGED
                                     : FINDING_IMPRECISE;
    return plan->is_steady && plan->can_lengthen
               ? check_length(experiment, group, selection, plan, estimates, finding)
               : finding;
}
