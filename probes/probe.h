/* The probe: tests every candidate counter, and ranks them. It is valid C99 and C++. */
#ifndef CYCLES_PROBE_H
#define CYCLES_PROBE_H

#include "counter.h"

enum { TEXT_SIZE = 256, COST_SAMPLES = 200, MAX_CANDIDATES = 16 };

/* Why a counter cannot be used. fault.c has the message for each. */
enum fault {
    FAULT_NONE,
    FAULT_BUILD,
    FAULT_NOT_STARTED,
    FAULT_INIT,
    FAULT_DISABLED,
    FAULT_TRAP,
    FAULT_SIGILL,
    FAULT_SIGSEGV,
    FAULT_SIGBUS,
    FAULT_SIGFPE,
    FAULT_SIGTRAP,
    FAULT_SIGABRT,
    FAULT_SIGSYS,
    FAULT_EXITS,
    FAULT_TIMEOUT,
    FAULT_NO_OS_CLOCK,
    FAULT_NOT_ADVANCING,
    FAULT_STEPS_BACK,
    FAULT_TOO_WIDE,
    FAULT_RATE_RANGE,
    FAULT_RATE_CHANGES,
    FAULT_NOT_NS,
    FAULT_CPUS_DISAGREE
};

/* The result of one counter's test. The metrics are valid only if fault is FAULT_NONE. */
struct test_result {
    enum fault fault;
    char fault_text[TEXT_SIZE]; /* the fault's message, with its remedy */
    char warning[TEXT_SIZE];    /* why the system distrusts the counter, or "" */
    uint64_t rate_hz;           /* 0 for a core counter, or if none can be trusted */
    uint64_t declared_hz;       /* 0 if the hardware declares none */
    uint64_t step_ticks, overhead_ticks;
    double precision_ns;
    double cost_ns[COST_SAMPLES]; /* of one read, sorted */
};

struct candidate {
    const struct counter *counter;
    struct test_result test;
};

struct probe_results {
    struct candidate candidates[MAX_CANDIDATES];
    int count;
    uint64_t core_hz; /* the measured core clock; 0 if unknown */
};

enum goal { GOAL_AUTO, GOAL_CORE };

/* fault.c */
const char *get_fault_text(enum fault fault);
int is_access_fault(enum fault fault);

/* isolate.c: runs job(input, output) in a child process, and copies output_size bytes back. Returns
 * the fault that terminated the job, such as a trap or a timeout. */
enum fault run_isolated(void (*job)(const void *input, void *output), const void *input,
                        void *output, size_t output_size);

/* cpus.c: for use in a job. test_each_cpu follows pin_to_current_cpu, and runs test(state) on each
 * CPU until it returns a fault. */
void pin_to_current_cpu(void);
enum fault test_each_cpu(enum fault (*test)(void *state), void *state);

/* counter-test.c */
void test_counter(const struct counter *counter, struct test_result *test);

/* metrics.c: pure functions of the readings. */
uint64_t round_within(double value, double tolerance);
uint64_t select_rate_hz(double measured_hz, double error, double slew, uint64_t declared_hz);
uint64_t estimate_step(double *differences, unsigned count);
unsigned collect_increments(const uint64_t *readings, unsigned count, uint64_t mask,
                            double *increments);
uint64_t estimate_precision(double *increments, unsigned count, uint64_t step_ticks);

/* core-clock.c: returns the frequency of a busy core, or 0 if it cannot be measured. Without
 * instructions of known latency it uses core, a working counter of core cycles or NULL. */
uint64_t measure_core_hz(const struct counter *core);

/* rank.c: pure functions of the results. select_best returns NULL if no candidate meets goal. */
const char *get_unsafe_reason(const struct candidate *candidate);
const struct candidate *select_best(const struct probe_results *results, enum goal goal);
const char *get_verdict(const struct probe_results *results, const struct candidate *candidate);

/* results.c */
void run_probe(struct probe_results *results);
const char *get_rate_source(const struct candidate *candidate);
/* user_cpu_hz is the machine's cpucyclespersecond, or 0. */
void print_site(const struct probe_results *results, uint64_t user_cpu_hz);

#endif
