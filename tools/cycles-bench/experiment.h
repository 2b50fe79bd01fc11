/* The data that result sources fill in, the statistics complete, and the output formats show. */
#ifndef CYCLES_BENCH_EXPERIMENT_H
#define CYCLES_BENCH_EXPERIMENT_H

#include "measure/record.h"
#include "support.h"

constexpr int max_sides = 16;
/* The most implementations that --baseline puts in one table. */
constexpr size_t max_variants = 15;
/* Code layout repeats every 64 bytes, and functions start at multiples of 16. */
constexpr int max_layouts = 4;
constexpr int layout_step_bytes = 16;
/* A workload that sleeps for more of its time than this is compared by time. */
constexpr double max_sleep_share = 0.01;

/* The facts about a side, which are saved with its results. Each is text, or null if unknown. */
enum attribute : int {
    ATTRIBUTE_LABEL,
    ATTRIBUTE_COMMAND,
    ATTRIBUTE_DATE,
    ATTRIBUTE_CPU,
    ATTRIBUTE_CORES, /* the kind of core that the processes were confined to */
    ATTRIBUTE_SYSTEM,
    ATTRIBUTE_KERNEL,
    ATTRIBUTE_COMPILER,
    ATTRIBUTE_COMMIT,
    ATTRIBUTE_COUNTER,
    ATTRIBUTE_UNVERIFIED, /* code that could not be moved, and differs from the baseline's */
    ATTRIBUTE_COUNT
};
extern const char *const attribute_keys[ATTRIBUTE_COUNT];

struct side {
    char *attributes[ATTRIBUTE_COUNT];
    bool is_live; /* the scheduler runs it; else its summaries were read from text lines */
    int layout_count;
    size_t function_count, moved_function_count; /* as the symbol tables show */
};

struct process_result {
    struct cycles_bench record;
    int layout;
};

struct function_cost {
    char *name;
    double instructions; /* per iteration */
};

/* One benchmark on one side. */
struct series {
    struct benchmark *benchmark;
    int side;
    unsigned start_count, finish_count; /* in the current process */
    struct process_result *results;
    size_t result_count;
    struct cycles_bench pilot, summary;
    unsigned pilot_count;
    bool is_pilot_disputed; /* the shorter processes disagree with it, so another is due */
    size_t process_count, selected_count;
    size_t other_core_count; /* processes that were left out, since they ran on another kind */
    bool is_on_slower_core;
    bool varies; /* some processes differ so much that they move the mean */
    double spent_ns;
    struct function_cost *functions; /* from --explain, sorted by name */
    size_t function_count;
};

/* What a process is asked to do with a benchmark: measure it, or run iteration_count iterations. */
struct run_request {
    unsigned long iteration_count;
    double warmup_ns, observation_ns, budget_ns;
};

struct benchmark {
    char *name;
    char *label; /* the name, or if that is not printable a distinct escaped form */
    bool is_selected;
    struct series *series[max_sides]; /* null where a side lacks it */
    struct run_request request, sent_request;
};

enum verdict : int {
    VERDICT_NONE,
    VERDICT_SAME,
    VERDICT_SLOWER,
    VERDICT_FASTER,
    VERDICT_INCONCLUSIVE
};

/* Why a verdict is inconclusive. */
enum reason : int {
    REASON_NONE,
    REASON_WIDE_INTERVAL,
    REASON_LAYOUT,
    REASON_MAY_SLEEP,
    REASON_OPTIMIZED_AWAY,
    REASON_ONLY_IN_BASELINE,
    REASON_DIFFERENT_CPU,
    REASON_DIFFERENT_CORES,
    REASON_UNKNOWN_VALUE
};

/* A line of the results. Without a baseline it has no verdict, and the numbers are unknown. */
struct row {
    struct benchmark *benchmark;
    int side;
    struct series *baseline, *candidate;
    double change, change_low, change_high; /* 0.01 is 1% slower */
    double sampling_error; /* the 95% half-width that the variance between processes gives */
    bool is_by_time, has_mixed_cores;
    enum verdict verdict;
    enum reason reason;
};

/* The rows of one benchmark, or of one case under --baseline. They are analysed together. */
struct group {
    struct row *rows;
    size_t row_count;
    struct series *members[max_sides];
    size_t member_count;
};

struct experiment {
    struct side sides[max_sides];
    int side_count;
    struct string_list filters;
    const char *baseline_variant; /* or null */
    double threshold;             /* a fraction */
    double ignored_cycles;
    void *registry; /* a tsearch tree of the benchmarks */
    struct benchmark **benchmarks;
    size_t benchmark_count;
    struct row *rows;
    struct group *groups;
    size_t row_count, group_count;
};

/* Returns null if there is none. */
struct benchmark *find_benchmark(const struct experiment *experiment, const char *name);
/* Returns the series of name on side, which it creates if need be. */
struct series *register_series(struct experiment *experiment, int side, const char *name);
/* Returns name with as many primes appended as make it no benchmark's name. */
char *make_unused_name(const struct experiment *experiment, const char *name);

/* Returns whether series is not null, and the scheduler runs its side. */
bool is_series_live(const struct experiment *experiment, const struct series *series);
bool has_comparisons(const struct experiment *experiment);
/* Returns the length of the part of name before its first slash. */
size_t get_variant_length(const char *name);
/* Returns words such as "the baseline (./old)". */
char *describe_side(const struct experiment *experiment, int side);

/* Returns the variants of the selected benchmarks under --baseline, the baseline first. */
struct string_list list_variants(const struct experiment *experiment);

/* Makes the rows and groups of the selected benchmarks. Exits if there is nothing to report. */
void build_rows(struct experiment *experiment);

#endif
