/* A result source of scripted processes, for the real scheduler. It has two sides, or one. */
#ifndef CYCLES_TESTS_SCRIPTED_SOURCE_H
#define CYCLES_TESTS_SCRIPTED_SOURCE_H

#include "check.h"
#include "scheduler.h"
#include "verdict.h"

#include <math.h>
#include <search.h>

constexpr double core_ghz = 3;

/* One side's benchmarks. A share is of the processes, and every other number is a fraction. */
struct scripted_side {
    double cycles;
    double deviation; /* between processes */
    double layout_effects[max_layouts];
    double contended_share;             /* flagged, and up to 40% slower */
    double slow_share, slow_effect;     /* not flagged */
    double light_sibling_share;         /* not flagged, but 30% slower and with slower no-ops */
    double first_pilot_effect;          /* on that process alone */
    double late_effect;                 /* after 50 ms */
    double efficiency_share;            /* on an E-core, where it takes 60% more */
    double cold_ns;                     /* that the first iterations add */
    double rare_period_ns, rare_effect; /* of one slow iteration */
    double sleep_ns;
    double overhead_error;
    bool is_too_short, may_sleep;
    unsigned contended_pilot_count;
};

struct script {
    struct scripted_side sides[2];
    int side_count, layout_count, benchmark_count; /* 0 for 2, 1 and 1 */
    double threshold;                              /* 0 for no gate */
    double ignored_cycles;
    double time_ns;  /* 0 for the default */
    double setup_ns; /* of each process */
    bool is_unverified;
    /* What the run did. */
    struct experiment experiment;
    double elapsed_ns;
    unsigned process_counts[2];
};

static inline double draw_uniform(void) { return ((double)(check_random() >> 11) + 0.5) / 0x1p53; }

static inline double draw_normal(void)
{
    return sqrt(-2 * log(draw_uniform())) * cos(2 * M_PI * draw_uniform());
}

static inline struct cycles_bench simulate_run(const struct scripted_side *side, int layout,
                                               const struct run_request *request,
                                               unsigned pilot_count)
{
    const bool is_pilot = request->observation_ns >= 200e6 || !pilot_count;
    const bool is_efficiency_core = draw_uniform() < side->efficiency_share;
    const bool is_contended = (is_pilot && pilot_count < side->contended_pilot_count) ||
                              draw_uniform() < side->contended_share;
    const bool has_light_sibling = !is_pilot && draw_uniform() < side->light_sibling_share;
    const double iteration_ns = side->cycles / core_ghz + side->sleep_ns;
    const double warmup_ns = ceil(request->warmup_ns / iteration_ns) * iteration_ns;
    const double iteration_count = ceil(request->observation_ns / iteration_ns),
                 observed_ns = iteration_count * iteration_ns;
    const double rare_count = side->rare_period_ns > 0
                                  ? floor((warmup_ns + observed_ns) / side->rare_period_ns) -
                                        floor(warmup_ns / side->rare_period_ns)
                                  : 0;
    const double excess = rare_count * side->rare_effect * side->rare_period_ns / observed_ns;
    struct cycles_bench record = {};
    cycles_reset_record_(&record);
    record.cycles = side->cycles * (1 + side->layout_effects[layout]) *
                    exp(side->deviation * draw_normal()) * (1 + excess) *
                    (is_efficiency_core ? 1.6 : 1) * (is_contended ? 1 + 0.4 * draw_uniform() : 1) *
                    (draw_uniform() < side->slow_share ? 1 + side->slow_effect : 1) *
                    (has_light_sibling ? 1.3 : 1) *
                    (pilot_count ? 1 : 1 + side->first_pilot_effect) *
                    (1 + side->late_effect * fmax(0, 1 - 50e6 / observed_ns)) *
                    (warmup_ns < 10e6 ? 1 + side->cold_ns / observed_ns : 1);
    record.cycles_error = record.cycles * (is_contended ? 0.602 : 0.002);
    record.ns = record.cycles / core_ghz + side->sleep_ns;
    record.ns_error = record.ns * record.cycles_error / record.cycles;
    record.contended = is_contended;
    record.uneven = excess > 0;
    record.too_short = side->is_too_short;
    record.may_sleep = side->may_sleep;
    record.outlier_share = excess / (1 + excess);
    record.sleep_share = side->sleep_ns / record.ns;
    record.systematic_error = 0.001;
    record.overhead_error = side->overhead_error;
    record.multiply_cycles = is_efficiency_core ? 5 : 3;
    record.issue_width = is_contended ? 3 : is_efficiency_core ? 5 : has_light_sibling ? 5.3 : 6;
    record.iterations = (uint64_t)iteration_count;
    record.warmed_ns = warmup_ns;
    record.elapsed_ns = warmup_ns + observed_ns * (1 + excess);
    return record;
}

