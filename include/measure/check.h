/* Whether the generated header is valid on the running machine. */
#ifndef CYCLES_MEASURE_CHECK_H_
#define CYCLES_MEASURE_CHECK_H_

#include <errno.h>

#include "base/rate.h"

/* Two rates are equal within this fraction. A window this long decides a borderline case. */
#define CYCLES_SAME_RATE_ (1e-6 * (100 + CYCLES_MAX_SLEW_PPM_))
#define CYCLES_MAX_CHECK_NS_ 250e6

/* The counter's rate here: expected_hz if that is valid, or 0 if a clock does not advance. The
 * window grows until the answer is certain: about a millisecond, unless the rate is near the limit.
 */
CYCLES_INLINE_ double cycles_measure_rate_hz_(double expected_hz)
{
    const double estimated_hz = cycles_estimate_rate_hz_(cycles_now, CYCLES_MASK_);
    struct cycles_pair_ start, end;
    if (estimated_hz <= 0 || !cycles_pair_clocks_(cycles_now, CYCLES_MASK_, &start))
        return 0;
    while (cycles_pair_clocks_(cycles_now, CYCLES_MASK_, &end)) {
        const double hz = cycles_compute_rate_hz_(&start, &end, CYCLES_MASK_, estimated_hz);
        const double deviation = cycles_get_distance_(cycles_divide_or_zero_(hz, expected_hz), 1);
        if (cycles_min_(cycles_get_distance_(deviation, CYCLES_SAME_RATE_), CYCLES_SAME_RATE_) >
                cycles_compute_rate_error_(&start, &end) ||
            cycles_get_window_ns_(&start, &end) > CYCLES_MAX_CHECK_NS_)
            return deviation <= CYCLES_SAME_RATE_ ? expected_hz : hz;
    }
    return 0;
}

/* The rate is observed for this long, so one that alternates with a longer period can pass. */
#define CYCLES_STABILITY_CHECK_NS_ 25000000
/* A window's rate may differ from the estimate by this fraction, plus its own error bound. */
#define CYCLES_WINDOW_RATE_TOLERANCE_ 0.05
/* A suspend or a migration invalidates one window, and the counter remains valid. */
#define CYCLES_MAX_OUTLIER_WINDOWS_ 2

/* Compares the rate in short windows with estimated_hz, from pair until the OS clock is at end_ns.
 * Returns 0, ERANGE if the rate varies, or ENODEV if a clock stops. */
CYCLES_INLINE_ int cycles_check_stability_(struct cycles_pair_ *pair, double estimated_hz,
                                           uint64_t end_ns)
{
    int outlier_count = 0;
    while (pair->ns < end_ns && outlier_count <= CYCLES_MAX_OUTLIER_WINDOWS_) {
        const struct cycles_pair_ start = *pair;
        double hz, tolerance;
        if (!cycles_pair_clocks_(cycles_now, CYCLES_MASK_, pair))
            return ENODEV;
        hz = cycles_compute_rate_hz_(&start, pair, CYCLES_MASK_, estimated_hz);
        tolerance = CYCLES_WINDOW_RATE_TOLERANCE_ + cycles_compute_rate_error_(&start, pair);
        outlier_count += cycles_get_distance_(hz, estimated_hz) > estimated_hz * tolerance;
    }
    return outlier_count > CYCLES_MAX_OUTLIER_WINDOWS_ ? ERANGE : 0;
}

/* Returns 0, ERANGE if the rate is not the generated one, or ENODEV if a clock stops. */
CYCLES_INLINE_ int cycles_check_generated_rate_(void)
{
#if defined(CYCLES_TICKS_PER_SECOND) && CYCLES_KIND != CYCLES_KIND_OS
    const double generated_hz = (double)CYCLES_TICKS_PER_SECOND;
    const double hz = cycles_measure_rate_hz_(generated_hz);
    if (hz <= 0)
        return ENODEV;
    if (cycles_get_distance_(hz, generated_hz) > generated_hz * CYCLES_SAME_RATE_)
        return ERANGE;
#endif
    return 0;
}

/* Returns 0 if the counter advances on this machine, within 100 ppm of the generated rate if there
 * is one, and at a constant rate if it should. Otherwise returns ERANGE (another or a varying
 * rate), ENODEV (it does not advance) or the result of cycles_init. */
CYCLES_INLINE_ int cycles_check(void)
{
    struct cycles_pair_ pair;
    double estimated_hz;
    int error = (int)cycles_init();
    if (error)
        return error;
    if (!cycles_pair_clocks_(cycles_now, CYCLES_MASK_, &pair))
        return ENODEV;
    if (CYCLES_KIND != CYCLES_KIND_FIXED || CYCLES_SCOPE != CYCLES_SCOPE_SYSTEM)
        return cycles_check_generated_rate_();
    estimated_hz = cycles_estimate_rate_hz_(cycles_now, CYCLES_MASK_);
    error = estimated_hz > 0 ? cycles_check_generated_rate_() : ENODEV;
    return error
               ? error
               : cycles_check_stability_(&pair, estimated_hz, pair.ns + CYCLES_STABILITY_CHECK_NS_);
}

#endif
