/* One run of each workload of known cost. Prints: the kind of workload, its name, the expected
 * value, the result, its bound, the flags contended and uneven, the milliseconds taken, and the
 * worst relative error of the quartiles. */
#include "chains.h"
#include "cycles_measure.h"

#include <math.h>
#include <string.h>
#include <time.h>

static struct cycles_bench bench;
static uint64_t random_state;
static double expected_quartiles[3];

static uint64_t generate_random(void)
{
    return random_state = random_state * UINT64_C(6364136223846793005) + 1;
}

static void print_result(const char *kind, const char *name, double expected,
                         struct cycles_metric_ result)
{
    const double quartiles[] = {bench.q1, bench.median, bench.q3};
    double max_error = 0;
    for (int i = 0; i < 3 && expected_quartiles[i] > 0; i++)
        max_error =
            fmax(max_error, fabs(cycles_get_or_zero_(quartiles[i]) / expected_quartiles[i] - 1));
    printf("%s %s %.1f %.4f %.4f %d %d %.1f %f\n", kind, name, expected, result.value, result.error,
           bench.contended, bench.uneven, bench.elapsed_ns / 1e6, max_error);
    memset(expected_quartiles, 0, sizeof expected_quartiles);
    bench.budget_ns = 0;
}

#define MEASURE(kind, name, expected_cycles, ...)                                \
    do {                                                                         \
        CYCLES_MEASURE(&bench) {                                                 \
            __VA_ARGS__;                                                         \
        }                                                                        \
        print_result(kind, name, expected_cycles,                                \
                     (struct cycles_metric_){bench.cycles, bench.cycles_error}); \
    } while (0)

static void expect_quartiles(double q1, double median, double q3)
{
    memcpy(expected_quartiles, (double[]){q1, median, q3}, sizeof expected_quartiles);
}

/* The expected time is the chain's, measured alone, and a share of the sleeps as the OS clock times
 * them, less their wait for a CPU. */
static void measure_rare_sleep(uint64_t value)
{
    constexpr uint64_t period = 800;
    uint64_t index = generate_random() >> 32;
    double sleep_ns = 0, sleep_count = 0;
    bench.budget_ns = 50e6;
    CYCLES_MEASURE(&bench)
        RUN_CHAINS(value, 250);
    const double chain_ns = bench.ns;
    bench.budget_ns = 0;
    CYCLES_MEASURE(&bench) {
        RUN_CHAINS(value, 250);
        if (++index % period == 0) {
            const uint64_t start_ns = cycles_clock_ns_(1) - cycles_get_thread_queued_ns_();
            nanosleep(&(struct timespec){.tv_nsec = 20'000'000}, nullptr);
            sleep_ns += (double)(cycles_clock_ns_(1) - cycles_get_thread_queued_ns_() - start_ns);
            sleep_count++;
        }
    }
    print_result("rare", "sleep", chain_ns + sleep_ns / sleep_count / period,
                 (struct cycles_metric_){bench.ns, bench.ns_error});
}

int main(void)
{
    uint64_t value = 1, index = random_state = cycles_now();
    MEASURE("chain", "3", 3, RUN_CRC_CHAIN(value, 1));
    MEASURE("chain", "40", 40, RUN_MIXED_CHAIN(value, 10));
    MEASURE("chain", "3000", 3000, RUN_CHAINS(value, 10));
    MEASURE("chain", "300000", 300000, RUN_CHAINS(value, 1000));
    bench.budget_ns = 20e6;
    MEASURE("quick", "3000", 3000, RUN_CHAINS(value, 10));
    MEASURE("rare", "1-in-20000", 6000, RUN_CHAINS(value, ++index % 20000 ? 10 : 200010));
    MEASURE("rare", "1-in-4096", 600, RUN_CHAINS(value, ++index % 4096 ? 1 : 4097));
    measure_rare_sleep(value);
    expect_quartiles(120000, 120000, 120000);
    MEASURE("uneven", "1-in-16", 187500, RUN_CHAINS(value, ++index % 16 ? 400 : 4000));
    /* Three attempts in four fail. */
    MEASURE("uneven", "rejection", 120000, do RUN_CHAINS(value, 100);
            while (generate_random() >> 62));
    expect_quartiles(75000, 90000, 105000);
    MEASURE("uneven", "uniform", 89850, RUN_CHAINS(value, 200 + (generate_random() >> 32) % 200));
    MEASURE("untimed", "9000", 9000, CYCLES_UNTIMED RUN_CHAINS(value, 150); RUN_CHAINS(value, 30));
    return 0;
}
