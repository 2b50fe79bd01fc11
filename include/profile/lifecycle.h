/* What happens at a thread's first zone and at its exit, at a fork, a reset and an unload. */
#ifndef CYCLES_PROFILE_LIFECYCLE_H_
#define CYCLES_PROFILE_LIFECYCLE_H_

#include "profile/state.h"

/* The exited threads share a trace of the size of this many rings. A power of two. */
#define CYCLES_EXITED_RING_COUNT_ 8

CYCLES_INLINE_ void cycles_register_thread_(void)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    struct cycles_thread_ *thread;
    cycles_lock_profiler_();
    thread = cycles_create_thread_(cycles_profiler_settings_.event_capacity);
    if (thread) {
        thread->id = ++profiler->last_thread_id;
        thread->next = profiler->threads;
        profiler->threads = thread;
        /* Without the key, the thread's data stays in the list after its exit. */
        if (profiler->has_key)
            pthread_setspecific(profiler->key, thread);
        cycles_profiler_thread_.thread = thread;
        cycles_profiler_thread_.current = &thread->root;
    } else {
        profiler->exited_tree.loss_counts[CYCLES_LOSS_MEMORY_]++;
    }
    cycles_unlock_profiler_();
}

CYCLES_INLINE_ struct cycles_node_ *cycles_get_innermost_node_(void)
{
    const struct cycles_thread_state_ *const state = &cycles_profiler_thread_;
    return state->current ? state->current : state->thread->suspended;
}

/* Ends the calling thread's open calls inside ancestor, whose own exits were skipped. */
CYCLES_INLINE_ void cycles_unwind_to_(struct cycles_node_ *ancestor, uint64_t end_ticks)
{
    struct cycles_thread_state_ *const state = &cycles_profiler_thread_;
    for (struct cycles_node_ *node = cycles_get_innermost_node_(); node != ancestor;
         node = node->parent) {
        cycles_end_call_(state->thread, node, end_ticks);
        cycles_count_loss_(state->thread, CYCLES_LOSS_NESTING_);
    }
    state->current = ancestor;
}

CYCLES_INLINE_ void cycles_save_events_(struct cycles_ring_ *into,
                                        const struct cycles_thread_ *thread)
{
    const struct cycles_ring_ *const from = &thread->ring;
    if (!into->events &&
        !cycles_allocate_ring_(into, CYCLES_EXITED_RING_COUNT_ * (from->index_mask + 1)))
        return;
    for (uint64_t i = cycles_subtract_or_zero_(from->push_count, from->index_mask);
         i < from->push_count; i++) {
        const struct cycles_event_ *const event = &from->events[i & from->index_mask];
        cycles_push_event_(into, event->name, event->start_ticks, event->ticks)->thread_id =
            thread->id;
    }
}

/* The key's destructor. A zone in a later destructor registers the thread again. */
CYCLES_INLINE_ void cycles_retire_thread_(void *value)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    struct cycles_thread_ *const thread = (struct cycles_thread_ *)value;
    struct cycles_thread_ **link = &profiler->threads;
    cycles_unwind_to_(&thread->root, cycles_read_zone_ticks_());
    cycles_profiler_thread_.current = NULL;
    cycles_profiler_thread_.thread = NULL;
    cycles_acquire_mutex_();
    while (*link != thread)
        link = &(*link)->next;
    *link = thread->next;
    cycles_merge_thread_(&profiler->exited_tree, cycles_profiler_settings_.max_zone_count, thread,
                         0);
    cycles_save_events_(&profiler->exited_ring, thread);
    cycles_destroy_thread_(thread);
    cycles_unlock_profiler_();
}

/* The other threads do not exist in the child of a fork, so their open calls stop growing. */
CYCLES_INLINE_ void cycles_resume_in_child_(void)
{
    const uint64_t now_ticks = cycles_read_zone_ticks_();
    for (struct cycles_thread_ *thread = CYCLES_PROFILER_.threads; thread; thread = thread->next)
        if (thread != cycles_profiler_thread_.thread)
            thread->limit_ticks = cycles_get_min_u64_(thread->limit_ticks, now_ticks);
    cycles_unlock_profiler_();
}

