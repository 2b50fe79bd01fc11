/* The current time: from a line segment one window long, or else from one read of the OS clock. */
#ifndef CYCLES_CLOCK_SEGMENT_H_
#define CYCLES_CLOCK_SEGMENT_H_

#include "clock/calibration.h"

/* The calls that pay for a calibration, which costs about 10 OS reads while its code is cached. */
#define CYCLES_MIN_CALL_COUNT_ 64
/* A calibration that may lie in a short interval must be too rare to reach the 99th percentile. */
#define CYCLES_RARE_CALL_COUNT_ 512
/* Infrequent calls find the calibration's code uncached, and it costs about 100 OS reads. */
#define CYCLES_COLD_CALL_COUNT_ 2048
/* A call after this gap returns the time at the end of its calibration, which therefore lies in no
 * short interval. Any other call returns the time at its start. */
#define CYCLES_LONG_GAP_NS_ 8000
/* The most consecutive equal readings that a coarse counter is allowed. */
#define CYCLES_MAX_REPEAT_LIMIT_ 4095
/* A result can be ahead of the wall clock by a window. Twice that means that it was set back. */
#define CYCLES_MIN_WALL_STEP_NS_ (2 * CYCLES_MAX_WINDOW_NS_)

#ifdef CYCLES_GNU_
#define CYCLES_UNLIKELY_(condition) __builtin_expect(!!(condition), 0)
#else
#define CYCLES_UNLIKELY_(condition) (condition)
#endif

struct cycles_segment_ {
    uint64_t length_ticks;     /* 0 if the OS clock answers */
    uint64_t latest_ns;        /* the last result */
    uint32_t call_count;       /* since calibration_ns */
    uint32_t extra_call_count; /* that the next calibration requires, beyond the minimum */
    uint64_t start_reading, start_ns, slope;
    uint64_t offset_ticks;   /* of the last reading from start_reading */
    uint64_t repeated_ticks; /* the last offset_ticks that was repeated */
    uint32_t repeat_count, repeat_limit;
    uint64_t calibration_ns; /* when a calibration was last due */
};

/* Handles a reading, offset_ticks from the segment's start, that is not a later point on it.
 * Returns 1 if that is a coarse counter's repeat. Otherwise ends the segment. */
CYCLES_INLINE_ int cycles_continue_segment_(struct cycles_segment_ *segment, uint64_t offset_ticks)
{
    if (offset_ticks == segment->offset_ticks) {
        segment->repeat_count =
            offset_ticks == segment->repeated_ticks ? segment->repeat_count + 1 : 1;
        segment->repeated_ticks = offset_ticks;
        if (segment->repeat_count <= segment->repeat_limit)
            return 1;
        /* If the counter has stopped, the next calibration resets the limit. */
        if (segment->repeat_limit < CYCLES_MAX_REPEAT_LIMIT_)
            segment->repeat_limit = 4 * segment->repeat_limit + 3;
    } else if ((offset_ticks - segment->offset_ticks) >> 63) {
        /* The counter went back: calibrate before the thread can return to its previous CPU. */
        segment->call_count = CYCLES_RARE_CALL_COUNT_;
    }
    segment->length_ticks = 0;
    return 0;
}

/* Sets latest_ns from the counter. Returns 0 if the reading is not on the segment. */
CYCLES_INLINE_ int cycles_advance_segment_(struct cycles_segment_ *segment)
{
    const uint64_t offset_ticks = cycles_now() - segment->start_reading;
    if (CYCLES_UNLIKELY_(offset_ticks <= segment->offset_ticks ||
                         offset_ticks >= segment->length_ticks) &&
        !cycles_continue_segment_(segment, offset_ticks))
        return 0;
    segment->offset_ticks = offset_ticks;
    segment->latest_ns = segment->start_ns + (offset_ticks * segment->slope >> 32);
    return 1;
}

/* Advances latest_ns to now_ns, a read of os_clock. It decreases only if that was set back. */
CYCLES_INLINE_ void cycles_advance_to_os_(struct cycles_segment_ *segment,
                                          enum cycles_os_clock_ os_clock, uint64_t now_ns)
{
    if (now_ns > segment->latest_ns ||
        (os_clock == CYCLES_WALL_ && segment->latest_ns - now_ns > CYCLES_MIN_WALL_STEP_NS_))
        segment->latest_ns = now_ns;
}

