/* Workloads of every length and distribution. */
#ifndef CYCLES_TESTS_WORKLOADS_H
#define CYCLES_TESTS_WORKLOADS_H

#include "measure.h"

static void test_iteration_lengths(void)
{
    static const double lengths[] = {3, 40, 3000, 300000, 3e6, 3e7, 1e10};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        boot_machine(ZEN_5);
        MEASURE_FOR(i == 0 ? 2 : i == 1 ? 10 : 0, run_cycles(lengths[i]));
        CHECK(is_accurate(lengths[i], lengths[i] < 1e6 ? 0.0005 : 0.01));
        CHECK(!bench.too_short && !bench.uneven && !bench.unknown_reason);
        CHECK(i == 0 || lengths[i] > 1e9 ||
              (bench.cycles_error < lengths[i] * 0.03 && elapsed_ms < 250));
    }
    CHECK_EQUAL(bench.passes, 2);
    CHECK_EQUAL(bench.iterations, 1);
    CHECK(bench.cycles_error > 1e9); /* One iteration shows nothing of the next. */
    CHECK(!cycles_known(bench.median));
    MEASURE_FOR(0.5, run_cycles(2));
    CHECK(bench.too_short);
    script.unoptimized_cycles = 8;
    MEASURE_FOR(1, run_cycles(2));
    CHECK(bench.too_short && bench.cycles > 9);
    /* Pre-emptions that no clock shows are no work, but slow iterations are. */
    boot_machine(ZEN_5);
    script.has_coarse_thread_clock = 1;
    script.next_slice_ns = script.slice_ns = 0.5e6;
    MEASURE_FOR(40, run_cycles(1));
    CHECK(bench.too_short);
    boot_machine(ZEN_5);
    MEASURE_FOR(10, run_cycles(iteration % 400000 ? 1 : 2e6));
    CHECK(!bench.too_short);
}

/* In about one run in 30 the control meets too few interrupts to explain the workload's, and they
 * go into the bound. */
static void test_median_bound(void)
{
    static const double lengths[] = {40, 3000, 300000};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        int narrow_count = 0;
        for (int run = 0; run < 3; run++) {
            boot_machine(ZEN_5);
            MEASURE_FOR(i == 0 ? 10 : 0, run_cycles(lengths[i]));
            narrow_count += bench.cycles_error < lengths[i] * 0.0025;
        }
        CHECK(narrow_count >= 2);
    }
}

static void test_budget_and_duty_cycle(void)
{
    static const double lengths[] = {4000, 44000, 100000, 1.5e6, 8e6};
    for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
        boot_machine(ZEN_5);
        MEASURE(run_cycles(lengths[i]));
        CHECK((double)bench.passes * lengths[i] / 4e6 > 0.9 * elapsed_ms);
        CHECK((double)bench.iterations * lengths[i] / 4e6 > 198 && elapsed_ms < 250);
        MEASURE_FOR(20, run_cycles(lengths[i]));
        CHECK(elapsed_ms > 16 && elapsed_ms < 25);
    }
    MEASURE_FOR(1e-6, run_cycles(100));
    CHECK(is_accurate(100, 0.01) && elapsed_ms < 2);
    MEASURE_FOR(1e294, run_cycles(10000));
    CHECK(elapsed_ms < 250);
    script.sibling = 1;
    MEASURE(run_cycles(100000));
    CHECK(elapsed_ms > 990 && elapsed_ms < 1002);
}

static void test_jitter(void)
{
    boot_machine(ZEN_5);
    MEASURE(run_cycles(98000 + (double)(check_random() % 4001)));
    CHECK(is_accurate(100000, 0.003) && !bench.uneven && elapsed_ms < 250);
}

static void test_slow_iterations(void)
{
    boot_machine(ZEN_5);
    MEASURE(run_cycles(iteration % 1024 ? 3000 : 3000 * 1025));
    CHECK(is_accurate(6000, 0.01) && bench.uneven);
    MEASURE(run_cycles(iteration % 16 ? 120000 : 1200000));
    CHECK(is_accurate(187500, 0.01) && bench.uneven && bench.cycles_error < 6000);
    CHECK(is_near(bench.q1, 120000, 0.008) && is_near(bench.q3, 120000, 0.008));
    MEASURE(run_cycles(iteration % 4 ? 60000 : 1020000));
    CHECK(is_accurate(300000, 0.01) && bench.uneven);
    MEASURE(run_cycles(iteration % 16 ? 4e6 : 8e6));
    CHECK(is_accurate(4.25e6, 0.02));
    /* Too small to be told from interrupts by their size, but more than those take. */
    MEASURE(run_cycles(iteration % 16 ? 80000 : 240000));
    CHECK(is_accurate(90000, 0.01) && bench.uneven);
    MEASURE_BRIEFLY(run_cycles(iteration % 16 ? 80000 : 240000));
    CHECK(is_accurate(90000, 0.02) && bench.uneven);
    /* Less than interrupts take, but too frequent for chance. */
    script.interrupt_ns = 0;
    MEASURE(run_cycles(iteration % 50 ? 10000 : 14000));
    CHECK(is_accurate(10080, 0.001) && bench.uneven);
    /* Neither: they may be interrupts, so they go into the bound. */
    MEASURE(run_cycles(iteration % 400 ? 10000 : 38000));
    CHECK(is_accurate(10070, 0.01) && !bench.uneven);
}

