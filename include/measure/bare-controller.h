/* The controller for a counter of core cycles with no OS. Nothing else shares the core or its
 * clock, so the result is the total of a few long samples, less the share of the interrupts, which
 * a control loop measures. It uses integers, since soft-float routines take kilobytes of flash. */
#ifndef CYCLES_MEASURE_BARE_CONTROLLER_H_
#define CYCLES_MEASURE_BARE_CONTROLLER_H_

#include "measure/loop.h"
#include "measure/record.h"
#include "measure/resolution.h"
#include "report/number.h"

#if defined(CYCLES_TICKS_PER_SECOND)
#define CYCLES_CORE_HZ_ CYCLES_TICKS_PER_SECOND
#elif defined(CYCLES_CPU_HZ)
#define CYCLES_CORE_HZ_ CYCLES_CPU_HZ
#else
#define CYCLES_CORE_HZ_ UINT64_C(0)
#endif
#define CYCLES_TICKS_PER_MS_ (CYCLES_CORE_HZ_ ? CYCLES_CORE_HZ_ / 1000 : CYCLES_BARE_ASSUMED_KHZ_)

struct cycles_controller_ {
    uint64_t start, sample_ticks, overhead_ticks;
    uint64_t warmup_ticks, observation_ticks, duration_ticks, target_ticks;
    uint64_t total_ticks, min_ticks, max_ticks; /* of the observed samples */
    uint64_t interval_count, previous_reading;
    uint32_t sample_count;
    unsigned long iteration_count;
    int is_observing;
};

CYCLES_INLINE_ void cycles_start_timing_(struct cycles_controller_ *controller)
{
    controller->start = cycles_begin();
}
#define cycles_resume_timing_ cycles_start_timing_

CYCLES_NOINLINE_ void cycles_stop_timing_(struct cycles_controller_ *controller, uint64_t reading)
{
    const uint64_t ticks = cycles_elapsed(controller->start, reading);
    controller->sample_ticks +=
        ticks > controller->overhead_ticks ? ticks - controller->overhead_ticks : 0;
    controller->duration_ticks += cycles_elapsed(controller->previous_reading, reading);
    controller->previous_reading = reading;
    controller->interval_count++;
}
#define cycles_pause_controller_ cycles_stop_timing_

/* Returns ticks times numerator over denominator, rounded down. The product of numerator and
 * denominator must be less than 2^64. */
CYCLES_NOINLINE_ uint64_t cycles_scale_ticks_(uint64_t ticks, uint32_t numerator,
                                              uint64_t denominator)
{
    uint64_t remainder = cycles_divide_in_place_(&ticks, denominator) * numerator;
    cycles_divide_in_place_(&remainder, denominator);
    return ticks * numerator + remainder;
}

/* Returns NULL if the counter is usable, and else the reason. */
CYCLES_NOINLINE_ const char *cycles_diagnose_counter_(void)
{
    if (cycles_init())
        return CYCLES_INIT_REASON_;
    return cycles_measure_step_() ? NULL : CYCLES_STOPPED_REASON_;
}

/* Returns 0 unless duration_ns is positive. */
CYCLES_NOINLINE_ uint64_t cycles_convert_duration_(double duration_ns)
{
    struct cycles_fixed_point_ fixed;
    if (!cycles_convert_to_fixed_point_(duration_ns, &fixed) ||
        cycles_convert_to_bits_(duration_ns) >> 63)
        return 0;
    return fixed.whole
               ? cycles_scale_ticks_(fixed.whole, (uint32_t)CYCLES_TICKS_PER_MS_, 1000000) + 1
               : 0;
}

/* Returns whether the counter wrapped since the previous call, if it has a wrap flag, as SysTick
 * does. Each call restarts it, so the flag is set only by a sample of a whole period or more. */
