/* Time off the CPU: pre-emption, sleep and suspension; and faulty thread clocks. */
#ifndef CYCLES_TESTS_OFF_CPU_H
#define CYCLES_TESTS_OFF_CPU_H

#include "measure.h"

static void test_pre_emption(void)
{
    static const double lengths[] = {10000, 300000, 3e7};
    double queued_ns = 0;
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        boot_machine(ZEN_5);
        script.next_slice_ns = script.slice_ns = 3e6;
        MEASURE(run_cycles(lengths[i]));
        CHECK(is_accurate(lengths[i], i < 2 ? 0.001 : 0.01) && !bench.uneven);
        CHECK(is_ns_accurate(lengths[i] / 4, 0.01));
    }
    /* Refilling the caches after each pre-emption is not the workload's cost. */
    boot_machine(ZEN_5);
    script.next_slice_ns = script.slice_ns = 1e6;
    MEASURE(const int is_cold = script.queued_ns > queued_ns; queued_ns = script.queued_ns;
            run_cycles(is_cold ? 180000 : 10000));
    CHECK(is_accurate(10000, 0.002) && !bench.uneven);
    /* A core that is slow for far longer slows a plain loop too, but the workload is still even. */
    for (unsigned long slow_count = 200; slow_count <= 400; slow_count *= 2) {
        unsigned long recovery_iteration = 0;
        boot_machine(ZEN_5);
        script.next_slice_ns = script.slice_ns = 2e6;
        MEASURE(if (script.queued_ns != queued_ns) recovery_iteration = iteration + slow_count;
                queued_ns = script.queued_ns;
                run_cycles(iteration < recovery_iteration ? 11200 : 10000));
        CHECK(is_near(bench.cycles, 10000 + 1.6 * (double)slow_count, 0.02) && !bench.uneven);
    }
}

static void test_pre_emption_outside_an_interval(void)
{
    struct cycles_interval_timer_ timer = {.rate_hz = 2.6e9};
    boot_machine(ZEN_5);
    script.interrupt_ns = 0;
    cycles_calibrate_thread_clock_(&timer.thread_clock);
    for (int has_sleep = 0; has_sleep < 2; has_sleep++) {
        cycles_start_interval_(&timer);
        run_cycles(400000);
        if (has_sleep)
            script_sleep(1e6);
        const uint64_t reading = cycles_end();
        script_wait(8e6);
        cycles_stop_interval_(&timer, reading);
        const struct cycles_interval_sum_ sum = cycles_take_sum_(&timer);
        CHECK(is_near(sum.ticks, 260000, 0.01) && is_near(sum.ns, 100000, 0.01));
    }
}

static void test_sleep(void)
{
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        boot_machine(ZEN_5);
        MEASURE(run_cycles(108000); if (iteration % 16 == 0) {
            script_sleep(1e6);
            script_wait(is_busy * 2e6);
        } else if (iteration % 16 == 8) script_wait(is_busy * 1e6));
        CHECK(is_accurate(108000, 0.002) && is_ns_accurate(27000 + 62500, 0.02));
    }
    MEASURE(run_cycles(108000); script_sleep(check_random() % 4 ? 0 : 2e4));
    CHECK(is_near(bench.ns, 32000, 0.02));
    MEASURE(run_cycles(108000); script_sleep(iteration % 740 ? 0 : 2e7));
    CHECK(is_accurate(108000, 0.002) && is_ns_accurate(27000 + 2e7 / 740, 0.05));
    MEASURE(run_cycles(40000); script_sleep(1e9));
    CHECK(is_covered(40000) && is_near(bench.ns, 1e9, 0.01));
    /* A hypervisor's time is neither sleep nor cycles. */
    MEASURE(run_cycles(108000); script.ns += iteration % 16 ? 0 : 1e5);
    CHECK(is_accurate(108000, 0.002) && is_near(bench.ns, 27000, 0.01));
}

/* The OS counts SIGSTOP as a sleep. */
static void test_suspension(void)
{
    for (unsigned long stop_index = 1; stop_index < 8000; stop_index *= 6) {
        boot_machine(ZEN_5);
        MEASURE(run_cycles(108000); script_sleep(iteration == stop_index ? 150e6 : 0));
        CHECK(is_accurate(108000, 0.002) && is_near(bench.ns, 27000, 0.002) && !bench.uneven);
        MEASURE(run_cycles(108000); script_sleep(iteration == stop_index ? 150e6 : 27000));
        CHECK(is_near(bench.ns, 54000, 0.01));
    }
    /* The run goes on, to see whether such a sleep recurs. */
    MEASURE(run_cycles(108000); script_sleep(iteration % 6000 ? 0 : 162e6));
    CHECK(is_ns_accurate(54000, 0.25));
}

