/* The profiler's global variables, which CYCLES_DEFINE_PROFILER defines, and its mutex. */
#ifndef CYCLES_PROFILE_STATE_H_
#define CYCLES_PROFILE_STATE_H_

#include <pthread.h>

#include "profile/summary.h"

struct cycles_name_entry_ {
    struct cycles_name_ name;
    struct cycles_name_entry_ *next;
};

struct cycles_calibration_ {
    double tick_ns, zone_cost_ns;
};

/* The mutex guards every write, and every read but that of has_key. */
struct cycles_profiler_state_ {
    struct cycles_tree_ exited_tree;
    struct cycles_ring_ exited_ring;
    struct cycles_thread_ *threads;
    struct cycles_name_entry_ *names;
    struct cycles_calibration_ calibration;
    int is_calibrated, has_key;
    unsigned last_thread_id;
    pthread_key_t key;
    pthread_mutex_t mutex;
};

struct cycles_profiler_settings_ {
    /* In the defining module, so that its callbacks outlive any other module's dlclose. */
    void (*initialize)(void);
    unsigned max_depth, max_zone_count, event_capacity;
    pthread_once_t once;
};

struct cycles_thread_state_ {
    struct cycles_node_ *current; /* NULL without a thread, and during an unrecorded zone */
    struct cycles_thread_ *thread;
    int lock_depth;
};

/* The symbol names the layout's version and the time source, so that a mismatch does not link. */
#ifdef CYCLES_ZONES_USE_COUNTER_
#define CYCLES_PROFILER_ cycles_profiler_v1_counter_
#else
#define CYCLES_PROFILER_ cycles_profiler_v1_os_clock_
#endif

/* Initial-exec saves a shared library two calls for each zone. If dlopen loads the defining module,
 * that module's whole TLS must then fit glibc's reserve; other C libraries may have none. */
#if defined(__GLIBC__) && !defined(CYCLES_USE_DYNAMIC_TLS)
#define CYCLES_THREAD_LOCAL_ __attribute__((__tls_model__("initial-exec"))) __thread
#else
#define CYCLES_THREAD_LOCAL_ __thread
#endif

#ifdef __cplusplus
extern "C" {
#endif
#define CYCLES_DEFAULT_VISIBILITY_ __attribute__((__visibility__("default")))
extern CYCLES_DEFAULT_VISIBILITY_ struct cycles_profiler_state_ CYCLES_PROFILER_;
extern CYCLES_DEFAULT_VISIBILITY_ struct cycles_profiler_settings_ cycles_profiler_settings_;
extern CYCLES_DEFAULT_VISIBILITY_ CYCLES_THREAD_LOCAL_ struct cycles_thread_state_
    cycles_profiler_thread_;
#ifdef __cplusplus
}
#endif

/* The lock is recursive, and needs the profiler to be initialized. */
CYCLES_INLINE_ void cycles_acquire_mutex_(void)
{
    if (!cycles_profiler_thread_.lock_depth++)
        pthread_mutex_lock(&CYCLES_PROFILER_.mutex);
}

CYCLES_INLINE_ void cycles_lock_profiler_(void)
{
    /* Initialization may call an allocator that has zones. */
    cycles_profiler_thread_.lock_depth++;
    pthread_once(&cycles_profiler_settings_.once, cycles_profiler_settings_.initialize);
    cycles_profiler_thread_.lock_depth--;
    cycles_acquire_mutex_();
}

CYCLES_INLINE_ void cycles_unlock_profiler_(void)
{
    if (!--cycles_profiler_thread_.lock_depth)
        pthread_mutex_unlock(&CYCLES_PROFILER_.mutex);
}

#endif
