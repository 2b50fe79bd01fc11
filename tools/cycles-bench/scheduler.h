/* The scheduler: it asks for rounds of processes, one for each side and layout, until each group of
 * benchmarks has converged or used its time. It starts no process itself. */
#ifndef CYCLES_BENCH_SCHEDULER_H
#define CYCLES_BENCH_SCHEDULER_H

#include "experiment.h"

struct result_source {
    /* Runs one process. It follows the request of each registered benchmark, and default_request
     * for any other; registers those, and appends each record to its series. Returns the
     * nanoseconds that it took. */
    double (*run_process)(void *context, int side, int layout,
                          const struct run_request *default_request);
    void *context;
};

struct time_limits {
    double base_ns; /* for each benchmark */
    double busy_ns; /* for one that a busy machine has left too few uncontended processes */
    double gate_ns; /* for one that leaves a gate unresolved; 0 without a gate */
};

/* time_ns is that of --time, or 0. */
struct time_limits get_time_limits(double time_ns, int side_count, bool is_gate);

/* Runs each live side once with one iteration of each benchmark, which registers the names. */
void list_benchmarks(struct experiment *experiment, struct result_source source);

/* Builds the rows of experiment, and gives each its summaries and its verdict. */
void run_scheduler(struct experiment *experiment, struct result_source source,
                   struct time_limits limits, uint64_t seed);

#endif
