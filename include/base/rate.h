/* A counter's rate against the unslewed OS clock. */
#ifndef CYCLES_BASE_RATE_H_
#define CYCLES_BASE_RATE_H_

#include "base/statistics.h"
#include "base/unwrap.h"
#include "os/clock.h"

/* A paired timestamp: a reading of each clock, plus the mean offset of the later readings. */
struct cycles_pair_ {
    uint64_t count, ns;
    double offset_count, offset_ns;
    double width_ns; /* of two polls; the pair's error is less than half of it */
};

struct cycles_poll_ {
    uint64_t count, before_ns, after_ns;
};

CYCLES_INLINE_ uint64_t cycles_get_min_u64_(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

/* Adds a counter edge, advance ticks after pair->count, to the pair's running means. */
CYCLES_INLINE_ void cycles_add_edge_(struct cycles_pair_ *pair, int edge_count, uint64_t advance,
                                     const struct cycles_poll_ *poll)
{
    const double ns = (double)(poll->before_ns - pair->ns + poll->after_ns - pair->ns) / 2;
    pair->offset_count += ((double)advance - pair->offset_count) / edge_count;
    pair->offset_ns += (ns - pair->offset_ns) / edge_count;
}

CYCLES_INLINE_ struct cycles_poll_ cycles_poll_clocks_(uint64_t (*read_counter)(void))
{
    struct cycles_poll_ poll;
    cycles_clock_ns_(1); /* loads the next call's code and data into the cache */
    poll.before_ns = cycles_clock_ns_(1);
    poll.count = read_counter();
    poll.after_ns = cycles_clock_ns_(1);
    return poll;
}

/* Brackets the counter between two clock readings, and averages the brackets that first show a new
 * count, so that a slow counter is timed as finely as a fast one. Only the narrowest are kept,
 * which excludes interrupted ones. Returns 0 if either clock does not advance. */
CYCLES_INLINE_ int cycles_pair_clocks_(uint64_t (*read_counter)(void), uint64_t mask,
                                       struct cycles_pair_ *pair)
{
    struct cycles_poll_ last, poll = cycles_poll_clocks_(read_counter);
    uint64_t min_width_ns = UINT32_MAX, min_period_ns = UINT32_MAX, min_step = mask;
    uint64_t stalled_ns = 0, advance = 0, first_width_ns = 0;
    const struct cycles_pair_ zero = {0, 0, 0, 0, 0};
    int edge_count = 0;
    *pair = zero;
    for (uint32_t stalled_count = 0; stalled_count < 1000000 && stalled_ns < 500000000;) {
        uint64_t width_ns, period_ns, step;
        last = poll;
        poll = cycles_poll_clocks_(read_counter);
        width_ns = poll.after_ns - poll.before_ns;
        period_ns = poll.after_ns - last.before_ns;
        step = (poll.count - last.count) & mask;
        stalled_count = period_ns ? 0 : stalled_count + 1;
        min_period_ns = period_ns ? cycles_get_min_u64_(period_ns, min_period_ns) : min_period_ns;
        stalled_ns = step ? 0 : stalled_ns + cycles_get_min_u64_(period_ns, 1000000);
        if (!step)
            continue;
        advance += step;
        min_step = cycles_get_min_u64_(step, min_step);
        /* Restart if a pause could hide a wrap, or if the first bracket was too wide. */
        if ((double)period_ns * (double)min_step > (double)min_period_ns * (double)mask / 4 ||
            width_ns + width_ns / 2 < first_width_ns)
            edge_count = 0;
        min_width_ns = cycles_get_min_u64_(width_ns, min_width_ns);
        if (period_ns > 2 * min_period_ns || width_ns > min_width_ns + min_width_ns / 4) {
            min_width_ns++; /* the core may have slowed down permanently */
            min_period_ns++;
            continue;
        }
        if (!edge_count) {
            pair->count = poll.count;
            pair->ns = poll.before_ns;
            pair->offset_count = pair->offset_ns = 0;
            advance = 0;
            first_width_ns = width_ns;
        }
        cycles_add_edge_(pair, ++edge_count, advance, &poll);
        pair->width_ns = (double)min_period_ns;
        if (poll.after_ns != pair->ns &&
            edge_count >= (poll.after_ns - pair->ns < 1000000 ? 128 : 2))
            return 1;
    }
    return 0;
}

CYCLES_INLINE_ double cycles_get_window_ns_(const struct cycles_pair_ *from,
                                            const struct cycles_pair_ *to)
{
    return (double)(to->ns - from->ns) + to->offset_ns - from->offset_ns;
}

/* The rate between two paired timestamps. estimated_hz, which may be 0, determines how often a
 * narrow counter has wrapped. */
CYCLES_INLINE_ double cycles_compute_rate_hz_(const struct cycles_pair_ *from,
                                              const struct cycles_pair_ *to, uint64_t mask,
                                              double estimated_hz)
{
    const uint64_t expected = (uint64_t)((double)(to->ns - from->ns) * estimated_hz / 1e9);
    const uint64_t count = cycles_unwrap_((to->count - from->count) & mask, expected, mask);
    return ((double)count + to->offset_count - from->offset_count) * 1e9 /
           cycles_get_window_ns_(from, to);
}

/* Returns the bound on the relative error of cycles_compute_rate_hz_. */
CYCLES_INLINE_ double cycles_compute_rate_error_(const struct cycles_pair_ *from,
                                                 const struct cycles_pair_ *to)
{
    return (from->width_ns + to->width_ns) / 2 / cycles_get_window_ns_(from, to);
}

/* Returns the rate within about 1%, or 0 if either clock does not advance. Most consecutive pairs
 * are too close for an undetected wrap between them. */
CYCLES_INLINE_ double cycles_estimate_rate_hz_(uint64_t (*read_counter)(void), uint64_t mask)
{
    struct cycles_pair_ last, pair;
    double rates_hz[7];
    if (!cycles_pair_clocks_(read_counter, mask, &pair))
        return 0;
    for (int i = 0; i < 7; i++) {
        last = pair;
        if (!cycles_pair_clocks_(read_counter, mask, &pair))
            return 0;
        rates_hz[i] = cycles_compute_rate_hz_(&last, &pair, mask, 0);
    }
    return cycles_compute_quantile_(rates_hz, 7, 0.5);
}

#endif
