/* cycles_unix_ns_at. */

static uint64_t map_reading(uint64_t reading)
{
    return (uint64_t)cycles_unix_ns_at(&state, reading);
}

/* Returns the error of the wall time of a reading that is age_ns old. */
static uint64_t measure_mapping_error_ns(uint64_t age_ns)
{
    const uint64_t reading = cycles_now(),
                   expected_ns = script.monotonic_ns + script.wall_offset_ns;
    script_advance(age_ns);
    return cycles_get_distance_u64_(map_reading(reading), expected_ns);
}

static void test_earlier_readings(void)
{
    for (int i = 0; i < 6; i++) {
        reset_machine(2.596094 + i, 1);
        uint64_t start_ns = script.monotonic_ns;
        CHECK(measure_mapping_error_ns(1000000000) <= 1000 &&
              script.monotonic_ns - start_ns < 1040000000);
        start_ns = script.monotonic_ns;
        CHECK(measure_mapping_error_ns(1000000000) <= 100 &&
              script.monotonic_ns - start_ns < 1000001000);
        CHECK(measure_mapping_error_ns(0) <= 30 &&
              measure_mapping_error_ns(3600000000000) <= 10000);
        step_wall_clock(i % 2 ? 50000000 : -50000000);
        CHECK(measure_mapping_error_ns(1000000000) <= 1000);
        script.count += i % 2 ? 30000000 : 0 - UINT64_C(1000000000000);
        CHECK(measure_mapping_error_ns(1000000000) <= 1000);
        script_set_slew(100e-6);
        for (int second = 0; second < 4; second++)
            measure_mapping_error_ns(1100000000);
        CHECK(measure_mapping_error_ns(1000000000) <= 100);
    }
    reset_machine(2.5, 1);
    script.is_paused = 1;
    CHECK(measure_mapping_error_ns(0) < 200000000); /* it must return */
}

/* The counter is in nanoseconds, and the wall clock is slewed against it, as on XNU. */
static void test_wall_rate_is_learned(void)
{
    reset_machine(1, 1);
    script_set_slew(30e-6);
    CHECK(measure_mapping_error_ns(3000000000) <= 1000);
    CHECK(measure_mapping_error_ns(3000000000) <= 100);
}

/* Converts consecutive readings that are 1 s old, while the wall clock's rate changes. The faults
 * are a slew as fast as chrony's, which is mispredicted, and conversions of current readings. */
static void test_backlog_stays_in_order(void)
{
    for (int fault = 0; fault < 3; fault++) {
        reset_machine(2.596094, 1);
        uint64_t reading = cycles_now(), previous_ns = 0;
        script_advance(1000000000);
        for (int i = 0; i < 30000; i++) {
            const uint64_t ns = map_reading(reading += (uint64_t)(i % 3) * 10);
            CHECK(ns >= previous_ns);
            previous_ns = ns;
            if (i % 3000 == 0)
                script_set_slew((i % 6000 ? 1 : -1) * (fault == 1 ? 0.08 : 500e-6));
            if (fault == 2)
                map_reading(cycles_now());
            script_advance(100000);
        }
    }
}

/* A reading of the last 20 ms keeps its time, whatever is converted in between. */
static void test_recent_results_never_change(void)
{
    enum { HISTORY_COUNT = 200 };
    uint64_t readings[HISTORY_COUNT], times_ns[HISTORY_COUNT], previous_ns = 0;
    reset_machine(2.596094, 1);
    measure_mapping_error_ns(1000000000);
    for (unsigned i = 0; i < 20000; i++) {
        const unsigned index = i % HISTORY_COUNT;
        if (i >= HISTORY_COUNT)
            CHECK_EQUAL(map_reading(readings[index]), times_ns[index]);
        if (i % 777 == 0)
            script_set_slew(i % 2 ? 500e-6 : -500e-6);
        readings[index] = cycles_now();
        const uint64_t expected_ns = script.monotonic_ns + script.wall_offset_ns;
        times_ns[index] = map_reading(readings[index]);
        CHECK(times_ns[index] > previous_ns);
        CHECK(cycles_get_distance_u64_(times_ns[index], expected_ns) <= 2200);
        previous_ns = times_ns[index];
        script_advance(100000);
    }
}

static void test_invalid_reading_changes_no_other(void)
{
    static const uint64_t readings[] = {0, UINT64_MAX, UINT64_MAX / 2};
    for (int i = 0; i < 3; i++) {
        reset_machine(2.5, 1);
        map_reading(readings[i]);
        CHECK(measure_mapping_error_ns(1000000) <= 1000);
        CHECK(measure_mapping_error_ns(1000000000) <= 1000);
    }
}
