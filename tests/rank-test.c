/* The ranking of candidates, on scripted results. */
#include "check.h"
#include "probe.h"

#include <string.h>

static struct counter counters[MAX_CANDIDATES];
static struct probe_results results;

static struct candidate *add_candidate(int kind, double precision_ns)
{
    struct counter *const counter = &counters[results.count];
    struct candidate *const candidate = &results.candidates[results.count++];
    *counter = (struct counter){.kind = kind, .scope = CYCLES_SCOPE_SYSTEM, .bits = 64};
    *candidate = (struct candidate){.counter = counter};
    candidate->test.rate_hz = kind == CYCLES_KIND_CORE ? 0 : 1000000000;
    candidate->test.precision_ns = precision_ns;
    return candidate;
}

static int get_winner_index(enum goal goal)
{
    const struct candidate *const best = select_best(&results, goal);
    return best ? (int)(best - results.candidates) : -1;
}

static int rank_pair(int first_kind, double first_ns, int second_kind, double second_ns)
{
    results.count = 0;
    add_candidate(first_kind, first_ns);
    add_candidate(second_kind, second_ns);
    return get_winner_index(GOAL_AUTO);
}

static void test_precision_margin()
{
    CHECK(rank_pair(CYCLES_KIND_FIXED, 10, CYCLES_KIND_OS, 30) == 0);
    CHECK(rank_pair(CYCLES_KIND_FIXED, 41, CYCLES_KIND_OS, 21) == 0);
    CHECK(strstr(get_verdict(&results, &results.candidates[1]), "not twice"));
    CHECK(rank_pair(CYCLES_KIND_FIXED, 42, CYCLES_KIND_OS, 21) == 1);
    CHECK(rank_pair(CYCLES_KIND_OS, 21, CYCLES_KIND_FIXED, 41) == 1);
    CHECK(rank_pair(CYCLES_KIND_OS, 21, CYCLES_KIND_FIXED, 42) == 0);
    CHECK(rank_pair(CYCLES_KIND_FIXED, 11, CYCLES_KIND_FIXED, 10) == 0);
    CHECK(strstr(get_verdict(&results, &results.candidates[1]), "near-tie"));
    CHECK(rank_pair(CYCLES_KIND_FIXED, 20, CYCLES_KIND_FIXED, 10) == 1);
    CHECK(!strcmp(get_verdict(&results, &results.candidates[0]), "less precise"));
    for (int i = 0; i < 1000; i++) { /* noise of 15% either way */
        const double first_ns = 85 + (double)(check_random() % 31);
        CHECK(rank_pair(CYCLES_KIND_FIXED, first_ns, CYCLES_KIND_FIXED,
                        85 + (double)(check_random() % 31)) == 0);
    }
}

/* The first candidate is far more precise, and must still lose. */
static void check_first_loses(const char *reason)
{
    CHECK(get_winner_index(GOAL_AUTO) == 1);
    CHECK(strstr(get_verdict(&results, &results.candidates[0]), reason));
    CHECK(rank_pair(CYCLES_KIND_FIXED, 1, CYCLES_KIND_OS, 1000) == 0);
}

static void test_safety_rules()
{
    rank_pair(CYCLES_KIND_CORE, 1, CYCLES_KIND_OS, 1000);
    check_first_loses("policy");
    counters[0].needs_init = 1;
    check_first_loses("initialization");
    counters[0].scope = CYCLES_SCOPE_CPU;
    check_first_loses("across CPUs");
    counters[0].bits = 54; /* 208 days at 1 GHz */
    check_first_loses("wraps");
    results.candidates[0].test.rate_hz = 0;
    check_first_loses("rate is unknown");
    counters[0].is_user_defined = 1;
    check_first_loses("user-defined");
    strcpy(results.candidates[0].test.warning, "unstable");
    check_first_loses("unstable");
    results.candidates[0].test.fault = FAULT_TRAP;
    strcpy(results.candidates[0].test.fault_text, "traps");
    check_first_loses("traps");
    counters[0].bits = 55;
    CHECK(get_winner_index(GOAL_AUTO) == 0);
}

static void test_core_goal()
{
    results.count = 0;
    CHECK(get_winner_index(GOAL_AUTO) == -1);
    add_candidate(CYCLES_KIND_FIXED, 1);
    CHECK(get_winner_index(GOAL_CORE) == -1);
    add_candidate(CYCLES_KIND_CORE, 300);
    CHECK(get_winner_index(GOAL_CORE) == 1);
    add_candidate(CYCLES_KIND_CORE, 10);
    CHECK(get_winner_index(GOAL_CORE) == 2);
    results.candidates[2].test.fault = FAULT_TRAP;
    CHECK(get_winner_index(GOAL_CORE) == 1);
}

int main()
{
    test_precision_margin();
    test_safety_rules();
    test_core_goal();
    return 0;
}
