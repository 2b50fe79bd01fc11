/* The OS clock of POSIX. */
#ifndef CYCLES_OS_MONOTONIC_H_
#define CYCLES_OS_MONOTONIC_H_

#include "base/compiler.h"

#define CYCLES_CLOCK_ 1

#ifdef __linux__
/* Strict C hides clock_gettime and its types, so it is declared here under another name. */
#if (defined(__USE_TIME_BITS64) && __TIMESIZE == 32) || defined(_REDIR_TIME64)
/* The program has a 64-bit time_t, so its time of day must outlast 2038. */
int cycles_clock_gettime_(int id, void *reading) __asm__("__clock_gettime64");
#else
int cycles_clock_gettime_(int id, void *reading) __asm__("clock_gettime");
#endif

CYCLES_INLINE_ uint64_t cycles_read_posix_clock_ns_(int id)
{
#ifdef __LP64__
    uint64_t wide[2];
    cycles_clock_gettime_(id, wide);
    return wide[0] * 1000000000 + wide[1];
#else
    /* The symbol writes two 32-bit fields or two of 64, by libc and port: a sentinel shows which.
     */
    union {
        uint32_t narrow[2];
        uint64_t wide[2];
    } reading;
    reading.wide[1] = UINT64_MAX;
    cycles_clock_gettime_(id, &reading);
    if (reading.wide[1] == UINT64_MAX)
        return reading.narrow[0] * UINT64_C(1000000000) + reading.narrow[1];
    return reading.wide[0] * 1000000000 + (reading.wide[1] & UINT32_MAX);
#endif
}

/* CLOCK_MONOTONIC_RAW is 4, and CLOCK_MONOTONIC 1. */
CYCLES_INLINE_ uint64_t cycles_clock_ns_(int unslewed)
{
    return cycles_read_posix_clock_ns_(unslewed ? 4 : 1);
}
#else
#include <time.h>

#if defined(__wasi__) && defined(__STRICT_ANSI__) && !defined(__cplusplus)
int clock_gettime(clockid_t, struct timespec *);
#endif

/* The BSDs have no unslewed clock. adjtime steers theirs by up to 5000 ppm, and NTP by 500 more. */
#if !defined(CLOCK_MONOTONIC_RAW) && !defined(__sun)
#define CYCLES_MAX_SLEW_PPM_ 5500
#endif

CYCLES_INLINE_ uint64_t cycles_clock_ns_(int unslewed)
{
    struct timespec reading;
#ifdef CLOCK_MONOTONIC_RAW
    clock_gettime(unslewed ? CLOCK_MONOTONIC_RAW : CLOCK_MONOTONIC, &reading);
#else
    (void)unslewed;
    clock_gettime(CLOCK_MONOTONIC, &reading);
#endif
    return (uint64_t)reading.tv_sec * 1000000000 + (uint64_t)reading.tv_nsec;
}
#endif

#endif
