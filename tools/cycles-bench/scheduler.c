#include "scheduler.h"

#include "analysis.h"
#include "measure/tuning.h"
#include "verdict.h"

#include <math.h>
#include <stdlib.h>

/* How long a process measures. More processes tell more than longer ones, so a length is used only
 * if the shorter ones disagree with the pilot, a first process that runs as long as CYCLES_MEASURE.
 */
enum length : int { LENGTH_SHORT, LENGTH_MEDIUM, LENGTH_FULL };

static const struct {
    double warmup_ns, observation_ns;
    /* For each side: before the first analysis, and what the default time gives when idle. */
    double first_analysis_process_count, idle_process_count;
} lengths[] = {{1e6, 2e6, 40, 100},
               {16e6, 32e6, 20, 12},
               {CYCLES_OBSERVATION_NS_ * CYCLES_WARMUP_SHARE_, CYCLES_OBSERVATION_NS_, 8, 8}};

constexpr double default_side_time_ns = 1e9;
constexpr double default_gate_time_ns = 60e9;
/* The pilots together take at most this share of a benchmark's time. */
constexpr double pilot_share = 0.25;
/* A full process starts and ends at random within this share of its length, so that neither end
 * falls in step with a rare slow iteration. */
constexpr double jitter_share = 0.25;
/* A process, or a benchmark, may take this many times its length on the wall clock: for a busy
 * machine, and a warm-up. */
constexpr double budget_factor = 5;
/* Each interim analysis follows this many times the rounds of the one before, and spends this share
 * of the alpha that is left, so stopping at any of them adds no false verdicts. */
constexpr double analysis_growth = 1.5;
constexpr double alpha_share = 0.3;
/* So many show, in 98% of runs, a change that slows one process in eight. */
constexpr double pass_process_count = 30;

static constexpr struct run_request single_iteration = {.iteration_count = 1};

struct group_state {
    struct group *group;
    bool is_active, is_past_base_time;
    enum length length;
    unsigned round_count, next_analysis_round, analysis_count;
    double spent_ns, round_ns;
    double time_scale; /* the number of benchmarks in the group */
};

struct scheduler {
    struct experiment *experiment;
    struct result_source source;
    struct time_limits limits;
    struct group_state *states;
    size_t active_count, comparison_count;
    int live_side_count, layout_count;
    double pilot_observation_ns;
    double overhead_ns; /* of the current round: what no benchmark accounts for */
    unsigned short random_state[3];
};

struct time_limits get_time_limits(double time_ns, int side_count, bool is_gate)
{
    const double base_ns = default_side_time_ns * fmax(side_count, 2);
    return time_ns > 0 ? (struct time_limits){time_ns, time_ns, is_gate ? time_ns : 0}
                       : (struct time_limits){base_ns, base_ns * budget_factor,
                                              is_gate ? default_gate_time_ns : 0};
}

void list_benchmarks(struct experiment *experiment, struct result_source source)
{
    for (int side = 0; side < experiment->side_count; side++) {
        for (size_t i = 0; i < experiment->benchmark_count; i++)
            experiment->benchmarks[i]->request = single_iteration;
        if (experiment->sides[side].is_live)
            source.run_process(source.context, side, 0, &single_iteration);
    }
}

static struct run_request make_request(double warmup_ns, double observation_ns,
                                       double max_warmup_ns)
{
    return (struct run_request){.warmup_ns = warmup_ns,
                                .observation_ns = observation_ns,
                                .budget_ns = budget_factor * (max_warmup_ns + observation_ns)};
}

static struct run_request make_pilot_request(const struct scheduler *scheduler)
{
    return make_request(scheduler->pilot_observation_ns * CYCLES_WARMUP_SHARE_,
                        scheduler->pilot_observation_ns, 0);
}

/* Returns the longest warm-up that a pilot of the group needed. */
static double get_pilot_warmup_ns(const struct group *group)
{
    double warmup_ns = 0;
    for (size_t member = 0; member < group->member_count; member++)
        warmup_ns = fmax(warmup_ns, group->members[member]->pilot.warmed_ns);
    return warmup_ns;
}

