/* What must hold of every counter, through its generated headers. With no OS, call run_suite from
 * the board's start-up code. */
#include "cycles_measure.h"

#define EXPECT(condition) \
    if (!(condition))     \
    return #condition

static const uint64_t mask = UINT64_MAX >> (64 - CYCLES_BITS);

static void run_loop(uint32_t iterations)
{
    for (; iterations; iterations--)
        CYCLES_KEEP(iterations);
}

static const char *test_advance(void)
{
    const uint64_t begin = cycles_begin();
    for (int attempt = 0; attempt < 1000 && cycles_now() == begin; attempt++)
        run_loop(10000);
    EXPECT(cycles_elapsed(begin, cycles_end()) > 0);
    return NULL;
}

static const char *test_monotonicity(void)
{
    struct cycles_wide wide = {0, 0};
    uint64_t last = cycles_extend(&wide);
    for (int i = 0; i < 2000; i++) {
        const uint64_t begin = cycles_begin(), next = cycles_extend(&wide), end = cycles_end();
        EXPECT(begin <= mask && end <= mask);
        EXPECT(next >= last);
        EXPECT(((next - begin) & mask) <= ((end - begin) & mask));
        last = next;
    }
    return NULL;
}

static const char *test_conversions(void)
{
    EXPECT(cycles_elapsed(400, 1000) == 600);
#if CYCLES_BITS < 63
    EXPECT(cycles_elapsed(mask - 1, 3) == 5);
#else
    EXPECT(cycles_elapsed(1000, 400) == 0);
#endif
#ifdef CYCLES_TICKS_PER_SECOND
    EXPECT(cycles_to_ns(CYCLES_TICKS_PER_SECOND * 7200) == UINT64_C(7200000000000));
    EXPECT(cycles_from_ns(UINT64_C(7200000000000)) == CYCLES_TICKS_PER_SECOND * 7200);
#endif
#if CYCLES_KIND == CYCLES_KIND_CORE
    EXPECT(cycles_estimate_core(12345) == 12345);
#endif
#if CYCLES_HAS_OS_
    EXPECT(cycles_check() == 0);
#endif
    return NULL;
}

static const char *test_measurement(void)
{
    struct cycles_bench bench = CYCLES_BENCH("work");
    bench.budget_ns = 5e6;
    CYCLES_MEASURE(&bench)
        run_loop(1000);
    EXPECT(bench.passes > 0);
    EXPECT(bench.estimated == (CYCLES_KIND != CYCLES_KIND_CORE));
    /* An emulator's reference loops may show no latency; a counter of core cycles needs none. */
    EXPECT(cycles_known(bench.cycles)
               ? bench.cycles > 0 && cycles_get_or_zero_(bench.cycles_error) > 0
               : bench.estimated && bench.unknown_reason);
    EXPECT(bench.iterations > 0 && bench.iterations < bench.passes);
#if CYCLES_HAS_OS_
    /* Under load, a short run may not tell a pre-emption from a sleep, unless the OS does. */
    EXPECT(cycles_known(bench.ns) ? bench.ns > 0
                                  : bench.may_sleep && cycles_get_thread_sleeps_() < 0);
#endif
    return NULL;
}

/* Returns NULL, or the first expectation that failed. */
const char *run_suite(void);
const char *run_suite(void)
{
    const char *(*const tests[])(void) = {test_advance, test_monotonicity, test_conversions,
                                          test_measurement};
    const char *failure = NULL;
    EXPECT(cycles_init() == 0);
    for (unsigned i = 0; i < sizeof tests / sizeof *tests && !failure; i++)
        failure = tests[i]();
    return failure;
}

#if __STDC_HOSTED__ && !defined(SUITE_WITHOUT_MAIN)
int main(void)
{
    const char *const failure = run_suite();
    printf("%s: %s%s\n", CYCLES_COUNTER, failure ? "failed: " : "suite passed",
           failure ? failure : "");
    return failure != NULL;
}
#endif
