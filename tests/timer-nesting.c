/* Recursive and nested phase timers, on the clocks of counters/scripted-clock.h. */
#include "cycles.h"

#include <string.h>

#include "check.h"
#include "report/timers.h"

#define MILLISECOND_NS 1000000

static void advance_ms(uint64_t ms) { script_advance(ms * MILLISECOND_NS); }

/* The counter runs at 1 GHz, and the reads add less than a millisecond. */
static uint64_t get_total_ms(const struct cycles_timer *timer)
{
    return timer->total / MILLISECOND_NS;
}

static void time_phase(struct cycles_timer *timer, uint64_t ms)
{
    cycles_timer_start(timer);
    advance_ms(ms);
    cycles_timer_stop(timer);
}

static int report_contains(const struct cycles_timer *timers, size_t count, const char *text)
{
    char report[1000] = "";
    FILE *const stream = tmpfile();
    CHECK(stream && !cycles_print_timers(stream, timers, count) && !fseek(stream, 0, SEEK_SET));
    CHECK(fread(report, 1, sizeof report - 1, stream) && !fclose(stream));
    return strstr(report, text) != NULL;
}

static void test_recursion(void)
{
    struct cycles_timer timer = CYCLES_TIMER("recursive");
    for (int depth = 0; depth < 5; depth++) {
        cycles_timer_start(&timer);
        advance_ms(20);
    }
    for (int depth = 1; depth < 5; depth++)
        CHECK_EQUAL(cycles_timer_stop(&timer), 0);
    const struct cycles_timer running_timer = timer;
    advance_ms(1);
    CHECK_EQUAL(cycles_timer_stop(&timer) / MILLISECOND_NS, 101);
    CHECK(cycles_timer_stop(&timer) == 0 && timer.count == 1 && get_total_ms(&timer) == 101);
    CHECK(!report_contains(&timer, 1, "recursive:"));
    CHECK(report_contains(&running_timer, 1, "recursive: a start has no stop"));
}

static void test_laps_without_a_stop(void)
{
    struct cycles_timer timer = CYCLES_TIMER("laps");
    for (int i = 0; i < 3; i++) {
        cycles_timer_start(&timer);
        advance_ms(2);
        cycles_timer_lap(&timer);
        advance_ms(50);
    }
    CHECK(timer.count == 3 && get_total_ms(&timer) == 6);
    CHECK(!report_contains(&timer, 1, "laps:"));
    time_phase(&timer, 1);
    cycles_timer_stop(&timer);
    CHECK(report_contains(&timer, 1, "laps: a nested start after a lap"));
}

static void test_disjoint_phases(void)
{
    struct cycles_timer timers[] = {CYCLES_TIMER("a"), CYCLES_TIMER("b"), CYCLES_TIMER("unused")};
    for (int i = 0; i < 3; i++) {
        advance_ms(i ? 60 : 0);
        time_phase(&timers[0], 30);
        time_phase(&timers[1], 10);
    }
    const double share = cycles_timer_share(&timers[0], timers, 3);
    CHECK(share > 0.7499 && share < 0.7501);
    CHECK(report_contains(timers, 3, " 75.0          37.5\n"));
    CHECK(!report_contains(timers, 3, "overlap"));
}

/* The inner phase runs in every call of the outer, or only in the one at inner_index. */
static void test_nested_phases(int inner_index, uint64_t gap_ms)
{
    struct cycles_timer timers[] = {CYCLES_TIMER("outer"), CYCLES_TIMER("inner")};
    for (int i = 0; i < 5; i++) {
        advance_ms(gap_ms);
        cycles_timer_start(&timers[0]);
        advance_ms(37);
        if (inner_index < 0 || i == inner_index)
            time_phase(&timers[1], 63);
        cycles_timer_stop(&timers[0]);
    }
    CHECK(!cycles_known(cycles_timer_share(&timers[1], timers, 2)));
    CHECK(report_contains(timers, 2, "The timers overlap"));
    CHECK(gap_ms || report_contains(timers, 2, " -          63.0\n"));
}

int main(void)
{
    script_set_counter_ghz(1);
    script_set_slew(0);
    script.os_step_ns = 1;
    test_recursion();
    test_laps_without_a_stop();
    test_disjoint_phases();
    test_nested_phases(-1, 0);
    test_nested_phases(-1, 1000);
    test_nested_phases(2, 1000);
    return 0;
}
