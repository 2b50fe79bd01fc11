/* Where the calling thread runs, for how long it has run, and why it has not. */
#ifndef CYCLES_OS_THREAD_H_
#define CYCLES_OS_THREAD_H_

#include "os/clock.h"

#if defined(__linux__) && __STDC_HOSTED__
#include <stdio.h>
#include <sys/resource.h>

/* Strict C hides this. */
int cycles_get_current_cpu_(void) __asm__("sched_getcpu");

/* CLOCK_THREAD_CPUTIME_ID is 3. */
CYCLES_INLINE_ uint64_t cycles_get_thread_ns_(void) { return cycles_read_posix_clock_ns_(3); }

/* Returns its voluntary context switches. RUSAGE_THREAD is 1. */
CYCLES_INLINE_ long cycles_get_thread_sleeps_(void)
{
    struct rusage usage;
    return getrusage(1, &usage) ? 0 : usage.ru_nvcsw;
}

CYCLES_INLINE_ long cycles_get_thread_faults_(void)
{
    struct rusage usage;
    return getrusage(1, &usage) ? 0 : usage.ru_minflt + usage.ru_majflt;
}

/* Returns how long it has waited for a CPU: the second field of schedstat. */
CYCLES_INLINE_ uint64_t cycles_get_thread_queued_ns_(void)
{
    FILE *const file = fopen("/proc/thread-self/schedstat", "re");
    uint64_t ns = 0;
    if (!file)
        return 0;
    for (int field = 0, character; field < 2 && (character = getc(file)) >= ' ';
         field += character == ' ')
        ns = field && character != ' ' ? ns * 10 + (uint64_t)(character - '0') : ns;
    fclose(file);
    return ns;
}
#else
#if __STDC_HOSTED__
#include <time.h>
#endif

/* Returns UINT64_MAX if the OS has no such clock. */
CYCLES_INLINE_ uint64_t cycles_get_thread_ns_(void)
{
#if defined(CLOCK_THREAD_CPUTIME_ID) && !defined(_WIN32)
    struct timespec reading;
    if (clock_gettime(CLOCK_THREAD_CPUTIME_ID, &reading) == 0)
        return (uint64_t)reading.tv_sec * 1000000000 + (uint64_t)reading.tv_nsec;
#endif
    return UINT64_MAX;
}

/* Returns -1, since nothing tells a sleep from a pre-emption. */
CYCLES_INLINE_ long cycles_get_thread_sleeps_(void) { return -1; }
CYCLES_INLINE_ int cycles_get_current_cpu_(void) { return -1; }
CYCLES_INLINE_ long cycles_get_thread_faults_(void) { return 0; }
CYCLES_INLINE_ uint64_t cycles_get_thread_queued_ns_(void) { return 0; }
#endif

/* Its time on the CPU, in the finest unit that there is. */
#if defined(_WIN32) || defined(__CYGWIN__)
#include "os/windows-thread.h"
#else
#define CYCLES_THREAD_TIME_IN_CYCLES_ 0
#define cycles_get_thread_time_ cycles_get_thread_ns_
#define cycles_get_thread_coarse_ns_ cycles_get_thread_ns_
#endif

#endif
