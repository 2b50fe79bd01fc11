/* A clock model holds the counter's rate against one OS clock. It reads neither.
 *
 * A window is the interval between two samples, and each window's rate must predict the next. The
 * baseline is a run of predicted windows, so a jump of either clock is never taken for a rate. */
#ifndef CYCLES_CLOCK_MODEL_H_
#define CYCLES_CLOCK_MODEL_H_

#include "clock/sample.h"

/* Windows double from the minimum to the maximum. Over the maximum, a slew that reverses by
 * 1000 ppm causes 2 us of error, and a calibration takes 0.01% of the time. */
#define CYCLES_MIN_WINDOW_NS_ UINT64_C(16000)
#define CYCLES_MAX_WINDOW_NS_ UINT64_C(2048000)
/* A window is at least this many times the error of a sample. */
#define CYCLES_WINDOW_PER_ERROR_ 64
/* NTP may change the OS clock's rate between two windows by one part in this many. */
#define CYCLES_SLEW_DIVISOR_ 512
/* The baseline spans the last one or two such periods. */
#define CYCLES_BASELINE_PERIOD_NS_ UINT64_C(1000000000)

enum cycles_prediction_ { CYCLES_UNTESTED_, CYCLES_PREDICTED_, CYCLES_MISPREDICTED_ };

struct cycles_rate_ {
    uint64_t slope;          /* 0 if unknown */
    uint64_t relative_error; /* its bound, as a ratio */
};

struct cycles_clock_model_ {
    struct cycles_rate_ baseline_rate, window_rate;
    uint64_t inverse_slope;             /* of baseline_rate: ticks per nanosecond */
    uint64_t window_ns, window_ticks;   /* the next window's length; window_ns is 0 at first */
    uint64_t extra_width_ns;            /* allowed to the next sample, beyond a fast OS clock's */
    struct cycles_clock_sample_ anchor; /* the start of the next window */
    struct cycles_clock_sample_ baseline_start, next_baseline_start;
    uint32_t restart_count; /* of the baseline */
    int32_t is_verified;    /* the last window was predicted */
};

CYCLES_INLINE_ void cycles_compute_rate_(struct cycles_rate_ *rate,
                                         const struct cycles_clock_sample_ *from,
                                         const struct cycles_clock_sample_ *to)
{
    rate->slope = cycles_compute_ratio_(to->ns - from->ns, to->reading - from->reading);
    rate->relative_error = cycles_compute_ratio_(cycles_get_sample_error_ns_(from, rate->slope) +
                                                     cycles_get_sample_error_ns_(to, rate->slope),
                                                 to->ns - from->ns);
}

/* Returns 0 if sample is much wider than the previous one, as after a preemption of each bracket.
 * The limit then doubles, in case the OS clock is slow to read. */
CYCLES_INLINE_ int cycles_accept_sample_(struct cycles_clock_model_ *model,
                                         const struct cycles_clock_sample_ *sample)
{
    const uint64_t limit_ns =
        CYCLES_MIN_WINDOW_NS_ / CYCLES_WINDOW_PER_ERROR_ + model->extra_width_ns;
    model->extra_width_ns = 2 * cycles_clamp_(cycles_clamp_(sample->width_ns, 0, limit_ns), 0,
                                              CYCLES_MAX_WINDOW_NS_ / CYCLES_WINDOW_PER_ERROR_ / 2);
    return sample->width_ns <= limit_ns;
}

/* Tests window_rate on the window that ends at sample. The result is CYCLES_UNTESTED_ if there is
 * no rate, or if the window is so long that the rate's own error could hide a jump. */
