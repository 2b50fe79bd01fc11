/* Whether the counter is reliable, from its predictions of the OS clocks. */
#ifndef CYCLES_CLOCK_SOURCE_H_
#define CYCLES_CLOCK_SOURCE_H_

#include "clock/model.h"

#define CYCLES_SOURCE_AUTO 0
#define CYCLES_SOURCE_COUNTER 1
#define CYCLES_SOURCE_OS 2

/* Each misprediction adds this to a penalty, which decays as time elapses. The counter is demoted
 * when the penalty exceeds that of two mispredictions. */
#define CYCLES_PENALTY_NS_ UINT64_C(50000000)
#define CYCLES_MAX_PENALTY_NS_ (2 * CYCLES_PENALTY_NS_)
/* A demoted counter is promoted after a probation with no misprediction. The probation doubles with
 * each demotion, and is reset once the counter has been valid for the maximum. */
#define CYCLES_MIN_PROBATION_NS_ UINT64_C(100000000)
#define CYCLES_MAX_PROBATION_NS_ (1024 * CYCLES_MIN_PROBATION_NS_)

/* The arrays are indexed by enum cycles_os_clock_: both clocks see one jump of the counter. */
struct cycles_source_ {
    uint64_t penalty_ns[2], valid_ns[2];
    uint64_t probation_ns;
    int32_t is_demoted;
    int32_t forced_source; /* a CYCLES_SOURCE_ value */
};

CYCLES_INLINE_ int cycles_select_source_(const struct cycles_source_ *source)
{
    if (source->forced_source != CYCLES_SOURCE_AUTO)
        return source->forced_source;
    return source->is_demoted ? CYCLES_SOURCE_OS : CYCLES_SOURCE_COUNTER;
}

CYCLES_INLINE_ void cycles_demote_counter_(struct cycles_source_ *source)
{
    if (!source->is_demoted)
        source->probation_ns = cycles_clamp_(2 * source->probation_ns, CYCLES_MIN_PROBATION_NS_,
                                             CYCLES_MAX_PROBATION_NS_);
    source->is_demoted = 1;
    source->valid_ns[CYCLES_MONOTONIC_] = source->valid_ns[CYCLES_WALL_] = 0;
}

/* Records a window of os_clock, of elapsed_ns. Returns 1 if that promotes the counter. */
CYCLES_INLINE_ int cycles_record_prediction_(struct cycles_source_ *source,
                                             enum cycles_os_clock_ os_clock,
                                             enum cycles_prediction_ prediction,
                                             uint64_t elapsed_ns)
{
    uint64_t *const penalty_ns = &source->penalty_ns[os_clock];
    const int32_t was_demoted = source->is_demoted;
    *penalty_ns -= cycles_clamp_(elapsed_ns, 0, *penalty_ns);
    if (prediction == CYCLES_MISPREDICTED_) {
        *penalty_ns += CYCLES_PENALTY_NS_;
        if (was_demoted || *penalty_ns > CYCLES_MAX_PENALTY_NS_)
            cycles_demote_counter_(source);
        *penalty_ns = cycles_clamp_(*penalty_ns, 0, CYCLES_MAX_PENALTY_NS_);
    } else if (prediction == CYCLES_PREDICTED_) {
        source->valid_ns[os_clock] += elapsed_ns;
        if (source->valid_ns[os_clock] >= source->probation_ns)
            source->is_demoted = 0;
        if (!was_demoted && source->valid_ns[os_clock] >= CYCLES_MAX_PROBATION_NS_)
            source->probation_ns = 0;
    }
    return was_demoted && !source->is_demoted;
}

#endif
