#include "program.h"

#include "cycles.h"
#include "layout.h"
#include "libraries.h"
#include "lines.h"
#include "machine.h"
#include "measure/request.h"
#include "process.h"
#include "saved.h"
#include "workspace.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void prepare_launcher(struct launcher *launcher)
{
    struct experiment *const experiment = launcher->experiment;
    clock_gettime(CLOCK_REALTIME, &launcher->start_time);
    for (int side = 0; side < experiment->side_count; side++)
        if (experiment->sides[side].is_live)
            prepare_side(experiment, side, launcher->options->build_mode, &launcher->builds[side]);
    char *const directory = get_workspace_path("%s", ""), *const cores = confine_to_fastest_cores();
    for (int side = 0; side < experiment->side_count; side++)
        if (experiment->sides[side].is_live)
            experiment->sides[side].attributes[ATTRIBUTE_CORES] = copy_string(cores);
    /* A program of release 0.2.0 reads the second, and gives itself away by the file that it
     * writes. */
    if (setenv(CYCLES_CHANNEL_VARIABLE_, directory, 1) ||
        setenv("CYCLES_BENCH_FOLDER", directory, 1))
        exit_with_error("out of memory");
    free(directory);
    free(cores);
}

/* The numbers have a fixed width, so reading them takes the same instructions whatever they are.
 * And the file is overwritten, since some file systems write a replaced one to disk at once. */
static void write_request(const char *name, const struct run_request *request)
{
    char *const path = get_workspace_path("%s", name);
    FILE *const file = open_workspace_file(path, access(path, F_OK) ? "wb" : "r+b");
    fprintf(file, "%016lu %012.0f %012.0f %012.0f\n", request->iteration_count,
            ceil(request->warmup_ns / 1e3), ceil(request->observation_ns / 1e3),
            ceil(request->budget_ns / 1e3));
    close_workspace_file(file);
    free(path);
}

static bool is_same_request(const struct run_request *left, const struct run_request *right)
{
    return left->iteration_count == right->iteration_count && left->warmup_ns == right->warmup_ns &&
           left->observation_ns == right->observation_ns && left->budget_ns == right->budget_ns;
}

static void send_requests(const struct experiment *experiment, const struct launch *launch)
{
    write_request("default", launch->default_request);
    for (size_t i = 0; i < experiment->benchmark_count; i++) {
        struct benchmark *const benchmark = experiment->benchmarks[i];
        char name[CYCLES_REQUEST_NAME_BYTES_];
        if (!is_same_request(&benchmark->request, &benchmark->sent_request))
            write_request(cycles_format_request_name_(name, benchmark->name), &benchmark->request);
        benchmark->sent_request = benchmark->request;
        if (benchmark->series[launch->side])
            benchmark->series[launch->side]->start_count =
                benchmark->series[launch->side]->finish_count = 0;
    }
}

static struct series *get_series(struct launcher *launcher, const struct launch *launch,
                                 const struct line_reader *reader)
{
    const char *const name = get_name_field(reader);
    const struct benchmark *const benchmark = find_benchmark(launcher->experiment, name);
    if (launcher->builds[launch->side].has_run[0] &&
        !(benchmark && benchmark->series[launch->side]))
        exit_with_error("%s ran the benchmark '%s', which its first process did not",
                        describe_side(launcher->experiment, launch->side), name);
    struct series *const series = register_series(launcher->experiment, launch->side, name);
    if (!benchmark)
        series->benchmark->request = *launch->default_request;
    return series;
}

static void receive_record(struct launcher *launcher, const struct launch *launch,
                           const struct line_reader *reader)
{
    struct build *const build = &launcher->builds[launch->side];
    if (!build->has_run[0])
        read_attributes(reader, &launcher->experiment->sides[launch->side]);
    if (is_record_kind(reader, "mapping")) {
        if (!contains_string(&build->mappings[launch->layout], get_name_field(reader)))
            append_string(&build->mappings[launch->layout], get_name_field(reader));
        return;
    }
    struct series *const series = get_series(launcher, launch, reader);
    series->start_count += is_record_kind(reader, "start");
    series->finish_count += !is_record_kind(reader, "start");
    if (!is_record_kind(reader, "result"))
        return;
    struct cycles_bench record = get_result_fields(reader);
    record.name = series->benchmark->name;
    if (!cycles_known(record.cycles) && !cycles_known(record.ns))
        exit_with_error("%s could not measure '%s': %s",
                        describe_side(launcher->experiment, launch->side), record.name,
                        record.unknown_reason ? record.unknown_reason : "no reason was given");
    APPEND(series->results, series->result_count, (struct process_result){record, launch->layout});
}

static void check_counts(const struct experiment *experiment, int side,
                         const struct command_result *result)
{
    for (size_t i = 0; i < experiment->benchmark_count; i++) {
        const struct benchmark *const benchmark = experiment->benchmarks[i];
        const struct series *const series = benchmark->series[side];
        if (series && series->finish_count < series->start_count)
            exit_with_command_error(
                describe_side(experiment, side),
                format_string(
                    "started the benchmark '%s' and sent no result: its workload left by return, goto or exit",
                    benchmark->name),
                result);
        if (series && series->start_count > 1 && benchmark->is_selected)
            exit_with_error("%s has %u benchmarks called '%s'", describe_side(experiment, side),
                            series->start_count, benchmark->name);
    }
}

