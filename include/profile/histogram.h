/* A histogram of 64-bit values in the caller's memory. It needs no OS and no C library. */
#ifndef CYCLES_PROFILE_HISTOGRAM_H_
#define CYCLES_PROFILE_HISTOGRAM_H_

#include "base/bins.h"
#include "base/unknown.h"

/* A bin counts in 40 bits: 32 that every record updates, and 8 that take their carries. */
#define CYCLES_MAX_BIN_TOTAL_ ((UINT64_C(1) << 40) - 1)

/* The caller's state. Start it at zero, and give each thread its own. */
struct cycles_histogram {
    uint64_t max_, inverted_min_; /* ~min, so that 0 suits an empty histogram */
    int has_overflowed;           /* nonzero once a bin has been given 2^40 values */
    uint32_t counts_[CYCLES_BIN_COUNT_];
    uint8_t carries_[CYCLES_BIN_COUNT_];
};

CYCLES_INLINE_ uint64_t cycles_get_bin_total_(const void *histogram, unsigned index)
{
    const struct cycles_histogram *const bins = (const struct cycles_histogram *)histogram;
    return (uint64_t)bins->carries_[index] << 32 | bins->counts_[index];
}

/* Adds count, which is below 2^63, to the bin at index. The bin saturates. */
CYCLES_NOINLINE_ void cycles_add_to_bin_(struct cycles_histogram *histogram, unsigned index,
                                         uint64_t count)
{
    uint64_t total = cycles_get_bin_total_(histogram, index) + count;
    if (total > CYCLES_MAX_BIN_TOTAL_) {
        total = CYCLES_MAX_BIN_TOTAL_;
        histogram->has_overflowed = 1;
    }
    histogram->counts_[index] = (uint32_t)total;
    histogram->carries_[index] = (uint8_t)(total >> 32);
}

CYCLES_INLINE_ void cycles_extend_range_(struct cycles_histogram *histogram, uint64_t min,
                                         uint64_t max)
{
    if (max > histogram->max_)
        histogram->max_ = max;
    if (~min > histogram->inverted_min_)
        histogram->inverted_min_ = ~min;
}

CYCLES_INLINE_ void cycles_record_value(struct cycles_histogram *histogram, uint64_t value)
{
    const unsigned index = cycles_get_bin_index_(value);
    const uint32_t count = histogram->counts_[index] + 1;
    if (count)
        histogram->counts_[index] = count;
    else
        cycles_add_to_bin_(histogram, index, 1);
    cycles_extend_range_(histogram, value, value);
}

/* Adds the values of from to into. */
CYCLES_INLINE_ void cycles_merge_histogram(struct cycles_histogram *into,
                                           const struct cycles_histogram *from)
{
    for (unsigned index = 0; index < CYCLES_BIN_COUNT_; index++) {
        const uint64_t count = cycles_get_bin_total_(from, index);
        if (count)
            cycles_add_to_bin_(into, index, count);
    }
    cycles_extend_range_(into, ~from->inverted_min_, from->max_);
    into->has_overflowed |= from->has_overflowed;
}

/* Returns the number of recorded values, or UINT64_MAX if the histogram has overflowed. */
CYCLES_INLINE_ uint64_t cycles_count_values(const struct cycles_histogram *histogram)
{
    uint64_t count = 0;
    for (unsigned index = 0; index < CYCLES_BIN_COUNT_; index++)
        count += cycles_get_bin_total_(histogram, index);
    return histogram->has_overflowed ? UINT64_MAX : count;
}

/* Returns the nearest-rank quantile within 0.8%: the exact minimum if fraction is 0, and the exact
 * maximum if it is 1. Returns 0 if the histogram is empty, and UINT64_MAX if fraction is not
 * from 0 to 1, or lies between 0 and 1 and the histogram has overflowed. */
CYCLES_INLINE_ uint64_t cycles_get_quantile(const struct cycles_histogram *histogram,
                                            double fraction)
{
    const uint64_t min = ~histogram->inverted_min_, max = histogram->max_;
    uint64_t midpoint;
    if (!cycles_known(fraction) || fraction < 0 || fraction > 1)
        return UINT64_MAX;
    if (min > max)
        return 0;
    if (fraction <= 0 || fraction >= 1)
        return fraction <= 0 ? min : max;
    if (histogram->has_overflowed)
        return UINT64_MAX;
    midpoint = cycles_get_bin_midpoint_(
        cycles_find_quantile_bin_(cycles_get_bin_total_, histogram, CYCLES_BIN_COUNT_, fraction));
    return midpoint < min ? min : midpoint > max ? max : midpoint;
}

#endif
