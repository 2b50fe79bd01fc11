/* What a run is asked to do, by its caller or by cycles-bench. */
#ifndef CYCLES_MEASURE_PLAN_H_
#define CYCLES_MEASURE_PLAN_H_

#include "base/statistics.h"
#include "measure/record.h"
#include "measure/tuning.h"

/* The two durations are the workload's own, with its sleeps and untimed parts. */
struct cycles_plan_ {
    double warmup_ns, observation_ns;
    double budget_ns;              /* on the wall clock */
    int has_fixed_length;          /* it ends after observation_ns, whatever its error bound */
    unsigned long iteration_count; /* if not 0, it runs so many iterations and measures nothing */
};

CYCLES_INLINE_ void cycles_set_default_plan_(struct cycles_plan_ *plan,
                                             const struct cycles_bench *bench)
{
    const double budget_ns = cycles_get_or_zero_(bench->budget_ns);
    plan->budget_ns = budget_ns > 0 ? budget_ns : CYCLES_DEFAULT_BUDGET_NS_;
    plan->observation_ns =
        cycles_min_(plan->budget_ns * CYCLES_OBSERVATION_SHARE_, CYCLES_OBSERVATION_NS_);
    plan->warmup_ns = plan->observation_ns * CYCLES_WARMUP_SHARE_;
    plan->has_fixed_length = 0;
    plan->iteration_count = 0;
}

#endif
