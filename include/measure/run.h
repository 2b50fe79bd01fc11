/* The macros that put a workload under a controller. */
#ifndef CYCLES_MEASURE_RUN_H_
#define CYCLES_MEASURE_RUN_H_

#include "measure/loop.h"
#include "measure/request.h"
#include "measure/resolution.h"

/* The generator resolves the first test, so that a header for an OS holds one controller. */
#if SUBST_clock
#include "measure/controller.h"
#elif !CYCLES_HAS_OS_ && CYCLES_KIND == CYCLES_KIND_CORE
#include "measure/bare-controller.h"
#else
#include "measure/controller.h"
#endif

/* CYCLES_MEASURE(&bench) statement: runs the statement many times, and fills in bench. Leaving it
 * early, by break or otherwise, leaves the results unknown. */
#define CYCLES_MEASURE(bench)                                                              \
    for (struct cycles_run_ cycles_state_, *const cycles_current_ =                        \
                                               cycles_start_run_(&cycles_state_, (bench)); \
         cycles_advance_run_(cycles_current_);)                                            \
        for (unsigned long cycles_remaining_ = cycles_open_sample_(cycles_current_);       \
             cycles_remaining_ || cycles_close_sample_(cycles_current_);                   \
             cycles_remaining_ = cycles_count_down_(cycles_remaining_))

/* CYCLES_UNTIMED statement: inside a workload, runs the statement and leaves its cost out. It is a
 * loop, since C has no other way to run code after a statement, so continue ends only that. */
#define CYCLES_UNTIMED \
    for (cycles_pause_run_(cycles_current_, cycles_end()); cycles_stay_paused_(cycles_current_);)

struct cycles_run_ {
    struct cycles_bench *bench;
    unsigned long iteration_count; /* of the next sample; 0 if there is none */
    int is_sample_open, is_entering_pause;
    unsigned pause_depth;
    struct cycles_controller_ controller;
};

CYCLES_NOINLINE_ struct cycles_run_ *cycles_start_run_(struct cycles_run_ *run,
                                                       struct cycles_bench *bench)
{
    cycles_reset_record_(bench);
    bench->estimated = CYCLES_KIND != CYCLES_KIND_CORE;
    run->bench = bench;
    run->is_sample_open = run->is_entering_pause = 0;
    run->pause_depth = 0;
    run->iteration_count = cycles_start_controller_(&run->controller, bench);
    return run;
}

/* Runs before each sample. Returns 0, with the bench filled in, if there is none. */
CYCLES_NOINLINE_ int cycles_advance_run_(struct cycles_run_ *run)
{
    if (run->is_sample_open || run->pause_depth) {
        run->bench->unknown_reason = "the workload left by break";
        run->iteration_count = 0;
    } else if (run->bench->passes) {
        run->iteration_count = cycles_advance_controller_(&run->controller, run->bench);
    }
    run->bench->passes += run->iteration_count;
    run->is_sample_open = run->iteration_count != 0;
    if (!run->is_sample_open)
        cycles_stop_controller_(&run->controller, run->bench);
    return run->is_sample_open;
}

CYCLES_INLINE_ unsigned long cycles_open_sample_(struct cycles_run_ *run)
{
    const unsigned long iteration_count = run->iteration_count;
    cycles_start_timing_(&run->controller);
    return iteration_count;
}

CYCLES_INLINE_ int cycles_close_sample_(struct cycles_run_ *run)
{
    cycles_stop_timing_(&run->controller, cycles_end());
    run->is_sample_open = 0;
    return 0;
}

CYCLES_NOINLINE_ void cycles_pause_run_(struct cycles_run_ *run, uint64_t reading)
{
    run->is_entering_pause = 1;
    if (!run->pause_depth++)
        cycles_pause_controller_(&run->controller, reading);
}

/* Returns 1 before the untimed statement. After it, the timer starts again. */
CYCLES_INLINE_ int cycles_stay_paused_(struct cycles_run_ *run)
{
    if (run->is_entering_pause) {
        run->is_entering_pause = 0;
        return 1;
    }
    if (!--run->pause_depth)
        cycles_resume_timing_(&run->controller);
    return 0;
}

#endif