CYCLES_NOINLINE_ int cycles_restart_period_(struct cycles_controller_ *controller)
{
#ifdef CYCLES_TAKE_WRAP_FLAG_
    const int has_wrapped = CYCLES_TAKE_WRAP_FLAG_();
    if (!cycles_init()) { /* The timer has no other owner. */
        CYCLES_SYST_CVR_ = 0;
        (void)cycles_init(); /* waits for the reload */
    }
    controller->previous_reading = cycles_now();
    return has_wrapped;
#else
    (void)controller;
    return 0;
#endif
}

/* Returns the iteration count of the first sample, or 0 if there is none. The control takes as long
 * as the observation. */
CYCLES_INLINE_ unsigned long cycles_start_controller_(struct cycles_controller_ *controller,
                                                      struct cycles_bench *bench)
{
    const uint64_t budget_ticks = cycles_convert_duration_(bench->budget_ns);
    const uint64_t max_observation_ticks = cycles_scale_ticks_(budget_ticks, 1, 3);
    const uint64_t default_ticks = CYCLES_TICKS_PER_MS_ * (uint64_t)(CYCLES_OBSERVATION_NS_ / 1e6);
    uint64_t min_ticks = CYCLES_MASK_;
    bench->unknown_reason = cycles_diagnose_counter_();
    for (unsigned i = 0; i < sizeof *controller; i++) /* A board may lack memset. */
        ((volatile unsigned char *)controller)[i] = 0;
    for (int i = 0; i < CYCLES_MIN_REPETITIONS_; i++) {
        cycles_start_timing_(controller);
        cycles_stop_timing_(controller, cycles_end());
        min_ticks = controller->sample_ticks < min_ticks ? controller->sample_ticks : min_ticks;
        controller->sample_ticks = controller->duration_ticks = 0;
    }
    controller->overhead_ticks = min_ticks;
    controller->warmup_ticks = cycles_convert_duration_(bench->warmup_ns);
    controller->observation_ticks = budget_ticks && max_observation_ticks < default_ticks
                                        ? max_observation_ticks
                                        : default_ticks;
    min_ticks =
        CYCLES_BARE_SAMPLE_TICKS_ < CYCLES_MASK_ / 4 ? CYCLES_BARE_SAMPLE_TICKS_ : CYCLES_MASK_ / 4;
    controller->target_ticks = cycles_scale_ticks_(controller->observation_ticks, 1, 3);
    if (controller->target_ticks > min_ticks)
        controller->target_ticks = min_ticks;
    if (bench->unknown_reason)
        return 0;
    cycles_restart_period_(controller);
    return controller->iteration_count = 1;
}

/* What the control loop met. */
struct cycles_interrupts_ {
    uint32_t total_ticks, excess_ticks, count;
    uint32_t chunk_iteration_count;
    uint32_t chunk_ticks; /* of so many empty iterations, with no interrupt */
};

/* Times chunks of fixed work back to back, for duration_ticks. One that takes longer than the
 * shortest was interrupted. The loop has no branch on that, which would lengthen the next chunk. */
CYCLES_NOINLINE_ void cycles_measure_interrupts_(struct cycles_interrupts_ *interrupts,
                                                 uint32_t duration_ticks)
{
    uint32_t limit = INT32_MAX, total_ticks = 0, long_ticks = 0, long_count = 0, count = 0;
    /* The first rounds find the limit, with the same code. Their lengths differ, so that they do
     * not lock in phase with an interrupt. */
    for (int round = CYCLES_BARE_CALIBRATION_ROUNDS_; round >= 0; round--) {
        const uint32_t max_count = round ? 1 + (uint32_t)round : duration_ticks;
        const uint32_t max_ticks = round ? UINT32_MAX : duration_ticks;
        uint64_t previous = cycles_now();
        uint32_t ticks;
        total_ticks = long_ticks = long_count = count = 0;
        do {
            uint64_t reading;
            uint32_t is_long;
            cycles_run_empty_loop_(interrupts->chunk_iteration_count);
            reading = cycles_now();
            ticks = (uint32_t)cycles_elapsed(previous, reading);
            previous = reading;
            is_long = (limit - ticks) >> 31;
            long_count += is_long;
            long_ticks += ticks * is_long;
            total_ticks += ticks;
            count++;
        } while (count < max_count && total_ticks < max_ticks);
        if (round && ticks + CYCLES_BARE_JITTER_TICKS_ < limit)
            limit = ticks + CYCLES_BARE_JITTER_TICKS_;
    }
    interrupts->total_ticks = total_ticks + !total_ticks;
    interrupts->count = long_count;
    interrupts->chunk_ticks = limit;
    interrupts->excess_ticks =
        count > long_count
            ? long_ticks - (uint32_t)cycles_scale_ticks_(total_ticks - long_ticks, long_count,
                                                         count - long_count)
            : 0;
}

