/* Uses the headers as C or C++, between the system headers BEFORE and AFTER. COUNTER_ONLY omits
 * the measurement. */
#if __STDC_HOSTED__
#include <stdio.h>
#endif
#ifdef BEFORE
#include BEFORE
#endif

#include "cycles_measure.h"

#ifdef AFTER
#include AFTER
#endif

double use_headers(uint64_t value, double real)
{
    struct cycles_wide wide = {0, 0};
    struct cycles_bench bench = CYCLES_BENCH("use");
    unsigned char bytes[3] = {0, 0, 0};
    const uint64_t begin = cycles_init() ? cycles_now() : cycles_begin();
#ifndef COUNTER_ONLY
    CYCLES_MEASURE(&bench)
#endif
    {
        CYCLES_KEEP(value);
        CYCLES_KEEP(real);
        CYCLES_KEEP(bytes);
    }
    value += cycles_elapsed(begin, cycles_end()) + cycles_extend(&wide);
#ifdef CYCLES_TICKS_PER_SECOND
    value = cycles_from_ns(cycles_to_ns(value));
#endif
#ifdef CYCLES_CLOCK_
    real += cycles_check();
#endif
    return bench.cycles + real + (double)value;
}
