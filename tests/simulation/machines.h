/* Cores and clocks of every kind, alone, in pairs and beside SMT siblings. */
#ifndef CYCLES_TESTS_MACHINES_H
#define CYCLES_TESTS_MACHINES_H

#include "workloads.h"

static void test_idle_cores(void)
{
    for (int core = 0; core < CORE_COUNT; core++) {
        boot_machine(core);
        MEASURE_FOR(cores[core].counter_mhz < 10 ? 0 : 25, run_cycles(1000));
        CHECK(is_accurate(1000, 0.01) && bench.cycles_error < 15 && !bench.uneven &&
              !bench.too_short);
        CHECK(is_near(bench.ns, 1000 / script.core.ghz, 0.01));
        CHECK(!cycles_known(bench.median));
        CHECK_EQUAL(bench.passes, iteration);
        CHECK(bench.estimated == !IS_COUNTED);
    }
}

/* The timed part is a few steps long. */
static void test_coarse_counter(void)
{
    for (int i = 0; i < 8; i++) {
        boot_machine(APPLE_P);
        script.interrupt_ns = 0;
        MEASURE_BRIEFLY(CYCLES_UNTIMED run_cycles(100000); run_cycles(1000 + 17 * i));
        CHECK(is_accurate(1000 + 17 * i, 0.02) && !bench.uneven && !cycles_known(bench.median));
    }
    /* A trend that the counter's step could cause is no warm-up. */
    MEASURE(CYCLES_UNTIMED run_cycles(100000); run_cycles(get_elapsed_ms() < 60 ? 1030 : 1000));
    CHECK(is_covered(1000) && bench.warmed_ns < 20e6);
}

static void test_clock_drift(void)
{
    boot_machine(ZEN_5);
    script.change = drift_clock;
    MEASURE_BRIEFLY(run_cycles(1000));
    CHECK(is_accurate(1000, 0.0005));
    boot_machine(ZEN_5);
    MEASURE(run_cycles(5e6); script.core.ghz = 7.7 - script.core.ghz; run_cycles(5e6));
    CHECK(is_accurate(1e7, 0.01));
    boot_machine(ZEN_5);
    script.interrupt_ns = 0;
    MEASURE(run_cycles(5e6); script.core.ghz *= 0.98; run_cycles(5e6));
    CHECK(is_accurate(1e7, 0.002));
}

static int pair[2];
static void move_to(int cpu) { script.core = cores[pair[script.cpu = cpu]]; }
static void move_once(void) { move_to(get_elapsed_ms() < 9); }
static void move_often(void) { move_to((int)(get_elapsed_ms() / 4) % 2); }

static void move_within_blocks(void) { move_to((int)(get_elapsed_ms() / 0.73) % 2); }

static void move_from_a_sibling(void)
{
    move_often();
    script.sibling = !script.cpu;
}

static void test_hybrid_cores(void)
{
    static const int pairs[][2] = {{GOLDEN_COVE, GRACEMONT}, {LION_COVE, SKYMONT},
                                   {APPLE_P, APPLE_E},       {CORTEX_A76, CORTEX_A55},
                                   {CORTEX_A72, CORTEX_A53}, {CORTEX_A73, CORTEX_A53},
                                   {APPLE_M4_P, APPLE_M4_E}};
    void (*const moves[])(void) = {move_once, move_often, move_from_a_sibling};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        for (int move = 0; move < (i ? 2 : 3); move++) {
            pair[0] = pairs[i][0];
            pair[1] = pairs[i][1];
            boot_machine(pair[0]);
            script.change = moves[move];
            MEASURE_FOR(50, run_cycles(script.cpu ? 16000 : 10000));
            CHECK(move == 2 ? is_flagged(10000) : is_accurate(10000, 0.01));
        }
    }
    pair[0] = GOLDEN_COVE;
    pair[1] = GRACEMONT;
    boot_machine(GOLDEN_COVE);
    script.change = move_within_blocks;
    MEASURE_FOR(50, run_cycles(script.cpu ? 16000 : 10000));
    CHECK(is_accurate(10000, 0.002));
}

static void run_sibling_at_first(void) { script.sibling = get_elapsed_ms() < 40; }
static void run_sibling_briefly(void) { script.sibling = (uint64_t)(script.ns / 7e4) % 13 == 0; }
static void run_sibling_lightly(void)
{
    script.sibling = 0.05 + (double)((uint64_t)(script.ns / 4e4) * 7 % 11) / 50;
}
static void run_sibling_alternately(void)
{
    script.sibling = (uint64_t)(get_elapsed_ms() / 9) % 2 ? 0 : 0.15;
}

