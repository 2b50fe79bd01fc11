/* Conversions against exact arithmetic. It is built twice: with and without a 128-bit type. */
#include "check.h"

#ifdef WITHOUT_INT128
#undef __SIZEOF_INT128__
#endif
#include "base/scale.h"
#include "base/unwrap.h"

/* value * to / from, one bit at a time. Returns false if the quotient needs more than 64 bits. */
static bool scale_exactly(uint64_t value, uint64_t to, uint64_t from, uint64_t *quotient,
                          uint64_t *remainder)
{
    *quotient = *remainder = 0;
    for (int bit = 63; bit >= 0; bit--) {
        const uint64_t part = 2 * *remainder + (value >> bit & 1) * to;
        if (*quotient > (UINT64_MAX - part / from) / 2)
            return false;
        *quotient = 2 * *quotient + part / from;
        *remainder = part % from;
    }
    return true;
}

static void check_value(uint64_t value, uint64_t to, uint64_t from)
{
    const uint64_t actual = CYCLES_SCALE_(value, to, from);
    uint64_t quotient, remainder;
    if (!scale_exactly(value, to, from, &quotient, &remainder))
        CHECK_EQUAL(actual, UINT64_MAX);
    else if (!remainder || actual <= quotient)
        CHECK_EQUAL(actual, quotient);
    else
        CHECK_EQUAL(actual - 1, quotient);
    CHECK_EQUAL(CYCLES_SCALE_CONSTANT_(value, to, from), actual);
    CHECK(value == UINT64_MAX || CYCLES_SCALE_(value + 1, to, from) >= actual);
}

static void check_ratio(uint64_t to, uint64_t from)
{
    uint64_t saturation_value = 0, remainder;
    scale_exactly(UINT64_MAX, from, to, &saturation_value, &remainder);
    for (uint64_t offset = 0; offset < 5; offset++) {
        check_value(saturation_value + offset - 2, to, from);
        check_value(from * 7200 + offset - 2, to, from);
        check_value((UINT64_MAX / from - offset) * from, to, from);
        check_value(UINT64_MAX - offset, to, from);
        for (int bit = 0; bit < 64; bit++)
            check_value((UINT64_C(1) << bit) + offset - 2, to, from);
    }
    for (int i = 0; i < 200; i++) {
        const uint64_t value = check_random() >> i % 64;
        check_value(value, to, from);
        check_value(value - value % from, to, from);
    }
}

static void check_rate(uint64_t hz)
{
    check_ratio(1000000000, hz);
    check_ratio(hz, 1000000000);
    check_ratio(3700000000, hz);
}

int main()
{
    static constexpr uint64_t rates_hz[] = {1,          32768,       1000000,      19200000,
                                            24000000,   62500000,    512000000,    999999999,
                                            1000000000, 1000000001,  2596094000,   4096000000,
                                            4294967296, 10000000000, 999999999989, 1000000000000};
    for (size_t i = 0; i < sizeof rates_hz / sizeof *rates_hz; i++)
        check_rate(rates_hz[i]);
    for (int i = 0; i < 200; i++)
        check_rate(32768 + (check_random() % (10000000000 - 32768) >> i % 18));

    for (int i = 0; i < 10000; i++) { /* the other clock may differ by almost half a wrap */
        const uint64_t mask = UINT64_MAX >> (16 + i % 33),
                       true_count = (check_random() >> 8) + mask;
        const uint64_t expected = true_count + check_random() % (mask - 2) - (mask / 2 - 1);
        CHECK_EQUAL(cycles_unwrap_(true_count & mask, expected, mask), true_count);
    }
    return 0;
}
