/* The error and the order of cycles_monotonic_ns and cycles_unix_ns. */

static void test_any_rate_from_first_call(void)
{
    static const struct {
        double ghz;
        uint64_t os_step_ns, bound_ns;
    } machines[] = {{2.596094, 1, 30}, {5.7, 1, 30},    {1000, 1, 30},     {0.024, 1, 200},
                    {0.001, 1, 4000},  {2.5, 100, 400}, {2.5, 1000, 4000}, {0.001, 100, 4000}};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; i++) {
        reset_machine(machines[i].ghz, machines[i].os_step_ns);
        read_both_clocks();
        CHECK_EQUAL(script.os_call_count, 2);
        CHECK(run_workload(10, 500) <= machines[i].bound_ns);
        assert_converged(machines[i].bound_ns);
        CHECK(run_workload(3000, 3000000) <= machines[i].bound_ns);
        CHECK(!is_demoted());
    }
}

static void test_slews_and_steps(void)
{
    static const double slews[] = {500e-6, -500e-6, 500e-6, 0, -500e-6, 0};
    static const int64_t steps_ns[] = {1000,     -1000,    300000,        -300000,
                                       -3000000, -5000000, 3600000000000, -3600000000000};
    reset_machine(2.5, 1);
    for (int i = 0; i < 60; i++) {
        script_set_slew(slews[i % 6]);
        CHECK(run_workload(8 + i * 0.13, 2000) <= 2200);
    }
    for (size_t i = 0; i < sizeof steps_ns / sizeof *steps_ns; i++) {
        step_wall_clock(steps_ns[i]);
        CHECK(run_workload(20.3, 2000) <= 30);
    }
}

static void test_counter_jumps(void)
{
    for (int i = 0; i < 300; i++) {
        reset_machine(i % 3 ? 2.5 : 0.024, 1);
        run_workload(i % 2 ? i * 0.007 : i * 0.05, 2000); /* also before the rate is verified */
        jump_counter();
        CHECK(run_workload(10, 2000) <= SEGMENT_NS);
        CHECK(run_workload(10, 2000) <= 200);
        CHECK(!is_demoted());
    }
    script_set_counter_ghz(0.012); /* on another host */
    CHECK(run_workload(10, 2000) <= SEGMENT_NS);
    assert_converged(400);
}

static void test_counter_pauses(void)
{
    for (int i = 0; i < 12; i++) {
        reset_machine(i % 2 ? 2.5 : 0.024, 1);
        run_workload(10 + i * 0.3, 2000);
        script.is_paused = 1;
        CHECK(run_workload(20, i % 4 == 3 ? 3000000 : 100) <= SEGMENT_NS);
        CHECK_EQUAL(is_demoted(), i % 4 != 3);
        script.is_paused = 0;
        CHECK(run_workload(10, 2000) <= SEGMENT_NS);
        wait_until_demoted(0, 100, 2000);
        assert_converged(200);
        /* In a suspend the program pauses too. Only the wall clock shows it, within a segment. */
        step_wall_clock(3600000000000);
        CHECK(run_workload(20, 2000) <= 200);
    }
}

static void preempt_sometimes(void) { script_advance(check_random() % 16 ? 0 : 5000000); }
static void preempt_always(void) { script_advance(check_random() % 400000); }

static void test_preemption_during_calibration(void)
{
    reset_machine(2.5, 1);
    script.os_hook = preempt_sometimes;
    CHECK(run_workload(5000, 20000) <= 30);
    script.os_hook = preempt_always;
    CHECK(run_workload(1000, 20000) <= SEGMENT_NS);
    script.os_hook = NULL;
    assert_converged(30);
}

/* As where clock_gettime is a system call that reads an HPET. */
static void delay_os_call(void) { script_advance(1500); }

static void test_slow_os_clock(void)
{
    reset_machine(2.5, 1);
    script.os_hook = delay_os_call;
    assert_converged(1500);
}

static void inject_rare_faults(void)
{
    if (check_random() % 4096 == 0)
        script_advance(check_random() % 10000000);
    if (check_random() % 4096 == 0)
        jump_counter();
}

static void inject_faults(int can_step_wall_clock)
{
    script.os_hook = inject_rare_faults;
    script_set_slew(((double)(check_random() % 3) - 1) * 500e-6);
    script.is_paused = check_random() % 16 == 0;
    if (check_random() % 4 == 0)
        jump_counter();
    if (check_random() % 16 == 0 && can_step_wall_clock)
        step_wall_clock((int64_t)(check_random() % 2000000000) - 1000000000);
    if (check_random() % 64 == 0 && !script.is_paused)
        script_advance(3 * DAY_NS);
}

/* All faults at once. In every other run the counter is forced, so demotion cannot hide a defect.
 */
static void test_monotonicity(long million_count)
{
    for (long round = 0; round < million_count * 50; round++) {
        if (round % 25 == 0) {
            reset_machine(round % 3 == 2 ? 0.001 : 3.1, round % 200 >= 150 ? 100 : 1);
            cycles_set_clock_source(&state, round % 2 ? CYCLES_SOURCE_AUTO : CYCLES_SOURCE_COUNTER);
        }
        /* A long run saves time on the wall clock, which shares the code. */
        const int reads_wall_clock = round < 100 || round % 16 == 0;
        inject_faults(reads_wall_clock);
        for (int i = 0; i < 20000; i++) {
            if (reads_wall_clock)
                read_both_clocks();
            else
                read_monotonic_ns();
            script_advance((unsigned)i * 37 % 256);
        }
    }
}
