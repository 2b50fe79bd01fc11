/* A reading of an OS counter lies between two of the system's own, taken in the usual way. */
#define _XOPEN_SOURCE 600
#include "cycles.h"

#include "../check.h"

#if defined(_WIN32)
#include <windows.h>

static uint64_t get_system_ns(void)
{
    LARGE_INTEGER count, hz;
    CHECK(QueryPerformanceCounter(&count) && QueryPerformanceFrequency(&hz));
    return (uint64_t)((long double)count.QuadPart * 1e9L / (long double)hz.QuadPart);
}
#elif defined(__APPLE__)
static uint64_t get_system_ns(void)
{
    mach_timebase_info_data_t unit;
    __extension__ const unsigned __int128 count = mach_absolute_time();
    CHECK(mach_timebase_info(&unit) == 0);
    return (uint64_t)(count * unit.numer / unit.denom);
}
#else
#include <string.h>
#include <time.h>

static uint64_t get_system_ns(void)
{
    const int is_time_of_day = strcmp(CYCLES_COUNTER, "gettimeofday") == 0;
    struct timespec now;
#ifdef _TIME_BITS
    CHECK_EQUAL(sizeof now.tv_sec * 8, _TIME_BITS);
#endif
    CHECK(clock_gettime(is_time_of_day ? CLOCK_REALTIME : CLOCK_MONOTONIC, &now) == 0);
    return (uint64_t)now.tv_sec * 1000000000 +
           (uint64_t)(is_time_of_day ? now.tv_nsec / 1000 * 1000 : now.tv_nsec);
}
#endif

int main(void)
{
    for (int i = 0; i < 1000; i++) {
        const uint64_t before_ns = get_system_ns(), ns = cycles_now(), after_ns = get_system_ns();
        CHECK(before_ns <= ns && ns <= after_ns);
    }
    puts(CYCLES_COUNTER ": passed against the system's clock");
    return 0;
}