CYCLES_INLINE_ enum cycles_prediction_
cycles_test_prediction_(const struct cycles_clock_model_ *model,
                        const struct cycles_clock_sample_ *sample)
{
    const uint64_t slope = model->window_rate.slope, elapsed_ns = sample->ns - model->anchor.ns;
    const uint64_t ticks = sample->reading - model->anchor.reading;
    const uint64_t error_ns =
        cycles_get_distance_u64_(cycles_apply_ratio_(ticks, slope), elapsed_ns);
    const uint64_t sample_error_ns = cycles_get_sample_error_ns_(&model->anchor, slope) +
                                     cycles_get_sample_error_ns_(sample, slope);
    const uint64_t tolerance_ns = sample_error_ns + elapsed_ns / CYCLES_SLEW_DIVISOR_;
    if ((elapsed_ns | ticks) >> 63 || (!ticks && elapsed_ns >= model->window_ns))
        return CYCLES_MISPREDICTED_;
    if (!slope)
        return CYCLES_UNTESTED_;
    if (error_ns > tolerance_ns &&
        error_ns - tolerance_ns >
            cycles_apply_ratio_(elapsed_ns, model->window_rate.relative_error))
        return CYCLES_MISPREDICTED_;
    /* While windows double, a rate is extrapolated over at most 4 times its own window. */
    return error_ns <= tolerance_ns + 4 * sample_error_ns ? CYCLES_PREDICTED_ : CYCLES_UNTESTED_;
}

/* Sets the anchor and the next window's length. */
CYCLES_INLINE_ void cycles_start_window_(struct cycles_clock_model_ *model,
                                         const struct cycles_clock_sample_ *sample,
                                         uint64_t window_ns)
{
    const uint64_t min_ns =
        CYCLES_WINDOW_PER_ERROR_ * cycles_get_sample_error_ns_(sample, model->window_rate.slope);
    model->anchor = *sample;
    model->window_ns = cycles_clamp_(window_ns > min_ns ? window_ns : min_ns, CYCLES_MIN_WINDOW_NS_,
                                     CYCLES_MAX_WINDOW_NS_);
    model->window_ticks = cycles_apply_ratio_(model->window_ns, model->inverse_slope);
}

/* Starts again at sample. baseline_rate remains as an unverified estimate. */
CYCLES_INLINE_ void cycles_restart_model_(struct cycles_clock_model_ *model,
                                          const struct cycles_clock_sample_ *sample)
{
    model->window_rate.slope = 0;
    model->is_verified = 0;
    model->restart_count++;
    cycles_start_window_(model, sample, 0);
}

/* Ends the window at sample. is_predicted tells whether that extends the baseline. */
CYCLES_INLINE_ void cycles_update_rate_(struct cycles_clock_model_ *model,
                                        const struct cycles_clock_sample_ *sample, int is_predicted)
{
    const uint64_t elapsed_ns = sample->ns - model->anchor.ns;
    if (!is_predicted || !model->is_verified) {
        model->baseline_start = model->next_baseline_start = model->anchor;
        model->restart_count++;
    } else if (sample->ns - model->next_baseline_start.ns > CYCLES_BASELINE_PERIOD_NS_) {
        model->baseline_start = model->next_baseline_start;
        model->next_baseline_start = *sample;
    }
    cycles_compute_rate_(&model->window_rate, &model->anchor, sample);
    cycles_compute_rate_(&model->baseline_rate, &model->baseline_start, sample);
    model->inverse_slope = cycles_compute_ratio_(sample->reading - model->baseline_start.reading,
                                                 sample->ns - model->baseline_start.ns);
    model->is_verified = is_predicted && model->window_rate.slope;
    cycles_start_window_(model, sample,
                         elapsed_ns > 2 * model->window_ns ? elapsed_ns : 2 * model->window_ns);
}

CYCLES_INLINE_ int cycles_can_end_window_(const struct cycles_clock_model_ *model, uint64_t ns)
{
    return ns - model->anchor.ns >= model->window_ns / 2;
}

/* Adds sample to model. The result is CYCLES_PREDICTED_ only if that completes a window. */
CYCLES_INLINE_ enum cycles_prediction_
cycles_update_model_(struct cycles_clock_model_ *model, const struct cycles_clock_sample_ *sample)
{
    const enum cycles_prediction_ prediction =
        model->window_ns ? cycles_test_prediction_(model, sample) : CYCLES_UNTESTED_;
    if (!model->window_ns || prediction == CYCLES_MISPREDICTED_)
        cycles_restart_model_(model, sample);
    else if (cycles_can_end_window_(model, sample->ns))
        cycles_update_rate_(model, sample, prediction == CYCLES_PREDICTED_);
    else
        return CYCLES_UNTESTED_;
    return prediction;
}

#endif