/* Counts interrupts with the shortest chunk, and doubles its length while at most half of the
 * chunks would meet one. overhead_ticks of a chunk do not grow with it. */
CYCLES_INLINE_ void cycles_choose_chunk_length_(struct cycles_interrupts_ *interrupts,
                                                uint32_t overhead_ticks)
{
    uint32_t loop_ticks;
    interrupts->chunk_iteration_count = CYCLES_BARE_MIN_CHUNK_ITERATIONS_;
    cycles_measure_interrupts_(interrupts, CYCLES_BARE_CHUNK_TRIAL_TICKS_);
    if (overhead_ticks > interrupts->chunk_ticks / 2)
        overhead_ticks = interrupts->chunk_ticks / 2;
    loop_ticks = interrupts->chunk_ticks - overhead_ticks;
    while (interrupts->chunk_iteration_count < CYCLES_BARE_CHUNK_ITERATIONS_ &&
           interrupts->count * (2 * loop_ticks + overhead_ticks) <= interrupts->total_ticks / 2) {
        interrupts->chunk_iteration_count *= 2;
        loop_ticks *= 2;
    }
}

/* The bound adds up: a confidence interval from the samples' range; two interrupts more or fewer in
 * the control; the reads that interrupts made the control repeat; and, for each timed interval,
 * half the timer's overhead, whose code varies with the call site. */
CYCLES_INLINE_ void cycles_complete_record_(const struct cycles_controller_ *controller,
                                            struct cycles_bench *bench)
{
    const uint64_t range_ticks = controller->max_ticks - controller->min_ticks,
                   total_ticks = controller->total_ticks;
    const uint64_t iteration_count =
        (uint64_t)controller->iteration_count * controller->sample_count;
    struct cycles_interrupts_ interrupts;
    uint64_t ticks, error_ticks;
    const uint32_t read_ticks = (uint32_t)controller->overhead_ticks / 2;
    uint32_t pair_ticks, retry_ticks;
    cycles_choose_chunk_length_(&interrupts, 2 * read_ticks);
    cycles_measure_interrupts_(&interrupts, (uint32_t)(controller->observation_ticks < INT32_MAX
                                                           ? controller->observation_ticks
                                                           : INT32_MAX));
    pair_ticks = (uint32_t)cycles_scale_ticks_(interrupts.excess_ticks, 2,
                                               interrupts.count + !interrupts.count);
    retry_ticks = (uint32_t)cycles_scale_ticks_(interrupts.count, 2 * read_ticks * read_ticks,
                                                interrupts.chunk_ticks);
#ifdef CYCLES_IS_TICK_PENDING_
    /* Only SysTick repeats a read. Short chunks can lock in phase with it, and then always do. */
    if (interrupts.chunk_iteration_count < CYCLES_BARE_CHUNK_ITERATIONS_)
        retry_ticks = (uint32_t)cycles_scale_ticks_(interrupts.total_ticks, 2 * read_ticks,
                                                    (CYCLES_SYST_RVR_ & CYCLES_SYST_MASK_) + 1);
#endif
    ticks = total_ticks -
            cycles_scale_ticks_(total_ticks, interrupts.excess_ticks, interrupts.total_ticks);
    error_ticks =
        range_ticks * (4 + controller->sample_count / 16) +
        controller->interval_count * (CYCLES_BARE_JITTER_TICKS_ + read_ticks) +
        cycles_scale_ticks_(total_ticks, pair_ticks + retry_ticks, interrupts.total_ticks);
    bench->iterations = iteration_count;
    bench->cycles = cycles_divide_to_double_(ticks, iteration_count);
    bench->cycles_error = cycles_divide_to_double_(error_ticks, iteration_count);
    bench->uneven = range_ticks > controller->min_ticks / 64 + pair_ticks;
    bench->too_short =
        cycles_scale_ticks_(ticks, interrupts.chunk_iteration_count, iteration_count) <
        cycles_scale_ticks_(interrupts.chunk_ticks, CYCLES_BARE_EMPTY_LOOP_PERCENT_, 100);
    if (CYCLES_CORE_HZ_) {
        bench->ns = cycles_divide_to_double_(
            cycles_scale_ticks_(ticks, 1000000000, CYCLES_CORE_HZ_), iteration_count);
        bench->ns_error = cycles_divide_to_double_(
            cycles_scale_ticks_(error_ticks, 1000000000, CYCLES_CORE_HZ_) + 1, iteration_count);
    } else {
        bench->unknown_reason = "no ns without --with-cpu-hz";
    }
}

