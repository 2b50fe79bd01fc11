/* A call tree merged over threads: that of the exited threads, or that of a report. */
#ifndef CYCLES_PROFILE_SUMMARY_H_
#define CYCLES_PROFILE_SUMMARY_H_

#include <string.h>

#include "profile/thread.h"

/* One call path. */
struct cycles_summary_ {
    struct cycles_summary_ *parent, *next_in_bucket, *newer;
    struct cycles_name_ name;
    uint64_t call_count, open_count, total_ticks;
    struct cycles_summary_ *copy; /* in the tree that this one was last merged into */
    /* Only a report sets these. */
    struct cycles_summary_ *first_child, *next_sibling;
    uint64_t child_ticks;
    size_t depth, row;
    struct cycles_histogram histogram;
};

/* All zeros is an empty tree. */
struct cycles_tree_ {
    struct cycles_summary_ *oldest, *newest; /* a parent is older than its children */
    size_t summary_count;
    uint64_t loss_counts[CYCLES_LOSS_KIND_COUNT_];
    struct cycles_summary_ *buckets[CYCLES_BUCKET_COUNT_];
};

CYCLES_INLINE_ void cycles_clear_tree_(struct cycles_tree_ *tree)
{
    for (struct cycles_summary_ *summary = tree->oldest, *newer; summary; summary = newer) {
        newer = summary->newer;
        free(summary);
    }
    memset(tree, 0, sizeof *tree);
}

/* Returns the child of parent with this name, or NULL if it is new and cannot be added. parent is
 * NULL for an outermost zone. */
CYCLES_INLINE_ struct cycles_summary_ *cycles_get_summary_(struct cycles_tree_ *tree,
                                                           size_t max_summary_count,
                                                           struct cycles_summary_ *parent,
                                                           const struct cycles_name_ *name)
{
    struct cycles_summary_ **const bucket =
        &tree->buckets[cycles_get_bucket_index_(parent, name->index)];
    struct cycles_summary_ *summary = *bucket;
    while (summary && (summary->parent != parent || summary->name.index != name->index))
        summary = summary->next_in_bucket;
    if (summary || tree->summary_count >= max_summary_count)
        return summary;
    summary = (struct cycles_summary_ *)calloc(1, sizeof *summary);
    if (!summary)
        return NULL;
    summary->parent = parent;
    summary->name = *name;
    summary->next_in_bucket = *bucket;
    *(tree->newest ? &tree->newest->newer : &tree->oldest) = summary;
    *bucket = tree->newest = summary;
    tree->summary_count++;
    return summary;
}

/* Returns 0 in the child of a fork, for a thread of the parent. */
CYCLES_INLINE_ int cycles_is_alive_(const struct cycles_thread_ *thread)
{
    return thread->limit_ticks == UINT64_MAX;
}

/* Sets is_in_period in each sampled node that has something to report, and in its ancestors. The
 * last reset may have missed the durations of a batch that the owner was binning. */
CYCLES_INLINE_ void cycles_mark_period_nodes_(struct cycles_thread_ *thread)
{
    for (struct cycles_node_ *node = thread->root.newer; node; node = node->newer)
        node->is_in_period =
            node->sample.call_count > node->call_count_at_reset ||
            node->sample.total_ticks > node->total_ticks_at_reset ||
            (cycles_is_alive_(thread) &&
             (node->sample.is_open || node->sample.call_count > node->durations.count_at_reset));
    for (struct cycles_node_ *node = thread->newest; node->older; node = node->older)
        node->parent->is_in_period |= node->is_in_period;
}

/* Adds the period's count and total of a sampled node to tree. Returns the node's summary, or NULL
 * if its calls are dropped. */
CYCLES_INLINE_ struct cycles_summary_ *cycles_merge_totals_(struct cycles_tree_ *tree,
                                                            size_t max_summary_count,
                                                            const struct cycles_thread_ *thread,
                                                            const struct cycles_node_ *node)
{
    const uint64_t call_count = node->sample.call_count - node->call_count_at_reset;
    /* A reset misses a call whose owner is preempted between its first reading and its opening. */
    const uint64_t period_ticks =
        thread->reset_ticks ? cycles_read_zone_ticks_() - thread->reset_ticks : UINT64_MAX;
    struct cycles_summary_ *const parent = node->parent->summary;
    struct cycles_summary_ *const summary =
        parent || node->depth == 1
            ? cycles_get_summary_(tree, max_summary_count, parent, &node->name)
            : NULL;
    if (!summary) {
        tree->loss_counts[tree->summary_count >= max_summary_count ? CYCLES_LOSS_ZONE_COUNT_
                                                                   : CYCLES_LOSS_MEMORY_] +=
            call_count;
        return NULL;
    }
    summary->call_count += call_count;
    summary->open_count += node->sample.is_open && cycles_is_alive_(thread);
    summary->total_ticks += cycles_get_min_u64_(
        cycles_subtract_or_zero_(node->sample.total_ticks, node->total_ticks_at_reset),
        period_ticks);
    return summary;
}

/* Adds the period's calls of thread to tree, unless that is NULL. With is_reset, the thread's next
 * period starts at exactly the values that were added. Needs the mutex. */
CYCLES_INLINE_ void cycles_merge_thread_(struct cycles_tree_ *tree, size_t max_summary_count,
                                         struct cycles_thread_ *thread, int is_reset)
{
    const uint64_t start_ticks = cycles_read_zone_ticks_();
    cycles_sample_thread_(thread);
    cycles_mark_period_nodes_(thread);
    for (struct cycles_node_ *node = thread->root.newer; node; node = node->newer) {
        node->summary = tree && node->is_in_period
                            ? cycles_merge_totals_(tree, max_summary_count, thread, node)
                            : NULL;
        cycles_merge_durations_(node->summary ? &node->summary->histogram : NULL, &node->durations,
                                node->sample.call_count, is_reset);
        if (is_reset) {
            node->call_count_at_reset = node->sample.call_count;
            node->total_ticks_at_reset = node->sample.total_ticks;
        }
    }
    for (int loss = 0; loss < CYCLES_LOSS_KIND_COUNT_; loss++) {
        const uint64_t count = CYCLES_LOAD_(thread->loss_counts[loss]);
        if (tree)
            tree->loss_counts[loss] += count - thread->loss_counts_at_reset[loss];
        if (is_reset)
            thread->loss_counts_at_reset[loss] = count;
    }
    if (is_reset)
        thread->reset_ticks = start_ticks;
}

/* Adds from, which has no open calls, to into. Returns 0 if allocation fails. */
CYCLES_INLINE_ int cycles_merge_tree_(struct cycles_tree_ *into, struct cycles_tree_ *from)
{
    for (struct cycles_summary_ *summary = from->oldest; summary; summary = summary->newer) {
        summary->copy = cycles_get_summary_(
            into, SIZE_MAX, summary->parent ? summary->parent->copy : NULL, &summary->name);
        if (!summary->copy)
            return 0;
        summary->copy->call_count += summary->call_count;
        summary->copy->total_ticks += summary->total_ticks;
        cycles_merge_histogram(&summary->copy->histogram, &summary->histogram);
    }
    for (int loss = 0; loss < CYCLES_LOSS_KIND_COUNT_; loss++)
        into->loss_counts[loss] += from->loss_counts[loss];
    return 1;
}

#endif
