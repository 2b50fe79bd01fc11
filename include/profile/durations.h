/* The distribution of one node's durations. The owner only adds to it, without a lock, and a reader
 * subtracts what earlier periods took, so each duration is in exactly one period. Durations are
 * buffered and binned in batches, which overlaps the bins' loads. */
#ifndef CYCLES_PROFILE_DURATIONS_H_
#define CYCLES_PROFILE_DURATIONS_H_

#include <stdlib.h>

#include "profile/atomic.h"
#include "profile/histogram.h"
#include "profile/ticks.h"

#define CYCLES_BATCH_SIZE_ 32
/* The bins reach 2^48 ticks, which is 15 hours at 5 GHz. The last also takes longer durations. */
#define CYCLES_MAX_BINNED_TICKS_ ((UINT64_C(1) << 48) - 1)
#define CYCLES_OCTAVE_COUNT_ (49 - CYCLES_OCTAVE_BITS_)
#define CYCLES_BINS_PER_OCTAVE_ (1U << CYCLES_OCTAVE_BITS_)
#define CYCLES_DURATION_BIN_COUNT_ (CYCLES_OCTAVE_COUNT_ << CYCLES_OCTAVE_BITS_)
/* A bin counts modulo 2^40. A larger increase than this is negative: its reading was too low. */
#define CYCLES_MAX_BIN_INCREASE_ (CYCLES_MAX_BIN_TOTAL_ / 2)

struct cycles_durations_ {
    cycles_atomic_u64_ max_ticks; /* a reset clears it */
    cycles_atomic_u64_ buffer[CYCLES_BATCH_SIZE_];
    cycles_atomic_u64_ batch_count; /* including a batch that is being binned */
    cycles_atomic_u64_ octave_mask; /* a bit for each octave with a binned duration */
    uint32_t counts[CYCLES_DURATION_BIN_COUNT_];
    uint8_t carries[CYCLES_DURATION_BIN_COUNT_];
    /* The mutex guards the rest, which describes the durations of earlier periods. */
    uint64_t count_at_reset;
    uint64_t *bins_at_reset[CYCLES_OCTAVE_COUNT_]; /* NULL for an empty octave */
    int has_allocation_failed;
};

CYCLES_INLINE_ void cycles_destroy_durations_(struct cycles_durations_ *durations)
{
    for (int octave = 0; octave < CYCLES_OCTAVE_COUNT_; octave++)
        free(durations->bins_at_reset[octave]);
}

CYCLES_INLINE_ unsigned cycles_get_duration_bin_(uint64_t ticks)
{
    return cycles_get_bin_index_(cycles_get_min_u64_(ticks, CYCLES_MAX_BINNED_TICKS_));
}

CYCLES_INLINE_ uint64_t cycles_get_octave_bit_(unsigned index)
{
    return UINT64_C(1) << index / CYCLES_BINS_PER_OCTAVE_;
}

CYCLES_INLINE_ void cycles_buffer_duration_(struct cycles_durations_ *durations, uint64_t slot,
                                            uint64_t ticks)
{
    CYCLES_STORE_(durations->buffer[slot], ticks);
    if (__builtin_expect(ticks > CYCLES_LOAD_RELAXED_(durations->max_ticks), 0))
        CYCLES_STORE_(durations->max_ticks, ticks);
}

/* A carry is stored after its count, and loaded before it, so a reading is never too high. */
CYCLES_NOINLINE_ void cycles_bin_batch_(struct cycles_durations_ *durations)
{
    uint64_t octave_mask = durations->octave_mask;
    CYCLES_STORE_(durations->batch_count, durations->batch_count + 1);
#pragma GCC unroll 4
    for (int i = 0; i < CYCLES_BATCH_SIZE_; i++) {
        const unsigned index = cycles_get_duration_bin_(durations->buffer[i]);
        const uint32_t count = durations->counts[index] + 1;
        CYCLES_STORE_(durations->counts[index], count);
        if (__builtin_expect(count > 1, 1))
            continue;
        octave_mask |= cycles_get_octave_bit_(index);
        if (!count)
            CYCLES_STORE_(durations->carries[index], (uint8_t)(durations->carries[index] + 1));
    }
    CYCLES_STORE_(durations->octave_mask, octave_mask);
}

CYCLES_INLINE_ uint64_t cycles_load_bin_(const struct cycles_durations_ *durations, unsigned index)
{
    const uint64_t carry = CYCLES_LOAD_(durations->carries[index]);
    return carry << 32 | CYCLES_LOAD_(durations->counts[index]);
}

/* Returns the bin's total, with its buffered_count durations from the batch at batch_index. Once
 * the owner starts to bin that batch, only the bin is used, so no duration counts twice. */
