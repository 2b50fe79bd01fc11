/* The timers, cycles_extend and cycles_check, on the machine of counters/scripted.h. */
#include <string.h>

#include "check.h"
#include "cores.h"

#include "measure/check.h"
#include "report/timers.h"

static void test_timers_across_wraps(void)
{
    struct cycles_timer timers[] = {CYCLES_TIMER("long"), CYCLES_TIMER("short")};
    const double second = CYCLES_KIND == CYCLES_KIND_CORE ? 3.6e9 : 2.5e9;
    CHECK(cycles_timer_stop(&timers[0]) == 0 && timers[0].count == 0);
    CHECK(!cycles_known(cycles_timer_mean(&timers[0])));
    cycles_timer_start(&timers[0]);
    script_run(36e9, 0);
    CHECK(is_near((double)cycles_timer_lap(&timers[0]), 10 * second, 1e-6));
    script_run(72e9, 0);
    CHECK(is_near((double)cycles_timer_stop(&timers[0]), 20 * second, 1e-6));
    cycles_timer_start(&timers[1]);
    script_run(36e9, 0);
    cycles_timer_stop(&timers[1]);
    CHECK(cycles_timer_stop(&timers[1]) == 0 && timers[0].count == 2 && timers[1].count == 1);
    CHECK(is_near(cycles_timer_mean(&timers[0]), 15 * second, 1e-6));
    CHECK(is_near(cycles_timer_share(&timers[0], timers, 2), 0.75, 1e-6));
}

/* One reading in fifty is followed by a pause, as if the process had been stopped there. */
static uint64_t read_and_pause(void)
{
    static unsigned reads;
    const uint64_t count = cycles_now();
    script.ns += ++reads % 50 ? 0 : 1e5;
    return count;
}

static void test_paired_timestamp_with_preemption(void)
{
    const uint64_t mask = UINT64_MAX >> (64 - CYCLES_BITS);
    struct cycles_pair_ start, end;
    CHECK(cycles_pair_clocks_(cycles_now, mask, &start));
    script.ns += 50e6;
    CHECK(cycles_pair_clocks_(read_and_pause, mask, &end));
    CHECK(CYCLES_KIND == CYCLES_KIND_CORE ||
          is_near(cycles_compute_rate_hz_(&start, &end, mask, 0), 2.5e9, 0.2e-6));
}

static void test_check_threshold_of_100_ppm(void)
{
#if CYCLES_KIND != CYCLES_KIND_CORE
    static const double ppm[] = {0, 95, -95, 105, -105, 10000, -500000};
    for (int i = 0; i < 7; i++) {
        script.core.counter_mhz = 2500 * (1 + ppm[i] / 1e6);
        CHECK_EQUAL(cycles_check(), i < 3 ? 0 : ERANGE);
    }
    /* An OS clock may step more slowly than it is read, as at 24 MHz, 10 MHz and 1 MHz. */
    script.core.counter_mhz = 2500;
    for (int i = 0; i < 3; i++) {
        const double start_ns = script.ns;
        script.clock_step_ns = i == 0 ? 42 : i == 1 ? 100 : 1000;
        CHECK_EQUAL(cycles_check(), 0);
        CHECK(script.ns - start_ns < 30e6);
    }
    script.clock_step_ns = 1;
    script.core.counter_mhz = 0;
    CHECK_EQUAL(cycles_check(), ENODEV);
    script.core.counter_mhz = 2500;
#endif
}

/* The header was generated for 2500 MHz. */
static void test_report_at_another_rate(void)
{
#if CYCLES_KIND != CYCLES_KIND_CORE && !CYCLES_NARROW_
    struct cycles_timer timer = CYCLES_TIMER("phase");
    FILE *const report = tmpfile();
    char line[80];
    script.core.counter_mhz = 2175;
    cycles_timer_start(&timer);
    script.ns += 100e6;
    cycles_timer_stop(&timer);
    CHECK(report && cycles_print_timers(report, &timer, 1) == 0 && fseek(report, 0, SEEK_SET) == 0);
    CHECK(fgets(line, sizeof line, report) && strstr(line, "total ns"));
    CHECK(fgets(line, sizeof line, report) &&
          is_near(strtod(strchr(line, '1') + 1, NULL), 100e6, 1e-4));
#endif
}

int main(void)
{
    boot_machine(ZEN_3);
    script.interrupt_ns = 0;
    test_timers_across_wraps();
    test_paired_timestamp_with_preemption();
    test_check_threshold_of_100_ppm();
    test_report_at_another_rate();
    return 0;
}