static void run_sibling_mostly(void) { script.sibling = (uint64_t)(get_elapsed_ms() / 9) % 4 != 3; }

/* One iteration in each period costs as much as all the others. */
static void test_rare_slow_iterations(void)
{
    for (unsigned long period = 2; period < 4000; period += 1 + period) {
        for (int machine = 0; machine < 3; machine++) {
            boot_machine(period % 4 == 1 ? NEOVERSE_N1 : SKYLAKE);
            script.slice_ns = machine == 1 ? 3e6 : 0;
            script.next_slice_ns = script.slice_ns;
            script.change = machine == 2 ? run_sibling_mostly : NULL;
            MEASURE(script_run(iteration % period ? 19999 : 19999 + 20000 * (double)period, 0));
            CHECK(is_accurate(40000, machine == 1 ? 0.1 : 0.05));
        }
    }
    /* A phase of slow iterations that is longer than a block. */
    boot_machine(SKYLAKE);
    MEASURE(script_run(iteration % 4000 < 200 ? 199999 : 19999, 0));
    CHECK(is_accurate(29000, 0.05) && bench.uneven);
}

/* Each batch is one slow iteration and the fast ones before it, so batches do not vary. */
static void test_few_slow_iterations(void)
{
    for (unsigned long phase = 0; phase < 6; phase++) {
        boot_machine(ZEN_5);
        MEASURE(run_cycles((iteration + phase) % 6 ? 1.2e8 : 1.2e9));
        CHECK(is_covered(3e8));
        MEASURE_FOR(100, run_cycles((iteration + 16 * phase) % 100 ? 80000 : 8e7));
        CHECK(is_covered(879200));
    }
}

/* Each attempt takes 30,000 cycles, and one in four succeeds. */
static void test_rejection_sampling(void)
{
    int covered_count = 0;
    for (int run = 0; run < 20; run++) {
        boot_machine(ZEN_5);
        MEASURE_FOR(100, do script_run(30000, 0); while (check_random() >> 62));
        covered_count += is_covered(120001);
        CHECK(bench.uneven && is_near(bench.cycles, 120000, 0.1) && bench.cycles_error < 12000);
        CHECK(is_near(bench.median, 90000, 0.02));
    }
    CHECK(covered_count >= 18);
}

static void test_quartiles(void)
{
    static struct cycles_quartiles_ quartiles;
    boot_machine(ZEN_5);
    MEASURE(run_cycles(50000 + (double)(iteration * 618 % 1000) * 100));
    CHECK(is_accurate(99950, 0.01) && bench.uneven);
    CHECK(is_near(bench.q1, 75000, 0.02) && is_near(bench.median, 1e5, 0.02) &&
          is_near(bench.q3, 125000, 0.02));
    MEASURE(run_cycles(iteration % 3 ? 1e6 : 1000)); /* The lower quartile is outside the window. */
    CHECK(!cycles_known(bench.q1) && is_near(bench.q3, 1e6, 0.02));
    MEASURE(run_cycles(1e8));
    CHECK(bench.iterations > 2 && !cycles_known(bench.median));
    cycles_center_quartiles_(&quartiles, 1);
    for (unsigned i = 0; i < 65536 + 20000; i++)
        cycles_add_quartile_value_(&quartiles, i < 65536 ? 1 : 2);
    CHECK(is_near(cycles_get_quartile_(&quartiles, 0.5), 1, 0.001));
}

