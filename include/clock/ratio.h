/* Ratios in 32.32 fixed point. A slope is such a ratio of nanoseconds to ticks. */
#ifndef CYCLES_CLOCK_RATIO_H_
#define CYCLES_CLOCK_RATIO_H_

#include "base/scale.h"

/* Returns numerator / denominator, never rounded up; 0 if either is 0, or negative as int64_t. */
CYCLES_INLINE_ uint64_t cycles_compute_ratio_(uint64_t numerator, uint64_t denominator)
{
    if ((numerator | denominator) >> 63 || !denominator)
        return 0;
    for (; numerator >> 32; numerator /= 2)
        denominator -= denominator / 2;
    return (numerator << 32) / denominator;
}

/* Returns value * ratio, rounded down and saturating. */
CYCLES_INLINE_ uint64_t cycles_apply_ratio_(uint64_t value, uint64_t ratio)
{
    const uint64_t high = cycles_multiply_high_(value, ratio);
    return high >> 32 ? UINT64_MAX : high << 32 | value * ratio >> 32;
}

CYCLES_INLINE_ uint64_t cycles_clamp_(uint64_t value, uint64_t min, uint64_t max)
{
    return value < min ? min : value > max ? max : value;
}

CYCLES_INLINE_ uint64_t cycles_get_distance_u64_(uint64_t left, uint64_t right)
{
    return left > right ? left - right : right - left;
}

#endif
