/* The length of a tick and the cost of a zone, measured by the first report of each period. */
#ifndef CYCLES_PROFILE_CALIBRATION_H_
#define CYCLES_PROFILE_CALIBRATION_H_

#include "profile/zone.h"

/* A batch is long enough for a 1 MHz counter, and the fastest of several has no interruption. */
#define CYCLES_COST_ZONE_COUNT_ 512
#define CYCLES_COST_BATCH_COUNT_ 5

/* Times empty zones in a temporary tree. Returns NaN if allocation fails. */
CYCLES_INLINE_ double cycles_measure_zone_ticks_(void)
{
    const struct cycles_thread_state_ saved_state = cycles_profiler_thread_;
    struct cycles_site_ site = {{"", 1}};
    uint64_t min_ticks = UINT64_MAX;
    struct cycles_thread_ *const thread = cycles_create_thread_(CYCLES_COST_ZONE_COUNT_);
    if (!thread)
        return cycles_get_nan_();
    if (cycles_add_node_(thread, &thread->root, &site.name)) {
        cycles_profiler_thread_.thread = thread;
        cycles_profiler_thread_.current = &thread->root;
        for (int batch = 0; batch < CYCLES_COST_BATCH_COUNT_; batch++) {
            const uint64_t start_ticks = cycles_read_zone_ticks_();
            for (int i = 0; i < CYCLES_COST_ZONE_COUNT_; i++)
                cycles_exit_zone_(cycles_enter_zone_(&site));
            min_ticks = cycles_get_min_u64_(cycles_read_zone_ticks_() - start_ticks, min_ticks);
        }
        cycles_profiler_thread_ = saved_state;
    }
    cycles_destroy_thread_(thread);
    return min_ticks == UINT64_MAX ? cycles_get_nan_()
                                   : (double)min_ticks / CYCLES_COST_ZONE_COUNT_;
}

/* Measures without the mutex, which a thread's first entries need. */
CYCLES_INLINE_ void cycles_get_calibration_(struct cycles_calibration_ *calibration)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    int is_calibrated;
    cycles_lock_profiler_();
    *calibration = profiler->calibration;
    is_calibrated = profiler->is_calibrated;
    cycles_unlock_profiler_();
    if (is_calibrated)
        return;
    calibration->tick_ns = cycles_measure_tick_ns_();
    calibration->zone_cost_ns = cycles_measure_zone_ticks_() * calibration->tick_ns;
    cycles_lock_profiler_();
    profiler->calibration = *calibration;
    profiler->is_calibrated = cycles_known(calibration->zone_cost_ns);
    cycles_unlock_profiler_();
}

#endif
