/* The rate, step and precision that the probe computes from readings. */
#include "check.h"
#include "probe.h"

static void test_rounding()
{
    CHECK_EQUAL(round_within(2596093870, 0.18e-6), 2596094000);
    CHECK_EQUAL(round_within(23999999.2, 0.18e-6), 24000000);
    CHECK_EQUAL(round_within(32767.9, 1e-5), 32768);
    CHECK_EQUAL(round_within(3.574e9, 0.02), 3600000000);
    for (int i = 0; i < 10000; i++) {
        const double hz = (double)(check_random() % 10000000000) + 1e7;
        const double relative_error = (double)round_within(hz, 0.18e-6) / hz - 1;
        CHECK(relative_error * relative_error <= 0.18e-6 * 0.18e-6 * 1.0001);
    }
}

static uint64_t estimate_simulated_step(double step_ticks, uint64_t overhead_ticks)
{
    double differences[2000];
    for (int i = 0; i < 2000; i++) {
        const uint64_t from = check_random() % 1000000;
        const uint64_t to =
            from + 1 + (uint64_t)((double)(overhead_ticks + check_random() % 250) / step_ticks);
        differences[i] =
            (double)((uint64_t)((double)to * step_ticks) - (uint64_t)((double)from * step_ticks));
    }
    differences[7] = 12345; /* an interrupt */
    return estimate_step(differences, 2000);
}

static void test_step()
{
    CHECK_EQUAL(estimate_simulated_step(1, 30), 1);
    CHECK_EQUAL(estimate_simulated_step(2, 30), 2);
    CHECK_EQUAL(estimate_simulated_step(26, 50), 26);
    CHECK(estimate_simulated_step(24.45, 50) - 24 <= 1);
}

static void test_slewed_clock()
{
    const double slewed_hz = 2596094000 / 1.005;
    CHECK_EQUAL(select_rate_hz(slewed_hz, 0.18e-6, 5500e-6, 0), 0);
    CHECK_EQUAL(select_rate_hz(slewed_hz, 0.18e-6, 5500e-6, 2596094000), 2596094000);
    CHECK_EQUAL(select_rate_hz(slewed_hz, 0.18e-6, 5500e-6, 2700000000), 0);
    CHECK_EQUAL(select_rate_hz(2596094000, 0.18e-6, 0, 2600000000), 2596094000);
}

/* Reads that come quicker than the step, of a counter that never repeats; and then slower ones. */
static void test_precision()
{
    double incremented[] = {1, 25, 26, 26, 1, 25, 26, 26, 26, 26}, slow[] = {52, 78, 52, 52, 78};
    const uint64_t fast[] = {0, 26, 27, 52, 78, 79, 80, 104}, coarse[] = {7, 7, 8, 8, 8, 9};
    double increments[8];
    CHECK_EQUAL(collect_increments(fast, 8, UINT64_MAX, increments), 4);
    CHECK(increments[0] == 26 && increments[1] == 26 && increments[2] == 26 && increments[3] == 26);
    CHECK_EQUAL(collect_increments(coarse, 6, UINT64_MAX, increments), 2);
    CHECK_EQUAL(estimate_precision(incremented, 10, 26), 26);
    CHECK_EQUAL(estimate_precision(slow, 5, 26), 52);
}

int main()
{
    test_rounding();
    test_step();
    test_slewed_clock();
    test_precision();
    return 0;
}
