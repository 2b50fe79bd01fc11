/* The wall time of an earlier reading, by a piecewise linear, nondecreasing mapping.
 *
 * A knot never moves. A reading beyond the last knot appends one at the end of the model's window,
 * so a backlog is interpolated between samples, and a new rate changes no earlier result. */
#ifndef CYCLES_CLOCK_DEFERRED_H_
#define CYCLES_CLOCK_DEFERRED_H_

#include "clock/calibration.h"

#define CYCLES_MAX_KNOT_COUNT_ 16

struct cycles_knot_ {
    uint64_t reading, ns;
};

struct cycles_mapping_ {
    struct cycles_knot_ piece_end; /* with the next two, the piece that was used last */
    uint64_t piece_ticks, piece_slope;
    struct cycles_knot_ latest;       /* the last result */
    struct cycles_knot_ extrapolated; /* the last result before the first knot; ns is 0 if none */
    uint64_t wall_offset_ns;          /* the wall clock minus the monotonic one, at the last knot */
    uint32_t restart_count;           /* the model's, when the knots were valid */
    uint32_t knot_count;
    struct cycles_knot_ knots[CYCLES_MAX_KNOT_COUNT_];
};

CYCLES_INLINE_ uint64_t cycles_extrapolate_ns_(uint64_t from_reading, uint64_t from_ns,
                                               uint64_t slope, uint64_t reading)
{
    const uint64_t ns = cycles_apply_ratio_(cycles_get_distance_u64_(reading, from_reading), slope);
    return reading < from_reading ? from_ns - cycles_clamp_(ns, 0, from_ns)
                                  : from_ns + cycles_clamp_(ns, 0, ~from_ns >> 1);
}

/* Returns ns, limited so that it and previous->ns are in the order of their readings. */
CYCLES_INLINE_ uint64_t cycles_keep_order_(const struct cycles_knot_ *previous, uint64_t reading,
                                           uint64_t ns)
{
    if (!previous->ns)
        return ns;
    return cycles_clamp_(ns, reading >= previous->reading ? previous->ns : 0,
                         reading <= previous->reading ? previous->ns : UINT64_MAX);
}

/* Appends a knot at the end of the model's window, unless there is one. Drops the oldest if full.
 */
CYCLES_INLINE_ void cycles_append_knot_(struct cycles_mapping_ *mapping,
                                        const struct cycles_clock_model_ *model)
{
    const struct cycles_knot_ last = mapping->knots[mapping->knot_count - 1];
    const uint64_t slope =
        model->is_verified ? model->window_rate.slope : model->baseline_rate.slope;
    struct cycles_knot_ knot;
    uint32_t i;
    knot.reading = model->anchor.reading + model->window_ticks;
    if (knot.reading <= last.reading)
        return;
    knot.ns = cycles_keep_order_(
        &last, knot.reading,
        cycles_extrapolate_ns_(model->anchor.reading, model->anchor.ns, slope, knot.reading));
    if (mapping->knot_count == CYCLES_MAX_KNOT_COUNT_)
        for (mapping->knot_count--, i = 0; i < mapping->knot_count; i++)
            mapping->knots[i] = mapping->knots[i + 1];
    mapping->knots[mapping->knot_count++] = knot;
    mapping->wall_offset_ns = cycles_read_wall_clock_ns_() - cycles_clock_ns_(0);
}

/* After a discontinuity of either clock, starts again from one knot at reading. That stays in order
 * with the last result, unless the wall clock was set or the counter went back. */
