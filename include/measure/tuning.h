/* Every tuning constant of CYCLES_MEASURE. A name with no unit is a count or a fraction. The
 * resolution is the counter's step or the cost of reading it, whichever is more. */
#ifndef CYCLES_MEASURE_TUNING_H_
#define CYCLES_MEASURE_TUNING_H_

/* The run. */

/* An event that recurs within 40 ms is then seen five times. */
#define CYCLES_OBSERVATION_NS_ 200e6
/* Long enough for 25 such events, or to meet an uncontended period on a shared host. */
#define CYCLES_DEFAULT_BUDGET_NS_ 1e9
/* Of a small budget, this much is observation; the rest is warm-up and reference loops. */
#define CYCLES_OBSERVATION_SHARE_ 0.8
/* Of the observation. Caches and predictors are warm in less, and a longer warm-up is detected. */
#define CYCLES_WARMUP_SHARE_ 0.05
/* The relative sampling error at which a run may end. */
#define CYCLES_GOAL_ERROR_ 0.01
/* One or two blocks among many contended ones may look uncontended by chance, and this share more.
 */
#define CYCLES_MIN_KEPT_BLOCKS_ 3
#define CYCLES_MISSED_CONTENTION_SHARE_ 0.04
/* A thread that changes CPU in so many consecutive samples always will. */
#define CYCLES_MAX_DROPPED_SAMPLES_ 32

/* The sampler. */

/* Short enough that 99 samples in 100 meet no interrupt. */
#define CYCLES_SAMPLE_NS_ 20e3
/* One step or one read is then a quarter of a percent, and averages out to far less. */
#define CYCLES_SAMPLE_RESOLUTIONS_ 400
/* Where system calls are slow, a sample is this many times the bookkeeping around it. */
#define CYCLES_SAMPLE_OVERHEADS_ 40
/* A round lasts this many samples of nominal length, so the reference loops take 4% of the time. */
#define CYCLES_ROUND_SAMPLES_ 16
/* Its length varies over this share of that, which is several samples. */
#define CYCLES_ROUND_JITTER_ 0.5
/* Of a sample's length: the multiplications, and each loop that only classifies. */
#define CYCLES_LONG_REFERENCE_ 0.3
#define CYCLES_SHORT_REFERENCE_ 0.12
/* After a long round each loop is timed up to so often, since a block then has few rounds. */
#define CYCLES_MAX_REPETITIONS_ 5
/* The median of so many timings withstands one interrupt. */
#define CYCLES_MIN_REPETITIONS_ 3
/* An iteration count grows by at most this factor, since a short timing says little. */
#define CYCLES_MAX_GROWTH_ 16
/* It fits 32 bits, and an empty workload fills a sample long before. */
#define CYCLES_MAX_ITERATIONS_ 0x10000000
/* Timings of an empty interval in each block. */
#define CYCLES_EMPTY_INTERVALS_ 16
/* A counter that has not advanced in so many reads has stopped: a 1 kHz one advances sooner. */
#define CYCLES_MAX_STALLED_READS_ 1000000
/* For the budget alone, where nothing gives a tick's length. */
#define CYCLES_ASSUMED_TICK_NS_ 10

/* The thread's CPU clock. */

/* A context switch takes longer, and the thread's clock and the OS clock disagree by less. */
#define CYCLES_MIN_OFF_CPU_NS_ 2e3
/* Its rate is timed for 200 steps of the coarsest OS clock, or so many reads if that is frozen. */
#define CYCLES_THREAD_CALIBRATION_NS_ 20000
#define CYCLES_THREAD_CALIBRATION_READS_ 1024
/* A rate this close to a tick each nanosecond is exactly that. Any other is good to the error. */
#define CYCLES_THREAD_NOMINAL_TOLERANCE_ 0.1
#define CYCLES_THREAD_RATE_ERROR_ 0.02
/* A clock that is too coarse for a sample still advances at each scheduler tick: 64 Hz or more. */
#define CYCLES_THREAD_STEP_NS_ 15625e3

/* The classifier. */

/* A block is shorter than most bursts of an SMT sibling, and has enough rounds for quartiles. */
#define CYCLES_BLOCK_ROUNDS_ 10
#define CYCLES_BLOCK_SAMPLES_ 256
/* Chains on an idle core agree to 0.2%; a busy SMT sibling delays the additions by 2% or more. */
#define CYCLES_MAX_CHAIN_MISMATCH_ 0.005
/* No-ops repeat to 1% on an idle core. */
#define CYCLES_MAX_SLOWDOWN_ 1.03
/* A fast kind of core multiplies at least this much sooner than the slow kind beside it. */
#define CYCLES_MIN_KIND_RATIO_ 1.15
/* The x86 cores with SMT and AVX2 multiply in 3 cycles and run 4 or more no-ops in each. Their
 * empty loop takes about a cycle, or two beside a busy sibling; on those that run 5 no-ops it may
 * always. */
#define CYCLES_SMT_LATENCY_CYCLES_ 3
#define CYCLES_SMT_MIN_WIDTH_ 3.5
#define CYCLES_SMT_SLOW_LOOP_WIDTH_ 5
#define CYCLES_SMT_MAX_LOOP_CYCLES_ 1.75
/* The most by which a sibling has been seen to slow a workload. */
#define CYCLES_MAX_CONTENTION_ 2.5