CYCLES_INLINE_ uint64_t cycles_read_bin_(const struct cycles_durations_ *durations, unsigned index,
                                         unsigned buffered_count, uint64_t batch_index)
{
    const uint64_t total = cycles_load_bin_(durations, index);
    if (!buffered_count || CYCLES_LOAD_(durations->batch_count) == batch_index)
        return total + buffered_count;
    return cycles_load_bin_(durations, index);
}

/* Returns the first bin from index on whose octave is in octave_mask, or the number of bins. */
CYCLES_INLINE_ unsigned cycles_skip_empty_octaves_(uint64_t octave_mask, unsigned index)
{
    while (index < CYCLES_DURATION_BIN_COUNT_ && !(octave_mask & cycles_get_octave_bit_(index)))
        index += CYCLES_BINS_PER_OCTAVE_;
    return index;
}

/* Leaves count more durations of the bin out of later periods. */
CYCLES_INLINE_ void cycles_reset_bin_(struct cycles_durations_ *durations, unsigned index,
                                      uint64_t count)
{
    uint64_t **const bins = &durations->bins_at_reset[index / CYCLES_BINS_PER_OCTAVE_];
    if (!*bins)
        *bins = (uint64_t *)calloc(CYCLES_BINS_PER_OCTAVE_, sizeof **bins);
    if (*bins) {
        (*bins)[index % CYCLES_BINS_PER_OCTAVE_] += count;
        durations->count_at_reset += count;
    } else {
        durations->has_allocation_failed = 1;
    }
}

/* Adds the period's durations to into, unless that is NULL, and with is_reset ends the period.
 * call_count is the node's lifetime count. Needs the mutex. */
CYCLES_INLINE_ void cycles_merge_durations_(struct cycles_histogram *into,
                                            struct cycles_durations_ *from, uint64_t call_count,
                                            int is_reset)
{
    uint8_t buffered_counts[CYCLES_DURATION_BIN_COUNT_] = {0};
    const uint64_t period_count = cycles_subtract_or_zero_(call_count, from->count_at_reset);
    const int has_overflowed = period_count > CYCLES_MAX_BIN_INCREASE_;
    unsigned top_index = 0;
    uint64_t max_ticks, merged_count = 0, octave_mask = 0;
    if (!period_count)
        return;
    if (into)
        into->has_overflowed |= has_overflowed | from->has_allocation_failed;
    if (is_reset)
        from->has_allocation_failed = 0;
    for (unsigned slot = 0; slot < call_count % CYCLES_BATCH_SIZE_; slot++) {
        const unsigned index = cycles_get_duration_bin_(CYCLES_LOAD_(from->buffer[slot]));
        buffered_counts[index]++;
        octave_mask |= cycles_get_octave_bit_(index);
    }
    octave_mask |= CYCLES_LOAD_(from->octave_mask);
    for (unsigned index = cycles_skip_empty_octaves_(octave_mask, 0);
         index < CYCLES_DURATION_BIN_COUNT_;
         index = cycles_skip_empty_octaves_(octave_mask, index + 1)) {
        const uint64_t *const bins = from->bins_at_reset[index / CYCLES_BINS_PER_OCTAVE_];
        const uint64_t total =
            cycles_read_bin_(from, index, buffered_counts[index], call_count / CYCLES_BATCH_SIZE_);
        const uint64_t count =
            (total - (bins ? bins[index % CYCLES_BINS_PER_OCTAVE_] : 0)) & CYCLES_MAX_BIN_TOTAL_;
        if (!count || (count > CYCLES_MAX_BIN_INCREASE_ && !has_overflowed))
            continue;
        top_index = index;
        merged_count += count;
        if (into)
            cycles_add_to_bin_(into, index, count);
        if (is_reset)
            cycles_reset_bin_(from, index, count);
    }
    if (is_reset && has_overflowed)
        from->count_at_reset = call_count;
    if (!merged_count)
        return;
    /* The exact maximum is in another bin only if a call ended during this merge or a reset. */
    max_ticks = CYCLES_LOAD_(from->max_ticks);
    if (is_reset && cycles_get_duration_bin_(max_ticks) <= top_index)
        CYCLES_STORE_(from->max_ticks, 0);
    if (cycles_get_duration_bin_(max_ticks) != top_index)
        max_ticks = cycles_get_bin_midpoint_(top_index);
    if (into)
        cycles_extend_range_(into, merged_count == 1 ? max_ticks : 0, max_ticks);
}

/* Returns a quantile of merged durations, in ticks, or NaN if the bins do not determine it. */
CYCLES_INLINE_ double cycles_get_duration_quantile_(const struct cycles_histogram *histogram,
                                                    double fraction)
{
    const uint64_t ticks = cycles_get_quantile(histogram, fraction);
    const int is_binned = cycles_get_bin_index_(ticks) < CYCLES_DURATION_BIN_COUNT_ - 1;
    return cycles_count_values(histogram) && (fraction >= 1 || is_binned) ? (double)ticks
                                                                          : cycles_get_nan_();
}

#endif
