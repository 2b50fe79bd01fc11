/* Usage: estimator [TEST...]: CYCLES_MEASURE on the machine of counters/scripted.h, where every
 * cost is known. With no argument it runs every test. SEED selects other phases and
 * random numbers. */
#include "simulation/machines.h"
#include "simulation/off-cpu.h"
#include "simulation/workloads.h"

#include <string.h>

#define TEST(name) {#name, test_##name}

static const struct {
    const char *name;
    void (*run)(void);
} tests[] = {TEST(migration),
             TEST(idle_cores),
             TEST(iteration_lengths),
             TEST(median_bound),
             TEST(coarse_counter),
             TEST(clock_drift),
             TEST(hybrid_cores),
             TEST(smt_siblings),
             TEST(undetected_sibling),
             TEST(vector_license),
             TEST(interrupted_references),
             TEST(short_block),
             TEST(budget_and_duty_cycle),
             TEST(jitter),
             TEST(slow_iterations),
             TEST(rare_slow_iterations),
             TEST(few_slow_iterations),
             TEST(rejection_sampling),
             TEST(quartiles),
             TEST(untimed_statements),
             TEST(warmup),
             TEST(unknown_results),
             TEST(pre_emption),
             TEST(pre_emption_outside_an_interval),
             TEST(sleep),
             TEST(suspension),
             TEST(faulty_thread_clocks),
             TEST(pre_emption_without_causes),
             TEST(sleep_without_causes)};

int main(int argc, char **argv)
{
    const char *const seed_text = getenv("SEED");
    const unsigned long seed = seed_text ? strtoul(seed_text, NULL, 10) : 0;
    int run_count = 0;
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
    if (!CYCLES_CHAIN_LENGTH_) {
        test_without_reference_loops();
        return 0;
    }
    for (size_t index = 0; index < sizeof tests / sizeof *tests; index++) {
        int is_selected = argc == 1;
        for (int i = 1; i < argc; i++)
            is_selected |= !strcmp(argv[i], tests[index].name);
        /* No test depends on those before it. */
        uptime_ns = 1e6 + 7919 * (double)seed;
        *check_get_random_state() = 1 + seed;
        if (is_selected)
            tests[index].run();
        run_count += is_selected;
    }
    CHECK(argc == 1 || run_count == argc - 1);
    return 0;
}