/* The estimator. */

/* Two reference timings further apart than this hold an interrupt, not a drift of the clock. */
#define CYCLES_MAX_CLOCK_DRIFT_ 0.01
/* An outlier lies above the median by this many lower half-ranges, and by the minimum excess. */
#define CYCLES_OUTLIER_SPREADS_ 4
#define CYCLES_MIN_EXCESS_ 0.004
/* The most that an interrupt, or the cold caches after a context switch, add to the samples. */
#define CYCLES_MAX_DISTURBANCE_NS_ 100e3
/* Interrupts take up to about this share of a core, so a smaller excess needs proof. */
#define CYCLES_INTERRUPT_SHARE_ 0.01
/* A sample this long holds interrupts that nothing can remove, of at most twice that share. */
#define CYCLES_INTERRUPTED_SAMPLE_NS_ 2e6
/* Standard errors beyond which a difference is significant, though it is tested many times. */
#define CYCLES_SIGNIFICANT_ 3.5
/* Neighbouring blocks merge into at most so many batches, each long enough to be independent. */
#define CYCLES_BATCHES_ 32
/* A trend needs so many batches in each half, and more of a fall than a steady bound would show. */
#define CYCLES_MIN_TREND_BATCHES_ 4
#define CYCLES_MIN_TREND_ 0.005
/* Samples of fixed-cost code have an interquartile range well under this. */
#define CYCLES_MAX_STEADY_RANGE_ 0.05
/* What an SMT sibling that disturbs nearly every block adds to that range in the others. */
#define CYCLES_MAX_BURST_RANGE_ 0.2
/* What a context switch in every block adds: Zen 3 then throttles dense code for up to 2 ms. */
#define CYCLES_MAX_RECOVERY_RANGE_ 0.1
/* Chains of known latency read this close to their latency. */
#define CYCLES_REFERENCE_ERROR_ 0.001
/* How much of a resolution the fences around an interval may hide or add. */
#define CYCLES_INTERVAL_ERROR_RESOLUTIONS_ 0.25
/* A generated core clock is one moment's; frequency scaling moves the real one. */
#define CYCLES_GENERATED_CLOCK_ERROR_ 0.25
/* One batch shows nothing of its own variance. */
#define CYCLES_SINGLE_BATCH_ERROR_ 0.5
/* An empty loop takes one cycle or two, by its alignment; unoptimized, it is timed. */
#define CYCLES_EMPTY_LOOP_CYCLES_ 2.25
#define CYCLES_EMPTY_LOOP_SHARE_ 0.8

/* Time off the CPU. */

/* A sleep recurs if another is within this factor of its length. One that does not, among at least
 * so many samples, is a suspension of the process, as by SIGSTOP. */
#define CYCLES_RECURRENCE_RATIO_ 4
#define CYCLES_MIN_SUSPENSION_SAMPLES_ 8
/* No scheduler takes the CPU away more often than this. */
#define CYCLES_MIN_TIME_SLICE_NS_ 500e3
/* Where more of the samples are pre-empted, sleeps would hide in the same ones. */
#define CYCLES_MAX_PRE_EMPTED_SHARE_ 0.05
/* The workload's pre-emptions are as long as the control's, to within this factor. */
#define CYCLES_MAX_PRE_EMPTION_RATIO_ 2

/* A counter of core cycles with no OS. */

/* The timer's overhead is then about 0.001% of a sample. */
#define CYCLES_BARE_SAMPLE_TICKS_ 0x200000
/* For the run's length alone, where the core's clock is unknown. */
#define CYCLES_BARE_ASSUMED_KHZ_ UINT64_C(16000)
/* A chunk of the control is long beside a read of the counter, and short beside an RTOS's tick. */
#define CYCLES_BARE_CHUNK_ITERATIONS_ 256
/* The shortest chunk takes about as long as a read of the counter. */
#define CYCLES_BARE_MIN_CHUNK_ITERATIONS_ 16
/* The trial of that chunk runs for this long, which is about 10 of the longest chunks. */
#define CYCLES_BARE_CHUNK_TRIAL_TICKS_ 16384
/* The longest empty workload, relative to the control's loop: with few registers, a compiler may
 * keep the iteration count in a slower one, or in memory. */
#define CYCLES_BARE_EMPTY_LOOP_PERCENT_ 250
/* One of so many pairs of chunks meets no interrupt. */
#define CYCLES_BARE_CALIBRATION_ROUNDS_ 8
/* Fixed work varies by no more, and an exception's entry and return take longer. */
#define CYCLES_BARE_JITTER_TICKS_ 3

/* Quartiles. */

/* The counter then blurs a quartile by at most a percent. */
#define CYCLES_MIN_SINGLE_RESOLUTIONS_ 100
/* Fewer iterations leave under three in a quarter. */
#define CYCLES_MIN_QUARTILE_ITERATIONS_ 12
/* The histogram spans so many octaves around the first block's mean, in 1.5 kB. */
#define CYCLES_QUARTILE_OCTAVES_ 12

#endif
