/* Which of the thread's time off the CPU was the workload's own sleep. */
#ifndef CYCLES_MEASURE_OFF_CPU_H_
#define CYCLES_MEASURE_OFF_CPU_H_

#include "base/statistics.h"
#include "measure/tuning.h"

/* The OS counts a stopped process as asleep. So a sleep that is far longer than all others is held
 * back until a similar one shows that it recurs. */
struct cycles_sleep_filter_ {
    double held_ns, max_accepted_ns;
};

/* Takes one sample's sleep_ns. Returns the sleep that counts from now on. */
CYCLES_INLINE_ double cycles_filter_sleep_(struct cycles_sleep_filter_ *filter, double sleep_ns)
{
    const double longer_ns = cycles_max_(sleep_ns, filter->held_ns);
    const double shorter_ns = cycles_min_(sleep_ns, filter->held_ns);
    filter->max_accepted_ns = cycles_max_(filter->max_accepted_ns, shorter_ns);
    if (longer_ns > filter->max_accepted_ns * CYCLES_RECURRENCE_RATIO_) {
        filter->held_ns = longer_ns;
        return shorter_ns;
    }
    filter->max_accepted_ns = cycles_max_(filter->max_accepted_ns, longer_ns);
    filter->held_ns = 0;
    return longer_ns + shorter_ns;
}

/* Where the OS does not tell a sleep from a pre-emption, a control does: a loop that never sleeps,
 * and is pre-empted as often for each microsecond that it runs. */
struct cycles_off_cpu_ {
    double sample_count, on_cpu_ns;
    double event_count, off_cpu_ns; /* the samples that left the CPU, and for how long */
};

enum cycles_off_cpu_cause_ { CYCLES_SLEEP_, CYCLES_PRE_EMPTION_, CYCLES_UNKNOWN_CAUSE_ };

CYCLES_INLINE_ void cycles_add_off_cpu_(struct cycles_off_cpu_ *sum, double on_cpu_ns,
                                        double off_cpu_ns)
{
    sum->sample_count++;
    sum->on_cpu_ns += on_cpu_ns;
    sum->event_count += off_cpu_ns > 0;
    sum->off_cpu_ns += off_cpu_ns;
}

CYCLES_INLINE_ enum cycles_off_cpu_cause_
cycles_infer_off_cpu_cause_(const struct cycles_off_cpu_ *workload,
                            const struct cycles_off_cpu_ *control)
{
    const double ratio = cycles_divide_or_zero_(workload->on_cpu_ns, control->on_cpu_ns);
    /* The control may have just missed one. */
    const double expected_count =
        control->event_count * ratio +
        cycles_min_(ratio, workload->on_cpu_ns / CYCLES_MIN_TIME_SLICE_NS_);
    const double margin = CYCLES_SIGNIFICANT_ * cycles_compute_sqrt_(expected_count * (1 + ratio));
    if (control->off_cpu_ns * ratio <=
        (workload->on_cpu_ns + workload->off_cpu_ns) * CYCLES_GOAL_ERROR_)
        return workload->event_count > expected_count + margin ? CYCLES_SLEEP_
                                                               : CYCLES_UNKNOWN_CAUSE_;
    if (workload->event_count > expected_count + margin / 2 ||
        workload->event_count > workload->sample_count * CYCLES_MAX_PRE_EMPTED_SHARE_)
        return CYCLES_UNKNOWN_CAUSE_;
    return workload->off_cpu_ns * control->event_count <=
                   control->off_cpu_ns * workload->event_count * CYCLES_MAX_PRE_EMPTION_RATIO_
               ? CYCLES_PRE_EMPTION_
               : CYCLES_UNKNOWN_CAUSE_;
}

#endif
