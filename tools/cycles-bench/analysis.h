/* An interim analysis: what the results of a group show so far, and whether they can be trusted. */
#ifndef CYCLES_BENCH_ANALYSIS_H
#define CYCLES_BENCH_ANALYSIS_H

#include "selection.h"

struct analysis_plan {
    int layout_count;
    double alpha;            /* of this analysis, which the comparisons share */
    size_t comparison_count; /* in the whole table */
    double pilot_observation_ns;
    bool is_steady; /* the processes are too short for slow iterations, and leave them out */
    bool is_shortest, can_lengthen;
};

enum finding : int {
    FINDING_CONVERGED,
    FINDING_IMPRECISE,
    FINDING_DISPUTED_PILOT, /* each series with is_pilot_disputed needs another pilot */
    FINDING_TOO_SHORT       /* the results must be discarded for those of longer processes */
};

bool has_slow_iterations(const struct cycles_bench *pilot);

/* Returns whether pilot proves that only processes of its own length can repeat it. */
bool needs_full_length(const struct cycles_bench *pilot);

/* Sets the summaries and verdicts of group. */
enum finding analyze_group(const struct experiment *experiment, const struct group *group,
                           const struct selection *selection, const struct analysis_plan *plan);

#endif
