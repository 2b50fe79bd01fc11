/* Verifies, from the linked programs and their libraries, which code the layouts moved. */
#ifndef CYCLES_BENCH_LAYOUT_H
#define CYCLES_BENCH_LAYOUT_H

#include "build.h"

/* Sets each live side's function counts, and for a candidate names the code that did not move and
 * differs from the baseline's. Every program must have run. */
void verify_layouts(struct experiment *experiment, const struct build *builds);

#endif
