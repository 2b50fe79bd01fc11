/* The clock's own latency, in scripted time. */

static void test_infrequent_call_reads_os_once(void)
{
    reset_machine(2.5, 1);
    assert_converged(30);
    script_advance(100000000);
    read_both_clocks(); /* ends the segments, and spends their calls on a calibration */
    for (int i = 0; i < 10; i++) {
        script_advance(i % 2 ? 100000000 : 5 * DAY_NS);
        script.os_call_count = script.counter_read_count = 0;
        max_error_ns = 0;
        read_both_clocks();
        CHECK(script.os_call_count == 2 && !max_error_ns);
        CHECK(script.counter_read_count <= (i ? 0 : 2));
    }
    CHECK(run_workload(10, 500) <= 30);
}

static void assert_empty_intervals_are_short(uint64_t gap_ns)
{
    enum { INTERVAL_COUNT = 10000 };
    uint64_t cost_ns = 0;
    unsigned slow_count = 0;
    for (int i = 0; i < INTERVAL_COUNT; i++) {
        script_advance(gap_ns);
        const uint64_t before_ns = script.monotonic_ns, start_ns = read_monotonic_ns();
        slow_count += read_monotonic_ns() - start_ns > OS_READ_NS * 3 / 2;
        cost_ns += script.monotonic_ns - before_ns;
    }
    CHECK(slow_count < INTERVAL_COUNT / 200);
    CHECK(cost_ns <= INTERVAL_COUNT * 2 * OS_READ_NS * 5 / 4);
}

static void test_calibration_is_not_in_intervals(void)
{
    static const uint64_t gaps_ns[] = {1000,   7000,    10000,   60000,   200000,
                                       500000, 1000000, 2000000, 5000000, 100000000};
    for (size_t i = 0; i < sizeof gaps_ns / sizeof *gaps_ns; i++) {
        reset_machine(2.5, 1);
        assert_empty_intervals_are_short(gaps_ns[i]);
        script.is_paused = 1;
        run_workload(20, 2000);
        CHECK(is_demoted());
        assert_empty_intervals_are_short(gaps_ns[i]);
    }
}
