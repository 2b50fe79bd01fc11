/* cycles-info: reports a machine's counters and clocks, and validates the generated header. */
#include "info.h"

#include "cycles.h"

#include <dirent.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_ERROR = 2 };

enum mode { MODE_TEXT, MODE_CHECK, MODE_SITE, MODE_JSON, MODE_HELP, MODE_VERSION };

static const struct option long_options[] = {{"check", no_argument, NULL, MODE_CHECK},
                                             {"site", no_argument, NULL, MODE_SITE},
                                             {"json", no_argument, NULL, MODE_JSON},
                                             {"help", no_argument, NULL, MODE_HELP},
                                             {"version", no_argument, NULL, MODE_VERSION},
                                             {"sysroot", required_argument, NULL, 'r'},
                                             {NULL, 0, NULL, 0}};

struct options {
    enum mode mode;
    const char *sysroot; /* NULL for this machine */
};

static const char help[] =
    "Usage: cycles-info [--check | --site | --json] [--sysroot=DIR]\n"
    "Show the constants in cycles.h, whether they are valid here, this machine's counters and\n"
    "clocks, and advice. Nothing is changed.\n\n"
    "  --check        exit 0 if every generated constant is valid on this machine, 1 if not\n"
    "  --site         print what is measured now, as a site file for a cross build\n"
    "  --json         print the report as JSON\n"
    "  --sysroot=DIR  report only the CPU's clocks, from DIR/proc, DIR/sys and DIR/etc\n"
    "  --help         print this text\n"
    "  --version      print the version\n";

static void exit_with_error(const char *subject, const char *reason)
{
    fprintf(stderr, "cycles-info: %s: %s\n", subject, reason);
    exit(EXIT_ERROR);
}

static void validate_sysroot(const struct options *options)
{
    DIR *directory;
    if (!*options->sysroot)
        exit_with_error("--sysroot", "needs a directory");
    directory = opendir(options->sysroot);
    if (!directory)
        exit_with_error(options->sysroot, strerror(errno));
    closedir(directory);
    if (options->mode == MODE_CHECK || options->mode == MODE_SITE)
        exit_with_error("--sysroot",
                        "cannot be combined with --check or --site, which measure this machine");
}

static struct options parse_options(int argc, char **argv)
{
    static const char unknown[] = "unknown option; see cycles-info --help";
    struct options options = {MODE_TEXT, NULL};
    int code;
    opterr = 0;
    /* With "+", argv is not permuted, so argv[index] is the argument that is being parsed. */
    for (int index = 1; (code = getopt_long(argc, argv, "+:", long_options, NULL)) != -1;
         index = optind) {
        if (code == MODE_HELP || code == MODE_VERSION)
            return (struct options){(enum mode)code, NULL};
        if (code == '?')
            exit_with_error(argv[index], unknown);
        else if (code == 'r' || code == ':')
            options.sysroot = code == 'r' ? optarg : "";
        else if (options.mode != MODE_TEXT && options.mode != (enum mode)code)
            exit_with_error(argv[index], "give only one of --check, --site and --json");
        else
            options.mode = (enum mode)code;
    }
    if (optind < argc)
        exit_with_error(argv[optind], unknown);
    if (options.sysroot)
        validate_sysroot(&options);
    return options;
}

/* An invalid user's value is an error for --site, as it is for a native configure. */
static void read_cpu(struct cpu_properties *cpu, const struct options *options)
{
    static const char reason[] =
        "expected a whole number of hertz, such as 2400000000, 2.4e9 or 2.4GHz";
    cpu_read_properties(cpu, options->sysroot);
    if (!cpu->invalid_user_source)
        return;
    if (options->mode == MODE_SITE)
        exit_with_error(cpu->invalid_user_source, reason);
    fprintf(stderr, "cycles-info: %s is ignored: %s\n", cpu->invalid_user_source, reason);
}

/* Returns the exit status. */
static int print_check(const struct report *report)
{
    if (*report->header.fault)
        printf("The generated header is not valid on this machine: %s: %s.\n", CYCLES_COUNTER,
               report->header.fault);
    else
        printf("The generated header is valid on this machine: %s.\n", CYCLES_COUNTER);
    if (report->header.cpu_hz && !report->results.core_hz)
        puts("Its core clock was not tested: that cannot be measured here.");
    return *report->header.fault != 0;
}

/* Returns the exit status. */
static int run_mode(struct options options)
{
    static struct report report;
    switch (options.mode) {
    case MODE_HELP:
    case MODE_VERSION:
        fputs(options.mode == MODE_HELP ? help : "cycles-info " CYCLES_VERSION "\n", stdout);
        return 0;
    case MODE_CHECK:
        check_header(&report.header, &report.results);
        return print_check(&report);
    case MODE_SITE:
        read_cpu(&report.cpu, &options);
        run_probe(&report.results);
        print_site(&report.results, report.cpu.user.hz);
        return 0;
    default:
        read_cpu(&report.cpu, &options);
        if (!options.sysroot)
            build_report(&report);
        (options.mode == MODE_JSON ? print_json : print_text)(options.sysroot ? NULL : &report,
                                                              &report.cpu);
        return 0;
    }
}

int main(int argc, char **argv)
{
    const int status = run_mode(parse_options(argc, argv));
    if (fflush(stdout) || ferror(stdout))
        exit_with_error("cannot write the output", strerror(errno));
    return status;
}
