/* The errors of cycles_clock.h and of Abseil's clock, against a wall clock that this process slews
 * and steps for itself alone. Prints a name and a value on each line. */
#include "cycles_clock.h"

#include "base/statistics.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

constexpr unsigned MAX_ERROR_COUNT = 1 << 16;
constexpr int64_t MAX_BRACKET_NS = 200; /* a wider bracket was interrupted */
constexpr int64_t NS_PER_SECOND = 1'000'000'000;

typedef int64_t clock_function();
clock_function read_abseil_ns;

static struct cycles_clock state;
static int64_t read_cycles_ns() { return cycles_unix_ns(&state); }

static int (*real_clock_gettime)(clockid_t, struct timespec *);
static int64_t slew_ppm, slew_start_ns, offset_ns;

static int64_t read_real_ns(clockid_t id)
{
    struct timespec reading;
    real_clock_gettime(id, &reading);
    return reading.tv_sec * NS_PER_SECOND + reading.tv_nsec;
}

static int64_t read_slewed_ns()
{
    const int64_t ns = read_real_ns(CLOCK_REALTIME);
    return ns + offset_ns + (ns - slew_start_ns) * slew_ppm / 1'000'000;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int clock_gettime(clockid_t id, struct timespec *reading)
{
    const int64_t ns = id == CLOCK_REALTIME ? read_slewed_ns() : read_real_ns(id);
    reading->tv_sec = ns / NS_PER_SECOND;
    reading->tv_nsec = ns % NS_PER_SECOND;
    return 0;
}

static void set_slew(int64_t ppm)
{
    const int64_t ns = read_real_ns(CLOCK_REALTIME);
    offset_ns += (ns - slew_start_ns) * slew_ppm / 1'000'000;
    slew_start_ns = ns;
    slew_ppm = ppm;
}

/* Returns the distance from the middle of a bracket, or -1 if the bracket was interrupted. */
static double measure_error_ns(clock_function *read_ns)
{
    const int64_t before_ns = read_slewed_ns(), ns = read_ns();
    const int64_t width_ns = read_slewed_ns() - before_ns;
    return width_ns > MAX_BRACKET_NS ? -1 : (double)llabs(ns - before_ns - width_ns / 2);
}

/* Calls read_ns continuously. Returns a quantile of one error in 256, or the maximum of all errors
 * if fraction is 1. */
static double measure_errors_ns(clock_function *read_ns, double seconds, double fraction)
{
    static double errors_ns[MAX_ERROR_COUNT];
    const int64_t end_ns = read_real_ns(CLOCK_MONOTONIC) + (int64_t)(seconds * 1e9);
    unsigned count = 0;
    double max_ns = 0;
    for (unsigned i = 0; read_real_ns(CLOCK_MONOTONIC) < end_ns; i++) {
        const double ns = measure_error_ns(read_ns);
        max_ns = cycles_max_(max_ns, ns);
        if (ns >= 0 && i % 256 == 0 && count < MAX_ERROR_COUNT)
            errors_ns[count++] = ns;
    }
    if (!count) {
        fprintf(stderr, "every bracket was wider than %d ns\n", (int)MAX_BRACKET_NS);
        exit(1);
    }
    return fraction < 1 ? cycles_compute_quantile_(errors_ns, count, fraction) : max_ns;
}

static double measure_steady_error_ns(clock_function *read_ns)
{
    measure_errors_ns(read_ns, 1, 1); /* Abseil calibrates for half of this */
    return measure_errors_ns(read_ns, 1.5, 0.99);
}

static double measure_slew_error_ns(clock_function *read_ns)
{
    constexpr int64_t slews_ppm[] = {500, -500, 0};
    double max_ns = 0;
    for (int i = 0; i < 3; i++) {
        set_slew(slews_ppm[i]);
        max_ns = cycles_max_(max_ns, measure_errors_ns(read_ns, 1.1, 1));
    }
    return max_ns;
}

static double measure_step_delay_ms(clock_function *read_ns)
{
    double max_ms = 0;
    for (int sign = 1; sign >= -1; sign -= 2) {
        measure_errors_ns(read_ns, 0.1001, 1);
        const int64_t start_ns = read_real_ns(CLOCK_MONOTONIC);
        offset_ns += 60 * NS_PER_SECOND * sign;
        while (llabs(read_ns() - read_slewed_ns()) > NS_PER_SECOND)
            continue;
        max_ms = cycles_max_(max_ms, (double)(read_real_ns(CLOCK_MONOTONIC) - start_ns) / 1e6);
    }
    return max_ms;
}

static struct cycles_clock_sample_ sample_clocks(enum cycles_os_clock_ os_clock)
{
    struct cycles_clock_sample_ sample;
    cycles_sample_clocks_(&sample, os_clock, cycles_read_os_ns_(os_clock));
    return sample;
}

/* Returns the larger error of a new state's result and a used state's. */
static double measure_deferred_error_ns()
{
    struct cycles_clock converter = {};
    double max_ns = 0;
    for (int i = 0; i < 2; i++) {
        const struct cycles_clock_sample_ sample = sample_clocks(CYCLES_WALL_);
        sleep(1);
        const int64_t ns = cycles_unix_ns_at(&converter, sample.reading);
        max_ns = cycles_max_(max_ns, (double)llabs(ns - (int64_t)sample.ns));
    }
    return max_ns;
}

/* Prints the largest errors of 10 states, at their first conversions and 100 ms later. */
static void print_conversion_errors()
{
    const struct cycles_clock_sample_ start = sample_clocks(CYCLES_MONOTONIC_);
    sleep(1);
    const struct cycles_clock_sample_ end = sample_clocks(CYCLES_MONOTONIC_);
    double max_ppm[2] = {};
    for (int run = 0; run < 10; run++) {
        struct cycles_clock converter = {};
        for (unsigned i = 0; i < 2; i++) {
            usleep(i * 100'000);
            const double ns = (double)cycles_convert_to_ns(&converter, end.reading - start.reading);
            const double ratio = ns / (double)(end.ns - start.ns);
            max_ppm[i] = cycles_max_(max_ppm[i], 1e6 * cycles_get_distance_(ratio, 1));
        }
    }
    printf("first_conversion %.3f\nconversion %.3f\n", max_ppm[0], max_ppm[1]);
}

static void print_errors(const char *name, clock_function *read_ns)
{
    printf("%s_steady %.0f\n", name, measure_steady_error_ns(read_ns));
    printf("%s_slew %.0f\n", name, measure_slew_error_ns(read_ns));
    printf("%s_step %.2f\n", name, measure_step_delay_ms(read_ns));
}

int main()
{
    *(void **)&real_clock_gettime = dlsym(RTLD_NEXT, "clock_gettime");
    printf("deferred %.0f\n", measure_deferred_error_ns());
    print_conversion_errors();
    print_errors("cycles", read_cycles_ns);
    print_errors("abseil", read_abseil_ns);
    return 0;
}