/* Without a gate, full processes are shortened so that two rounds of layouts fit in the time. */
static struct run_request plan_process(struct scheduler *scheduler, const struct group_state *state)
{
    const double time_ns =
        fmax(scheduler->limits.base_ns, scheduler->limits.gate_ns) * (1 - pilot_share);
    const double scale = scheduler->pilot_observation_ns / CYCLES_OBSERVATION_NS_;
    const double fitting_ns =
        time_ns / (2 * scheduler->layout_count * scheduler->live_side_count * (1 + jitter_share));
    const double observation_ns = fmin(lengths[state->length].observation_ns,
                                       fmin(scheduler->pilot_observation_ns, fitting_ns));
    double warmup_ns = fmin(lengths[state->length].warmup_ns, observation_ns / 2);
    if (state->length != LENGTH_FULL)
        return make_request(warmup_ns, observation_ns, warmup_ns);
    warmup_ns = lengths[LENGTH_FULL].warmup_ns * scale +
                observation_ns * jitter_share * erand48(scheduler->random_state);
    return make_request(warmup_ns,
                        observation_ns * (1 + jitter_share * erand48(scheduler->random_state)),
                        fmax(warmup_ns, get_pilot_warmup_ns(state->group)));
}

/* Runs a process, checks that each benchmark that was to be measured was, and charges its time. A
 * pilot always runs in layout 0. */
static void run_process(struct scheduler *scheduler, int side, int layout,
                        const struct run_request *default_request)
{
    struct experiment *const experiment = scheduler->experiment;
    scheduler->overhead_ns +=
        scheduler->source.run_process(scheduler->source.context, side, layout, default_request);
    for (size_t i = 0; experiment->sides[side].is_live && i < experiment->benchmark_count; i++) {
        const struct benchmark *const benchmark = experiment->benchmarks[i];
        struct series *const series = benchmark->series[side];
        if (!series || benchmark->request.iteration_count)
            continue;
        if (series->finish_count != 1)
            exit_with_error("%s: benchmark '%s': expected 1 result from each process, got %u",
                            describe_side(experiment, side), benchmark->name, series->finish_count);
        const struct cycles_bench *const record = &series->results[series->result_count - 1].record;
        series->spent_ns += cycles_get_or_zero_(record->elapsed_ns);
        scheduler->overhead_ns -= cycles_get_or_zero_(record->elapsed_ns);
        if (!layout && (!series->pilot_count || series->is_pilot_disputed)) {
            series->pilot = *record;
            series->pilot_count++;
            series->is_pilot_disputed = false;
            series->result_count--;
        }
    }
}

/* Each benchmark that is not selected runs one iteration, since a later one may need its effects.
 */
static void run_pilots(struct scheduler *scheduler)
{
    struct experiment *const experiment = scheduler->experiment;
    const struct run_request request = make_pilot_request(scheduler);
    for (int side = 0; side < experiment->side_count; side++) {
        show_progress("Running the pilot of side %d", side + 1);
        for (size_t i = 0; i < experiment->benchmark_count; i++)
            experiment->benchmarks[i]->request =
                experiment->benchmarks[i]->is_selected ? request : single_iteration;
        if (experiment->sides[side].is_live)
            run_process(scheduler, side, 0, &request);
    }
}

static void set_length(const struct scheduler *scheduler, struct group_state *state,
                       enum length length)
{
    state->length = length;
    state->round_count = 0;
    state->next_analysis_round =
        (unsigned)(lengths[length].first_analysis_process_count / scheduler->layout_count);
    for (size_t member = 0; member < state->group->member_count; member++) {
        struct series *const series = state->group->members[member];
        series->result_count = 0;
        series->is_pilot_disputed = false;
        if (length == LENGTH_FULL && is_series_live(scheduler->experiment, series))
            APPEND(series->results, series->result_count,
                   (struct process_result){series->pilot, 0});
    }
}

static double sum_spent_ns(const struct scheduler *scheduler, const struct group *group)
{
    double spent_ns = 0;
    for (size_t member = 0; member < group->member_count; member++)
        spent_ns += is_series_live(scheduler->experiment, group->members[member])
                        ? group->members[member]->spent_ns
                        : 0;
    return spent_ns;
}

/* Where a process's set-up takes longer than a full measurement, short ones would save nothing. */
static void start_group(struct scheduler *scheduler, struct group_state *state, struct group *group)
{
    const struct experiment *const experiment = scheduler->experiment;
    bool is_full = scheduler->overhead_ns > scheduler->pilot_observation_ns *
                                                scheduler->live_side_count *
                                                (double)experiment->group_count;
    *state = (struct group_state){
        .group = group,
        .time_scale = experiment->baseline_variant ? (double)group->member_count : 1};
    for (size_t member = 0; member < group->member_count; member++) {
        struct series *const series = group->members[member];
        if (!is_series_live(scheduler->experiment, series))
            continue;
        is_full |= needs_full_length(&series->pilot);
        state->is_active = true;
    }
    set_length(scheduler, state, is_full ? LENGTH_FULL : LENGTH_SHORT);
    scheduler->active_count += state->is_active;
    for (struct row *row = group->rows; row < group->rows + group->row_count; row++) {
        scheduler->comparison_count += row->baseline && row->candidate;
        if (!state->is_active && row->baseline && row->candidate)
            compare_unpaired(experiment, row);
        else if (!row->candidate)
            decide_verdict(experiment, row);
    }
}

