/* The OS's time of day, in nanoseconds since 1970. */
#ifndef CYCLES_OS_WALL_H_
#define CYCLES_OS_WALL_H_

#include "os/clock.h"

#if defined(_WIN32)
#ifdef __cplusplus
extern "C" {
#endif
struct _FILETIME;
__declspec(dllimport) void __stdcall GetSystemTimePreciseAsFileTime(struct _FILETIME *);
#ifdef __cplusplus
}
#endif

/* Windows counts in 100 ns from 1601. */
CYCLES_INLINE_ uint64_t cycles_read_wall_clock_ns_(void)
{
    uint64_t count;
    GetSystemTimePreciseAsFileTime((struct _FILETIME *)(void *)&count);
    return (count - UINT64_C(116444736000000000)) * 100;
}
#elif defined(__linux__)
/* CLOCK_REALTIME is 0. */
CYCLES_INLINE_ uint64_t cycles_read_wall_clock_ns_(void) { return cycles_read_posix_clock_ns_(0); }
#else
#include <time.h>

CYCLES_INLINE_ uint64_t cycles_read_wall_clock_ns_(void)
{
    struct timespec reading;
    clock_gettime(CLOCK_REALTIME, &reading);
    return (uint64_t)reading.tv_sec * 1000000000 + (uint64_t)reading.tv_nsec;
}
#endif

#endif
