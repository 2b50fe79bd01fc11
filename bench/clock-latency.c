/* The latency of cycles_clock.h beside clock_gettime's, when calls are not consecutive.
 *
 * Usage: clock-latency
 *   Prints the median nanoseconds of a new state's first call, and of its slowest; then of a call,
 *   and of clock_gettime, after a sleep of 100 ms.
 * Usage: clock-latency GAP_NS COUNT
 *   Times COUNT empty intervals that are GAP_NS apart. Prints their p50 and p99, and the mean cost
 *   of the two calls, in nanoseconds: for cycles_monotonic_ns, then for clock_gettime. */
#include "cycles_clock.h"

#include "base/statistics.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

constexpr unsigned RUN_COUNT = 15;
constexpr unsigned LEARNING_CALL_COUNT = 10'000;
constexpr unsigned SLEEP_US = 100'000;
constexpr unsigned MAX_INTERVAL_COUNT = 100'000;
/* A longer pair of calls was interrupted, and is left out of the mean. A calibration is shorter. */
constexpr double MAX_COST_NS = 10'000;

struct series {
    double intervals_ns[MAX_INTERVAL_COUNT];
    double total_cost_ns;
    unsigned interval_count, cost_count;
};

static struct cycles_clock states[RUN_COUNT], state;

static uint64_t read_libc_ns(clockid_t id)
{
    struct timespec reading;
    clock_gettime(id, &reading);
    return (uint64_t)reading.tv_sec * 1'000'000'000 + (uint64_t)reading.tv_nsec;
}

static double get_elapsed_ns(uint64_t begin)
{
    return (double)cycles_to_ns(cycles_elapsed(begin, cycles_end()));
}

[[gnu::noinline]] static double time_call_ns(struct cycles_clock *clock_state)
{
    const uint64_t begin = cycles_begin();
    CYCLES_USE(cycles_unix_ns(clock_state));
    return get_elapsed_ns(begin);
}

[[gnu::noinline]] static double time_libc_call_ns()
{
    const uint64_t begin = cycles_begin();
    CYCLES_USE(read_libc_ns(CLOCK_REALTIME));
    return get_elapsed_ns(begin);
}

static void print_first_calls()
{
    double ns[4][RUN_COUNT] = {};
    time_call_ns(&state);
    for (unsigned run = 0; run < RUN_COUNT; run++) {
        states[run] = (struct cycles_clock){}; /* faults its page in */
        CYCLES_KEEP(states);
        ns[0][run] = time_call_ns(&states[run]);
        for (unsigned i = 0; i < LEARNING_CALL_COUNT; i++)
            ns[1][run] = cycles_max_(ns[1][run], time_call_ns(&states[run]));
        usleep(SLEEP_US);
        ns[2][run] = time_call_ns(&state);
        usleep(SLEEP_US);
        ns[3][run] = time_libc_call_ns();
    }
    for (int i = 0; i < 4; i++)
        printf("%.0f%c", cycles_compute_quantile_(ns[i], RUN_COUNT, 0.5), i < 3 ? ' ' : '\n');
}

/* Each returns the length of an empty interval. */
[[gnu::noinline]] static uint64_t measure_interval_ns()
{
    const uint64_t start_ns = cycles_monotonic_ns(&state);
    return cycles_monotonic_ns(&state) - start_ns;
}

[[gnu::noinline]] static uint64_t measure_libc_interval_ns()
{
    const uint64_t start_ns = read_libc_ns(CLOCK_MONOTONIC);
    return read_libc_ns(CLOCK_MONOTONIC) - start_ns;
}

[[gnu::always_inline]] static inline void add_interval(struct series *series,
                                                       uint64_t (*measure_ns)(), uint64_t gap_ns)
{
    for (const uint64_t start = cycles_now(); cycles_to_ns(cycles_now() - start) < gap_ns;)
        continue;
    const double overhead_ns = get_elapsed_ns(cycles_begin());
    const uint64_t begin = cycles_begin(), interval_ns = measure_ns();
    const double cost_ns = get_elapsed_ns(begin);
    series->intervals_ns[series->interval_count++] = (double)interval_ns;
    if (cycles_max_(cost_ns, overhead_ns) <= MAX_COST_NS) {
        series->total_cost_ns += cost_ns - overhead_ns;
        series->cost_count++;
    }
}

/* The two clocks alternate, half a gap apart, so both see the same machine. */
static void print_intervals(uint64_t gap_ns, unsigned count)
{
    static struct series series[2];
    measure_interval_ns(); /* faults in the pages, and binds clock_gettime */
    measure_libc_interval_ns();
    for (unsigned i = 0; i < count; i++) {
        add_interval(&series[0], measure_interval_ns, gap_ns / 2);
        add_interval(&series[1], measure_libc_interval_ns, gap_ns / 2);
    }
    for (int i = 0; i < 2; i++)
        printf("%.0f %.0f %.1f%c", cycles_compute_quantile_(series[i].intervals_ns, count, 0.5),
               cycles_compute_quantile_(series[i].intervals_ns, count, 0.99),
               series[i].total_cost_ns / series[i].cost_count, i ? '\n' : ' ');
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        print_first_calls();
        return 0;
    }
    const unsigned long count = strtoul(argv[2], nullptr, 10);
    if (!count || count > MAX_INTERVAL_COUNT) {
        fprintf(stderr, "COUNT is '%s'; expected 1 to %u\n", argv[2], MAX_INTERVAL_COUNT);
        return 2;
    }
    print_intervals(strtoull(argv[1], nullptr, 10), (unsigned)count);
    return 0;
}
