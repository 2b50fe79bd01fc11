/* The calling thread's CPU affinity. It is known only on Linux. */
#ifndef CYCLES_OS_AFFINITY_H_
#define CYCLES_OS_AFFINITY_H_

#include "os/clock.h"
#include "os/thread.h"

#define CYCLES_WORD_BITS_ (8 * (int)sizeof(unsigned long))
#define CYCLES_MAX_CPUS_ 8192

struct cycles_cpus_ {
    unsigned long words[CYCLES_MAX_CPUS_ / CYCLES_WORD_BITS_];
};

#if defined(__linux__)
#include <stddef.h>

/* Strict C hides these. */
int cycles_get_affinity_(int thread, size_t size, void *cpus) __asm__("sched_getaffinity");
int cycles_set_affinity_(int thread, size_t size, const void *cpus) __asm__("sched_setaffinity");

/* Fills in the CPUs that the thread may use. Returns 0 if they are unknown. */
CYCLES_INLINE_ int cycles_get_allowed_cpus_(struct cycles_cpus_ *cpus)
{
    for (int i = 0; i < CYCLES_MAX_CPUS_ / CYCLES_WORD_BITS_; i++)
        cpus->words[i] = 0;
    return cycles_get_affinity_(0, sizeof *cpus, cpus) == 0;
}

CYCLES_INLINE_ int cycles_set_allowed_cpus_(const struct cycles_cpus_ *cpus)
{
    return cycles_set_affinity_(0, sizeof *cpus, cpus) == 0;
}
#else
CYCLES_INLINE_ int cycles_set_allowed_cpus_(const struct cycles_cpus_ *cpus) { return !cpus; }
CYCLES_INLINE_ int cycles_get_allowed_cpus_(struct cycles_cpus_ *cpus)
{
    return cycles_set_allowed_cpus_(cpus);
}
#endif

/* Returns the first CPU in cpus that follows after, wrapping around. */
CYCLES_INLINE_ int cycles_get_next_cpu_(const struct cycles_cpus_ *cpus, int after)
{
    for (int i = 1; i < CYCLES_MAX_CPUS_; i++) {
        const int cpu = (after + i) % CYCLES_MAX_CPUS_;
        if (cpus->words[cpu / CYCLES_WORD_BITS_] >> cpu % CYCLES_WORD_BITS_ & 1)
            return cpu;
    }
    return after;
}

/* Pins the thread to cpu. Returns 0 on failure. */
CYCLES_INLINE_ int cycles_pin_thread_(int cpu)
{
    struct cycles_cpus_ one = {{0}};
    if (cpu < 0 || cpu >= CYCLES_MAX_CPUS_)
        return 0;
    one.words[cpu / CYCLES_WORD_BITS_] = 1UL << cpu % CYCLES_WORD_BITS_;
    return cycles_set_allowed_cpus_(&one);
}

#endif