static void slow_down_empty_loop(void) { script.core.loop_cycles = get_elapsed_ms() < 40 ? 1 : 2; }

/* The chains differ a little, and for a moment the other way. */
static void vary_chain_mismatch(void)
{
    script.sibling = 0.01;
    script.add_delay = (int)(get_elapsed_ms() / 8) == 5 ? -0.48 : 0.48;
}

static double undetected_ms;

/* The sibling is always busy, but from 20 ms on the reference loops miss it for undetected_ms. */
static void run_sibling_undetected(void)
{
    script.sibling = get_elapsed_ms() < 20 || get_elapsed_ms() > 20 + undetected_ms;
}

static void test_undetected_sibling(void)
{
    for (int is_long = 0; is_long < 2; is_long++) {
        boot_machine(ZEN_5);
        script.change = run_sibling_undetected;
        undetected_ms = is_long ? 16 : 8;
        MEASURE_FOR(is_long ? 1000 : 70, script_run(13000, 0));
        CHECK(is_flagged(10000));
    }
    /* A spread is the workload's own only if the sibling seldom runs. */
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        boot_machine(ZEN_5);
        script.change = is_busy ? run_sibling_mostly : NULL;
        MEASURE_FOR(300, run_cycles(100000 + (double)(check_random() % 16000)));
        CHECK(bench.uneven == !is_busy && !bench.contended);
    }
}

static void test_smt_siblings(void)
{
    static const int with_smt[] = {ZEN_5, ZEN_4, SKYLAKE, ICE_LAKE, GOLDEN_COVE, NEOVERSE_V1};
    void (*const patterns[])(void) = {run_sibling_mostly, run_sibling_at_first, run_sibling_briefly,
                                      run_sibling_alternately};
    for (size_t i = 0; i < sizeof with_smt / sizeof *with_smt; i++) {
        for (size_t pattern = 0; pattern < sizeof patterns / sizeof *patterns; pattern++) {
            boot_machine(with_smt[i]);
            script.change = patterns[pattern];
            MEASURE_FOR(100, run_cycles(10000));
            CHECK(is_accurate(10000, 0.005));
        }
        /* On x86 it is seen even if it leaves the additions alone. */
        boot_machine(with_smt[i]);
        script.sibling = 1;
        script.add_delay = script.core.is_wide_smt ? 0 : 0.025;
        MEASURE_FOR(100, run_cycles(10000));
        CHECK(is_flagged(10000) && elapsed_ms < 102);
    }
    for (int run = 0; run < 10; run++) { /* in some, one block looks uncontended by chance */
        boot_machine(ZEN_5);
        script.change = run_sibling_lightly;
        MEASURE_FOR(100, run_cycles(10000));
        CHECK(is_flagged(10000));
    }
    boot_machine(ZEN_5);
    script.change = slow_down_empty_loop;
    MEASURE(run_cycles(10000 * script.core.loop_cycles));
    CHECK(is_accurate(10000, 0.02)); /* one block holds some of both */
    boot_machine(ZEN_5);
    script.change = vary_chain_mismatch;
    MEASURE(script_run(9999, 0));
    CHECK(is_accurate(10000, 0.005) && elapsed_ms < 250);
    /* Additions so slow that a multiplication seems to take two. */
    boot_machine(ZEN_5);
    script.add_delay = 0.45;
    script.change = run_sibling_mostly;
    MEASURE_FOR(100, run_cycles(10000));
    CHECK(is_accurate(10000, 0.005));
}

/* Skylake-SP lowers its clock for AVX-512 code, and raises it 680 us after the last of that. */
static double vector_end_ns;
static void recover_clock(void) { script.core.ghz = script.ns < vector_end_ns + 680e3 ? 2.7 : 3.1; }

static void run_vector_code(double cycles)
{
    vector_end_ns = script.ns;
    recover_clock();
    run_cycles(cycles);
    vector_end_ns = script.ns;
}

static void run_scalar_code(void)
{
    for (int i = 0; i < 30; i++)
        run_cycles(100000);
}

static void test_vector_license(void)
{
    boot_machine(SKYLAKE);
    script.change = recover_clock;
    MEASURE(run_vector_code(100000); CYCLES_UNTIMED run_scalar_code());
    CHECK(is_accurate(100000, 0.002));
    MEASURE(CYCLES_UNTIMED run_scalar_code(); run_vector_code(100000));
    CHECK(is_accurate(100000, 0.002));
    MEASURE(CYCLES_UNTIMED run_scalar_code(); run_vector_code(100000);
            CYCLES_UNTIMED run_scalar_code());
    CHECK(is_accurate(100000, 0.002));
}