/* Returns advice if the command's first word is a file here, which the shell does not look for. */
static char *format_path_advice(const char *command)
{
    char *const word = format_string("%.*s", (int)strcspn(command, " \t"), command);
    char *const advice =
        strchr(word, '/') || access(word, X_OK)
            ? copy_string("")
            : format_string("; for the program in this directory, write ./%s", word);
    free(word);
    return advice;
}

/* A program that cannot use the channel, such as an emulated board, may print its results instead.
 */
static void receive_printed_results(struct launcher *launcher, int side,
                                    const struct command_result *result)
{
    struct experiment *const experiment = launcher->experiment;
    char *const subject = describe_side(experiment, side), *const source = format_string(
                                                               "the output of %s", subject);
    char *const old_reports = get_workspace_path("reports");
    if (!access(old_reports, F_OK))
        exit_with_error(
            "%s was built with cycles 0.2.0: rebuild it with this release's cycles_measure.h",
            subject);
    if (launcher->builds[side].has_run[0] || !result->output_size ||
        !load_side(experiment, side, fmemopen(result->output, result->output_size, "r"), source))
        exit_with_command_error(
            subject,
            format_string(
                "measured nothing%s. Either it ran no CYCLES_MEASURE, or it cannot reach cycles-bench: it needs the "
                "environment variable " CYCLES_CHANNEL_VARIABLE_
                " and that directory, or else must print cycles_write_results",
                format_path_advice(launcher->builds[side].commands[0])),
            result);
    experiment->sides[side].is_live = false;
    experiment->sides[side].layout_count = 1;
    free(old_reports);
    free(source);
    free(subject);
}

static void receive_results(struct launcher *launcher, const struct launch *launch,
                            const char *path, const struct command_result *result)
{
    struct line_reader reader;
    if (access(path, F_OK)) {
        receive_printed_results(launcher, launch->side, result);
        return;
    }
    char *const subject = describe_side(launcher->experiment, launch->side);
    open_line_reader(&reader, fopen(path, "rb"), subject);
    while (read_record(&reader))
        receive_record(launcher, launch, &reader);
    close_line_reader(&reader);
    remove(path);
    free(subject);
    check_counts(launcher->experiment, launch->side, result);
    if (!launcher->builds[launch->side].has_run[0])
        describe_machine(&launcher->experiment->sides[launch->side]);
    launcher->builds[launch->side].has_run[launch->layout] = true;
}

double launch_program(struct launcher *launcher, const struct launch *launch)
{
    const char *const program = launcher->builds[launch->side].commands[launch->layout];
    char *const text = format_string("%s %s%s", launch->prefix ? launch->prefix : "", program,
                                     launcher->options->arguments);
    char *const results_path = get_workspace_path("results");
    struct command_result result;
    send_requests(launcher->experiment, launch);
    run_command(&(struct command){text, launch->is_profiled,
                                  launch->is_profiled ? 0 : launcher->options->timeout_ns,
                                  results_path},
                &result);
    if (result.failure) {
        const char *const diagnosis = launch->diagnose ? launch->diagnose(result.tail) : nullptr;
        exit_with_command_error(
            describe_side(launcher->experiment, launch->side),
            diagnosis ? diagnosis
                      : format_string("%s%s", result.failure,
                                      result.is_not_found ? format_path_advice(program) : ""),
            &result);
    }
    receive_results(launcher, launch, results_path, &result);
    free_command_result(&result);
    free(results_path);
    free(text);
    return result.elapsed_ns;
}

static bool has_every_program_run(const struct launcher *launcher)
{
    for (int side = 0; side < launcher->experiment->side_count; side++)
        for (int layout = 0; layout < launcher->experiment->sides[side].layout_count; layout++)
            if (launcher->experiment->sides[side].is_live &&
                !launcher->builds[side].has_run[layout])
                return false;
    return true;
}

/* Only a running program shows which libraries it loads. */
static double run_process(void *context, int side, int layout,
                          const struct run_request *default_request)
{
    struct launcher *const launcher = context;
    const bool had_mappings = launcher->builds[side].mappings[0].count > 0;
    const double elapsed_ns =
        launch_program(launcher, &(struct launch){side, layout, default_request,
                                                  .prefix = launcher->options->runner});
    if (side && !had_mappings)
        check_libraries(launcher->experiment, launcher->builds, side, launcher->start_time);
    if (launcher->options->build_mode && !launcher->has_verified_layouts &&
        has_every_program_run(launcher)) {
        verify_layouts(launcher->experiment, launcher->builds);
        launcher->has_verified_layouts = true;
    }
    return elapsed_ns;
}

struct result_source get_result_source(struct launcher *launcher)
{
    return (struct result_source){run_process, launcher};
}
