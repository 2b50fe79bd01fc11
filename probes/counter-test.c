/* Tests one counter for faults, and measures its metrics. */
#include "probe.h"

#include "base/rate.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BATCH_READS = 256,
    INTERVAL_SAMPLES = 2000,
    READS_PER_COST_SAMPLE = 32,
    HALF_WINDOW_US = 25000
};

/* Two rates are equal if they differ by at most their errors plus this fraction. */
static const double rate_tolerance = 100e-6 + 2e-6 * CYCLES_MAX_SLEW_PPM_;
/* The OS clock is the counter times a rounded multiplier, so it has up to this relative error. */
static const double min_rate_error = 0.18e-6;

struct test_context {
    const struct counter *counter;
    uint64_t mask;
    double hz;                /* the best estimate so far; for a core counter, while it is busy */
    struct cycles_pair_ last; /* on the previous CPU */
};

static int pair_clocks(const struct test_context *context, struct cycles_pair_ *pair)
{
    return cycles_pair_clocks_(context->counter->now, context->mask, pair);
}

static double compute_rate_hz(const struct test_context *context, const struct cycles_pair_ *from,
                              const struct cycles_pair_ *to)
{
    return cycles_compute_rate_hz_(from, to, context->mask, context->hz);
}

static int has_stepped_back(const struct test_context *context, uint64_t earlier, uint64_t later)
{
    return ((later - earlier) & context->mask) > context->mask / 2;
}

static int is_os_clock_advancing(void)
{
    const uint64_t start_ns = cycles_clock_ns_(1);
    for (int i = 0; i < 1000000; i++)
        if (cycles_clock_ns_(1) != start_ns)
            return 1;
    return 0;
}

/* Reads continuously for duration_us. A narrow counter may wrap while the process is preempted, so
 * its backward steps count only in a batch of normal duration. */
static enum fault check_readings(const struct test_context *context, uint64_t duration_us)
{
    const uint64_t start_ns = cycles_clock_ns_(1);
    uint64_t readings[BATCH_READS + 1], before_ns = start_ns, last_ns = start_ns, min_batch_ns = 0;
    readings[BATCH_READS] = context->counter->now();
    for (int batch_count = 0; batch_count < 4 || last_ns - start_ns < duration_us * 1000;
         batch_count++) {
        uint64_t now_ns;
        int is_uninterrupted;
        readings[0] = readings[BATCH_READS];
        context->counter->read_batch(readings + 1, BATCH_READS);
        now_ns = cycles_clock_ns_(1);
        is_uninterrupted = context->counter->bits >= 48 ||
                           (batch_count > 1 && now_ns - before_ns <= 3 * min_batch_ns);
        min_batch_ns =
            !batch_count || now_ns - last_ns < min_batch_ns ? now_ns - last_ns : min_batch_ns;
        before_ns = last_ns;
        last_ns = now_ns;
        for (int i = 0; i < BATCH_READS; i++) {
            if (readings[i] > context->mask)
                return FAULT_TOO_WIDE;
            if (is_uninterrupted && has_stepped_back(context, readings[i], readings[i + 1]))
                return FAULT_STEPS_BACK;
        }
    }
    return FAULT_NONE;
}

static enum fault estimate_rate(struct test_context *context)
{
    context->hz = cycles_estimate_rate_hz_(context->counter->now, context->mask);
    if (context->hz <= 0)
        return FAULT_NOT_ADVANCING;
    return context->hz >= 1 && context->hz <= 1e12 ? FAULT_NONE : FAULT_RATE_RANGE;
}

/* The rate must be the same on a busy core as on an idle one. */
static enum fault measure_rate(struct test_context *context, struct test_result *test)
{
    struct cycles_pair_ start, middle, end;
    enum fault fault;
    double busy_hz, error;
    if (!pair_clocks(context, &start))
        return FAULT_NOT_ADVANCING;
    fault = check_readings(context, HALF_WINDOW_US);
    if (fault)
        return fault;
    if (!pair_clocks(context, &middle))
        return FAULT_NOT_ADVANCING;
    context->hz = busy_hz = compute_rate_hz(context, &start, &middle);
    usleep(HALF_WINDOW_US);
    /* A core that has just woken is slow, which would shift the paired timestamp. */
    fault = check_readings(context, 500);
    if (fault)
        return fault;
    if (!pair_clocks(context, &end))
        return FAULT_NOT_ADVANCING;
    error = cycles_compute_rate_error_(&start, &middle) +
            cycles_compute_rate_error_(&middle, &end) + rate_tolerance;
    if (cycles_get_distance_(compute_rate_hz(context, &middle, &end), busy_hz) > busy_hz * error)
        return FAULT_RATE_CHANGES;

    /* Averaging reduces the error to a small fraction of its worst-case bound. */
    context->hz = compute_rate_hz(context, &start, &end);
    error = cycles_compute_rate_error_(&start, &end) / 24;
    error = error > min_rate_error ? error : min_rate_error;
    test->declared_hz = context->counter->get_declared_hz ? context->counter->get_declared_hz() : 0;
    test->rate_hz =
        select_rate_hz(context->hz, error, 1e-6 * CYCLES_MAX_SLEW_PPM_, test->declared_hz);
    return FAULT_NONE;
}

