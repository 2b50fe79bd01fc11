/* Calibration samples the clocks, and updates a model and the choice of source. */
#ifndef CYCLES_CLOCK_CALIBRATION_H_
#define CYCLES_CLOCK_CALIBRATION_H_

#include "clock/source.h"

/* No call waits for a longer baseline than this. */
#define CYCLES_FULL_BASELINE_NS_ UINT64_C(64000000)
/* A counter that yields no baseline in this time is demoted. */
#define CYCLES_BASELINE_TIMEOUT_NS_ (3 * CYCLES_FULL_BASELINE_NS_)
/* So is one whose OS clock returns the same time this often in succession. */
#define CYCLES_MAX_OS_REPEAT_COUNT_ 100000
/* The bound on the error of an extrapolation. The actual error is about a tenth of its bound. */
#define CYCLES_MAX_EXTRAPOLATION_ERROR_NS_ 10000

struct cycles_clock_calibration_ {
    uint32_t conversion_credit;   /* conversions that may use the monotonic model unchecked */
    uint32_t conversion_interval; /* the credit that was last granted */
    struct cycles_clock_model_ models[2]; /* indexed by enum cycles_os_clock_ */
    struct cycles_source_ source;
};

/* Sets sample, and returns 0 if it was too wide to use. now_ns is a read of os_clock. */
CYCLES_NOINLINE_ int cycles_calibrate_(struct cycles_clock_calibration_ *calibration,
                                       enum cycles_os_clock_ os_clock, uint64_t now_ns,
                                       struct cycles_clock_sample_ *sample)
{
    struct cycles_clock_model_ *const model = &calibration->models[os_clock];
    const uint64_t anchor_ns = model->anchor.ns;
    enum cycles_prediction_ prediction;
    cycles_sample_clocks_(sample, os_clock, now_ns);
    if (!cycles_accept_sample_(model, sample))
        return 0;
    prediction = cycles_update_model_(model, sample);
    /* Long windows average out a rate that alternates, so a promoted counter repeats short ones. */
    if (cycles_record_prediction_(&calibration->source, os_clock, prediction,
                                  model->anchor.ns > anchor_ns ? model->anchor.ns - anchor_ns : 0))
        cycles_restart_model_(model, sample);
    calibration->conversion_credit = 0;
    return 1;
}

/* Whether the counter is still within the model's window. */
CYCLES_INLINE_ int cycles_is_model_current_(const struct cycles_clock_model_ *model)
{
    return cycles_now() - model->anchor.reading < model->window_ticks;
}

CYCLES_INLINE_ int cycles_has_full_baseline_(const struct cycles_clock_model_ *model)
{
    return model->is_verified &&
           model->anchor.ns - model->baseline_start.ns >= CYCLES_FULL_BASELINE_NS_;
}

/* Whether the baseline's rate can be extrapolated over ticks and over ns. */
CYCLES_INLINE_ int cycles_can_extrapolate_(const struct cycles_clock_model_ *model, uint64_t ticks,
                                           uint64_t ns)
{
    const uint64_t ticks_ns = cycles_apply_ratio_(ticks, model->baseline_rate.slope);
    return cycles_has_full_baseline_(model) ||
           (model->is_verified && cycles_apply_ratio_(ticks_ns > ns ? ticks_ns : ns,
                                                      model->baseline_rate.relative_error) <=
                                      CYCLES_MAX_EXTRAPOLATION_ERROR_NS_);
}

/* Calibrates until the model of os_clock is current, and can be extrapolated over ticks and over
 * ns. A demoted counter is calibrated at most once. */
CYCLES_NOINLINE_ void cycles_wait_for_baseline_(struct cycles_clock_calibration_ *calibration,
                                                enum cycles_os_clock_ os_clock, uint64_t ticks,
                                                uint64_t ns)
{
    const struct cycles_clock_model_ *const model = &calibration->models[os_clock];
    const struct cycles_source_ *const source = &calibration->source;
    uint64_t waited_ns = 0, last_ns = 0;
    uint32_t repeat_count = 0;
    while (!cycles_is_model_current_(model) ||
           !(source->is_demoted || cycles_can_extrapolate_(model, ticks, ns))) {
        const uint64_t now_ns = cycles_read_os_ns_(os_clock);
        struct cycles_clock_sample_ sample;
        if (cycles_can_end_window_(model, now_ns) || !cycles_is_model_current_(model))
            cycles_calibrate_(calibration, os_clock, now_ns, &sample);
        /* Time spent off the CPU counts as one window at most. */
        waited_ns += cycles_clamp_(now_ns - last_ns, 0, CYCLES_MAX_WINDOW_NS_);
        repeat_count = now_ns == last_ns ? repeat_count + 1 : 0;
        last_ns = now_ns;
        if (waited_ns > CYCLES_BASELINE_TIMEOUT_NS_ || repeat_count > CYCLES_MAX_OS_REPEAT_COUNT_)
            cycles_demote_counter_(&calibration->source);
        if (source->is_demoted)
            return;
    }
}

#endif
