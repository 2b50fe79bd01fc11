/* One thread's call tree, with its hash table and its trace. */
#ifndef CYCLES_PROFILE_THREAD_H_
#define CYCLES_PROFILE_THREAD_H_

#include "profile/node.h"
#include "profile/ring.h"

#define CYCLES_BUCKET_COUNT_ 4096
#define CYCLES_MIN_PAGE_BYTES_ 4096

/* Why a call is missing from the tree, or has the wrong end. */
enum cycles_loss_ {
    CYCLES_LOSS_DEPTH_,
    CYCLES_LOSS_ZONE_COUNT_,
    CYCLES_LOSS_MEMORY_,
    CYCLES_LOSS_NESTING_,
    CYCLES_LOSS_KIND_COUNT_
};

struct cycles_thread_ {
    struct cycles_ring_ ring;
    struct cycles_node_ *buckets[CYCLES_BUCKET_COUNT_];
    struct cycles_node_ root;       /* the parent of the outermost zones, and the oldest node */
    struct cycles_node_ *suspended; /* the innermost open node, during an unrecorded zone */
    cycles_atomic_u64_ loss_counts[CYCLES_LOSS_KIND_COUNT_];
    /* Writing the rest needs the mutex. */
    uint64_t loss_counts_at_reset[CYCLES_LOSS_KIND_COUNT_];
    uint64_t reset_ticks; /* a reading just before the last reset, or 0 */
    uint64_t limit_ticks; /* UINT64_MAX, or the time of the fork that this thread did not survive */
    struct cycles_node_ *newest;
    struct cycles_thread_ *next;
    unsigned node_count, id;
};

/* Returns NULL if allocation fails. */
CYCLES_INLINE_ struct cycles_thread_ *cycles_create_thread_(size_t event_capacity)
{
    struct cycles_thread_ *const thread = (struct cycles_thread_ *)calloc(1, sizeof *thread);
    if (!thread || !cycles_allocate_ring_(&thread->ring, event_capacity)) {
        free(thread);
        return NULL;
    }
    thread->newest = &thread->root;
    thread->limit_ticks = UINT64_MAX;
    return thread;
}

CYCLES_INLINE_ void cycles_destroy_thread_(struct cycles_thread_ *thread)
{
    for (struct cycles_node_ *node = thread->root.newer, *newer; node; node = newer) {
        newer = node->newer;
        cycles_destroy_durations_(&node->durations);
        free(node);
    }
    free(thread->ring.events);
    free(thread);
}

/* Names have consecutive indexes, so siblings rarely share a bucket. malloc aligns to 16 bytes. */
CYCLES_INLINE_ size_t cycles_get_bucket_index_(const void *parent, unsigned name_index)
{
    return ((uintptr_t)parent / 16 + name_index) % CYCLES_BUCKET_COUNT_;
}

CYCLES_INLINE_ struct cycles_node_ *cycles_find_node_(const struct cycles_thread_ *thread,
                                                      const struct cycles_node_ *parent,
                                                      unsigned name_index)
{
    struct cycles_node_ *node = thread->buckets[cycles_get_bucket_index_(parent, name_index)];
    while (node && __builtin_expect(node->parent != parent || node->name.index != name_index, 0))
        node = node->next_in_bucket;
    return node;
}

/* Needs the mutex. Returns NULL if allocation fails. */
CYCLES_INLINE_ struct cycles_node_ *cycles_add_node_(struct cycles_thread_ *thread,
                                                     struct cycles_node_ *parent,
                                                     const struct cycles_name_ *name)
{
    struct cycles_node_ **const bucket =
        &thread->buckets[cycles_get_bucket_index_(parent, name->index)];
    struct cycles_node_ *const node = (struct cycles_node_ *)calloc(1, sizeof *node);
    if (!node)
        return NULL;
    /* calloc may return untouched pages, which would fault while the zone records. */
    for (size_t offset = 0; offset < sizeof *node; offset += CYCLES_MIN_PAGE_BYTES_)
        ((volatile char *)node)[offset] = 0;
    node->parent = parent;
    node->name = *name;
    node->depth = parent->depth + 1;
    node->next_in_bucket = *bucket;
    node->older = thread->newest;
    *bucket = thread->newest = node->older->newer = node;
    thread->node_count++;
    return node;
}

CYCLES_INLINE_ void cycles_count_loss_(struct cycles_thread_ *thread, enum cycles_loss_ loss)
{
    CYCLES_STORE_(thread->loss_counts[loss], thread->loss_counts[loss] + 1);
}

/* Shows readers the end of node's buffered call, in the tree and then in the trace. */
CYCLES_INLINE_ void cycles_publish_call_(struct cycles_thread_ *thread, struct cycles_node_ *node,
                                         uint64_t ticks)
{
    CYCLES_STORE_(node->sequence, node->sequence + 1);
    cycles_push_event_(&thread->ring, node->name.text, node->start_ticks, ticks);
}

CYCLES_INLINE_ void cycles_end_call_(struct cycles_thread_ *thread, struct cycles_node_ *node,
                                     uint64_t end_ticks)
{
    const uint64_t ticks = cycles_buffer_call_(node, end_ticks);
    if (cycles_is_batch_complete_(node))
        cycles_bin_batch_(&node->durations);
    cycles_publish_call_(thread, node, ticks);
}

/* Samples every node, children before parents, so that no parent's total is less than its
 * children's. A delay between two nodes would pass for self time, so the pass is repeated until it
 * takes at most twice as long as the fastest before it. */
CYCLES_INLINE_ void cycles_sample_thread_(struct cycles_thread_ *thread)
{
    uint64_t min_ticks = UINT64_MAX;
    for (int attempt = 0; attempt < CYCLES_MAX_READ_ATTEMPTS_; attempt++) {
        const uint64_t start_ticks = cycles_read_zone_ticks_();
        uint64_t ticks;
        for (struct cycles_node_ *node = thread->newest; node->older; node = node->older)
            cycles_sample_node_(node, thread->limit_ticks);
        ticks = cycles_subtract_or_zero_(cycles_read_zone_ticks_(), start_ticks);
        if (attempt && ticks / 2 <= min_ticks)
            return;
        min_ticks = cycles_get_min_u64_(ticks, min_ticks);
    }
}

#endif
