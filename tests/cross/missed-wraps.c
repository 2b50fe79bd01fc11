/* cycles_extend counts the wraps of a 32-bit counter that pass while the program sleeps. */
#define _XOPEN_SOURCE 600
#include "cycles.h"

#include "../check.h"

#include <time.h>

static uint64_t get_system_ns(void)
{
    struct timespec now;
    CHECK(clock_gettime(CLOCK_MONOTONIC_RAW, &now) == 0);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

int main(void)
{
    const uint64_t wrap_ns = cycles_to_ns(UINT64_C(1) << 32), sleep_ns = wrap_ns * 13 / 4;
    const struct timespec delay = {(time_t)(sleep_ns / 1000000000), (long)(sleep_ns % 1000000000)};
    struct cycles_wide wide = {0, 0};
    const uint64_t start_ns = get_system_ns(), first = cycles_extend(&wide);
    uint64_t ns;
    CHECK_EQUAL(CYCLES_BITS, 32);
    CHECK(nanosleep(&delay, NULL) == 0);
    ns = cycles_to_ns(cycles_extend(&wide) - first);
    CHECK(ns > sleep_ns - wrap_ns / 100);
    CHECK(ns < get_system_ns() - start_ns + wrap_ns / 100);
    puts(CYCLES_COUNTER ": passed three missed wraps");
    return 0;
}
