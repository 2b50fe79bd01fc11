/* The OS clock: cycles_clock_ns_(unslewed). An unslewed reading is not steered by NTP. */
#ifndef CYCLES_OS_CLOCK_H_
#define CYCLES_OS_CLOCK_H_

#if defined(CYCLES_CLOCK_)
/* The counter file has defined it. */
#elif defined(_WIN32)
#include "os/qpc.h"
#elif defined(__APPLE__)
#include "os/mach.h"
#else
#include "os/monotonic.h"
#endif

/* The maximum rate error of an unslewed reading. */
#ifndef CYCLES_MAX_SLEW_PPM_
#define CYCLES_MAX_SLEW_PPM_ 0
#endif

#endif
