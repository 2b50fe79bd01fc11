/* The loop around the workload. The compiler cannot see its length, and so neither drops nor merges
 * iterations. */
#ifndef CYCLES_MEASURE_LOOP_H_
#define CYCLES_MEASURE_LOOP_H_

#include "base/compiler.h"

CYCLES_INLINE_ unsigned long cycles_count_down_(unsigned long remaining)
{
    __asm__ __volatile__("" : "+r"(remaining));
    return remaining - 1;
}

CYCLES_NOINLINE_ void cycles_run_empty_loop_(uintptr_t iteration_count)
{
    for (unsigned long remaining = (unsigned long)iteration_count; remaining;)
        remaining = cycles_count_down_(remaining);
}

#endif
