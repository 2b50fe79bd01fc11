/* cycles-bench: result sources -> scheduler -> statistics -> output formats. */
#include "explain.h"
#include "saved.h"
#include "verdict.h"
#include "notes.h"
#include "workspace.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

constexpr double default_threshold = 0.02;

/* Returns whether the one side is a saved experiment, which is then complete. */
static bool set_up_sides(struct experiment *experiment, const struct options *options)
{
    experiment->side_count = (int)options->sides.count;
    for (size_t side = 0; side < options->labels.count; side++)
        experiment->sides[side].attributes[ATTRIBUTE_LABEL] = options->labels.items[side];
    if (options->sides.count == 1 && is_saved_file(options->sides.items[0]) &&
        load_experiment(experiment, options->sides.items[0], options->threshold >= 0))
        return true;
    for (int index = 0; index < experiment->side_count; index++) {
        struct side *const side = &experiment->sides[index];
        char *const command = options->sides.items[index];
        side->attributes[ATTRIBUTE_COMMAND] = command;
        side->layout_count = 1;
        side->is_live = !is_saved_file(command);
        if (!side->is_live && !load_side(experiment, index, fopen(command, "rb"), command))
            exit_with_error("%s holds no results. If it is a program, it needs execute permission",
                            command);
    }
    return false;
}

static bool has_live_side(const struct experiment *experiment)
{
    bool is_live = false;
    for (int side = 0; side < experiment->side_count; side++)
        is_live |= experiment->sides[side].is_live;
    return is_live;
}

static void print_names(struct experiment *experiment)
{
    if (!experiment->row_count)
        build_rows(experiment);
    for (size_t i = 0; i < experiment->benchmark_count; i++)
        if (experiment->benchmarks[i]->is_selected)
            puts(experiment->benchmarks[i]->label);
}

/* Without a filter the names are not needed, so the runner sees one process of each side. */
static void run_fixed_iterations(struct launcher *launcher, unsigned long iteration_count)
{
    struct experiment *const experiment = launcher->experiment;
    const struct run_request request = {.iteration_count = iteration_count},
                             single_iteration = {.iteration_count = 1};
    for (int side = 0; side < experiment->side_count; side++)
        if (!experiment->sides[side].is_live)
            exit_with_error("--iterations needs programs, but %s is saved results",
                            describe_side(experiment, side));
    if (experiment->filters.count) {
        list_benchmarks(experiment, get_result_source(launcher));
        build_rows(experiment);
    }
    for (int side = 0; side < experiment->side_count; side++) {
        for (size_t i = 0; i < experiment->benchmark_count; i++)
            experiment->benchmarks[i]->request =
                experiment->benchmarks[i]->is_selected ? request : single_iteration;
        show_progress("%s", "");
        launch_program(launcher, &(struct launch){side, 0, &request, launcher->options->runner,
                                                  .is_profiled = true});
    }
}

static enum exit_status apply_gate(const struct experiment *experiment, bool allows_inconclusive)
{
    const enum exit_status status = get_exit_status(experiment);
    for (const struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++)
        if (get_gate_status(experiment, row) != EXIT_PASSED)
            print_gate_message(stderr, experiment, row, get_gate_status(experiment, row));
    return status == EXIT_INCONCLUSIVE && allows_inconclusive ? EXIT_PASSED : status;
}

int main(int argc, char **argv)
{
    static struct options options;
    static struct experiment experiment;
    static struct launcher launcher;
    options = parse_options(argc, argv);
    const bool is_gate = options.threshold >= 0;
    experiment = (struct experiment){.filters = options.filters,
                                     .baseline_variant = options.baseline_variant,
                                     .threshold = is_gate ? options.threshold : default_threshold,
                                     .ignored_cycles = options.ignored_cycles};
    const bool is_complete = set_up_sides(&experiment, &options);
    if (is_gate && !has_comparisons(&experiment))
        exit_with_error("--fail-above needs two sides to compare, or --baseline");
    launcher = (struct launcher){.experiment = &experiment, .options = &options};
    if (has_live_side(&experiment)) {
        create_workspace();
        if (options.explains)
            require_valgrind();
        prepare_launcher(&launcher);
    }
    if (options.lists) {
        list_benchmarks(&experiment, get_result_source(&launcher));
        print_names(&experiment);
    } else if (options.iteration_count) {
        run_fixed_iterations(&launcher, options.iteration_count);
    } else {
        if (!is_complete)
            run_scheduler(&experiment, get_result_source(&launcher),
                          get_time_limits(options.time_ns, experiment.side_count, is_gate),
                          (uint64_t)getpid() << 16 ^ (uint64_t)time(nullptr));
        if (options.explains)
            count_instructions(&launcher);
        round_results(&experiment);
        show_progress("%s", "");
        write_output_files(&experiment, &options.output_paths);
        options.format->print(stdout, &experiment);
    }
    show_progress("%s", "");
    flush_standard_output();
    return is_gate ? apply_gate(&experiment, options.allows_inconclusive) : EXIT_PASSED;
}