static void test_faulty_thread_clocks(void)
{
    boot_machine(ZEN_5);
    script.thread_clock_slowdown = 125.0 / 3 - 1;
    script.next_slice_ns = script.slice_ns = 3e6;
    MEASURE(run_cycles(9000));
    CHECK(is_accurate(9000, 0.002) && is_near(bench.ns, 2250, 0.002));
    MEASURE(run_cycles(4e7));
    CHECK(is_accurate(4e7, 0.03));
    boot_machine(ZEN_5);
    script.has_coarse_thread_clock = 1;
    MEASURE(run_cycles(4e7));
    CHECK(is_accurate(4e7, 0.01) && !bench.may_sleep);
    MEASURE(run_cycles(108000); script_sleep(1e6));
    CHECK(!cycles_known(bench.cycles) && bench.unknown_reason && is_near(bench.ns, 1027000, 0.01));
    script.slice_ns = 6e6;
    script.next_slice_ns = script.on_cpu_ns;
    MEASURE(run_cycles(4e7));
    CHECK(is_accurate(4e7, 0.1) && bench.may_sleep && is_ns_accurate(1e7, 2));
    MEASURE(run_cycles(40000));
    CHECK(is_accurate(40000, 0.15));
}

/* As on macOS and the BSDs; or on Windows, with the thread's time in cycles. */
static void boot_without_causes(int is_in_cycles, double slice_ns)
{
    boot_machine(ZEN_5);
    script.without_causes = 1;
    script.thread_cycles = is_in_cycles;
    script.clock_step_ns = is_in_cycles ? 100 : 1;
    script.next_slice_ns = script.slice_ns = slice_ns;
}

static int is_ns_near_or_unknown(double ns, double fraction)
{
    return cycles_known(bench.ns) ? is_near(bench.ns, ns, fraction) : bench.may_sleep;
}

static void test_pre_emption_without_causes(void)
{
    int known_count = 0;
    for (int run = 0; run < 10; run++) {
        boot_without_causes(run % 2, 1e6 + run * 2e5);
        script.interrupt_ns = 0;
        MEASURE(run_cycles(40000));
        CHECK(is_accurate(40000, 0.002) && is_ns_near_or_unknown(10000, 0.002));
        known_count += cycles_known(bench.ns);
        MEASURE(run_cycles(2e7));
        CHECK(is_accurate(2e7, 0.02) && is_ns_near_or_unknown(5e6, 0.02));
        boot_without_causes(run % 2, 0);
        script.interrupt_ns = 0;
        MEASURE(run_cycles(108000); script_wait(iteration == 1000 ? 5e6 : 0));
        CHECK(is_accurate(108000, 0.002) && is_near(bench.ns, 27000, 0.005));
        MEASURE(run_cycles(108000); script_wait(iteration % 60 ? 0 : 8e3));
        CHECK(is_near(bench.ns, 27000, 0.01) && elapsed_ms < 260);
    }
    CHECK(known_count >= 9);
}

static void test_sleep_without_causes(void)
{
    for (int is_in_cycles = 0; is_in_cycles < 2; is_in_cycles++) {
        boot_without_causes(is_in_cycles, 0);
        MEASURE(run_cycles(108000); script_sleep(iteration % 16 ? 0 : 1e5));
        CHECK(is_accurate(108000, 0.002) && is_near(bench.ns, 27000 + 6250, 0.01));
        MEASURE(run_cycles(400000); script_sleep(iteration % 16 ? 0 : 1e6));
        CHECK(is_accurate(400000, 0.002) && is_near(bench.ns, 162500, 0.02));
        MEASURE(run_cycles(40000); script_sleep(1e9));
        CHECK(is_covered(40000) && is_near(bench.ns, 1e9, 0.01));
        MEASURE(run_cycles(8e6); script_sleep(1e6));
        CHECK(is_accurate(8e6, 0.02) && is_near(bench.ns, 3e6, 0.02));
        MEASURE(run_cycles(108000); script_sleep(iteration % 740 ? 0 : 2e7));
        CHECK(is_accurate(108000, 0.002) && is_ns_accurate(27000 + 2e7 / 740, 0.05));
        /* A pre-emption would look the same. */
        MEASURE(run_cycles(4e9); script_sleep(1e8));
        CHECK(is_covered(4e9) && !cycles_known(bench.ns) && bench.may_sleep);
    }
    /* On a busy machine. The first workload sleeps about as often as it is pre-empted. */
    for (int run = 0; run < 10; run++) {
        boot_without_causes(run % 2, 2e6 + run * 2e5);
        MEASURE(run_cycles(108000); script_sleep(iteration % 56 ? 0 : 1e6));
        CHECK(is_ns_near_or_unknown(27000 + 1e6 / 56, 0.1));
        MEASURE(run_cycles(108000); script_sleep(iteration % 16 ? 0 : 1e6));
        CHECK(is_accurate(108000, 0.002) && is_ns_near_or_unknown(27000 + 62500, 0.1));
        MEASURE(run_cycles(8e6); script_sleep(1e6));
        CHECK(!cycles_known(bench.ns));
        MEASURE_FOR(4000, run_cycles(108000); script_sleep(iteration % 2000 != 1000 ? 0 : 3e8));
        CHECK(!cycles_known(bench.ns));
    }
    /* Those cycles may follow the core's clock. */
    boot_without_causes(1, 0);
    script.change = drift_clock;
    script.interrupt_ns = 0;
    MEASURE(for (int i = 0; i < 100; i++) script_run(20000, 0));
    CHECK(is_accurate(2e6, 0.005) && is_near(bench.ns, 2e6 / 3.4, 0.01));
    boot_without_causes(1, 0);
    MEASURE(script.core.ghz = iteration < 1000 ? 4 : 2; run_cycles(400000));
    CHECK(is_accurate(400000, 0.005) && !bench.may_sleep && bench.sleep_share < 0.001);
}

#endif
