/* Demotion and promotion of the counter, the override, and cycles_check. */
#include "measure/check.h"

static const uint64_t alternations_ns[] = {30000, 100000, 1000000, 3000000, 10000000};
enum { ALTERNATION_COUNT = sizeof alternations_ns / sizeof *alternations_ns };

static void test_alternating_rate_is_demoted(void)
{
    for (int i = 0; i < 6 * ALTERNATION_COUNT; i++) {
        reset_machine(2.5, 1);
        run_workload(i % 2 ? 20 : 0, 2000);
        script.alternation_ns = alternations_ns[i / 6];
        wait_until_demoted(1, 50, i % 6 < 2 ? 2000 : i % 6 < 4 ? 10000 : 40000);
        run_workload(3, 2000);
        CHECK_EQUAL(run_workload(150, 20000), 0);
        CHECK(is_demoted());
        CHECK_EQUAL(cycles_convert_to_ns(&state, 50000), UINT64_MAX);
        CHECK_EQUAL(cycles_convert_from_ns(&state, 50000), UINT64_MAX);
    }
}

/* Requests of 20 us, too infrequent for a segment: each time is the OS clock's. */
static void test_infrequent_requests_on_alternating_rate(void)
{
    for (int i = 0; i < ALTERNATION_COUNT; i++) {
        reset_machine(2.5, 1);
        script.alternation_ns = alternations_ns[i];
        for (int request = 0; request < 5000; request++) {
            read_monotonic_ns();
            script_advance(20000);
            read_monotonic_ns();
            script_advance(180000);
        }
        CHECK_EQUAL(max_error_ns, 0);
    }
}

static void test_check_rejects_alternating_rate(void)
{
    for (int i = 0; i < ALTERNATION_COUNT; i++) {
        reset_machine(2.5, 1);
        script.alternation_ns = alternations_ns[i];
        CHECK_EQUAL(cycles_check(), ERANGE);
    }
}

static void jump_counter_once(void)
{
    if (script.os_call_count == 100000)
        script.count += 1000000000;
}

static void test_check_accepts_one_jump(void)
{
    reset_machine(2.5, 1);
    script.os_hook = jump_counter_once;
    CHECK_EQUAL(cycles_check(), 0);
    CHECK(script.os_call_count > 100000);
}

static void test_isolated_failures_do_not_demote(void)
{
    reset_machine(2.5, 1);
    for (int i = 0; i < 12; i++) {
        run_workload(100, 8000);
        for (int failure = 0; failure < 2; failure++) {
            if (i % 3 == 0)
                step_wall_clock(3600000000000);
            else
                script.count += i % 3 == 1 ? 1000000000 : 0 - UINT64_C(1000000000);
            run_workload(11, 2000);
            CHECK(!is_demoted());
        }
    }
}

static void test_probation_doubles(void)
{
    reset_machine(2.5, 1);
    for (unsigned probation_ms = 100; probation_ms <= 400; probation_ms *= 2) {
        script.alternation_ns = 1000000;
        wait_until_demoted(1, 50, 2000);
        script.alternation_ns = 0;
        CHECK(wait_until_demoted(0, probation_ms + 10, 2000) >= probation_ms - 1);
        assert_converged(30);
        CHECK(cycles_get_distance_u64_(cycles_convert_to_ns(&state, 2500000), 1000000) <= 10);
    }
}

/* NTP changes the rate by up to 1000 ppm each second, and steps the wall clock each minute. */
static void test_valid_counter_is_never_demoted(long duration_s)
{
    reset_machine(2.596094, 1);
    for (long second = 0; second < duration_s; second++) {
        script_set_slew(((double)(check_random() % 1001) - 500) * 1e-6);
        if (second % 60 == 5)
            step_wall_clock(second % 120 == 5 ? -200000000 : 200000000);
        for (int i = 0; i < 20; i++) { /* a demotion would last longer than one of these */
            CHECK(run_workload(50, second % 10 ? 200000 : 20000) <= 2200);
            CHECK(!is_demoted());
        }
    }
}

static void test_override_is_sticky(void)
{
    reset_machine(2.5, 1);
    assert_converged(30);
    cycles_set_clock_source(&state, CYCLES_SOURCE_OS);
    script.counter_read_count = 0;
    run_workload(300, 20000);
    CHECK(is_demoted() && !script.counter_read_count);
    CHECK(cycles_get_distance_u64_(cycles_convert_to_ns(&state, 2500000), 1000000) <= 10);

    cycles_set_clock_source(&state, CYCLES_SOURCE_COUNTER);
    script.alternation_ns = 3000000;
    run_workload(60, 2000);
    CHECK(!is_demoted() && cycles_convert_to_ns(&state, 2500000) != UINT64_MAX);
    script.alternation_ns = 0;
    assert_converged(30);

    cycles_set_clock_source(&state, 42); /* like CYCLES_SOURCE_AUTO: the probation is not over */
    CHECK(is_demoted());
    wait_until_demoted(0, 100, 2000);
}

/* Valkey's issue 4345: the thread moves to a CPU whose counter is behind, and the clock froze. */
static void test_unsynchronized_cpus(void)
{
    static const uint64_t offsets_ticks[] = {100000, 2500000, 2500000000, UINT64_C(1) << 50};
    for (int i = 0; i < 8; i++) {
        reset_machine(2.5, 1);
        run_workload(i % 2 ? 20 : 0.6, 2000);
        for (int migration = 0; migration < 14; migration++) {
            script.count += migration % 2 ? offsets_ticks[i / 2] : 0 - offsets_ticks[i / 2];
            CHECK(run_workload(3.3, 2000) <= SEGMENT_NS);
        }
        CHECK(is_demoted());
        CHECK_EQUAL(run_workload(10, 2000), 0);
    }
}

/* Valkey's issue 4691: after a forward jump, an event loop's timers were due early, and it spun. */
static void test_event_loop_after_forward_jump(void)
{
    enum { TIMER_NS = 100000000, TIMER_COUNT = 10 };
    for (uint64_t jump_ticks = 1000; jump_ticks < UINT64_C(1) << 50; jump_ticks *= 8) {
        unsigned wakeup_count = 0;
        reset_machine(2.5, 1);
        run_workload(10, 2000);
        uint64_t deadline_ns = read_monotonic_ns();
        const uint64_t end_ns = deadline_ns + TIMER_COUNT * (uint64_t)TIMER_NS;
        script.count += jump_ticks;
        for (; script.monotonic_ns < end_ns; wakeup_count++) {
            const uint64_t now_ns = read_monotonic_ns();
            deadline_ns += now_ns >= deadline_ns ? TIMER_NS : 0;
            script_advance(deadline_ns > now_ns ? deadline_ns - now_ns : 0);
        }
        CHECK(wakeup_count <= TIMER_COUNT + 2 && max_error_ns <= SEGMENT_NS);
        assert_converged(30);
    }
}
