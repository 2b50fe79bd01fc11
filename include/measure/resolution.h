/* The counter's resolution: its step or the cost of reading it, whichever is more. */
#ifndef CYCLES_MEASURE_RESOLUTION_H_
#define CYCLES_MEASURE_RESOLUTION_H_

#include "measure/tuning.h"

/* Returns the ticks until the counter is next seen to advance; 0 if it has stopped. */
CYCLES_NOINLINE_ uint64_t cycles_measure_step_(void)
{
    const uint64_t start = cycles_begin();
    uint64_t end = cycles_end();
    for (uint32_t read_count = 0; end == start && read_count < CYCLES_MAX_STALLED_READS_;
         read_count++)
        end = cycles_end();
    return cycles_elapsed(start, end);
}

#endif
