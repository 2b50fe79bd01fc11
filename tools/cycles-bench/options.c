#include "options.h"

#include "cycles.h"

#include <ctype.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static constexpr char help[] =
    "Usage: cycles-bench [OPTION...] SIDE... [-- ARGUMENT...]\n"
    "Run programs that use CYCLES_MEASURE in many processes, and compare each with the first.\n"
    "A side is one argument: a program's path, a shell command, or a file of saved results.\n\n"
    "  --build                each side is a compiler command without -o, built in 4 layouts\n"
    "  --build-script         each side is a shell command that compiles with $CYCLES_CFLAGS\n"
    "                         in $CYCLES_BUILD_DIRECTORY, and writes $CYCLES_OUTPUT\n"
    "  --runner=COMMAND       a prefix for each program, such as qemu-aarch64\n"
    "  --name=LABEL           label the sides, in order (repeatable)\n"
    "  --filter=GLOB          select the benchmarks whose names match (repeatable)\n"
    "  --baseline=VARIANT     compare VARIANT/case with each other/case of one program\n"
    "  --time=SECONDS         the time for each benchmark (default 2, or 1 for each side)\n"
    "  --timeout=SECONDS      kill a program that makes no progress for so long (default 60)\n"
    "  --fail-above=2%        exit 1 if a benchmark is slower by more, 3 if inconclusive\n"
    "  --ignore-below=CYCLES  let a change of fewer cycles per iteration pass the gate\n"
    "  --allow-inconclusive   exit 0 instead of 3\n"
    "  --explain              count instructions by function, with Valgrind's Callgrind\n"
    "  --iterations=N         only run each selected workload N times, for a profiler\n"
    "  --list                 only print the names of the benchmarks\n"
    "  --format=NAME          table, markdown, csv, json, svg, cycles, github, bencher or\n"
    "                         bencher-v0, for standard output\n"
    "  --output=FILE          also write a .cycles, .json, .csv, .md, .svg or .txt file\n"
    "                         (repeatable)\n"
    "  --help, --version\n\n"
    "Any error exits 2.\n";

constexpr double default_timeout_s = 60;
constexpr double max_time_s = 86400;

enum option_code : int {
    OPTION_SIDE = 1, /* getopt_long's code for an argument that is no option */
    OPTION_BUILD,
    OPTION_BUILD_SCRIPT,
    OPTION_RUNNER,
    OPTION_NAME,
    OPTION_FILTER,
    OPTION_BASELINE,
    OPTION_TIME,
    OPTION_TIMEOUT,
    OPTION_FAIL_ABOVE,
    OPTION_IGNORE_BELOW,
    OPTION_ALLOW_INCONCLUSIVE,
    OPTION_EXPLAIN,
    OPTION_ITERATIONS,
    OPTION_LIST,
    OPTION_FORMAT,
    OPTION_OUTPUT,
    OPTION_HELP,
    OPTION_VERSION
};

static const struct option known_options[] = {
    {"build", no_argument, nullptr, OPTION_BUILD},
    {"build-script", no_argument, nullptr, OPTION_BUILD_SCRIPT},
    {"runner", required_argument, nullptr, OPTION_RUNNER},
    {"name", required_argument, nullptr, OPTION_NAME},
    {"filter", required_argument, nullptr, OPTION_FILTER},
    {"baseline", required_argument, nullptr, OPTION_BASELINE},
    {"time", required_argument, nullptr, OPTION_TIME},
    {"timeout", required_argument, nullptr, OPTION_TIMEOUT},
    {"fail-above", required_argument, nullptr, OPTION_FAIL_ABOVE},
    {"ignore-below", required_argument, nullptr, OPTION_IGNORE_BELOW},
    {"allow-inconclusive", no_argument, nullptr, OPTION_ALLOW_INCONCLUSIVE},
    {"explain", no_argument, nullptr, OPTION_EXPLAIN},
    {"iterations", required_argument, nullptr, OPTION_ITERATIONS},
    {"list", no_argument, nullptr, OPTION_LIST},
    {"format", required_argument, nullptr, OPTION_FORMAT},
    {"output", required_argument, nullptr, OPTION_OUTPUT},
    {"help", no_argument, nullptr, OPTION_HELP},
    {"version", no_argument, nullptr, OPTION_VERSION},
    {}};

/* Returns the number in text, which unit may follow, or must unless the number is 0; else -1. */
static double parse_number(const char *text, char unit, bool needs_unit)
{
    char *rest;
    const double number = strtod(text, &rest);
    const bool is_number = rest != text && isfinite(number);
    rest += strspn(rest, " \t");
    if (unit && tolower((unsigned char)*rest) == unit)
        rest++;
    else if (needs_unit && number > 0)
        return -1;
    return is_number && !rest[strspn(rest, " \t\r\n")] ? number : -1;
}

static double parse_duration_ns(const char *option, const char *text)
{
    const double seconds = parse_number(text, 's', false);
    if (seconds <= 0 || seconds > max_time_s)
        exit_with_error("%s=%s: give seconds, above 0 and up to %.0f", option, text, max_time_s);
    return seconds * 1e9;
}

