/* cycles_convert_to_ns and cycles_convert_from_ns. */

/* Converts 1000 s in each direction. */
static void assert_rate_within(double ghz, double max_error_ppm)
{
    const uint64_t ns = 1000000000000, ticks = (uint64_t)(1e12 * ghz);
    CHECK((double)cycles_get_distance_u64_(cycles_convert_to_ns(&state, ticks), ns) <=
          (double)ns * max_error_ppm / 1e6);
    CHECK((double)cycles_get_distance_u64_(cycles_convert_from_ns(&state, ns), ticks) <=
          (double)ticks * max_error_ppm / 1e6);
}

static void test_conversion_from_first_call(void)
{
    static const double rates_ghz[] = {2.596094, 5.7, 1.000013, 0.0240007, 0.00100003};
    for (int i = 0; i < 20; i++) {
        reset_machine(rates_ghz[i / 4], i % 2 ? 100 : 1);
        const uint64_t start_ns = script.monotonic_ns;
        assert_rate_within(rates_ghz[i / 4], 100);
        CHECK(script.monotonic_ns - start_ns < (i < 16 ? 3000000 : 20000000));
        for (int call = 0; call < 1000; call++)
            cycles_convert_to_ns(&state, 1);
        if (i % 4 < 2)
            script_advance(100000000);
        else
            run_workload(100, 20000);
        assert_rate_within(rates_ghz[i / 4], 10);
    }
}

static void test_conversion_saturates(void)
{
    reset_machine(0.024, 1);
    CHECK_EQUAL(cycles_convert_to_ns(&state, 0), 0);
    CHECK_EQUAL(cycles_convert_to_ns(&state, UINT64_MAX / 41), UINT64_MAX);
    CHECK_EQUAL(cycles_convert_to_ns(&state, UINT64_MAX / 42) / (UINT64_MAX / 100), 99);
    reset_machine(2.5, 1);
    CHECK_EQUAL(cycles_convert_from_ns(&state, UINT64_MAX / 2), UINT64_MAX);
    CHECK_EQUAL(cycles_convert_from_ns(&state, UINT64_MAX / 3) / (UINT64_MAX / 100), 83);
}

static void convert_for(double duration_ms, uint64_t gap_ns)
{
    const uint64_t end_ns = script.monotonic_ns + (uint64_t)(duration_ms * 1e6);
    while (script.monotonic_ns < end_ns) {
        cycles_convert_to_ns(&state, 1);
        script_advance(gap_ns);
    }
}

static void test_conversion_alone_follows_counter(void)
{
    reset_machine(2.5, 1);
    convert_for(100, 1000);
    script.counter_read_count = 0;
    convert_for(10, 50);
    CHECK(script.counter_read_count < 200000 / 100);

    script_set_counter_ghz(3.1); /* on another host */
    convert_for(3, 1000);
    assert_rate_within(3.1, 100);
    convert_for(1000, 100000000);
    script_set_counter_ghz(1.9); /* infrequent conversions notice at once */
    script_advance(100000000);
    assert_rate_within(1.9, 100);

    script.alternation_ns = 1000000;
    convert_for(50, 1000);
    CHECK(is_demoted());
}

static void preempt_for_100_us(void) { script_advance(100000); }

static void test_conversion_without_a_rate(void)
{
    for (int i = 0; i < 3; i++) {
        reset_machine(2.5, 1);
        script.is_paused = i == 0;
        script.os_step_ns = i == 1 ? UINT64_MAX : 1;
        script.os_hook = i == 2 ? preempt_for_100_us : NULL;
        CHECK_EQUAL(cycles_convert_to_ns(&state, 1000), UINT64_MAX);
        CHECK(is_demoted());
        script.os_call_count = 0;
        CHECK_EQUAL(cycles_convert_from_ns(&state, 1000), UINT64_MAX);
        CHECK(script.os_call_count < 10);
    }
}