static inline double run_scripted_process(void *context, int side, int layout,
                                          const struct run_request *default_request)
{
    struct script *const script = context;
    script->process_counts[side]++;
    double elapsed_ns = script->setup_ns + 2e6;
    for (int index = 0; index < script->benchmark_count; index++) {
        char name[16];
        snprintf(name, sizeof name, "b%d", index);
        const bool is_new = !find_benchmark(&script->experiment, name);
        struct series *const series = register_series(&script->experiment, side, name);
        if (is_new)
            series->benchmark->request = *default_request;
        series->finish_count = 1;
        if (series->benchmark->request.iteration_count)
            continue;
        const struct cycles_bench record = simulate_run(
            &script->sides[side], layout, &series->benchmark->request, series->pilot_count);
        APPEND(series->results, series->result_count, (struct process_result){record, layout});
        elapsed_ns += record.elapsed_ns;
    }
    script->elapsed_ns += elapsed_ns;
    return elapsed_ns;
}

static inline int compare_as_equal(const void *, const void *) { return 0; }

static inline void free_experiment(struct experiment *experiment)
{
    while (experiment->registry)
        tdelete(experiment, &experiment->registry, compare_as_equal);
    for (size_t i = 0; i < experiment->benchmark_count; i++) {
        for (int side = 0; side < max_sides; side++) {
            free(experiment->benchmarks[i]->series[side]
                     ? experiment->benchmarks[i]->series[side]->results
                     : nullptr);
            free(experiment->benchmarks[i]->series[side]);
        }
        free(experiment->benchmarks[i]->name);
        free(experiment->benchmarks[i]);
    }
    free((void *)experiment->benchmarks);
    free(experiment->rows);
    free(experiment->groups);
}

/* Returns the script after a run. It is valid until the next call. */
static inline const struct script *run_script(struct script plan)
{
    static struct script script;
    static char library_name[] = "libfoo.a";
    free_experiment(&script.experiment);
    script = plan;
    script.benchmark_count += !script.benchmark_count;
    script.experiment = (struct experiment){.side_count = plan.side_count ? plan.side_count : 2,
                                            .threshold = plan.threshold > 0 ? plan.threshold : 0.02,
                                            .ignored_cycles = plan.ignored_cycles};
    for (int side = 0; side < script.experiment.side_count; side++)
        script.experiment.sides[side] = (struct side){
            .is_live = true, .layout_count = plan.layout_count ? plan.layout_count : 1};
    script.experiment.sides[1].attributes[ATTRIBUTE_UNVERIFIED] =
        plan.is_unverified ? library_name : nullptr;
    run_scheduler(&script.experiment, (struct result_source){run_scripted_process, &script},
                  get_time_limits(plan.time_ns, script.experiment.side_count, plan.threshold > 0),
                  check_random());
    return &script;
}

static inline enum exit_status run_gate(struct script plan)
{
    plan.threshold = plan.threshold > 0 ? plan.threshold : 0.02;
    return get_exit_status(&run_script(plan)->experiment);
}

/* Returns a plan whose candidate is side, slower by change. */
static inline struct script plan_change(struct scripted_side side, double change)
{
    struct script plan = {.sides = {side, side}, .layout_count = max_layouts};
    plan.sides[1].cycles *= 1 + change;
    return plan;
}

/* A regression of 3% to 200 times, in an iteration of 10 ns to 1 s, with up to 2% between
 * processes. */
static inline struct script draw_regression(double contended_share)
{
    const struct scripted_side side = {.cycles = 10 * core_ghz * pow(1e8, draw_uniform()),
                                       .deviation = 0.02 * draw_uniform(),
                                       .contended_share = contended_share};
    return plan_change(side, 0.03 * pow(199 / 0.03, draw_uniform()));
}

/* Four unchanged benchmarks, whose layouts differ by up to 10% and are rotated in the candidate. */
static inline struct script draw_moved_code(double contended_share)
{
    struct script plan = plan_change((struct scripted_side){.cycles = 1000,
                                                            .deviation = 0.01 * draw_uniform(),
                                                            .contended_share = contended_share,
                                                            .slow_share = 0.01,
                                                            .slow_effect = 0.15},
                                     0);
    for (int layout = 0; layout < max_layouts; layout++)
        plan.sides[0].layout_effects[layout] =
            plan.sides[1].layout_effects[(layout + 1) % max_layouts] = 0.1 * draw_uniform();
    plan.benchmark_count = 4;
    return plan;
}

#endif
