/* A run on the simulated machine, and the predicates on its result. */
#ifndef CYCLES_TESTS_MEASURE_H
#define CYCLES_TESTS_MEASURE_H

#include "../check.h"
#include "../cores.h"

#include "measure/run.h"

enum { IS_COUNTED = CYCLES_KIND == CYCLES_KIND_CORE };

static struct cycles_bench bench;
static double start_ns, elapsed_ms;
static unsigned long iteration;

/* A budget_ms of 0 is the default budget. */
#define MEASURE_FOR(budget_ms, ...)                                                              \
    do {                                                                                         \
        iteration = 0;                                                                           \
        start_ns = script.ns;                                                                    \
        bench.budget_ns = 1e6 * (budget_ms);                                                     \
        CYCLES_MEASURE(&bench) {                                                                 \
            iteration++;                                                                         \
            __VA_ARGS__;                                                                         \
        }                                                                                        \
        elapsed_ms = (script.ns - start_ns) / 1e6;                                               \
        printf(                                                                                  \
            "%s, line %d: %.2f +- %.2f, %.1f +- %.1f ns, contended %d, uneven %d, in %.1f ms\n", \
            script.core.name, __LINE__, bench.cycles, bench.cycles_error, bench.ns,              \
            bench.ns_error, bench.contended, bench.uneven, elapsed_ms);                          \
    } while (0)
#define MEASURE(...) MEASURE_FOR(0, __VA_ARGS__)
#define MEASURE_BRIEFLY(...) MEASURE_FOR(25, __VA_ARGS__)

/* An iteration of so many cycles, the loop's own included. A busy sibling adds 80%. */
static void run_cycles(double cycles) { script_run(cycles - 1, 0.8); }

static int is_covered(double expected)
{
    return is_near(bench.cycles, expected, bench.cycles_error / expected);
}

/* The result is within fraction of expected, its bound covers that, and it is not contended. */
static int is_accurate(double expected, double fraction)
{
    return is_near(bench.cycles, expected, fraction) && is_covered(expected) && !bench.contended;
}

static int is_ns_accurate(double expected_ns, double fraction)
{
    return is_near(bench.ns, expected_ns, fraction) &&
           is_near(bench.ns, expected_ns, bench.ns_error / expected_ns);
}

static int is_flagged(double expected) { return bench.contended && is_covered(expected); }
static double get_elapsed_ms(void) { return (script.ns - start_ns) / 1e6; }

/* From 3.3 to 3.5 GHz and back, every 8 ms. */
static void drift_clock(void)
{
    script.core.ghz =
        3.3 + cycles_get_distance_((double)((uint64_t)(script.ns / 1e4) % 800), 400) / 2000;
}

#endif