/* A long workload has one round to a block, and here one loop in ten is interrupted. */
static void test_interrupted_references(void)
{
    for (int run = 0; run < 10; run++) {
        boot_machine(ZEN_5);
        script.interrupt_every_ns = 160e3;
        script.interrupt_ns = 1.2e3;
        MEASURE(run_cycles(2.5e8));
        CHECK(is_accurate(2.5e8, 0.01));
    }
}

static void migrate_often(void) { script.cpu = (int)((uint64_t)(script.ns / 3e5) % 2); }

static void migrate_always(void) { script.cpu++; }

static void test_migration(void)
{
    boot_machine(ZEN_5);
    script.change = migrate_always;
    MEASURE_BRIEFLY(run_cycles(1000));
    CHECK(CYCLES_SCOPE == CYCLES_SCOPE_CPU ? !cycles_known(bench.cycles) && bench.unknown_reason
                                           : is_near(bench.cycles, 1000, 0.02));
    boot_machine(ZEN_5);
    script.change = migrate_often;
    MEASURE_BRIEFLY(run_cycles(1000));
    CHECK(is_accurate(1000, 0.001));
    /* A move costs the workload its caches. */
    MEASURE(const int cpu = script.cpu; run_cycles(64000);
            if (script.cpu != cpu) run_cycles(64000));
    CHECK(is_accurate(64000, 0.002) && !bench.uneven);
    script.interrupt_ns = 0;
    for (int run = 0; run < 40; run++) { /* some meet a move as their budget ends */
        MEASURE_FOR(1e-6, run_cycles(1000));
        CHECK(is_accurate(1000, 0.01));
    }
}

/* A run's last block may have one round, whose additions an interrupt made thrice as long. */
static void test_short_block(void)
{
    struct cycles_block_ block = {.round_count = CYCLES_BLOCK_ROUNDS_,
                                  .repetition_count = CYCLES_BLOCK_ROUNDS_};
    for (unsigned i = 1; i <= block.round_count; i++) {
        block.references[i][CYCLES_MULTIPLY_TICKS_] = 2;
        block.references[i][CYCLES_ADD_RATIO_] = 1.0 / 3;
    }
    const struct cycles_conditions_ whole = cycles_classify_block_(&block, 0);
    block.round_count = block.repetition_count = 1;
    const struct cycles_conditions_ unconfirmed = cycles_classify_block_(&block, 0);
    CHECK(cycles_is_better_(&whole, &unconfirmed, 0));
    /* Closer chains show another kind of core only on another CPU. */
    struct cycles_conditions_ in_order = whole;
    in_order.mismatch += 0.015;
    CHECK(!cycles_is_better_(&whole, &in_order, 0));
    in_order.cpu++;
    CHECK(cycles_is_better_(&whole, &in_order, 0));
    /* Where the chains leave that in doubt, the no-ops keep the kinds apart. */
    struct cycles_conditions_ wide = whole, narrow = whole;
    wide.no_op_cycles = 0.25;
    narrow.no_op_cycles = 0.5;
    wide.mismatch += 0.004;
    CHECK(!cycles_is_better_(&wide, &narrow, 0) && !cycles_is_equivalent_(&wide, &narrow, 0));
    block.references[1][CYCLES_ADD_RATIO_] = 1;
    const struct cycles_conditions_ partial = cycles_classify_block_(&block, 0);
    CHECK(whole.latency == 3 && partial.latency == 1 && !partial.is_contended);
    CHECK(!cycles_is_better_(&partial, &whole, 0) && cycles_is_better_(&whole, &partial, 0));
}

/* With no reference loop, cycles come from the core's clock, with a wide bound, or are unknown. */
static void test_without_reference_loops(void)
{
    boot_machine(ZEN_3);
    MEASURE_BRIEFLY(run_cycles(3600));
    CHECK(is_near(bench.ns, 1000, 0.001));
#ifdef CYCLES_CPU_HZ
    CHECK(is_near(bench.cycles, CYCLES_CPU_HZ / 1e6, 0.001) && is_covered(3600));
#else
    CHECK(!cycles_known(bench.cycles) && !cycles_known(bench.cycles_error) && bench.unknown_reason);
#endif
}

#endif
