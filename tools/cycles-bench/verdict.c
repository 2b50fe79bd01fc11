#include "verdict.h"

#include "base/statistics.h"

#include <math.h>
#include <string.h>

/* A layout fixes only the low bits of an address; the rest move a result by up to this. */
constexpr double min_change_error = 0.001;
/* The largest factor by which code layout alone is taken to change a result. */
constexpr double max_layout_effect = 2.5;
/* That of one run's bound, and of a row's sampling_error. */
constexpr double run_alpha = 0.05;

bool needs_time(const struct series *series)
{
    return !cycles_known(series->summary.cycles) || series->summary.sleep_share > max_sleep_share;
}

static void set_interval(const struct experiment *experiment, struct row *row, double ratio,
                         double low, double high)
{
    row->change = ratio - 1;
    row->change_low = isnan(ratio) ? NAN : fmax(low, 0) - 1;
    row->change_high = isnan(ratio) ? NAN : high > 0 ? high - 1 : INFINITY;
    decide_verdict(experiment, row);
}

/* Returns the distance from the change of the mean to that of the median layout. Chance in the
 * higher bits of an address can slow one layout of one side alone. The layouts are matched by rank,
 * since an edit can exchange their effects. */
static double compute_layout_shift(struct estimate from, struct estimate to, unsigned layout_count)
{
    double changes[max_layouts], from_sum = 0, to_sum = 0;
    cycles_sort_values_(from.layout_values, layout_count);
    cycles_sort_values_(to.layout_values, layout_count);
    for (unsigned i = 0; i < layout_count; i++) {
        changes[i] = log(to.layout_values[i] / from.layout_values[i]);
        from_sum += from.layout_values[i];
        to_sum += to.layout_values[i];
    }
    return cycles_compute_trimmed_mean_(changes, layout_count, 0.25) - log(to_sum / from_sum);
}

/* The interval is on the logarithm of the ratio, and allows for what trimming hid. One slow process
 * of the baseline may be the machine's doing, and excuses no change. The candidate's count twice,
 * and in full, since few slow processes say little of how common they are. */
void compare_paired(const struct experiment *experiment, struct row *row,
                    const struct series_estimates *baseline,
                    const struct series_estimates *candidate, double alpha)
{
    row->is_by_time = needs_time(row->baseline) || needs_time(row->candidate);
    const struct estimate *const from = row->is_by_time ? &baseline->ns : &baseline->cycles;
    const struct estimate *const to = row->is_by_time ? &candidate->ns : &candidate->cycles;
    const double ratio = to->mean.value / from->mean.value, tail = to->tail - from->recurring_tail;
    const double random_error =
        hypot(compute_half_width(alpha, from->mean, to->mean), min_change_error);
    const double overhead_error = cycles_get_or_zero_(row->baseline->summary.overhead_error) +
                                  cycles_get_or_zero_(row->candidate->summary.overhead_error);
    const double shift =
        compute_layout_shift(*from, *to, (unsigned)experiment->sides[row->side].layout_count);
    const double below = hypot(random_error, fmin(tail, 0)) + overhead_error + fmax(-shift, 0);
    const double above = random_error + 2 * fmax(tail, 0) + overhead_error + fmax(shift, 0);
    row->sampling_error = compute_half_width(run_alpha, from->mean, to->mean);
    set_interval(experiment, row, ratio, ratio * exp(-below), ratio * exp(above));
}

/* The bound of a single run, as in a board's log, is widened to the level of the table. */
static struct cycles_metric_ get_compared_metric(const struct experiment *experiment,
                                                 const struct series *series, bool is_by_time)
{
    const struct cycles_bench *const summary = &series->summary;
    const double scale =
        series->process_count > 1
            ? 1
            : compute_student_quantile(table_alpha / (double)experiment->row_count, INFINITY) /
                  compute_student_quantile(run_alpha, INFINITY);
    const struct cycles_metric_ metric = {
        is_by_time ? summary->ns : summary->cycles,
        scale * (is_by_time ? summary->ns_error : summary->cycles_error)};
    return metric.value > 0 && metric.error >= 0 ? metric : (struct cycles_metric_){NAN, NAN};
}

void compare_unpaired(const struct experiment *experiment, struct row *row)
{
    row->is_by_time = needs_time(row->baseline) || needs_time(row->candidate);
    const struct cycles_metric_ from =
        get_compared_metric(experiment, row->baseline, row->is_by_time);
    const struct cycles_metric_ to =
        get_compared_metric(experiment, row->candidate, row->is_by_time);
    set_interval(experiment, row, to.value / from.value,
                 (to.value - to.error) / (from.value + from.error),
                 (to.value + to.error) / (from.value - from.error));
}

