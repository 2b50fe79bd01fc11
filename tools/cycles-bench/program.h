/* The result source that runs real programs, through the channel of measure/request.h. */
#ifndef CYCLES_BENCH_PROGRAM_H
#define CYCLES_BENCH_PROGRAM_H

#include "build.h"
#include "scheduler.h"

#include <time.h>

struct launcher {
    struct experiment *experiment;
    const struct options *options;
    struct build builds[max_sides];
    struct timespec start_time;
    bool has_verified_layouts;
};

/* Builds the live sides, given the experiment, the options and a workspace. */
void prepare_launcher(struct launcher *launcher);

struct result_source get_result_source(struct launcher *launcher);

struct launch {
    int side, layout;
    const struct run_request *default_request;
    const char *prefix; /* shell text before the program, or null */
    bool is_profiled;   /* it keeps its output, and has no timeout */
    /* If not null, returns a better description of a failure with this output, or null. */
    const char *(*diagnose)(const char *output);
};

/* Runs one process, as result_source.run_process does. */
double launch_program(struct launcher *launcher, const struct launch *launch);

#endif
