/* Ranks the candidates. Nothing here measures, so equal results select the same counter. */
#include "probe.h"

static const double year_s = 365.25 * 24 * 3600;

/* Returns NULL if any process can use this working counter, also after a kernel upgrade. */
const char *get_unsafe_reason(const struct candidate *candidate)
{
    const struct counter *const counter = candidate->counter;
    if (counter->kind == CYCLES_KIND_CORE)
        return "core cycles: access depends on policy, so only `core' or its name selects it";
    if (counter->needs_init)
        return "needs initialization";
    if (counter->scope != CYCLES_SCOPE_SYSTEM)
        return "readings do not compare across CPUs";
    if (!candidate->test.rate_hz)
        return "its rate is unknown: the OS clock may be slewed, and no declared rate fits";
    if ((double)(UINT64_MAX >> (64 - counter->bits)) < (double)candidate->test.rate_hz * year_s)
        return "wraps within a year";
    return *candidate->test.warning ? candidate->test.warning : NULL;
}

static int meets_goal(const struct candidate *candidate, enum goal goal)
{
    if (candidate->test.fault || candidate->counter->is_user_defined)
        return 0;
    return goal == GOAL_CORE ? candidate->counter->kind == CYCLES_KIND_CORE
                             : !get_unsafe_reason(candidate);
}

/* The margins exceed the measurement noise. */
static int is_clearly_better(const struct candidate *later, const struct candidate *earlier)
{
    const double precision_ratio = earlier->test.precision_ns / later->test.precision_ns;
    if (later->counter->kind == CYCLES_KIND_OS)
        return precision_ratio >= 2;
    return earlier->counter->kind == CYCLES_KIND_OS ? precision_ratio > 0.5
                                                    : precision_ratio >= 1.5;
}

const struct candidate *select_best(const struct probe_results *results, enum goal goal)
{
    const struct candidate *best = NULL;
    for (int i = 0; i < results->count; i++) {
        const struct candidate *const candidate = &results->candidates[i];
        if (meets_goal(candidate, goal) && (!best || is_clearly_better(candidate, best)))
            best = candidate;
    }
    return best;
}

/* Returns why `auto' selects or rejects candidate. */
const char *get_verdict(const struct probe_results *results, const struct candidate *candidate)
{
    const struct candidate *const best = select_best(results, GOAL_AUTO);
    if (candidate->test.fault)
        return candidate->test.fault_text;
    if (candidate->counter->is_user_defined)
        return "user-defined counter: only its path selects it";
    if (!meets_goal(candidate, GOAL_AUTO))
        return get_unsafe_reason(candidate);
    if (candidate == best)
        return "the most precise safe counter";
    if (candidate->test.precision_ns > best->test.precision_ns)
        return "less precise";
    return candidate->counter->kind == CYCLES_KIND_OS ? "an OS clock, and not twice as precise"
                                                      : "a near-tie, and later in the list";
}
