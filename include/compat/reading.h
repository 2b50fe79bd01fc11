/* The readings that all the compatibility headers share. */
#ifndef CYCLES_COMPAT_READING_H_
#define CYCLES_COMPAT_READING_H_

#if CYCLES_NARROW_ || (defined(CYCLES_HAS_INIT_) && CYCLES_SCOPE != CYCLES_SCOPE_THREAD)
#if __STDC_HOSTED__
#include <stdio.h>
#endif

struct cycles_compat_ {
    struct cycles_wide wide;
    int is_initialized;
};

/* Weak, so that all source files count the same wraps. */
#ifdef __linux__
__attribute__((weak, visibility("default"))) __thread struct cycles_compat_ cycles_compat_state_;
#elif defined(_WIN32) || defined(__CYGWIN__)
/* There the GNU tools give weak data a wrong address. */
__attribute__((selectany)) struct cycles_compat_ cycles_compat_state_ = {{0, 0}, 0};
#else
__attribute__((weak)) struct cycles_compat_ cycles_compat_state_;
#endif

/* Returns a 64-bit reading. The caller needs no initialization and no state. */
CYCLES_INLINE_ uint64_t cycles_compat_read_ticks_(void)
{
    /* A counter that failed to initialize may read as a constant. */
    if (!cycles_compat_state_.is_initialized && cycles_init() != 0) {
#if __STDC_HOSTED__
        fputs(CYCLES_COUNTER " cannot be read here; cycles-info reports why\n", stderr);
#endif
        __builtin_trap();
    }
    cycles_compat_state_.is_initialized = 1;
    return cycles_extend(&cycles_compat_state_.wide);
}
#else
CYCLES_INLINE_ uint64_t cycles_compat_read_ticks_(void) { return cycles_now(); }
#endif

/* The same in core cycles at CYCLES_CPU_HZ. It wraps rather than saturates, since a reading may
 * be near 2^64 from the start, as on s390x. */
#if CYCLES_KIND == CYCLES_KIND_CORE
#define CYCLES_COMPAT_CYCLES_ 1
CYCLES_INLINE_ uint64_t cycles_compat_read_cycles_(void) { return cycles_compat_read_ticks_(); }
#elif defined(CYCLES_CPU_HZ) && defined(CYCLES_TICKS_PER_SECOND)
#define CYCLES_COMPAT_CYCLES_ 1
CYCLES_INLINE_ uint64_t cycles_compat_read_cycles_(void)
{
    const uint64_t count = cycles_compat_read_ticks_();
    return count * (CYCLES_CPU_HZ / CYCLES_TICKS_PER_SECOND) +
           cycles_multiply_high_(count, CYCLES_FRACTION_(CYCLES_CPU_HZ, CYCLES_TICKS_PER_SECOND));
}
#endif

#endif