/* Shares the overhead among the active groups, and brings their times up to date. */
static void charge_time(struct scheduler *scheduler)
{
    for (struct group_state *state = scheduler->states;
         state < scheduler->states + scheduler->experiment->group_count; state++) {
        if (!state->is_active)
            continue;
        struct series *const *member = state->group->members;
        while (!is_series_live(scheduler->experiment, *member))
            member++;
        (*member)->spent_ns += fmax(scheduler->overhead_ns, 0) / (double)scheduler->active_count;
        state->round_ns = sum_spent_ns(scheduler, state->group) - state->spent_ns;
        state->spent_ns += state->round_ns;
    }
    scheduler->overhead_ns = 0;
}

/* Sets what the next process, which is of side and layout, does with the group's benchmarks. */
static void set_requests(struct scheduler *scheduler, const struct group_state *state, int side,
                         int layout)
{
    const struct run_request request =
        state->is_active ? plan_process(scheduler, state) : single_iteration;
    for (size_t member = 0; member < state->group->member_count; member++) {
        struct benchmark *const benchmark = state->group->members[member]->benchmark;
        const bool is_pilot =
            !layout && benchmark->series[side] && benchmark->series[side]->is_pilot_disputed;
        benchmark->request = is_pilot ? make_pilot_request(scheduler) : request;
    }
}

/* The sides take turns, each round from a random side and layout. */
static void run_round(struct scheduler *scheduler)
{
    const struct experiment *const experiment = scheduler->experiment;
    const int process_count = experiment->side_count * scheduler->layout_count;
    const int first = (int)(erand48(scheduler->random_state) * process_count);
    for (int i = first; i < first + process_count; i++) {
        const int side = i % experiment->side_count,
                  layout = i % process_count / experiment->side_count;
        if (!experiment->sides[side].is_live)
            continue;
        for (const struct group_state *state = scheduler->states;
             state < scheduler->states + experiment->group_count; state++)
            set_requests(scheduler, state, side, layout);
        run_process(scheduler, side, layout, &single_iteration);
    }
}

static bool has_time_for_round(const struct group_state *state, double limit_ns)
{
    return state->spent_ns + state->round_ns <= limit_ns * state->time_scale;
}

/* More processes narrow a paired interval, and end contention. A pass also needs enough of them to
 * show a change that slows only some. */
static bool needs_more_time(const struct scheduler *scheduler, const struct group_state *state)
{
    const struct group *const group = state->group;
    for (const struct row *row = group->rows; row < group->rows + group->row_count; row++) {
        const bool is_paired = is_series_live(scheduler->experiment, row->baseline) &&
                               is_series_live(scheduler->experiment, row->candidate);
        const bool is_contended = is_series_live(scheduler->experiment, row->candidate) &&
                                  row->candidate->summary.contended;
        const bool has_few_processes =
            is_series_live(scheduler->experiment, row->candidate) && row->baseline &&
            get_gate_status(scheduler->experiment, row) == EXIT_PASSED &&
            (double)row->candidate->selected_count <
                fmin(lengths[state->length].first_analysis_process_count, pass_process_count);
        if (has_few_processes ||
            ((is_paired || is_contended) && is_gate_unresolved(scheduler->experiment, row)))
            return has_time_for_round(state, scheduler->limits.gate_ns);
    }
    return false;
}

/* Returns whether load has cost the group processes that there is still time to make up for. */
static bool lacks_processes(const struct scheduler *scheduler, const struct group_state *state,
                            const struct selection *selection)
{
    bool has_few = !selection->is_uncontended;
    for (size_t member = 0; member < state->group->member_count; member++)
        has_few |= is_series_live(scheduler->experiment, state->group->members[member]) &&
                   (double)state->group->members[member]->selected_count <
                       lengths[state->length].idle_process_count;
    return has_few && has_time_for_round(state, scheduler->limits.busy_ns);
}

