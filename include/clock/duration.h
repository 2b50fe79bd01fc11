/* Conversion of durations, at the baseline rate of the monotonic clock's model. */
#ifndef CYCLES_CLOCK_DURATION_H_
#define CYCLES_CLOCK_DURATION_H_

#include "clock/calibration.h"

/* The first conversion waits for a rate that can be extrapolated this far: 1 to 2 ms. */
#define CYCLES_MIN_CONVERSION_RANGE_NS_ UINT64_C(40000000)
/* A check reads the counter, so frequent conversions share one among this many. */
#define CYCLES_MAX_CONVERSION_INTERVAL_ 255

/* Brings the model up to date, and grants credit once its baseline is full. The credit doubles only
 * within a window, so infrequent conversions are all checked. Returns 0 if the rate is unknown. */
CYCLES_NOINLINE_ int cycles_check_conversion_rate_(struct cycles_clock_calibration_ *calibration)
{
    const struct cycles_clock_model_ *const model = &calibration->models[CYCLES_MONOTONIC_];
    const uint64_t anchor_ns = model->anchor.ns;
    cycles_wait_for_baseline_(calibration, CYCLES_MONOTONIC_, 0, CYCLES_MIN_CONVERSION_RANGE_NS_);
    if (calibration->source.is_demoted)
        return calibration->source.forced_source == CYCLES_SOURCE_COUNTER && model->inverse_slope;
    if (model->anchor.ns != anchor_ns || !cycles_has_full_baseline_(model))
        calibration->conversion_interval = 0;
    else if (calibration->conversion_interval < CYCLES_MAX_CONVERSION_INTERVAL_)
        calibration->conversion_interval = 2 * calibration->conversion_interval + 1;
    calibration->conversion_credit = calibration->conversion_interval;
    return 1;
}

/* Returns duration times *ratio, which is a field of the model; UINT64_MAX if that is unknown. */
CYCLES_INLINE_ uint64_t cycles_convert_duration_(struct cycles_clock_calibration_ *calibration,
                                                 uint64_t duration, const uint64_t *ratio)
{
    if (calibration->conversion_credit)
        calibration->conversion_credit--;
    else if (!cycles_check_conversion_rate_(calibration))
        return UINT64_MAX;
    return cycles_apply_ratio_(duration, *ratio);
}

#endif
