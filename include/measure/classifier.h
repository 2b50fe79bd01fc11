/* The classifier: what the reference loops of a block show of the core. It never sees the workload,
 * so it cannot favour fast iterations over slow ones. */
#ifndef CYCLES_MEASURE_CLASSIFIER_H_
#define CYCLES_MEASURE_CLASSIFIER_H_

#include "base/reference.h"
#include "measure/block.h"

struct cycles_conditions_ {
    unsigned latency; /* the cycles in a multiplication; 0 if unknown */
    int cpu, is_contended;
    int is_unconfirmed; /* too few timings of each loop to withstand an interrupt and the counter's
                           step */
    double multiply_ticks, no_op_cycles;
    double mismatch; /* the fraction by which an addition exceeds a cycle */
};

/* A sibling that is always busy leaves nothing to compare with but what is known of such cores. */
CYCLES_INLINE_ int cycles_is_half_a_core_(double width, double loop_cycles)
{
    return width < CYCLES_SMT_MIN_WIDTH_ ||
           (loop_cycles > CYCLES_SMT_MAX_LOOP_CYCLES_ &&
            cycles_get_distance_(width, CYCLES_SMT_SLOW_LOOP_WIDTH_) > 0.5);
}

#if CYCLES_CHAIN_LENGTH_
/* is_wide_smt_core is the result of cycles_may_be_wide_smt_core_. */
CYCLES_INLINE_ struct cycles_conditions_ cycles_classify_block_(const struct cycles_block_ *block,
                                                                int is_wide_smt_core)
{
    const double no_op = cycles_get_reference_quantile_(block, CYCLES_NO_OP_RATIO_, 0.75);
    const double fast_no_op = cycles_get_reference_quantile_(block, CYCLES_NO_OP_RATIO_, 0.25);
    double values[CYCLES_BLOCK_ROUNDS_], loop_cycles, loop_share;
    const double add = cycles_compute_trimmed_mean_(
        cycles_copy_references_(block, CYCLES_ADD_RATIO_, values), block->round_count, 0.25);
    struct cycles_conditions_ conditions;
    conditions.latency = cycles_infer_latency_(cycles_divide_or_zero_(1, add));
    conditions.cpu = block->cpu;
    conditions.is_unconfirmed = block->repetition_count < CYCLES_MAX_REPETITIONS_;
    conditions.multiply_ticks = cycles_get_reference_quantile_(block, CYCLES_MULTIPLY_TICKS_, 0.5);
    conditions.no_op_cycles = no_op * conditions.latency;
    conditions.mismatch = add * conditions.latency - 1;
    loop_cycles =
        cycles_get_reference_quantile_(block, CYCLES_LOOP_RATIO_, 0.5) * conditions.latency;
    /* An in-order core adds its loop to both chains, which weighs more on the shorter. */
    loop_share = loop_cycles * (1 - add) / CYCLES_CHAIN_LENGTH_;
    conditions.is_contended =
        cycles_get_distance_(conditions.mismatch, loop_share / 2) >
            loop_share / 2 + CYCLES_MAX_CHAIN_MISMATCH_ + block->step / 4 ||
        no_op > fast_no_op * (CYCLES_MAX_SLOWDOWN_ + block->step) ||
        (is_wide_smt_core && conditions.latency == CYCLES_SMT_LATENCY_CYCLES_ &&
         cycles_is_half_a_core_(cycles_divide_or_zero_(1, conditions.no_op_cycles), loop_cycles));
    return conditions;
}
#else
CYCLES_INLINE_ struct cycles_conditions_ cycles_classify_block_(const struct cycles_block_ *block,
                                                                int is_wide_smt_core)
{
    const struct cycles_conditions_ unknown = {0, 0, 0, 0, 0, 0, 0};
    (void)block;
    (void)is_wide_smt_core;
    return unknown;
}
#endif

/* A delayed addition looks like a fast multiplier, but does not shorten the multiplication. */
CYCLES_INLINE_ int cycles_is_faster_kind_(const struct cycles_conditions_ *one,
                                          const struct cycles_conditions_ *other)
{
    return one->latency && one->latency < other->latency &&
           (!(one->is_contended || one->is_unconfirmed) ||
            one->multiply_ticks * CYCLES_MIN_KIND_RATIO_ < other->multiply_ticks);
}

/* Returns whether one is clearly better than other: a faster kind of core, or else less contended.
 */
CYCLES_INLINE_ int cycles_is_better_(const struct cycles_conditions_ *one,
                                     const struct cycles_conditions_ *other, double step)
{
    const double added_mismatch = cycles_max_(one->mismatch, 0) - cycles_max_(other->mismatch, 0);
    const double mismatch_margin = CYCLES_MAX_CHAIN_MISMATCH_ + step / 4;
    if (one->latency != other->latency)
        return cycles_is_faster_kind_(one, other) ||
               (one->latency > other->latency && !cycles_is_faster_kind_(other, one));
    if (one->is_contended != other->is_contended)
        return other->is_contended;
    /* No contended block is reliable, so all are kept, and their mean is a plain loop's. */
    if (one->is_contended)
        return 0;
    if (one->is_unconfirmed != other->is_unconfirmed)
        return other->is_unconfirmed;
    /* An in-order core, whose chains disagree, may yet run no-ops faster than the big core. On one
     * CPU such a difference is chance. */
    if (cycles_get_distance_(added_mismatch, 0) > mismatch_margin &&
        (one->cpu < 0 || one->cpu != other->cpu))
        return added_mismatch < 0;
    return added_mismatch < mismatch_margin / 2 &&
           one->no_op_cycles * (CYCLES_MAX_SLOWDOWN_ + step) < other->no_op_cycles;
}

/* Returns whether a block of other may join those of kept, which it is no better than. Where the
 * chains leave both in doubt, the no-ops still show another kind of core. */
CYCLES_INLINE_ int cycles_is_equivalent_(const struct cycles_conditions_ *kept,
                                         const struct cycles_conditions_ *other, double step)
{
    return !cycles_is_better_(kept, other, step) &&
           (kept->is_contended || cycles_max_(kept->no_op_cycles, other->no_op_cycles) <=
                                      cycles_min_(kept->no_op_cycles, other->no_op_cycles) *
                                          (CYCLES_MIN_KIND_RATIO_ + step));
}

#endif
