/* Tests every counter, and prints the results as cache variables. */
#include "probe.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void run_probe(struct probe_results *results)
{
    const struct candidate *core;
    memset(results, 0, sizeof *results);
    for (; results->count < MAX_CANDIDATES && probe_counters[results->count]; results->count++) {
        struct candidate *const candidate = &results->candidates[results->count];
        candidate->counter = probe_counters[results->count];
        test_counter(candidate->counter, &candidate->test);
    }
    core = select_best(results, GOAL_CORE);
    results->core_hz = measure_core_hz(core ? core->counter : NULL);
}

const char *get_rate_source(const struct candidate *candidate)
{
    if (candidate->counter->kind == CYCLES_KIND_OS)
        return "os";
    return candidate->test.rate_hz == candidate->test.declared_hz ? "declared" : "measured";
}

/* Every value is quoted, so that a truncated file is a syntax error, not a small number. */
static void print_value(const char *key, const char *suffix, const char *text)
{
    printf("cycles_cv_%s%s='", key, suffix);
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*text >= ' ' && *text <= '~' ? *text : '?');
    }
    puts("'");
}

static void print_number(const char *key, const char *suffix, uint64_t number)
{
    printf("cycles_cv_%s%s='%" PRIu64 "'\n", key, suffix, number);
}

static void print_candidate(const struct probe_results *results, const struct candidate *candidate)
{
    const struct test_result *const test = &candidate->test;
    const char *const key = candidate->counter->key;
    print_value(key, "_verdict", get_verdict(results, candidate));
    if (!test->fault) {
        if (test->rate_hz) {
            print_number(key, "_hz", test->rate_hz);
            print_value(key, "_hz_source", get_rate_source(candidate));
        }
        print_number(key, "_resolution", test->step_ticks);
        print_number(key, "_overhead", test->overhead_ticks);
        printf("cycles_cv_%s_precision_ns='%.1f'\n", key, test->precision_ns);
    }
    print_value(key, "_works", test->fault ? "no" : "yes");
}

void print_site(const struct probe_results *results, uint64_t user_cpu_hz)
{
    const struct candidate *const best = select_best(results, GOAL_AUTO);
    const struct candidate *const core = select_best(results, GOAL_CORE);
    /* configure detects a truncated file by its first line and its last. */
    puts(
        "# What cycles measured on one machine. To build for it: CONFIG_SITE=this-file ./configure");
    print_value("architecture", "", probe_architecture);
    if (user_cpu_hz)
        print_number("user_cpu", "_hz", user_cpu_hz);
    if (results->core_hz) {
        print_number("cpu", "_hz", results->core_hz);
        print_value("cpu", "_hz_source", "measured");
    }
    for (int i = 0; i < results->count; i++)
        print_candidate(results, &results->candidates[i]);
    print_value("core", "", core ? core->counter->name : "none");
    print_value("auto", "", best ? best->counter->name : "none");
}
