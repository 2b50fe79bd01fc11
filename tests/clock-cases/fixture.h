/* The state under test, and the faults and workloads that the clock's tests share. */
#include "../check.h"
#include "cycles_clock.h"

#define DAY_NS UINT64_C(86400000000000)
enum { SEGMENT_NS = 2048000, OS_READ_NS = 30 };

static struct cycles_clock state;
static uint64_t last_ns, max_error_ns;
static int64_t last_unix_ns;
static int is_wall_step_pending; /* cycles_unix_ns may then be wrong, and decrease */
static uint64_t wall_step_time_ns;

static void reset_machine(double counter_ghz, uint64_t os_step_ns)
{
    static struct cycles_clock zero;
    const struct script_clocks initial = {.os_step_ns = os_step_ns};
    script = initial;
    script_set_counter_ghz(counter_ghz);
    script_set_slew(0);
    script.monotonic_ns = check_random() >> 20;
    script.count = check_random() >> 1;
    script.wall_offset_ns = UINT64_C(1800000000000000000);
    state = zero;
    last_ns = max_error_ns = 0;
    last_unix_ns = is_wall_step_pending = 0;
}

/* Records how far the result ns lies outside its call, which began at before_ns. */
static void record_error(uint64_t ns, uint64_t before_ns)
{
    const uint64_t error_ns = ns < before_ns             ? before_ns - ns
                              : ns > script.monotonic_ns ? ns - script.monotonic_ns
                                                         : 0;
    max_error_ns = error_ns > max_error_ns ? error_ns : max_error_ns;
}

static uint64_t read_monotonic_ns(void)
{
    const uint64_t before_ns = script.monotonic_ns, ns = cycles_monotonic_ns(&state);
    record_error(ns, before_ns);
    CHECK(ns >= last_ns);
    return last_ns = ns;
}

static void read_both_clocks(void)
{
    read_monotonic_ns();
    const uint64_t before_ns = script.monotonic_ns;
    const int64_t unix_ns = cycles_unix_ns(&state);
    is_wall_step_pending &= before_ns - wall_step_time_ns < 10000000;
    if (!is_wall_step_pending) {
        record_error((uint64_t)unix_ns - script.wall_offset_ns, before_ns);
        CHECK(unix_ns >= last_unix_ns);
    }
    last_unix_ns = is_wall_step_pending ? 0 : unix_ns;
}

/* Reads both clocks for duration_ms, at random gaps. Returns the maximum error. */
static uint64_t run_workload(double duration_ms, uint64_t max_gap_ns)
{
    const uint64_t end_ns = script.monotonic_ns + (uint64_t)(duration_ms * 1e6);
    max_error_ns = 0;
    while (script.monotonic_ns < end_ns) {
        read_both_clocks();
        script_advance(check_random() % max_gap_ns);
    }
    return max_error_ns;
}

static int is_demoted(void) { return cycles_get_clock_source(&state) == CYCLES_SOURCE_OS; }

/* Runs the workload until is_demoted() equals expected. Returns the milliseconds that took. */
static unsigned wait_until_demoted(int expected, unsigned timeout_ms, uint64_t max_gap_ns)
{
    const uint64_t start_ns = script.monotonic_ns;
    while (is_demoted() != expected) {
        run_workload(0.1, max_gap_ns);
        CHECK(script.monotonic_ns - start_ns <= timeout_ms * UINT64_C(1000000));
    }
    return (unsigned)((script.monotonic_ns - start_ns) / 1000000);
}

/* Checks that the error is soon within bound_ns, and that the counter answers almost every call. */
static void assert_converged(uint64_t bound_ns)
{
    run_workload(30, 2000);
    script.os_call_count = 0;
    CHECK(run_workload(20, 2000) <= bound_ns);
    CHECK(script.os_call_count < 400);
}

static void step_wall_clock(int64_t step_ns)
{
    script.wall_offset_ns += (uint64_t)step_ns;
    is_wall_step_pending = 1;
    wall_step_time_ns = script.monotonic_ns;
}

/* As after a suspend or a migration, or on a CPU whose counter is offset. */
static void jump_counter(void)
{
    const uint64_t random_ticks = check_random(), ticks = random_ticks >> (8 + check_random() % 56);
    script.count = check_random() % 8 ? script.count + (check_random() % 2 ? ticks : 0 - ticks) : 0;
}
