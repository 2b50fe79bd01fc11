// Abseil's clocks, in loops as long as those of reads.c.
#include <absl/base/internal/cycleclock.h>
#include <absl/time/clock.h>

#include "cycles.h"

template <int64_t (*read_clock)()> static void run_loop()
{
    for (int i = 0; i < 2000; i++) {
        int64_t result = read_clock();
        CYCLES_KEEP(result);
    }
}

extern "C" void abseil_cycles() { run_loop<absl::base_internal::CycleClock::Now>(); }
extern "C" int64_t read_abseil_ns() { return absl::GetCurrentTimeNanos(); }
extern "C" void abseil_ns() { run_loop<absl::GetCurrentTimeNanos>(); }