/* A board's log names no CPU, so there the counter stands for it. */
static bool is_same_cpu(const struct side *left, const struct side *right)
{
    const enum attribute attribute =
        left->attributes[ATTRIBUTE_CPU] || right->attributes[ATTRIBUTE_CPU] ? ATTRIBUTE_CPU
                                                                            : ATTRIBUTE_COUNTER;
    const char *const left_name = left->attributes[attribute], *const right_name =
                                                                   right->attributes[attribute];
    return left_name && right_name ? !strcmp(left_name, right_name) : left_name == right_name;
}

/* Returns a reason for which the interval means nothing. */
static enum reason find_invalidity(const struct experiment *experiment, const struct row *row)
{
    if (!row->candidate)
        return REASON_ONLY_IN_BASELINE;
    const struct cycles_bench *const from = &row->baseline->summary, *const to =
                                                                         &row->candidate->summary;
    if (!is_same_cpu(&experiment->sides[0], &experiment->sides[row->side]))
        return REASON_DIFFERENT_CPU;
    if (row->has_mixed_cores || fabs(from->multiply_cycles - to->multiply_cycles) > 0)
        return REASON_DIFFERENT_CORES;
    if (isnan(row->change))
        return REASON_UNKNOWN_VALUE;
    return from->too_short || to->too_short ? REASON_OPTIMIZED_AWAY : REASON_NONE;
}

void decide_verdict(const struct experiment *experiment, struct row *row)
{
    if (!row->baseline)
        return;
    const bool is_slower = row->change_low > 0, is_faster = row->change_high < 0;
    row->reason = find_invalidity(experiment, row);
    if (row->reason)
        ;
    else if (!is_slower && (row->baseline->summary.may_sleep || row->candidate->summary.may_sleep))
        row->reason = REASON_MAY_SLEEP;
    else if (!is_slower && !is_faster &&
             fmax(-row->change_low, row->change_high) > experiment->threshold)
        row->reason = REASON_WIDE_INTERVAL;
    else if ((is_slower || is_faster) &&
             experiment->sides[row->side].attributes[ATTRIBUTE_UNVERIFIED] &&
             fabs(log1p(row->change)) < log(max_layout_effect))
        row->reason = REASON_LAYOUT;
    row->verdict = row->reason ? VERDICT_INCONCLUSIVE
                   : is_slower ? VERDICT_SLOWER
                   : is_faster ? VERDICT_FASTER
                               : VERDICT_SAME;
}

static bool has_valid_interval(const struct row *row)
{
    return row->reason == REASON_NONE || row->reason == REASON_WIDE_INTERVAL ||
           row->reason == REASON_LAYOUT;
}

/* A workload that is too short on both sides may still be known to have changed by few cycles. */
static bool is_ignored(const struct experiment *experiment, const struct row *row)
{
    const bool is_too_short = row->reason == REASON_OPTIMIZED_AWAY;
    const double change =
        is_too_short ? fmax(row->change_high, -row->change_low) : row->change_high;
    return (has_valid_interval(row) || is_too_short) && !row->is_by_time &&
           change * row->baseline->summary.cycles < experiment->ignored_cycles;
}

enum exit_status get_gate_status(const struct experiment *experiment, const struct row *row)
{
    if (!row->baseline || is_ignored(experiment, row) ||
        (has_valid_interval(row) && row->change_high <= experiment->threshold))
        return EXIT_PASSED;
    return row->verdict == VERDICT_SLOWER && row->change > experiment->threshold &&
                   (row->is_by_time ||
                    row->change * row->baseline->summary.cycles >= experiment->ignored_cycles)
               ? EXIT_SLOWER
               : EXIT_INCONCLUSIVE;
}

enum exit_status get_exit_status(const struct experiment *experiment)
{
    enum exit_status status = EXIT_PASSED;
    for (size_t i = 0; i < experiment->row_count && status != EXIT_SLOWER; i++)
        if (get_gate_status(experiment, &experiment->rows[i]) != EXIT_PASSED)
            status = get_gate_status(experiment, &experiment->rows[i]);
    return status;
}

bool is_gate_unresolved(const struct experiment *experiment, const struct row *row)
{
    if (get_gate_status(experiment, row) == EXIT_PASSED)
        return false;
    if (!has_valid_interval(row))
        return row->reason == REASON_DIFFERENT_CORES;
    return row->change_low <= experiment->threshold ||
           (!row->is_by_time &&
            row->change_low * row->baseline->summary.cycles < experiment->ignored_cycles);
}
