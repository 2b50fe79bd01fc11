/* struct cycles_histogram against an exact sort, on seeded samples, and at its limits. */
#include "cycles_profile.h"

#include <math.h>

#include "check.h"

constexpr size_t max_sample_count = 5000;
static_assert(sizeof(struct cycles_histogram) <= 20'000);

static int compare_values(const void *left, const void *right)
{
    const uint64_t first = *(const uint64_t *)left, second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

enum distribution { LOG_UNIFORM, UNIFORM, RARE_TAIL, OCTAVE_EDGES, CONSTANT, DISTRIBUTION_COUNT };

static uint64_t draw_value(enum distribution distribution, unsigned shift)
{
    const uint64_t bits = check_random();
    switch (distribution) {
    case LOG_UNIFORM:
        return bits >> check_random() % 64;
    case UNIFORM:
        return bits >> shift;
    case RARE_TAIL:
        return check_random() % 200 ? 1000 + bits % 50 : bits >> shift;
    case OCTAVE_EDGES:
        return (UINT64_C(1) << check_random() % 64) + bits % 3 - 1;
    default:
        return UINT64_MAX >> shift;
    }
}

static void check_quantiles(const struct cycles_histogram *histogram, const uint64_t *sorted,
                            size_t count)
{
    static const size_t per_mille[] = {1, 10, 250, 500, 750, 900, 990, 999};
    CHECK_EQUAL(cycles_count_values(histogram), count);
    CHECK_EQUAL(cycles_get_quantile(histogram, 0), sorted[0]);
    CHECK_EQUAL(cycles_get_quantile(histogram, 1), sorted[count - 1]);
    for (size_t i = 0; i < sizeof per_mille / sizeof *per_mille; i++) {
        const uint64_t expected = sorted[(per_mille[i] * count + 999) / 1000 - 1];
        const uint64_t actual = cycles_get_quantile(histogram, (double)per_mille[i] / 1000);
        CHECK((actual > expected ? actual - expected : expected - actual) <= expected / 128);
        CHECK(actual >= sorted[0] && actual <= sorted[count - 1]);
    }
}

static void test_random_sample(enum distribution distribution)
{
    static uint64_t values[max_sample_count];
    const size_t count = 1 + (check_random() % max_sample_count >> check_random() % 10);
    const unsigned shift = (unsigned)(check_random() % 64);
    struct cycles_histogram whole = {}, parts[2] = {};
    for (size_t i = 0; i < count; i++) {
        values[i] = draw_value(distribution, shift);
        const uint64_t midpoint = cycles_get_bin_midpoint_(cycles_get_bin_index_(values[i]));
        CHECK((midpoint > values[i] ? midpoint - values[i] : values[i] - midpoint) <=
              values[i] / 128);
        cycles_record_value(&whole, values[i]);
        cycles_record_value(&parts[check_random() % 2], values[i]);
    }
    qsort(values, count, sizeof *values, compare_values);
    check_quantiles(&whole, values, count);
    cycles_merge_histogram(&parts[0], &parts[1]);
    check_quantiles(&parts[0], values, count);
}

static void test_empty_histogram_and_invalid_fractions()
{
    struct cycles_histogram histogram = {}, empty = {};
    cycles_merge_histogram(&histogram, &empty);
    CHECK_EQUAL(cycles_count_values(&histogram), 0);
    for (int i = 0; i <= 2; i++)
        CHECK_EQUAL(cycles_get_quantile(&histogram, i / 2.0), 0);
    cycles_record_value(&histogram, 1001);
    cycles_record_value(&histogram, 2001);
    CHECK_EQUAL(cycles_get_quantile(&histogram, 0), 1001);
    CHECK_EQUAL(cycles_get_quantile(&histogram, 1), 2001);
    CHECK_EQUAL(cycles_get_quantile(&histogram, -1), UINT64_MAX);
    CHECK_EQUAL(cycles_get_quantile(&histogram, 99), UINT64_MAX);
    CHECK_EQUAL(cycles_get_quantile(&histogram, NAN), UINT64_MAX);
}

/* Records value 2^bit_count - 1 times. */
static void record_repeatedly(struct cycles_histogram *histogram, uint64_t value, int bit_count)
{
    for (int i = 0; i < bit_count; i++) {
        cycles_merge_histogram(histogram, histogram);
        cycles_record_value(histogram, value);
    }
}

static void test_carry()
{
    struct cycles_histogram histogram = {};
    record_repeatedly(&histogram, 7, 32);
    cycles_record_value(&histogram, 7);
    cycles_record_value(&histogram, 9);
    CHECK_EQUAL(cycles_count_values(&histogram), (UINT64_C(1) << 32) + 1);
    CHECK_EQUAL(cycles_get_quantile(&histogram, 0.999), 7);
}

static void test_overflow()
{
    struct cycles_histogram histogram = {}, doubled = {}, merged = {};
    record_repeatedly(&histogram, 7, 40);
    CHECK_EQUAL(cycles_count_values(&histogram), (UINT64_C(1) << 40) - 1);
    cycles_merge_histogram(&doubled, &histogram);
    CHECK(!histogram.has_overflowed && !doubled.has_overflowed);
    cycles_merge_histogram(&doubled, &histogram);
    cycles_record_value(&histogram, 7);
    cycles_merge_histogram(&merged, &histogram);
    CHECK(histogram.has_overflowed && doubled.has_overflowed && merged.has_overflowed);
    CHECK_EQUAL(cycles_count_values(&merged), UINT64_MAX);
    CHECK_EQUAL(cycles_get_quantile(&merged, 0.5), UINT64_MAX);
    CHECK_EQUAL(cycles_get_quantile(&merged, 1), 7);
}

int main()
{
    for (int i = 0; i < 1000; i++)
        test_random_sample((enum distribution)(i % DISTRIBUTION_COUNT));
    test_empty_histogram_and_invalid_fractions();
    test_carry();
    test_overflow();
}