static unsigned long parse_iteration_count(const char *text)
{
    const double count = parse_number(text, '\0', false), max_count = fmin((double)ULONG_MAX, 1e15);
    if (count < 1 || count > max_count || count != floor(count))
        exit_with_error("--iterations=%s: give a whole number from 1 to %.0f", text, max_count);
    return (unsigned long)count;
}

static void set_build_mode(struct options *options, enum build_mode mode)
{
    if (options->build_mode && options->build_mode != mode)
        exit_with_error("give --build or --build-script, not both");
    options->build_mode = mode;
}

static void apply_option(struct options *options, int code, const char *word)
{
    switch (code) {
    case OPTION_SIDE:
        append_string(&options->sides, optarg);
        break;
    case OPTION_BUILD:
    case OPTION_BUILD_SCRIPT:
        set_build_mode(options, code == OPTION_BUILD ? BUILD_COMMAND : BUILD_SCRIPT);
        break;
    case OPTION_RUNNER:
        options->runner = optarg;
        break;
    case OPTION_NAME:
        if (contains_string(&options->labels, optarg))
            exit_with_error("--name=%s labels two sides", optarg);
        append_string(&options->labels, optarg);
        break;
    case OPTION_FILTER:
        append_string(&options->filters, optarg);
        break;
    case OPTION_BASELINE:
        options->baseline_variant = format_string("%.*s", (int)get_variant_length(optarg), optarg);
        break;
    case OPTION_TIME:
        options->time_ns = parse_duration_ns("--time", optarg);
        break;
    case OPTION_TIMEOUT:
        options->timeout_ns = parse_duration_ns("--timeout", optarg);
        break;
    case OPTION_FAIL_ABOVE:
        options->threshold = parse_number(optarg, '%', true) / 100;
        if (options->threshold < 0)
            exit_with_error(
                "--fail-above=%s: give a percentage with its sign, such as 1%% or 0.5%%", optarg);
        break;
    case OPTION_IGNORE_BELOW:
        options->ignored_cycles = parse_number(optarg, '\0', false);
        if (options->ignored_cycles < 0)
            exit_with_error("--ignore-below=%s: give a number of cycles, such as 2", optarg);
        break;
    case OPTION_ALLOW_INCONCLUSIVE:
        options->allows_inconclusive = true;
        break;
    case OPTION_EXPLAIN:
        options->explains = true;
        break;
    case OPTION_ITERATIONS:
        options->iteration_count = parse_iteration_count(optarg);
        break;
    case OPTION_LIST:
        options->lists = true;
        break;
    case OPTION_FORMAT:
        options->format = find_format(optarg);
        break;
    case OPTION_OUTPUT:
        check_output_path(optarg);
        append_string(&options->output_paths, optarg);
        break;
    case OPTION_HELP:
    case OPTION_VERSION:
        fputs(code == OPTION_HELP ? help : "cycles-bench " CYCLES_VERSION "\n", stdout);
        flush_standard_output();
        exit(EXIT_PASSED);
    default:
        exit_with_error("%s: %s; see cycles-bench --help", word,
                        code == ':' ? "needs a value" : "unknown option");
    }
}

static void check_combination(const struct options *options)
{
    const bool is_gate = options->threshold >= 0;
    if (options->sides.count < 1 || options->sides.count > max_sides)
        exit_with_error(
            "expected 1 to %d sides, each as one argument, got %zu; see cycles-bench --help",
            max_sides, options->sides.count);
    if (options->labels.count > options->sides.count)
        exit_with_error("--name gives %zu labels for %zu sides", options->labels.count,
                        options->sides.count);
    if (options->baseline_variant && options->sides.count > 1)
        exit_with_error(
            "--baseline compares the benchmarks of one program, but there are %zu sides",
            options->sides.count);
    if (!is_gate && (options->allows_inconclusive || options->ignored_cycles > 0))
        exit_with_error("--allow-inconclusive and --ignore-below need --fail-above");
    if (options->explains && options->runner)
        exit_with_error("--explain runs each program under Valgrind, and so takes no --runner");
    if ((options->lists || options->iteration_count) &&
        (is_gate || options->explains || options->output_paths.count))
        exit_with_error(
            "--list and --iterations measure nothing, and so take no --fail-above, --explain or --output");
}

struct options parse_options(int argc, char **argv)
{
    struct options options = {
        .format = find_format("table"), .arguments = copy_string(""), .threshold = -1};
    /* The leading - returns each side in its place. */
    for (int index = 1, code; (code = getopt_long(argc, argv, "-:", known_options, nullptr)) != -1;
         index = optind)
        apply_option(&options, code, argv[index]);
    for (; optind < argc; optind++) {
        char *const word = quote_word(argv[optind]), *const previous = options.arguments;
        options.arguments = format_string("%s %s", previous, word);
        free(word);
        free(previous);
    }
    check_combination(&options);
    if (options.timeout_ns <= 0)
        options.timeout_ns = fmax(default_timeout_s * 1e9, 5 * options.time_ns);
    return options;
}
