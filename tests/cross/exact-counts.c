/* CYCLES_MEASURE on a deterministic core, against a plain loop that no interrupt disturbs. With
 * cortexm-systick-shared, this program owns SysTick as an RTOS would. */
#include "cycles_measure.h"
#include "start.h"
#include "write-text.h"

#ifndef MAX_CYCLES
#define MAX_CYCLES 1000000
#endif

#define PLAIN_LOOP_CYCLES 4000000
#define SHORT_SPIN_COUNT 1000

__attribute__((noinline)) static void spin(uint32_t spin_count)
{
    for (; spin_count; spin_count--)
        __asm__ __volatile__("nop; nop; nop; nop; nop; nop; nop; nop");
}

static volatile uint32_t workload_spin_count;
__attribute__((noinline)) static void run_workload(void) { spin(workload_spin_count); }

#ifdef __arm__
static volatile uint32_t period_count, handler_spin_count;

void handle_systick(void)
{
    period_count++;
    if (handler_spin_count)
        spin(handler_spin_count);
}

static void start_tick(uint32_t period_ticks)
{
    CYCLES_SYST_CSR_ = 0;
    CYCLES_SYST_RVR_ = period_ticks - 1;
    CYCLES_SYST_CVR_ = 0;
    CYCLES_SYST_CSR_ = CYCLES_SYST_ENABLE_ | CYCLES_SYST_TICKINT_ | CYCLES_SYST_CORE_CLOCK_;
    spin(SHORT_SPIN_COUNT);
}
#endif

#ifdef CYCLES_IS_TICK_PENDING_
#define IS_SYSTICK_SHARED 1
uint32_t cycles_get_systick_count(void) { return period_count; }
#else
#define IS_SYSTICK_SHARED 0
#endif

/* Returns the cycles of an iteration of run_workload, which takes about approximate_cycles. The
 * handler runs once in 2^24 cycles at most, and does no work. */
__attribute__((noinline)) static double time_plain_loop(uint32_t approximate_cycles)
{
    const uint32_t iteration_count = PLAIN_LOOP_CYCLES / approximate_cycles + 1;
    uint64_t start;
    uint32_t ticks, overhead_ticks;
#if IS_SYSTICK_SHARED
    handler_spin_count = 0;
    start_tick(UINT32_C(1) << 24);
#endif
    start = cycles_begin();
    overhead_ticks = (uint32_t)cycles_elapsed(start, cycles_end());
    start = cycles_begin();
    for (uint32_t remaining = iteration_count; remaining; remaining--) {
        run_workload();
        __asm__ __volatile__("" : "+r"(remaining));
    }
    ticks = (uint32_t)cycles_elapsed(start, cycles_end());
#if IS_SYSTICK_SHARED
    start_tick((uint32_t)(CYCLES_TICKS_PER_SECOND / 1000));
#endif
    return (double)(ticks - overhead_ticks) / iteration_count;
}

/* Makes run_workload take about that many cycles, and returns how many it takes. */
static double set_workload(uint32_t cycles)
{
    workload_spin_count = SHORT_SPIN_COUNT;
    workload_spin_count =
        (uint32_t)(cycles / time_plain_loop(10 * SHORT_SPIN_COUNT) * SHORT_SPIN_COUNT) + 1;
    return time_plain_loop(cycles);
}

__attribute__((noinline)) static void measure_workload(struct cycles_bench *bench)
{
    CYCLES_MEASURE(bench)
        run_workload();
}

static double get_distance(double left, double right)
{
    return left > right ? left - right : right - left;
}

static double get_tolerance(double expected) { return expected > 2e4 ? expected * 1e-4 : 2; }

/* Prints the result for bench/boards.sh, and returns its absolute error. */
static double report_error(const struct cycles_bench *bench, double expected)
{
    struct cycles_writer_ writer = cycles_create_writer_(write_text, NULL);
    cycles_write_text_(&writer, bench->name);
    cycles_write_line_number_(&writer, "expected", expected);
    cycles_write_line_number_(&writer, "cycles", bench->cycles);
    cycles_write_line_number_(&writer, "bound", bench->cycles_error);
    cycles_write_line_text_(&writer, "reason", bench->unknown_reason);
    cycles_end_line_(&writer);
    return get_distance(bench->cycles, expected);
}

/* A result includes the loop around the workload, which a compiler may arrange differently from
 * the plain loop. Returns the difference in cycles, from a workload of one call. */
static double measure_loop_difference(void)
{
    struct cycles_bench bench = CYCLES_BENCH("call");
    double plain_cycles;
    workload_spin_count = 0;
    plain_cycles = time_plain_loop(100);
    measure_workload(&bench);
    return bench.cycles - plain_cycles;
}