static void test_untimed_statements(void)
{
    unsigned long resumed_count = 0;
    boot_machine(ZEN_5);
    MEASURE_BRIEFLY(CYCLES_UNTIMED run_cycles(45000); run_cycles(9000));
    CHECK(is_accurate(9000, 0.002) && is_near(bench.median, 9000, 0.01) &&
          is_near(bench.ns, 2250, 0.01));
    MEASURE_BRIEFLY(run_cycles(51); CYCLES_UNTIMED {
        CYCLES_UNTIMED run_cycles(500);
        run_cycles(500);
    } run_cycles(50));
    CHECK(is_accurate(100, 0.1) && !cycles_known(bench.median));
    /* A real fence may add a few cycles that no empty interval shows. */
    MEASURE_BRIEFLY(CYCLES_UNTIMED run_cycles(5000); run_cycles(1000 + 10));
    CHECK(is_covered(1000));
    /* As the manual says, continue ends only the untimed statement. */
    MEASURE_BRIEFLY(CYCLES_UNTIMED continue; resumed_count++; run_cycles(9000));
    CHECK(is_accurate(9000, 0.002) && resumed_count == bench.passes);
    script.slice_ns = 3e6;
    script.next_slice_ns = script.on_cpu_ns;
    MEASURE(CYCLES_UNTIMED {
        run_cycles(4e6);
        script_sleep(1e5);
    } run_cycles(9000));
    CHECK(is_accurate(9000, 0.01) && is_near(bench.ns, 2250, 0.01) && elapsed_ms < 1020);
    boot_machine(ZEN_5);
    script.interrupt_every_ns = 430e3;
    script.interrupt_ns = 3e3;
    MEASURE(CYCLES_UNTIMED run_cycles(1e7); run_cycles(60000));
    CHECK(is_accurate(60000, 0.002));
}

static void test_warmup(void)
{
    boot_machine(ZEN_5);
    MEASURE(run_cycles(iteration == 1 ? 8e9 : 10000));
    CHECK(is_accurate(10000, 0.001) && !bench.uneven && bench.iterations > 70000);
    CHECK(bench.passes - bench.iterations > 3500); /* 10 ms of warm-up follow the first iteration */
    MEASURE(run_cycles(iteration < 100 ? 4e5 : 10000));
    CHECK(is_accurate(10000, 0.001) && elapsed_ms < 260);
    MEASURE(run_cycles(5000 + (iteration < 20000 ? (double)(20000 - iteration) * 2.5 : 0)));
    CHECK(is_accurate(5000, 0.005));
    /* The page faults grow costlier while they grow fewer. */
    MEASURE(script.faults += check_random() % 30000 > iteration;
            run_cycles(iteration < 28000 ? 30000 : 10000));
    CHECK(is_accurate(10000, 0.005));
    /* They stop growing fewer for a while. */
    MEASURE(script.faults +=
            iteration < 60000 && check_random() % 10000 > (iteration < 5000 ? iteration : 5000);
            run_cycles(iteration < 60000 ? 30000 : 10000));
    CHECK(is_accurate(10000, 0.005));
    MEASURE(run_cycles(iteration < 3 ? 2.5e8 : 2.49e8)); /* Four iterations show no trend. */
    CHECK(elapsed_ms < 400);
    MEASURE(run_cycles(1e7 / (10 + get_elapsed_ms())));
    CHECK(bench.uneven && bench.cycles_error >= bench.cycles && elapsed_ms < 1002);
    MEASURE(run_cycles(10000); script.faults += iteration == 5000);
    CHECK(elapsed_ms < 250);
    /* A step that comes too late to be detected. */
    bench.warmup_ns = 1500e6;
    MEASURE(run_cycles(get_elapsed_ms() < 1400 ? 200000 : 100000));
    CHECK(is_accurate(100000, 0.001) && bench.iterations > 7000 && elapsed_ms < 1900);
    bench.warmup_ns = 0;
}

static void test_unknown_results(void)
{
    boot_machine(ZEN_5);
    MEASURE(run_cycles(1000); if (iteration == 5000) break);
    CHECK(!cycles_known(bench.cycles) && !cycles_known(bench.ns) && bench.unknown_reason);
    MEASURE(run_cycles(1000); CYCLES_UNTIMED if (iteration == 5000) break);
    CHECK(!cycles_known(bench.cycles));
    script.counter_stops_ns = script.ns + 15e6;
    MEASURE(run_cycles(10000));
    CHECK(!cycles_known(bench.cycles) && elapsed_ms < 40 && bench.unknown_reason);
    MEASURE(abort());
    CHECK(!cycles_known(bench.cycles) && bench.unknown_reason);
    boot_machine(ZEN_5);
    script.clock_step_ns = 0;
    script.sibling = 1; /* Only the budget can end the run. */
    MEASURE_BRIEFLY(run_cycles(10000));
    CHECK(is_covered(10000) && !cycles_known(bench.ns) && bench.unknown_reason);
}

#endif
