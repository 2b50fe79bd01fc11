/* A node of one thread's call tree: a zone, under one call path. Its owner records without a lock.
 * Other threads sample it while they hold the profiler's mutex. */
#ifndef CYCLES_PROFILE_NODE_H_
#define CYCLES_PROFILE_NODE_H_

#include "profile/durations.h"
#include "profile/ticks.h"

/* A reader gives up on a consistent copy after this many attempts. */
#define CYCLES_MAX_READ_ATTEMPTS_ 16

/* An interned name: equal texts have equal indexes, from 1. The text is never freed. */
struct cycles_name_ {
    const char *text;
    unsigned index;
};

/* A node's values over its lifetime, at one instant. */
struct cycles_node_sample_ {
    uint64_t call_count;             /* of calls that have ended */
    uint64_t total_ticks;            /* including the open call so far */
    uint64_t start_ticks, end_ticks; /* of the open call so far */
    int is_open;
};

struct cycles_summary_;

struct cycles_node_ {
    cycles_atomic_u64_ sequence; /* twice the number of ended calls, plus 1 during a call */
    cycles_atomic_u64_ start_ticks;
    /* Indexed by the parity of the call count, so that a reader never waits for the owner. */
    cycles_atomic_u64_ total_ticks[2];
    struct cycles_node_ *parent;
    struct cycles_name_ name;
    unsigned depth;
    struct cycles_durations_ durations;
    struct cycles_node_ *next_in_bucket;
    /* The mutex guards the rest. */
    struct cycles_node_ *older, *newer;
    struct cycles_node_sample_ sample;
    uint64_t call_count_at_reset, total_ticks_at_reset;
    int is_in_period;
    struct cycles_summary_ *summary;
};

CYCLES_INLINE_ void cycles_open_node_(struct cycles_node_ *node)
{
    const uint64_t sequence = node->sequence + 1;
    CYCLES_STORE_(node->start_ticks, cycles_read_zone_ticks_());
    CYCLES_STORE_(node->sequence, sequence);
}

/* Returns whether the open call is the last of its batch. */
CYCLES_INLINE_ int cycles_is_batch_complete_(const struct cycles_node_ *node)
{
    return node->sequence / 2 % CYCLES_BATCH_SIZE_ == CYCLES_BATCH_SIZE_ - 1;
}

/* Stores the open call's duration where readers do not yet look, and returns it. */
CYCLES_INLINE_ uint64_t cycles_buffer_call_(struct cycles_node_ *node, uint64_t end_ticks)
{
    const uint64_t slot = node->sequence / 2 % CYCLES_BATCH_SIZE_;
    const uint64_t ticks = cycles_subtract_or_zero_(end_ticks, node->start_ticks);
    CYCLES_STORE_(node->total_ticks[slot % 2 ^ 1], node->total_ticks[slot % 2] + ticks);
    cycles_buffer_duration_(&node->durations, slot, ticks);
    return ticks;
}

/* Sets node->sample, with an open call timed until limit_ticks at the latest. Returns 0 if the
 * owner changed the node meanwhile. */
CYCLES_INLINE_ int cycles_try_sample_node_(struct cycles_node_ *node, uint64_t limit_ticks)
{
    struct cycles_node_sample_ *const sample = &node->sample;
    const uint64_t sequence = CYCLES_LOAD_(node->sequence);
    const uint64_t closed_ticks = CYCLES_LOAD_(node->total_ticks[sequence / 2 & 1]);
    const uint64_t start_ticks = CYCLES_LOAD_(node->start_ticks);
    const uint64_t end_ticks =
        sequence & 1 ? cycles_get_min_u64_(cycles_read_zone_ticks_(), limit_ticks) : 0;
    const int is_consistent = CYCLES_LOAD_(node->sequence) == sequence;
    sample->is_open = (int)(sequence & 1);
    sample->start_ticks = start_ticks;
    sample->end_ticks = end_ticks;
    sample->call_count = sequence / 2;
    sample->total_ticks = closed_ticks + cycles_subtract_or_zero_(end_ticks, start_ticks);
    return is_consistent;
}

/* If every attempt fails, the calls are shorter than an attempt, and so is the sample's error. */
CYCLES_INLINE_ void cycles_sample_node_(struct cycles_node_ *node, uint64_t limit_ticks)
{
    for (int attempt = 0; attempt < CYCLES_MAX_READ_ATTEMPTS_; attempt++)
        if (cycles_try_sample_node_(node, limit_ticks))
            return;
}

#endif
