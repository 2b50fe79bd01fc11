/* CYCLES_ZONE: the entry and exit of a scope. */
#ifndef CYCLES_PROFILE_ZONE_H_
#define CYCLES_PROFILE_ZONE_H_

#include "profile/lifecycle.h"

/* One use of CYCLES_ZONE. Its first entry replaces name with the interned one, index last. */
struct cycles_site_ {
    struct cycles_name_ name;
};

/* Copies the site's text, which dlclose may unmap. Needs the mutex. Returns 0 if allocation fails.
 */
CYCLES_INLINE_ int cycles_intern_name_(struct cycles_site_ *site)
{
    struct cycles_name_entry_ *const newest = CYCLES_PROFILER_.names, *entry = newest;
    if (site->name.index)
        return 1;
    while (entry && strcmp(entry->name.text, site->name.text) != 0)
        entry = entry->next;
    if (!entry) {
        const size_t size = strlen(site->name.text) + 1;
        entry = (struct cycles_name_entry_ *)malloc(sizeof *entry + size);
        if (!entry)
            return 0;
        entry->name.text = (const char *)memcpy(entry + 1, site->name.text, size);
        entry->name.index = newest ? newest->name.index + 1 : 1;
        entry->next = newest;
        CYCLES_PROFILER_.names = entry;
    }
    site->name.text = entry->name.text;
    CYCLES_STORE_(site->name.index, entry->name.index);
    return 1;
}

/* Returns the site's node under parent, or NULL. Past a limit, only a site's first entry locks. */
CYCLES_INLINE_ struct cycles_node_ *cycles_create_node_(struct cycles_thread_ *thread,
                                                        struct cycles_node_ *parent,
                                                        struct cycles_site_ *site)
{
    const int has_room = thread->node_count < cycles_profiler_settings_.max_zone_count;
    struct cycles_node_ *node = NULL;
    if (parent->depth >= cycles_profiler_settings_.max_depth)
        return NULL;
    if (!has_room && CYCLES_LOAD_(site->name.index))
        return cycles_find_node_(thread, parent, site->name.index);
    cycles_acquire_mutex_();
    if (cycles_intern_name_(site)) {
        node = cycles_find_node_(thread, parent, site->name.index);
        if (!node && has_room)
            node = cycles_add_node_(thread, parent, &site->name);
    }
    cycles_unlock_profiler_();
    return node;
}

CYCLES_INLINE_ enum cycles_loss_ cycles_get_loss_(const struct cycles_thread_ *thread,
                                                  const struct cycles_node_ *parent)
{
    if (parent->depth >= cycles_profiler_settings_.max_depth)
        return CYCLES_LOSS_DEPTH_;
    return thread->node_count >= cycles_profiler_settings_.max_zone_count ? CYCLES_LOSS_ZONE_COUNT_
                                                                          : CYCLES_LOSS_MEMORY_;
}

/* Enters a call path that has no node. An unrecorded zone suspends recording until its exit, and
 * has the root as its handle. A zone inside it, or inside the profiler, has NULL. */
CYCLES_NOINLINE_ struct cycles_node_ *cycles_enter_new_path_(struct cycles_site_ *site)
{
    struct cycles_thread_state_ *const state = &cycles_profiler_thread_;
    struct cycles_node_ *parent, *node;
    if (state->lock_depth)
        return NULL;
    if (!state->thread)
        cycles_register_thread_();
    if (!state->thread)
        return NULL;
    parent = state->current;
    node = parent ? cycles_create_node_(state->thread, parent, site) : NULL;
    state->current = node;
    if (node) {
        cycles_open_node_(node);
        return node;
    }
    if (parent)
        state->thread->suspended = parent;
    cycles_count_loss_(state->thread, cycles_get_loss_(state->thread, state->thread->suspended));
    return parent ? &state->thread->root : NULL;
}

/* Returns the handle for cycles_exit_zone_. */
CYCLES_NOINLINE_ struct cycles_node_ *cycles_enter_zone_(struct cycles_site_ *site)
{
    struct cycles_thread_state_ *const state = &cycles_profiler_thread_;
    struct cycles_node_ *const node =
        state->current
            ? cycles_find_node_(state->thread, state->current, CYCLES_LOAD_(site->name.index))
            : NULL;
    if (__builtin_expect(!node, 0))
        return cycles_enter_new_path_(site);
    state->current = node;
    cycles_open_node_(node);
    return node;
}

/* Exits any zone. It may be unrecorded, or not the innermost, as after longjmp or a coroutine's
 * switch. handle may then be another thread's, so it is only compared. */
CYCLES_NOINLINE_ void cycles_exit_any_zone_(const struct cycles_node_ *handle, uint64_t end_ticks)
{
    struct cycles_thread_state_ *const state = &cycles_profiler_thread_;
    struct cycles_node_ *node;
    if (!handle || !state->thread)
        return;
    node = cycles_get_innermost_node_();
    if (handle == &state->thread->root) {
        state->current = node;
        return;
    }
    while (node && node != handle)
        node = node->parent;
    if (!node) {
        cycles_count_loss_(state->thread, CYCLES_LOSS_NESTING_);
        return;
    }
    cycles_unwind_to_(node, end_ticks);
    state->current = node->parent;
    cycles_end_call_(state->thread, node, end_ticks);
}

CYCLES_NOINLINE_ void cycles_exit_zone_(struct cycles_node_ *handle)
{
    const uint64_t end_ticks = cycles_read_zone_ticks_();
    struct cycles_thread_state_ *const state = &cycles_profiler_thread_;
    /* With every call out of line and last, the common path needs no stack frame. */
    if (__builtin_expect(!handle || handle != state->current || cycles_is_batch_complete_(handle),
                         0)) {
        cycles_exit_any_zone_(handle, end_ticks);
        return;
    }
    state->current = handle->parent;
    cycles_publish_call_(state->thread, handle, cycles_buffer_call_(handle, end_ticks));
}

CYCLES_INLINE_ void cycles_clean_up_zone_(struct cycles_node_ *const *handle)
{
    cycles_exit_zone_(*handle);
}

/* A site keeps its first name, so a name that is not constant must not compile. */
#if !defined(__cplusplus)
#define CYCLES_DEFINE_SITE_(text) static struct cycles_site_ cycles_zone_site_ = {{(text), 0}}
#elif __cplusplus >= 201103L
#define CYCLES_DEFINE_SITE_(text)                     \
    constexpr const char *cycles_zone_name_ = (text); \
    static struct cycles_site_ cycles_zone_site_ = {{cycles_zone_name_, 0}}
#else
#define CYCLES_DEFINE_SITE_(text) static struct cycles_site_ cycles_zone_site_ = {{"" text, 0}}
#endif

#define CYCLES_PASTE_ZONE_(number) cycles_zone_##number##_
#define CYCLES_NAME_ZONE_(number) CYCLES_PASTE_ZONE_(number)

/* In C++ the cleanup runs wherever a destructor would. The site's identifier has no number: in an
 * inline function it is a symbol, and __COUNTER__ differs between translation units. */
#define CYCLES_ZONE(name)                                                                 \
    __extension__ struct cycles_node_ *const CYCLES_NAME_ZONE_(__COUNTER__)               \
        __attribute__((__cleanup__(cycles_clean_up_zone_), __unused__)) = __extension__({ \
            CYCLES_DEFINE_SITE_(name);                                                    \
            cycles_enter_zone_(&cycles_zone_site_);                                       \
        })

#endif
