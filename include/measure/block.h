/* What the sampler produces. A sample is some iterations of the workload; a round is samples back
 * to back, and then the reference loops; a block is a few rounds, whose samples all have the same
 * iteration count. */
#ifndef CYCLES_MEASURE_BLOCK_H_
#define CYCLES_MEASURE_BLOCK_H_

#include "base/statistics.h"
#include "measure/tuning.h"

/* The reference timings of a round; 0 where there is no such loop. */
enum cycles_reference_ {
    CYCLES_MULTIPLY_TICKS_, /* in one multiplication */
    CYCLES_ADD_RATIO_,      /* these three: one instruction or iteration, in multiplications */
    CYCLES_NO_OP_RATIO_,
    CYCLES_LOOP_RATIO_,
    CYCLES_CONTROL_TICKS_, /* in all the loops: fixed work, which meets the same interrupts */
    CYCLES_REFERENCE_COUNT_
};

struct cycles_sample_ {
    float ticks;
    unsigned char round_index, was_descheduled;
};

struct cycles_block_ {
    /* Rounds count from 1; row 0 holds the timings that precede the block. */
    double references[1 + CYCLES_BLOCK_ROUNDS_][CYCLES_REFERENCE_COUNT_];
    struct cycles_sample_ samples[CYCLES_BLOCK_SAMPLES_];
    unsigned round_count, sample_count;
    unsigned repetition_count;     /* of each reference loop, over all the rounds */
    int cpu;                       /* negative if the OS does not tell */
    unsigned long iteration_count; /* in each sample */
    double resolution_ticks;
    double disturbance_ticks; /* CYCLES_MAX_DISTURBANCE_NS_ */
    double step;              /* the resolution, as a fraction of a short reference timing */
    double ticks, ns, interval_count, page_fault_count; /* sums over the samples */
    double sleep_ns;
};

/* Copies one reference timing of every round to values, and returns that. */
CYCLES_INLINE_ double *cycles_copy_references_(const struct cycles_block_ *block,
                                               enum cycles_reference_ reference, double *values)
{
    for (unsigned i = 0; i < CYCLES_BLOCK_ROUNDS_; i++)
        values[i] = block->references[1 + i][reference];
    return values;
}

CYCLES_INLINE_ double cycles_get_reference_quantile_(const struct cycles_block_ *block,
                                                     enum cycles_reference_ reference,
                                                     double fraction)
{
    double values[CYCLES_BLOCK_ROUNDS_];
    return cycles_compute_quantile_(cycles_copy_references_(block, reference, values),
                                    block->round_count, fraction);
}

#endif