/* Starts a segment at sample. If latest_ns is ahead of that, a lower slope absorbs the lead. */
CYCLES_INLINE_ void cycles_start_segment_(struct cycles_segment_ *segment,
                                          const struct cycles_clock_model_ *model,
                                          const struct cycles_clock_sample_ *sample)
{
    const uint64_t lead_ns = segment->latest_ns > sample->ns ? segment->latest_ns - sample->ns : 0;
    if (lead_ns > model->window_ns / 2)
        return;
    segment->length_ticks = cycles_compute_ratio_(model->window_ns, model->window_rate.slope);
    segment->slope =
        model->window_rate.slope - cycles_compute_ratio_(lead_ns, segment->length_ticks);
    segment->start_reading = sample->reading;
    segment->start_ns = sample->ns + lead_ns;
    segment->offset_ticks = segment->repeated_ticks = segment->repeat_count = 0;
}

/* Calibrates if that can be of use, and starts a segment if calls are frequent enough to gain by
 * it. A counter that no call uses is tested rarely, unless the last tests were inconclusive. */
CYCLES_INLINE_ void cycles_resynchronize_(struct cycles_segment_ *segment,
                                          struct cycles_clock_calibration_ *calibration,
                                          enum cycles_os_clock_ os_clock, uint64_t now_ns)
{
    const struct cycles_clock_model_ *const model = &calibration->models[os_clock];
    const struct cycles_source_ *const source = &calibration->source;
    const int is_frequent = now_ns - segment->calibration_ns <=
                            segment->call_count * (CYCLES_MAX_WINDOW_NS_ / CYCLES_MIN_CALL_COUNT_);
    const int is_usable = model->is_verified && !source->is_demoted;
    struct cycles_clock_sample_ sample;
    if (source->forced_source != CYCLES_SOURCE_OS &&
        (is_usable || cycles_can_end_window_(model, now_ns)) &&
        cycles_calibrate_(calibration, os_clock, now_ns, &sample) && is_frequent &&
        model->is_verified && cycles_select_source_(source) == CYCLES_SOURCE_COUNTER)
        cycles_start_segment_(segment, model, &sample);
    if (!model->is_verified)
        segment->repeat_limit = 0;
    segment->calibration_ns = now_ns;
    segment->call_count = segment->extra_call_count = 0;
    if (cycles_select_source_(source) == CYCLES_SOURCE_OS ||
        (!is_frequent && model->is_verified && !source->penalty_ns[os_clock]))
        segment->extra_call_count =
            (is_frequent ? CYCLES_RARE_CALL_COUNT_ : CYCLES_COLD_CALL_COUNT_) -
            CYCLES_MIN_CALL_COUNT_;
}

/* Returns the result of a call that read now_ns from os_clock, if that is behind the last result or
 * if a calibration may be due. */
CYCLES_NOINLINE_ uint64_t cycles_finish_os_read_(struct cycles_segment_ *segment,
                                                 struct cycles_clock_calibration_ *calibration,
                                                 enum cycles_os_clock_ os_clock, uint64_t now_ns)
{
    const int is_after_long_gap = now_ns >= segment->latest_ns + CYCLES_LONG_GAP_NS_;
    cycles_advance_to_os_(segment, os_clock, now_ns);
    if (segment->call_count < (is_after_long_gap
                                   ? CYCLES_MIN_CALL_COUNT_ + segment->extra_call_count
                                   : CYCLES_RARE_CALL_COUNT_))
        return segment->latest_ns;
    cycles_resynchronize_(segment, calibration, os_clock, now_ns);
    if (is_after_long_gap && !(segment->length_ticks && cycles_advance_segment_(segment)))
        cycles_advance_to_os_(segment, os_clock, cycles_read_os_ns_(os_clock));
    return segment->latest_ns;
}

/* The branch hints make the OS read straight-line code, since infrequent calls find neither code
 * nor predictions cached. The calls that use a segment are frequent, and so are predicted. */
CYCLES_INLINE_ uint64_t cycles_read_time_ns_(struct cycles_segment_ *segment,
                                             struct cycles_clock_calibration_ *calibration,
                                             enum cycles_os_clock_ os_clock)
{
    uint64_t now_ns;
    segment->call_count++;
    if (CYCLES_UNLIKELY_(segment->length_ticks) && cycles_advance_segment_(segment))
        return segment->latest_ns;
    now_ns = cycles_read_os_ns_(os_clock);
    if (CYCLES_UNLIKELY_(now_ns < segment->latest_ns) ||
        CYCLES_UNLIKELY_(segment->call_count >= CYCLES_MIN_CALL_COUNT_ + segment->extra_call_count))
        return cycles_finish_os_read_(segment, calibration, os_clock, now_ns);
    return segment->latest_ns = now_ns;
}

#endif
