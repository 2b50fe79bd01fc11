/* The quartiles of single iterations, from a window of the logarithmic bins. */
#ifndef CYCLES_MEASURE_QUARTILES_H_
#define CYCLES_MEASURE_QUARTILES_H_

#include "base/bins.h"
#include "base/statistics.h"
#include "measure/tuning.h"

#define CYCLES_QUARTILE_BINS_ (CYCLES_QUARTILE_OCTAVES_ << CYCLES_OCTAVE_BITS_)
/* The window's first bin, which is high enough for a bin's midpoint to be exact. */
#define CYCLES_FIRST_QUARTILE_BIN_ (4 << CYCLES_OCTAVE_BITS_)

struct cycles_quartiles_ {
    double unit; /* the value that is binned as 1 */
    uint32_t value_count;
    uint16_t counts[CYCLES_QUARTILE_BINS_];
};

/* Puts center at the midpoint of the middle bin. */
CYCLES_INLINE_ void cycles_center_quartiles_(struct cycles_quartiles_ *quartiles, double center)
{
    quartiles->unit = center / (double)cycles_get_bin_midpoint_(CYCLES_FIRST_QUARTILE_BIN_ +
                                                                CYCLES_QUARTILE_BINS_ / 2);
}

/* When a count would overflow, all are halved, which leaves the quartiles as they are. */
CYCLES_INLINE_ void cycles_add_quartile_value_(struct cycles_quartiles_ *quartiles, double value)
{
    const double scaled = cycles_divide_or_zero_(cycles_max_(value, 0), quartiles->unit);
    unsigned index = cycles_get_bin_index_((uint32_t)cycles_min_(scaled, INT32_MAX));
    index = index < CYCLES_FIRST_QUARTILE_BIN_ ? 0 : index - CYCLES_FIRST_QUARTILE_BIN_;
    quartiles->value_count++;
    if (++quartiles->counts[index < CYCLES_QUARTILE_BINS_ ? index : CYCLES_QUARTILE_BINS_ - 1] <
        UINT16_MAX)
        return;
    for (index = 0; index < CYCLES_QUARTILE_BINS_; index++)
        quartiles->counts[index] /= 2;
}

CYCLES_INLINE_ uint64_t cycles_get_quartile_count_(const void *quartiles, unsigned index)
{
    return ((const struct cycles_quartiles_ *)quartiles)->counts[index];
}

/* Returns 0 if there are too few values, or the quantile lies outside the window. */
CYCLES_INLINE_ double cycles_get_quartile_(const struct cycles_quartiles_ *quartiles,
                                           double fraction)
{
    const unsigned index = cycles_find_quantile_bin_(cycles_get_quartile_count_, quartiles,
                                                     CYCLES_QUARTILE_BINS_, fraction);
    if (quartiles->value_count < CYCLES_MIN_QUARTILE_ITERATIONS_ || index == 0 ||
        index >= CYCLES_QUARTILE_BINS_ - 1)
        return 0;
    return quartiles->unit * (double)cycles_get_bin_midpoint_(CYCLES_FIRST_QUARTILE_BIN_ + index);
}

#endif
