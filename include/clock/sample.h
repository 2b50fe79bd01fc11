/* A sample pairs a counter reading with the time of one OS clock. */
#ifndef CYCLES_CLOCK_SAMPLE_H_
#define CYCLES_CLOCK_SAMPLE_H_

#include "clock/ratio.h"
#include "os/wall.h"

/* A preemption widens one bracket, and leaves the others valid. */
#define CYCLES_BRACKET_COUNT_ 3
/* The step assumed for a clock that does not advance during a sample. */
#define CYCLES_MAX_STEP_NS_ 1000

enum cycles_os_clock_ { CYCLES_MONOTONIC_, CYCLES_WALL_ };

struct cycles_clock_sample_ {
    uint64_t reading, ns;
    uint64_t width_ns;               /* between the two OS reads that bracket the reading */
    uint64_t os_step_ns, step_ticks; /* each clock's smallest advance, or UINT64_MAX if none */
};

CYCLES_INLINE_ uint64_t cycles_read_os_ns_(enum cycles_os_clock_ os_clock)
{
    return os_clock == CYCLES_WALL_ ? cycles_read_wall_clock_ns_() : cycles_clock_ns_(0);
}

/* Sets sample from the narrowest bracket. before_ns is a read of os_clock just before the call. */
CYCLES_INLINE_ void cycles_sample_clocks_(struct cycles_clock_sample_ *sample,
                                          enum cycles_os_clock_ os_clock, uint64_t before_ns)
{
    uint64_t last_reading = 0;
    int i;
    sample->width_ns = sample->os_step_ns = sample->step_ticks = UINT64_MAX;
    for (i = 0; i < CYCLES_BRACKET_COUNT_; i++) {
        const uint64_t reading = cycles_begin();
        const uint64_t width_ns = cycles_read_os_ns_(os_clock) - before_ns;
        if (width_ns <= sample->width_ns) {
            sample->reading = reading;
            sample->ns = before_ns + width_ns / 2;
            sample->width_ns = width_ns;
        }
        if (width_ns && width_ns < sample->os_step_ns)
            sample->os_step_ns = width_ns;
        if (i && reading != last_reading && reading - last_reading < sample->step_ticks)
            sample->step_ticks = reading - last_reading;
        last_reading = reading;
        before_ns += width_ns;
    }
}

/* Returns the bound on the error of sample->ns, for a counter of this slope. */
CYCLES_INLINE_ uint64_t cycles_get_sample_error_ns_(const struct cycles_clock_sample_ *sample,
                                                    uint64_t slope)
{
    return sample->width_ns + cycles_clamp_(sample->os_step_ns, 0, CYCLES_MAX_STEP_NS_) +
           cycles_clamp_(cycles_apply_ratio_(sample->step_ticks, slope), 0,
                         CYCLES_MAX_STEP_NS_ + (slope >> 32));
}

#endif
