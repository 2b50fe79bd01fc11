/* cycles_delay_ns against the board's reference timer, from 10 us to MAX_DELAY_US. It must never be
 * early, nor late by more than two iterations of the loop that polls its deadline. For each delay,
 * prints the periods of that loop and of the shorter final loop, and the range of the lateness. */
#include "cycles.h"
#include "reference-timer.h"
#include "start.h"

#ifndef MAX_DELAY_US
#define MAX_DELAY_US 1000000
#endif

enum { SWEEP_START_NS = 100000, SWEEP_STEP_NS = 50, SWEEP_LENGTH_NS = 40000, PHASE_COUNT = 64 };

__attribute__((noinline)) static void run_delay(uint64_t ns) { cycles_delay_ns(ns); }
__attribute__((noinline)) static void run_deadline(uint64_t ns)
{
    struct cycles_deadline deadline;
    cycles_start_deadline(&deadline, ns);
    while (!cycles_is_expired(&deadline))
        continue;
}
__attribute__((noinline)) static void run_nothing(uint64_t ns) { CYCLES_KEEP(ns); }

/* Returns the duration of function(ns), in nanoseconds. */
__attribute__((noinline)) static int64_t time_call(void (*function)(uint64_t), uint64_t ns)
{
    uint32_t ticks;
    CYCLES_KEEP(function);
    CYCLES_KEEP(ns);
    ticks = read_reference_timer();
    function(ns);
    ticks = read_reference_timer() - ticks;
    return (int64_t)((uint64_t)ticks * (2000000000 / REFERENCE_HZ) / 2);
}

/* The duration is a staircase function of ns, with one step for each iteration of the loop. Returns
 * the mean width of a step, or 0 if there are too few. */
static int32_t measure_loop_period_ns(void (*function)(uint64_t))
{
    const int64_t noise_ns = 3 * (1000000000 / REFERENCE_HZ) / 2;
    int64_t level_ns = time_call(function, SWEEP_START_NS);
    int32_t first_ns = 0, last_ns = 0, step_count = 0;
    for (int32_t ns = SWEEP_START_NS; ns < SWEEP_START_NS + SWEEP_LENGTH_NS; ns += SWEEP_STEP_NS) {
        const int64_t duration_ns = time_call(function, (uint64_t)ns);
        if (duration_ns <= level_ns + noise_ns)
            continue;
        level_ns = duration_ns;
        first_ns = step_count++ ? first_ns : ns;
        last_ns = ns;
    }
    return step_count > 1 ? (last_ns - first_ns) / (step_count - 1) : 0;
}

static void print_value(const char *label, int32_t value)
{
    char text[24], *digit = text + sizeof text;
    uint32_t magnitude = (uint32_t)(value < 0 ? -value : value);
    *--digit = '\0';
    do
        *--digit = (char)('0' + magnitude % 10);
    while (magnitude /= 10);
    print_text(label);
    print_text(value < 0 ? "-" : "");
    print_text(digit);
}

const char *run_suite(void)
{
    int32_t period_ns, final_period_ns;
    int64_t call_ns;
    int is_early = 0, is_late = 0;
    start_reference_timer();
    EXPECT(cycles_init() == 0);
    period_ns = measure_loop_period_ns(run_deadline);
    final_period_ns = measure_loop_period_ns(run_delay);
    call_ns = time_call(run_nothing, 0);
    EXPECT(period_ns > 0);
    for (int32_t us = 10; us <= MAX_DELAY_US; us *= 10) {
        const int64_t ns = (int64_t)us * 1000;
        int32_t min_late_ns = INT32_MAX, max_late_ns = INT32_MIN;
        for (int32_t phase = 0; phase < (ns <= 1000000 ? PHASE_COUNT : 1); phase++) {
            const int64_t delay_ns = ns + phase * period_ns / PHASE_COUNT;
            const int64_t difference_ns =
                time_call(run_delay, (uint64_t)delay_ns) - call_ns - delay_ns;
            const int32_t late_ns = (int32_t)difference_ns;
            EXPECT(late_ns == difference_ns);
            min_late_ns = late_ns < min_late_ns ? late_ns : min_late_ns;
            max_late_ns = late_ns > max_late_ns ? late_ns : max_late_ns;
        }
        print_value("delay_us ", us);
        print_value(" period_ns ", period_ns);
        print_value(" final_period_ns ", final_period_ns);
        print_value(" min_late_ns ", min_late_ns);
        print_value(" max_late_ns ", max_late_ns);
        print_text("\n");
        is_early |= min_late_ns < 0;
        is_late |= max_late_ns > 2 * period_ns;
    }
    EXPECT(!is_early);
    EXPECT(!is_late);
    return NULL;
}
