/* The command line. */
#ifndef CYCLES_BENCH_OPTIONS_H
#define CYCLES_BENCH_OPTIONS_H

#include "output.h"

enum build_mode : int { BUILD_NONE, BUILD_COMMAND, BUILD_SCRIPT };

struct options {
    struct string_list sides, labels, filters, output_paths;
    enum build_mode build_mode;
    const struct format *format;
    const char *baseline_variant, *runner; /* null if not given */
    char *arguments;                       /* for each program, as shell text */
    double time_ns;                        /* 0 if not given */
    double timeout_ns;
    double threshold; /* a fraction; negative without a gate */
    double ignored_cycles;
    unsigned long iteration_count; /* 0 if not given */
    bool allows_inconclusive, explains, lists;
};

/* Exits after --help or --version, and on any error. */
struct options parse_options(int argc, char **argv);

#endif