/* Every size is measured before a failure is returned. */
static const char *test_exact_counts(void)
{
    int inexact_count = 0, uncovered_count = 0, wide_count = 0, flagged_count = 0;
    const double loop_difference = measure_loop_difference();
    for (uint32_t cycles = 1000; cycles <= MAX_CYCLES; cycles *= 10) {
        struct cycles_bench bench = CYCLES_BENCH("exact");
        const double expected = set_workload(cycles);
        double error, ns_ratio;
        measure_workload(&bench);
        error = report_error(&bench, expected);
        inexact_count += !(error <= get_tolerance(expected));
        wide_count += !(bench.cycles_error <= get_tolerance(expected));
        uncovered_count +=
            !(get_distance(bench.cycles, expected + loop_difference) <= bench.cycles_error);
        flagged_count += bench.uneven || bench.too_short || bench.unknown_reason;
        ns_ratio = bench.ns / bench.cycles * ((double)CYCLES_TICKS_PER_SECOND / 1e9);
        EXPECT(ns_ratio > 0.999999 && ns_ratio < 1.000001);
    }
    EXPECT(!inexact_count);
    EXPECT(!wide_count);
    EXPECT(!uncovered_count);
    EXPECT(!flagged_count);
    return NULL;
}

static const char *test_untimed(void)
{
    struct cycles_bench bench = CYCLES_BENCH("untimed");
    const double expected = set_workload(10000);
    CYCLES_MEASURE(&bench) {
        CYCLES_UNTIMED
        spin(3 * SHORT_SPIN_COUNT);
        run_workload();
    }
    EXPECT(report_error(&bench, expected) <= bench.cycles_error);
    EXPECT(bench.cycles_error < expected / 100);
    return NULL;
}

static const char *test_empty_workload(void)
{
    struct cycles_bench bench = CYCLES_BENCH("empty");
    CYCLES_MEASURE(&bench) {
    }
    EXPECT(bench.too_short);
    return NULL;
}

#ifdef __arm__
static int has_reason(const struct cycles_bench *bench, const char *prefix)
{
    const char *reason = bench->unknown_reason;
    if (!reason || cycles_known(bench->cycles) || cycles_known(bench->ns))
        return 0;
    while (*prefix && *prefix == *reason++)
        prefix++;
    return !*prefix;
}
#endif

#if IS_SYSTICK_SHARED
/* The handler takes over 3% of the core. */
static const char *test_counter(void)
{
    struct cycles_bench bench = CYCLES_BENCH("interrupted");
    const double expected = set_workload(100000);
    handler_spin_count = 50;
    measure_workload(&bench);
    EXPECT(report_error(&bench, expected) <= bench.cycles_error);
    EXPECT(bench.cycles_error < expected / 500 && !bench.uneven);
    CYCLES_SYST_CSR_ = 0;
    measure_workload(&bench);
    EXPECT(has_reason(&bench, "cycles_init failed"));
    return NULL;
}
#elif defined(__arm__)
static const char *test_counter(void)
{
    static const uint32_t period_percents[] = {101, 199, 250};
    struct cycles_bench bench = CYCLES_BENCH("long");
    const double period_ticks = 1 << 24;
    const double expected = set_workload(12000000), spin_cycles = expected / workload_spin_count;
    int iteration_index = 0;
    measure_workload(&bench);
    EXPECT(report_error(&bench, expected) <= get_tolerance(expected));
    for (unsigned i = 0; i < sizeof period_percents / sizeof *period_percents; i++) {
        workload_spin_count = (uint32_t)(period_ticks * period_percents[i] / 100 / spin_cycles);
        measure_workload(&bench);
        EXPECT(has_reason(&bench, "an iteration outlasts"));
    }
    /* One long iteration among short ones. */
    workload_spin_count = (uint32_t)(period_ticks * 1.001 / spin_cycles);
    CYCLES_MEASURE(&bench)
        spin(++iteration_index == 8 ? workload_spin_count : 30 * SHORT_SPIN_COUNT);
    EXPECT(has_reason(&bench, "an iteration outlasts"));

    /* An owner starts during a run, and is there at the start of the next. */
    workload_spin_count = SHORT_SPIN_COUNT;
    iteration_index = 0;
    CYCLES_MEASURE(&bench) {
        if (++iteration_index == 200)
            start_tick(16000);
        run_workload();
    }
    EXPECT(has_reason(&bench, "cycles_init failed"));
    measure_workload(&bench);
    EXPECT(has_reason(&bench, "cycles_init failed") && !bench.passes);
    EXPECT(CYCLES_SYST_RVR_ == 15999);
    return NULL;
}
#else
static const char *test_counter(void) { return NULL; }
#endif

const char *run_suite(void)
{
    const char *(*const tests[])(void) = {test_exact_counts, test_untimed, test_empty_workload,
                                          test_counter};
    const char *failure = NULL;
#if !IS_SYSTICK_SHARED
    EXPECT(cycles_init() == 0);
#endif
    for (unsigned i = 0; i < sizeof tests / sizeof *tests && !failure; i++)
        failure = tests[i]();
    return failure;
}
