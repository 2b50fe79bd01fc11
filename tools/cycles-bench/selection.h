/* Which processes of a group are comparable: those on one kind of core, and uncontended if enough
 * are. The choice uses only their reference loops, never their results. */
#ifndef CYCLES_BENCH_SELECTION_H
#define CYCLES_BENCH_SELECTION_H

#include "experiment.h"

struct selection {
    bool has_mixed_cores; /* no kind of core had enough processes of every side */
    bool is_uncontended;
    double multiply_cycles; /* 0 where the reference loops tell nothing */
    double min_issue_width;
};

struct selection select_processes(const struct experiment *experiment, const struct group *group);
bool is_process_selected(const struct selection *selection, const struct cycles_bench *record);

/* Counts the processes of series on other kinds of core. */
void count_other_cores(struct series *series, const struct selection *selection);

#endif
