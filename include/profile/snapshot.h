/* A private copy of the merged call tree, in the order of a report's rows. */
#ifndef CYCLES_PROFILE_SNAPSHOT_H_
#define CYCLES_PROFILE_SNAPSHOT_H_

#include "profile/calibration.h"

struct cycles_snapshot_ {
    struct cycles_tree_ tree;
    struct cycles_summary_ **rows; /* depth first, with siblings by descending total */
    uint64_t total_ticks;          /* of the outermost zones */
    struct cycles_calibration_ calibration;
};

/* Ascending totals, and then descending names. */
CYCLES_INLINE_ int cycles_compare_summaries_(const void *left, const void *right)
{
    const struct cycles_summary_ *const first = *(struct cycles_summary_ *const *)left;
    const struct cycles_summary_ *const second = *(struct cycles_summary_ *const *)right;
    if (first->total_ticks != second->total_ticks)
        return first->total_ticks < second->total_ticks ? -1 : 1;
    return strcmp(second->name.text, first->name.text);
}

/* Links each summary to its parent, sums the children's totals, and returns the first row. */
CYCLES_INLINE_ struct cycles_summary_ *cycles_link_summaries_(struct cycles_snapshot_ *snapshot)
{
    struct cycles_summary_ *first = NULL;
    size_t count = 0;
    for (struct cycles_summary_ *summary = snapshot->tree.oldest; summary; summary = summary->newer)
        snapshot->rows[count++] = summary;
    qsort(snapshot->rows, count, sizeof(struct cycles_summary_ *), cycles_compare_summaries_);
    for (size_t i = 0; i < count; i++) {
        struct cycles_summary_ *const summary = snapshot->rows[i], *const parent = summary->parent;
        struct cycles_summary_ **const head = parent ? &parent->first_child : &first;
        summary->next_sibling = *head;
        *head = summary;
        *(parent ? &parent->child_ticks : &snapshot->total_ticks) += summary->total_ticks;
    }
    return first;
}

CYCLES_INLINE_ void cycles_order_rows_(struct cycles_snapshot_ *snapshot)
{
    struct cycles_summary_ *summary = cycles_link_summaries_(snapshot);
    for (size_t row = 0; summary; row++) {
        snapshot->rows[row] = summary;
        summary->row = row;
        summary->depth = summary->parent ? summary->parent->depth + 1 : 0;
        if (summary->first_child) {
            summary = summary->first_child;
            continue;
        }
        while (!summary->next_sibling && summary->parent)
            summary = summary->parent;
        summary = summary->next_sibling;
    }
}

CYCLES_INLINE_ void cycles_destroy_snapshot_(struct cycles_snapshot_ *snapshot)
{
    cycles_clear_tree_(&snapshot->tree);
    free(snapshot->rows);
    free(snapshot);
}

/* With is_reset, also starts a new period. Returns NULL if allocation fails. */
CYCLES_NOINLINE_ struct cycles_snapshot_ *cycles_create_snapshot_(int is_reset)
{
    struct cycles_profiler_state_ *const profiler = &CYCLES_PROFILER_;
    struct cycles_snapshot_ *const snapshot =
        (struct cycles_snapshot_ *)calloc(1, sizeof *snapshot);
    int is_complete;
    if (!snapshot)
        return NULL;
    cycles_lock_profiler_();
    is_complete = cycles_merge_tree_(&snapshot->tree, &profiler->exited_tree);
    if (is_complete)
        cycles_merge_live_threads_(&snapshot->tree, is_reset);
    cycles_unlock_profiler_();
    snapshot->rows = (struct cycles_summary_ **)calloc(snapshot->tree.summary_count + 1,
                                                       sizeof(struct cycles_summary_ *));
    if (!is_complete || !snapshot->rows) {
        cycles_destroy_snapshot_(snapshot);
        return NULL;
    }
    cycles_order_rows_(snapshot);
    cycles_get_calibration_(&snapshot->calibration);
    return snapshot;
}

#endif