CYCLES_INLINE_ void cycles_restart_mapping_(struct cycles_mapping_ *mapping,
                                            const struct cycles_clock_model_ *model,
                                            uint64_t reading)
{
    const uint64_t wall_offset_ns = cycles_read_wall_clock_ns_() - cycles_clock_ns_(0);
    const int64_t step_ns = (int64_t)(wall_offset_ns - mapping->wall_offset_ns);
    struct cycles_knot_ *const knot = &mapping->knots[0];
    /* The knot is neither before 1970 nor beyond the window, even if reading is invalid. */
    const uint64_t max_age_ticks = cycles_clamp_(
        cycles_apply_ratio_(model->anchor.ns / 2, model->inverse_slope), 0, model->anchor.reading);
    knot->reading = cycles_clamp_(reading, model->anchor.reading - max_age_ticks,
                                  model->anchor.reading + model->window_ticks);
    knot->ns = cycles_extrapolate_ns_(model->anchor.reading, model->anchor.ns,
                                      model->baseline_rate.slope, knot->reading);
    if (knot->reading >= mapping->latest.reading && knot->ns < mapping->latest.ns &&
        step_ns > -(int64_t)CYCLES_MAX_WINDOW_NS_)
        knot->ns = mapping->latest.ns;
    mapping->knot_count = 1;
    mapping->extrapolated.ns = mapping->piece_ticks = 0;
    mapping->wall_offset_ns = wall_offset_ns;
    mapping->restart_count = model->restart_count;
}

/* The piece's slope is rounded down, so no result precedes the knot at its start. */
CYCLES_INLINE_ uint64_t cycles_interpolate_ns_(const struct cycles_mapping_ *mapping,
                                               uint64_t reading)
{
    return mapping->piece_end.ns -
           cycles_apply_ratio_(mapping->piece_end.reading - reading, mapping->piece_slope);
}

/* Maps a reading that is not on the last piece, or any reading if the model is out of date. */
CYCLES_NOINLINE_ uint64_t cycles_search_mapping_(struct cycles_mapping_ *mapping,
                                                 struct cycles_clock_calibration_ *calibration,
                                                 uint64_t reading)
{
    const struct cycles_clock_model_ *const model = &calibration->models[CYCLES_WALL_];
    const struct cycles_knot_ *knot = mapping->knots, *last;
    cycles_wait_for_baseline_(calibration, CYCLES_WALL_,
                              cycles_get_distance_u64_(cycles_now(), reading), 0);
    if (!mapping->knot_count || mapping->restart_count != model->restart_count)
        cycles_restart_mapping_(mapping, model, reading);
    if (reading >= mapping->knots[mapping->knot_count - 1].reading)
        cycles_append_knot_(mapping, model);
    last = &mapping->knots[mapping->knot_count - 1];
    if (reading >= last->reading)
        return cycles_extrapolate_ns_(last->reading, last->ns, model->baseline_rate.slope, reading);
    if (reading < knot->reading) {
        const uint64_t ns =
            cycles_extrapolate_ns_(knot->reading, knot->ns, model->baseline_rate.slope, reading);
        mapping->extrapolated.ns = cycles_keep_order_(
            knot, reading, cycles_keep_order_(&mapping->extrapolated, reading, ns));
        mapping->extrapolated.reading = reading;
        return mapping->extrapolated.ns;
    }
    while (reading > knot[1].reading)
        knot++;
    mapping->piece_end = knot[1];
    mapping->piece_ticks = knot[1].reading - knot->reading;
    mapping->piece_slope = cycles_compute_ratio_(knot[1].ns - knot->ns, mapping->piece_ticks);
    return reading == knot->reading ? knot->ns : cycles_interpolate_ns_(mapping, reading);
}

CYCLES_INLINE_ uint64_t cycles_map_reading_(struct cycles_mapping_ *mapping,
                                            struct cycles_clock_calibration_ *calibration,
                                            uint64_t reading)
{
    const struct cycles_clock_model_ *const model = &calibration->models[CYCLES_WALL_];
    const uint64_t ns = mapping->piece_end.reading - reading < mapping->piece_ticks &&
                                mapping->restart_count == model->restart_count &&
                                cycles_is_model_current_(model)
                            ? cycles_interpolate_ns_(mapping, reading)
                            : cycles_search_mapping_(mapping, calibration, reading);
    mapping->latest.reading = reading;
    return mapping->latest.ns = ns;
}

#endif
