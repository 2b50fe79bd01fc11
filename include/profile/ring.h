/* A ring buffer of the latest calls, with one writer. */
#ifndef CYCLES_PROFILE_RING_H_
#define CYCLES_PROFILE_RING_H_

#include <stdlib.h>

#include "profile/atomic.h"
#include "profile/ticks.h"

struct cycles_event_ {
    cycles_atomic_u64_ start_ticks, ticks;
    const char *name;
    unsigned thread_id; /* 0 in a thread's own ring */
    int is_open;
};

struct cycles_ring_ {
    struct cycles_event_ *events;
    size_t index_mask;
    cycles_atomic_u64_ push_count;
};

/* capacity is a power of two. Returns 0 if allocation fails. */
CYCLES_INLINE_ int cycles_allocate_ring_(struct cycles_ring_ *ring, size_t capacity)
{
    ring->events = (struct cycles_event_ *)calloc(capacity, sizeof *ring->events);
    ring->index_mask = ring->events ? capacity - 1 : 0;
    return ring->events != NULL;
}

CYCLES_INLINE_ struct cycles_event_ *cycles_push_event_(struct cycles_ring_ *ring, const char *name,
                                                        uint64_t start_ticks, uint64_t ticks)
{
    const uint64_t push_count = CYCLES_LOAD_RELAXED_(ring->push_count);
    struct cycles_event_ *const event = &ring->events[push_count & ring->index_mask];
    CYCLES_STORE_(event->start_ticks, start_ticks);
    CYCLES_STORE_(event->ticks, ticks);
    CYCLES_STORE_(event->name, name);
    CYCLES_STORE_(ring->push_count, push_count + 1);
    return event;
}

/* A reader checks the writer's position once for this many events, since each check takes the
 * writer's cache line. */
#define CYCLES_EVENTS_PER_CHECK_ 64

/* Copies at most index_mask events, newest first, and returns their number. The copy ends where it
 * meets the writer, which may be overwriting the oldest slot. */
CYCLES_INLINE_ size_t cycles_copy_events_(struct cycles_event_ *copies,
                                          const struct cycles_ring_ *ring)
{
    const uint64_t push_count = CYCLES_LOAD_(ring->push_count);
    const size_t count = (size_t)cycles_get_min_u64_(push_count, ring->index_mask);
    size_t valid_count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct cycles_event_ *const event =
            &ring->events[(push_count - 1 - i) & ring->index_mask];
        copies[i].start_ticks = CYCLES_LOAD_(event->start_ticks);
        copies[i].ticks = CYCLES_LOAD_(event->ticks);
        copies[i].name = CYCLES_LOAD_(event->name);
        copies[i].thread_id = event->thread_id;
        copies[i].is_open = 0;
        if ((i + 1) % CYCLES_EVENTS_PER_CHECK_ && i + 1 < count)
            continue;
        if (CYCLES_LOAD_(ring->push_count) - push_count + i >= ring->index_mask)
            break;
        valid_count = i + 1;
    }
    return valid_count;
}

#endif
