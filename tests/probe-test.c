/* The counter test, on mock counters derived from the OS clock, whose rates are known. */
#include "check.h"
#include "probe.h"

#include "base/rate.h"
#include "os/affinity.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#ifdef _WIN32
#include <windows.h>
#endif

static double mock_hz;
static uint64_t mock_declared_hz, origin_ns;
static uint64_t (*mock_fault)(uint64_t count);
static struct counter mock;

static uint64_t read_mock()
{
    const uint64_t count = (uint64_t)((double)(cycles_clock_ns_(1) - origin_ns) * (mock_hz / 1e9));
    return (mock_fault ? mock_fault(count) : count) & UINT64_MAX >> (64 - mock.bits);
}

static void read_mock_batch(uint64_t *readings, unsigned count)
{
    while (count--)
        *readings++ = read_mock();
}

static uint64_t time_mock_loop(unsigned iteration_count)
{
    const uint64_t begin = read_mock();
    for (volatile unsigned i = iteration_count; i; i--)
        continue;
    return (read_mock() - begin) & UINT64_MAX >> (64 - mock.bits);
}

static int init_successfully() { return 0; }
static int deny_access() { return EACCES; }

/* A slewed clock measures no rate, and can only confirm one. */
static uint64_t get_declared_hz()
{
    return CYCLES_MAX_SLEW_PPM_ ? (uint64_t)mock_hz : mock_declared_hz;
}

static const struct test_result *test_mock(double hz, int bits, uint64_t (*fault)(uint64_t))
{
    static struct test_result test;
    mock_hz = hz;
    mock_fault = fault;
    mock.bits = bits;
    origin_ns = cycles_clock_ns_(1);
    test_counter(&mock, &test);
    printf("%.0f Hz, %d bits: %.0f Hz; %s\n", hz, bits, (double)test.rate_hz, test.fault_text);
    fflush(stdout);
    return &test;
}

/* The tolerance allows for a slow clock and a loaded machine; make bench checks the tight one. */
static bool has_rate(const struct test_result *test, double hz)
{
    return !test->fault && cycles_get_distance_((double)test->rate_hz, hz) < 1 + hz * 20e-6;
}

/* Without thread affinity, process IDs replace CPU numbers. */
static long get_current_cpu()
{
#ifdef _WIN32
    return (long)GetCurrentProcessorNumber();
#else
    struct cycles_cpus_ allowed;
    static int can_pin = -1;
    can_pin = can_pin < 0 ? cycles_get_allowed_cpus_(&allowed) : can_pin;
    return can_pin ? cycles_get_current_cpu_() : (long)getpid();
#endif
}

static bool has_other_cpus()
{
#ifdef _WIN32
    DWORD_PTR allowed, present;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) &&
           allowed & (allowed - 1);
#else
    struct cycles_cpus_ allowed;
    const int first_cpu =
        cycles_get_allowed_cpus_(&allowed) ? cycles_get_next_cpu_(&allowed, 0) : -1;
    return first_cpu < 0 || cycles_get_next_cpu_(&allowed, first_cpu) != first_cpu;
#endif
}

static uint64_t skew_by_cpu(uint64_t count)
{
    static long first = -1;
    first = first < 0 ? get_current_cpu() : first;
    return count + (get_current_cpu() == first ? 0 : 1000000);
}

/* As AMD's TSC does, it moves in steps, and adds 1 to a read that would repeat. */
static uint64_t avoid_repeats(uint64_t count)
{
    static uint64_t last;
    count -= count % 200;
    return last = count > last ? count : last + 1;
}

static uint64_t step_back_once(uint64_t count)
{
    static uint64_t reads;
    return ++reads < 500 ? count + 100000000 : count;
}

/* The process is periodically preempted just after a read. */
static uint64_t simulate_preemption(uint64_t count)
{
    static unsigned reads;
    if (++reads % 97 == 0)
        for (const uint64_t until_ns = cycles_clock_ns_(1) + 20000; cycles_clock_ns_(1) < until_ns;)
            continue;
    return count;
}

static uint64_t sleep_forever(uint64_t count)
{
    sleep(1000);
    return count;
}

#ifndef _WIN32 /* where the test runs in a thread */
static uint64_t exit_process(uint64_t count) { _exit(!count); }
#endif

int main()
{
    const struct test_result *test;
    mock.kind = CYCLES_KIND_FIXED;
    mock.scope = CYCLES_SCOPE_SYSTEM;
    mock.now = read_mock;
    mock.read_batch = read_mock_batch;
    mock.time_loop = time_mock_loop;
    mock.init = init_successfully;
    mock.get_declared_hz = get_declared_hz;

    CHECK(has_rate(test_mock(2596094000, 64, nullptr), 2596094000));
    CHECK(has_rate(test_mock(32768, 64, nullptr), 32768));
    CHECK_EQUAL(test_mock(32768, 64, nullptr)->step_ticks, 1);
    CHECK(has_rate(test_mock(1e9, 24, nullptr), 1e9)); /* it wraps three times in the window */
    CHECK(has_rate(test_mock(1234567890, 64, simulate_preemption), 1234567890));

    test = test_mock(1e9, 64, avoid_repeats);
    CHECK(!test->fault && test->precision_ns >= 180 && test->step_ticks >= 180);

    /* A declared rate is used only if the measurement confirms it. */
    mock_declared_hz = 100000000;
    CHECK(has_rate(test_mock(24000000, 64, nullptr), 24000000));

    CHECK(!strcmp(test_mock(1e9, 64, step_back_once)->fault_text, "steps back"));
#ifndef _WIN32
    CHECK(strstr(test_mock(1e9, 64, exit_process)->fault_text, "terminates the process"));
#endif
    CHECK(strstr(test_mock(1e9, 64, sleep_forever)->fault_text, "hangs"));
    CHECK(!strcmp(test_mock(1e9, 64, skew_by_cpu)->fault_text,
                  has_other_cpus() ? "disagrees across CPUs" : ""));

    mock.init = deny_access;
    CHECK(!strcmp(test_mock(1e9, 64, nullptr)->fault_text, strerror(EACCES)));
    mock.remedy = "enable it";
    CHECK(!strcmp(test_mock(1e9, 64, nullptr)->fault_text,
                  "is not accessible in user mode; enable it"));
    return 0;
}