static enum length choose_longer_length(const struct group_state *state)
{
    for (size_t member = 0; member < state->group->member_count; member++)
        if (has_slow_iterations(&state->group->members[member]->pilot))
            return LENGTH_FULL;
    return state->length == LENGTH_SHORT &&
                   get_pilot_warmup_ns(state->group) <= lengths[LENGTH_MEDIUM].warmup_ns
               ? LENGTH_MEDIUM
               : LENGTH_FULL;
}

/* After a round, decides whether the group stays active. */
static void review_group(struct scheduler *scheduler, struct group_state *state)
{
    const unsigned min_round_count =
        scheduler->layout_count > 1 || state->length == LENGTH_FULL ? 2 : 3;
    const double limit_ns = state->is_past_base_time
                                ? fmax(scheduler->limits.gate_ns, scheduler->limits.busy_ns)
                                : scheduler->limits.base_ns;
    const bool is_out_of_time = !has_time_for_round(state, limit_ns);
    state->round_count++;
    if (state->round_count < min_round_count ||
        (!is_out_of_time && state->round_count < state->next_analysis_round))
        return;
    const struct selection selection = select_processes(scheduler->experiment, state->group);
    if (!selection.is_uncontended && !is_out_of_time && !state->is_past_base_time)
        return;
    const struct analysis_plan plan = {
        .layout_count = scheduler->layout_count,
        .alpha = table_alpha * alpha_share * pow(1 - alpha_share, state->analysis_count),
        .comparison_count = scheduler->comparison_count,
        .pilot_observation_ns = scheduler->pilot_observation_ns,
        .is_steady = state->length != LENGTH_FULL,
        .is_shortest = state->length == LENGTH_SHORT,
        .can_lengthen = lengths[state->length].observation_ns < scheduler->pilot_observation_ns};
    enum finding finding = analyze_group(scheduler->experiment, state->group, &selection, &plan);
    const bool is_lacking = lacks_processes(scheduler, state, &selection);
    /* Contended processes disagree with any pilot. */
    if (finding == FINDING_TOO_SHORT && is_lacking && !selection.is_uncontended)
        finding = FINDING_IMPRECISE;
    state->is_past_base_time |= is_out_of_time;
    if (finding == FINDING_DISPUTED_PILOT) {
        state->next_analysis_round = state->round_count + 1;
    } else if (finding == FINDING_TOO_SHORT) {
        set_length(scheduler, state, choose_longer_length(state));
    } else if ((finding == FINDING_CONVERGED || (state->is_past_base_time && !is_lacking)) &&
               !needs_more_time(scheduler, state)) {
        state->is_active = false;
        scheduler->active_count--;
    } else {
        state->analysis_count++;
        state->next_analysis_round = (unsigned)ceil(state->round_count * analysis_growth);
    }
}

void run_scheduler(struct experiment *experiment, struct result_source source,
                   struct time_limits limits, uint64_t seed)
{
    struct scheduler scheduler = {.experiment = experiment,
                                  .source = source,
                                  .limits = limits,
                                  .layout_count = 1,
                                  .random_state = {(unsigned short)seed,
                                                   (unsigned short)(seed >> 16),
                                                   (unsigned short)(seed >> 32)}};
    if (experiment->filters.count)
        list_benchmarks(experiment, source);
    for (const struct side *side = experiment->sides;
         side < experiment->sides + experiment->side_count; side++) {
        scheduler.live_side_count += side->is_live;
        scheduler.layout_count = side->is_live ? side->layout_count : scheduler.layout_count;
    }
    scheduler.pilot_observation_ns = fmin(
        CYCLES_OBSERVATION_NS_, limits.base_ns * pilot_share / fmax(scheduler.live_side_count, 1));
    run_pilots(&scheduler);
    build_rows(experiment);
    scheduler.states = allocate_zeroed(experiment->group_count, sizeof *scheduler.states);
    for (size_t i = 0; i < experiment->group_count; i++)
        start_group(&scheduler, &scheduler.states[i], &experiment->groups[i]);
    charge_time(&scheduler);
    for (unsigned round = 1; scheduler.active_count; round++) {
        show_progress("Round %u: %zu of %zu benchmarks converged", round,
                      experiment->group_count - scheduler.active_count, experiment->group_count);
        run_round(&scheduler);
        charge_time(&scheduler);
        for (size_t i = 0; i < experiment->group_count; i++)
            if (scheduler.states[i].is_active)
                review_group(&scheduler, &scheduler.states[i]);
    }
    free(scheduler.states);
}