CYCLES_INLINE_ void cycles_initialize_profiler_(void)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    pthread_mutex_init(&profiler->mutex, NULL);
    CYCLES_STORE_(profiler->has_key, !pthread_key_create(&profiler->key, cycles_retire_thread_));
    pthread_atfork(cycles_acquire_mutex_, cycles_unlock_profiler_, cycles_resume_in_child_);
}

/* Runs at exit and at dlclose of the defining module, after which the key's destructor is unmapped.
 * Frees nothing, since at exit other threads may still record. */
CYCLES_INLINE_ void cycles_unload_profiler_(void)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    if (cycles_profiler_settings_.initialize != cycles_initialize_profiler_ ||
        !CYCLES_LOAD_(profiler->has_key))
        return;
    cycles_acquire_mutex_();
    CYCLES_STORE_(profiler->has_key, 0);
    pthread_key_delete(profiler->key);
    cycles_unlock_profiler_();
}

/* Adds the period's calls of the live threads to tree, unless that is NULL, and with is_reset
 * starts a new period. Needs the mutex. */
CYCLES_INLINE_ void cycles_merge_live_threads_(struct cycles_tree_ *tree, int is_reset)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    for (struct cycles_thread_ *thread = profiler->threads; thread; thread = thread->next)
        cycles_merge_thread_(tree, SIZE_MAX, thread, is_reset);
    if (is_reset) {
        cycles_clear_tree_(&profiler->exited_tree);
        profiler->is_calibrated = 0;
    }
}

/* Discards the period's calls, and starts a new period. The trace is unaffected. */
CYCLES_INLINE_ void cycles_reset_profile(void)
{
    cycles_lock_profiler_();
    cycles_merge_live_threads_(NULL, 1);
    cycles_unlock_profiler_();
}

/* The limits are read where CYCLES_DEFINE_PROFILER stands. */
#ifndef CYCLES_MAX_ZONE_DEPTH
#define CYCLES_MAX_ZONE_DEPTH 128
#endif
#ifndef CYCLES_MAX_ZONE_COUNT
#define CYCLES_MAX_ZONE_COUNT 4096
#endif
#ifndef CYCLES_TRACE_CAPACITY
#define CYCLES_TRACE_CAPACITY 4096
#endif

#ifdef __clang__
#define CYCLES_ALLOW_DESTRUCTOR_(definition)                                                       \
    _Pragma("clang diagnostic push") _Pragma("clang diagnostic ignored \"-Wglobal-constructors\"") \
        definition _Pragma("clang diagnostic pop")
#else
#define CYCLES_ALLOW_DESTRUCTOR_(definition) definition
#endif

#define CYCLES_DEFINE_PROFILER                                                                     \
    CYCLES_ALLOW_DESTRUCTOR_(                                                                      \
        __attribute__((__destructor__)) static void cycles_run_profiler_destructor_(void) {        \
            cycles_unload_profiler_();                                                             \
        })                                                                                         \
    extern char cycles_trace_capacity_must_be_a_power_of_two_                                      \
        [(CYCLES_TRACE_CAPACITY) > 1 && !((CYCLES_TRACE_CAPACITY) & ((CYCLES_TRACE_CAPACITY) - 1)) \
             ? 1                                                                                   \
             : -1];                                                                                \
    struct cycles_profiler_state_ CYCLES_PROFILER_;                                                \
    CYCLES_THREAD_LOCAL_ struct cycles_thread_state_ cycles_profiler_thread_;                      \
    struct cycles_profiler_settings_ cycles_profiler_settings_ = {                                 \
        cycles_initialize_profiler_, CYCLES_MAX_ZONE_DEPTH, CYCLES_MAX_ZONE_COUNT,                 \
        CYCLES_TRACE_CAPACITY, PTHREAD_ONCE_INIT}

#endif