/* After a migration, the counter must have advanced at its measured rate. */
static enum fault check_continuity(void *state)
{
    struct test_context *const context = (struct test_context *)state;
    const struct cycles_pair_ last = context->last;
    double error;
    if (!pair_clocks(context, &context->last))
        return FAULT_NOT_ADVANCING;
    if (context->counter->kind == CYCLES_KIND_OS)
        return context->last.count < last.count ? FAULT_CPUS_DISAGREE : FAULT_NONE;
    error = 2 * cycles_compute_rate_error_(&last, &context->last) + rate_tolerance;
    return cycles_get_distance_(compute_rate_hz(context, &last, &context->last), context->hz) >
                   context->hz * error
               ? FAULT_CPUS_DISAGREE
               : FAULT_NONE;
}

static void measure_precision(const struct test_context *context, struct test_result *test)
{
    const uint64_t start_ns = cycles_clock_ns_(1);
    uint64_t readings[BATCH_READS], precision_ticks;
    double increments[INTERVAL_SAMPLES + BATCH_READS];
    unsigned count = 0;
    while (count < INTERVAL_SAMPLES && (count < 8 || cycles_clock_ns_(1) - start_ns < 2000000)) {
        context->counter->read_batch(readings, BATCH_READS);
        count += collect_increments(readings, BATCH_READS, context->mask, increments + count);
    }
    precision_ticks = estimate_precision(increments, count, test->step_ticks);
    test->precision_ns = (double)precision_ticks * 1e9 / context->hz;
    if (!test->step_ticks)
        test->step_ticks = precision_ticks;
}

static void measure_step_and_overhead(const struct test_context *context, struct test_result *test)
{
    double differences[INTERVAL_SAMPLES];
    for (unsigned i = 0; i < INTERVAL_SAMPLES; i++)
        differences[i] = (double)context->counter->time_loop(0);
    test->overhead_ticks = (uint64_t)cycles_compute_quantile_(differences, INTERVAL_SAMPLES, 0.5);
    /* A counter that rarely advances within an empty interval gets its step from its precision. */
    if (test->overhead_ticks <= 1)
        return;
    for (unsigned i = 0; i < INTERVAL_SAMPLES; i++)
        differences[i] = (double)context->counter->time_loop(i % 250);
    test->step_ticks = estimate_step(differences, INTERVAL_SAMPLES);
}

/* Uses the OS clock, which includes the time that a read spends in the kernel. */
static void measure_costs(const struct test_context *context, struct test_result *test)
{
    uint64_t readings[READS_PER_COST_SAMPLE];
    for (unsigned i = 0; i < COST_SAMPLES; i++) {
        const uint64_t start_ns = cycles_clock_ns_(1), empty_ns = cycles_clock_ns_(1);
        context->counter->read_batch(readings, READS_PER_COST_SAMPLE);
        test->cost_ns[i] = cycles_get_distance_((double)(cycles_clock_ns_(1) - empty_ns),
                                                (double)(empty_ns - start_ns)) /
                           (int)READS_PER_COST_SAMPLE;
    }
    cycles_sort_values_(test->cost_ns, COST_SAMPLES);
}

/* Stores the counter's own failure message, if any, in test->fault_text. */
static enum fault initialize_counter(const struct counter *counter, struct test_result *test)
{
    const int error = counter->init();
    const char *const init_failure =
        counter->get_init_failure ? counter->get_init_failure(error) : NULL;
    if (!init_failure && !error)
        return FAULT_NONE;
    if (init_failure ? !*init_failure : counter->remedy != NULL)
        return FAULT_DISABLED;
    snprintf(test->fault_text, TEXT_SIZE, "%s", init_failure ? init_failure : strerror(error));
    return FAULT_INIT;
}

static enum fault run_checks(const struct counter *counter, struct test_result *test)
{
    struct test_context context = {counter, UINT64_MAX >> (64 - counter->bits), 0, {0, 0, 0, 0, 0}};
    const char *warning;
    enum fault fault;
    pin_to_current_cpu();
    fault = initialize_counter(counter, test);
    if (fault)
        return fault;
    if (!is_os_clock_advancing())
        return FAULT_NO_OS_CLOCK;
    fault = check_readings(&context, 1000);
    if (!fault)
        fault = estimate_rate(&context);
    if (!fault && counter->kind == CYCLES_KIND_FIXED)
        fault = measure_rate(&context, test);
    if (fault)
        return fault;
    if (counter->kind == CYCLES_KIND_OS) {
        if (cycles_get_distance_(context.hz, 1e9) > 0.2e9)
            return FAULT_NOT_NS;
        context.hz = 1e9;
        test->rate_hz = 1000000000;
    }
    measure_step_and_overhead(&context, test);
    measure_precision(&context, test);
    measure_costs(&context, test);
    warning = counter->get_warning ? counter->get_warning() : NULL;
    if (warning)
        snprintf(test->warning, TEXT_SIZE, "%s", warning);
    if (counter->scope != CYCLES_SCOPE_SYSTEM || counter->kind == CYCLES_KIND_CORE)
        return FAULT_NONE;
    return pair_clocks(&context, &context.last) ? test_each_cpu(check_continuity, &context)
                                                : FAULT_NOT_ADVANCING;
}

static void run_test_job(const void *input, void *output)
{
    struct test_result *const test = (struct test_result *)output;
    test->fault = run_checks((const struct counter *)input, test);
}

void test_counter(const struct counter *counter, struct test_result *test)
{
    const enum fault job_fault =
        counter->now ? run_isolated(run_test_job, counter, test, sizeof *test) : FAULT_BUILD;
    const char *remedy;
    test->fault = job_fault ? job_fault : test->fault;
    remedy = is_access_fault(test->fault) ? counter->remedy : NULL;
    if (test->fault != FAULT_INIT)
        snprintf(test->fault_text, TEXT_SIZE, "%s%s%s", get_fault_text(test->fault),
                 remedy ? "; " : "", remedy ? remedy : "");
}