/* Until a sample fills half the target, untimed parts included, the iteration count doubles. */
CYCLES_INLINE_ void cycles_continue_warmup_(struct cycles_controller_ *controller, int has_wrapped)
{
    const uint64_t duration_ticks = controller->duration_ticks + (has_wrapped ? CYCLES_MASK_ : 0);
    controller->warmup_ticks -=
        duration_ticks < controller->warmup_ticks ? duration_ticks : controller->warmup_ticks;
    if (duration_ticks < controller->target_ticks / 2 &&
        controller->iteration_count < CYCLES_MAX_ITERATIONS_) {
        controller->iteration_count *= 2;
    } else if (!controller->warmup_ticks) {
        controller->is_observing = 1;
        controller->min_ticks = UINT64_MAX;
    }
    controller->duration_ticks = controller->interval_count = 0;
}

/* Runs between samples. Returns the iteration count of the next one, or 0 at the end. */
CYCLES_INLINE_ unsigned long cycles_advance_controller_(struct cycles_controller_ *controller,
                                                        struct cycles_bench *bench)
{
    const uint64_t ticks = controller->sample_ticks;
    const int has_wrapped = cycles_restart_period_(controller);
    controller->sample_ticks = 0;
    if (!controller->is_observing) {
        cycles_continue_warmup_(controller, has_wrapped);
        return controller->iteration_count;
    }
    controller->total_ticks += ticks;
    controller->min_ticks = ticks < controller->min_ticks ? ticks : controller->min_ticks;
    controller->max_ticks = ticks > controller->max_ticks ? ticks : controller->max_ticks;
    controller->sample_count++;
    if (!has_wrapped && (controller->sample_count < 2 ||
                         (controller->duration_ticks < controller->observation_ticks && ticks)))
        return controller->iteration_count;
    /* The workload may have stopped the counter, or started another owner. */
    bench->unknown_reason = cycles_diagnose_counter_();
    if (bench->unknown_reason)
        return 0;
    if (has_wrapped)
        bench->unknown_reason = "an iteration outlasts the counter's period";
    else
        cycles_complete_record_(controller, bench);
    return 0;
}

CYCLES_INLINE_ void cycles_stop_controller_(const struct cycles_controller_ *controller,
                                            struct cycles_bench *bench)
{
    (void)controller;
    (void)bench;
}

#endif
