/* Deadlines on a counter that this program advances, in steps of STEP_TICKS. */
#include <stdint.h>

static uint64_t true_ticks, ticks_per_read;

#include "cycles.h"

#include "check.h"

#if CYCLES_FROM_NS(1000000000) != CYCLES_TICKS_PER_SECOND
#error "CYCLES_FROM_NS must work in #if"
#endif

/* The reading is rounded down by at most 1 step, and the margin is at most 1 us or 1 step. */
#define MAX_LATE_TICKS (UINT64_C(2) * STEP_TICKS + CYCLES_FROM_NS(1000) + 3)

static uint64_t convert_rounding_up(uint64_t ns)
{
    return ns / 1000000000 * CYCLES_TICKS_PER_SECOND +
           (ns % 1000000000 * CYCLES_TICKS_PER_SECOND + 999999999) / 1000000000;
}

/* The deadline starts at the end of tick start_ticks, which is the worst case. */
static void check_expiry(uint64_t start_ticks, uint64_t ns, uint64_t poll_ticks)
{
    const uint64_t expected_ticks = convert_rounding_up(ns);
    struct cycles_deadline deadline;
    true_ticks = start_ticks;
    cycles_start_deadline(&deadline, ns);
    while (!cycles_is_expired(&deadline)) {
        CHECK(true_ticks - start_ticks < expected_ticks + MAX_LATE_TICKS);
        true_ticks += poll_ticks;
    }
    CHECK(true_ticks - start_ticks > expected_ticks);
    CHECK(cycles_is_expired(&deadline));
}

static void test_expiry(void)
{
    const uint64_t near_wrap_ticks = CYCLES_NARROW_ ? CYCLES_MASK_ - 500 : UINT64_MAX / 2;
    for (uint64_t phase = 0; phase < STEP_TICKS; phase++)
        for (uint64_t ns = 0; ns < 100000; ns = ns * 9 / 8 + 1)
            check_expiry(near_wrap_ticks + phase, ns, 1);
    for (uint64_t hours = 1; hours < 4; hours++) /* many wraps, with two polls in each */
        check_expiry(check_random() >> 8, hours * 3600000000007 >> (CYCLES_BITS < 24 ? 8 : 0),
                     CYCLES_NARROW_ ? CYCLES_MASK_ / 2 : CYCLES_TICKS_PER_SECOND);
}

static void test_saturation(void)
{
    struct cycles_deadline deadline;
    true_ticks = 0;
    cycles_start_deadline(&deadline, UINT64_MAX);
    true_ticks = CYCLES_MASK_ >> 16 | 0x7FFF;
    CHECK(!cycles_is_expired(&deadline));
}

/* A wide counter that alternates between two skewed CPUs must not accumulate the skew. */
static void test_backward_steps(void)
{
    struct cycles_deadline deadline;
    true_ticks = CYCLES_TICKS_PER_SECOND;
    cycles_start_deadline(&deadline, 1000000000);
    for (uint64_t i = 0; i < 100; i++) {
        true_ticks = CYCLES_TICKS_PER_SECOND + i % 2 * CYCLES_TICKS_PER_SECOND / 2;
        CHECK(!cycles_is_expired(&deadline));
    }
}

static void test_delay(void)
{
    const uint64_t expected_ticks = convert_rounding_up(1000000000);
    true_ticks = 0;
    ticks_per_read = 1000;
    cycles_delay_ns(1000000000);
    CHECK(true_ticks > expected_ticks + ticks_per_read);
    CHECK(true_ticks < expected_ticks + MAX_LATE_TICKS + 2 * ticks_per_read);
}

int main(void)
{
    static const uint64_t constants[] = {CYCLES_FROM_NS(12345), CYCLES_FROM_NS(UINT64_MAX)};
    CHECK_EQUAL(constants[0], cycles_from_ns(12345));
    CHECK_EQUAL(constants[1], cycles_from_ns(UINT64_MAX));
    test_expiry();
    test_saturation();
    if (!CYCLES_NARROW_)
        test_backward_steps();
    test_delay();
    return 0;
}
