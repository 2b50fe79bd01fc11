/* Measures the frequency of a busy core, including turbo. */
#include "probe.h"

#include "base/reference.h"
#include "base/statistics.h"
#include "cpu/cpu.h"
#include "os/clock.h"

/* A round takes about 2 ms. A governor needs up to a hundred of them to raise the clock. */
enum { MEDIAN_ROUNDS = 7, MAX_ROUNDS = 100 };
/* A steady frequency changes by less than this fraction between rounds. */
static const double steady_tolerance = 0.02;
/* The median repeats to about this fraction, so further digits are not significant. */
static const double rounding_tolerance = 0.005;

#if CYCLES_CHAIN_LENGTH_
enum { CHAIN_SAMPLES = 40, CHAIN_ITERATIONS = 400 };

static double time_instruction_ns(void (*chain)(uintptr_t))
{
    const uint64_t start_ns = cycles_clock_ns_(1);
    uint64_t short_ns, long_ns;
    /* The difference of two chain lengths excludes the cost of reading the clock. */
    chain(1);
    short_ns = cycles_clock_ns_(1);
    chain(1 + CHAIN_ITERATIONS);
    long_ns = cycles_clock_ns_(1);
    return ((double)(long_ns - short_ns) - (double)(short_ns - start_ns)) /
           (CHAIN_ITERATIONS * CYCLES_CHAIN_LENGTH_);
}

/* Multiplications give the time, since a busy SMT sibling does not delay them. The fastest
 * additions give their latency in cycles. */
static double time_chains_hz(void)
{
    double add_ns[CHAIN_SAMPLES], multiply_ns[CHAIN_SAMPLES], median_ns, cycle_ns;
    for (unsigned i = 0; i < CHAIN_SAMPLES; i++) {
        add_ns[i] = time_instruction_ns(cycles_run_additions_);
        multiply_ns[i] = time_instruction_ns(cycles_run_multiplications_);
    }
    median_ns = cycles_compute_quantile_(multiply_ns, CHAIN_SAMPLES, 0.5);
    cycle_ns = cycles_compute_quantile_(add_ns, CHAIN_SAMPLES, 0.25);
    if (multiply_ns[CHAIN_SAMPLES / 4] <= 0 || cycle_ns <= 0)
        return 0;
    return cycles_infer_latency_(multiply_ns[CHAIN_SAMPLES / 4] / cycle_ns) * 1e9 / median_ns;
}
#else
static double time_chains_hz(void) { return 0; }
#endif

/* The loop is much longer than a system call, which a perf event does not count. */
static double time_counter_hz(const struct counter *counter)
{
    enum { LOOP_ITERATIONS = 2000000 };
    const uint64_t start_ns = cycles_clock_ns_(1), cycles = counter->time_loop(LOOP_ITERATIONS);
    const uint64_t window_ns = cycles_clock_ns_(1) - start_ns;
    return window_ns ? (double)cycles * 1e9 / (double)window_ns : 0;
}

/* Outputs the median of the last rounds, once the frequency has stopped rising. */
static void run_clock_job(const void *input, void *output)
{
    const struct counter *const counter = (const struct counter *)input;
    double rounds_hz[MAX_ROUNDS];
    unsigned count = 0;
    pin_to_current_cpu();
    if (counter && counter->init())
        return;
    for (int round = 0; round < MAX_ROUNDS; round++) {
        const double hz = counter ? time_counter_hz(counter) : time_chains_hz();
        if (hz <= 0)
            continue;
        rounds_hz[count++] = hz;
        if (count >= MEDIAN_ROUNDS &&
            hz < rounds_hz[count - MEDIAN_ROUNDS] * (1 + steady_tolerance))
            break;
    }
    if (count >= MEDIAN_ROUNDS)
        *(uint64_t *)output = round_within(
            cycles_compute_quantile_(rounds_hz + count - MEDIAN_ROUNDS, MEDIAN_ROUNDS, 0.5),
            rounding_tolerance);
}

static uint64_t measure_isolated_hz(const struct counter *counter)
{
    uint64_t hz;
    return run_isolated(run_clock_job, counter, &hz, sizeof hz) ? 0 : cpu_validate_hz(hz);
}

uint64_t measure_core_hz(const struct counter *core)
{
    const uint64_t hz = measure_isolated_hz(NULL);
    return hz || !core ? hz : measure_isolated_hz(core);
}
