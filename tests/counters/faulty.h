/* A 100 MHz counter made from the OS clock, with the fault that FAULT selects. */
#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS 64

#include <signal.h>
#include <stdio.h>

#include "os/clock.h"

enum { NONE, TRAPS, HANGS, DOES_NOT_ADVANCE, STEPS_BACK, CHANGES_RATE, PRINTS, DOES_NOT_LINK };
uint64_t undefined_function(void);

static inline uint64_t cycles_now(void)
{
    static uint64_t reads, first;
    const uint64_t count = cycles_clock_ns_(1) / 10;
    first = reads++ ? first : count;
    switch (FAULT) {
    case TRAPS:
        return (uint64_t)raise(SIGILL);
    case HANGS:
        for (;;)
            cycles_clock_ns_(1);
    case DOES_NOT_ADVANCE:
        return 42;
    case STEPS_BACK:
        return reads % 1000 ? count : count - 100000000;
    case CHANGES_RATE: /* ever faster: by 1% in each 10 ms */
        return count + (count - first) * (count - first) / 200000000;
    case PRINTS:
        if (reads == 1 && puts("cycles_cv_cpu_hz='1'") >= 0)
            fflush(stdout);
        return count;
    case DOES_NOT_LINK:
        return undefined_function();
    default:
        return count;
    }
}
