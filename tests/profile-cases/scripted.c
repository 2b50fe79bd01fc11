/* Known call trees, on the clocks of counters/scripted-clock.h. One thread runs at a time. */
#define CYCLES_MAX_ZONE_DEPTH 8
#define CYCLES_MAX_ZONE_COUNT 12
#define CYCLES_TRACE_CAPACITY 16
#include "report.h"

#include <setjmp.h>

CYCLES_DEFINE_PROFILER;

/* The unit of the expected times. A read takes 10 ns, and a report's calibration about 1 ms. */
#define SECOND_NS 1e9

static void advance_seconds(double seconds) { script_advance((uint64_t)(seconds * SECOND_NS)); }

static int is_near(double actual_ns, double expected_seconds, double tolerance)
{
    const double error_seconds = actual_ns / SECOND_NS - expected_seconds;
    const double limit = expected_seconds * tolerance + 0.01;
    return error_seconds <= limit && -error_seconds <= limit;
}

#define CHECK_TIME(path, key, seconds) CHECK(is_near(query_profile(path, key), seconds, 1e-4))
#define CHECK_QUANTILE(path, key, seconds) CHECK(is_near(query_profile(path, key), seconds, 0.008))
#define CHECK_ZONE(path, count, total_seconds, self_seconds) \
    do {                                                     \
        CHECK_EQUAL(query_profile(path, "count"), count);    \
        CHECK_TIME(path, "total_ns", total_seconds);         \
        CHECK_TIME(path, "self_ns", self_seconds);           \
    } while (0)

static void run_leaf(double seconds)
{
    CYCLES_ZONE("leaf");
    advance_seconds(seconds);
}

static void test_tree(void)
{
    for (int i = 0; i < 40; i++) {
        CYCLES_ZONE("outer");
        run_leaf(1);
        advance_seconds(2);
        CYCLES_ZONE("inner");
        run_leaf(4);
        if (i % 2)
            continue;
        CYCLES_ZONE("leaf"); /* another site with the same name and parent */
        advance_seconds(8);
    }
    CHECK_ZONE("outer", 40, 440, 80);
    CHECK_ZONE("outer/leaf", 40, 40, 40);
    CHECK_ZONE("outer/inner", 40, 320, 0);
    CHECK_ZONE("outer/inner/leaf", 60, 320, 320);
    CHECK_EQUAL(count_reported(cycles_print_profile_json, NULL), 4);
    CHECK(table_contains("\n    leaf ") && table_contains(" 72.7% "));
    CHECK(!table_contains("not recorded") && !table_contains("open"));
    CHECK(table_contains("adds about 20 ns"));
}

static void test_quantiles(void)
{
    for (int i = 0; i < 2000; i++)
        run_leaf(1 + i * 7 % 2000);
    CHECK_QUANTILE("leaf", "p50_ns", 1000);
    CHECK_QUANTILE("leaf", "p99_ns", 1980);
    CHECK_QUANTILE("leaf", "p999_ns", 1998);
    CHECK_TIME("leaf", "max_ns", 2000);
}

static void test_durations_beyond_the_bins(void)
{
    for (int i = 0; i < 64; i++)
        run_leaf(i < 60 ? 10 : 1e6);
    CHECK_QUANTILE("leaf", "p50_ns", 10);
    CHECK(query_profile("leaf", "p99_ns") < 0);
    CHECK_TIME("leaf", "max_ns", 1e6);
}

/* Adds call_count calls, a multiple of the batch size, to node and to its bin at index. */
static void inject_calls(struct cycles_node_ *node, unsigned index, uint64_t call_count)
{
    const uint64_t total = cycles_load_bin_(&node->durations, index) + call_count;
    node->durations.counts[index] = (uint32_t)total;
    node->durations.carries[index] = (uint8_t)(total >> 32);
    node->durations.batch_count += call_count / CYCLES_BATCH_SIZE_;
    node->durations.octave_mask |= cycles_get_octave_bit_(index);
    node->sequence += 2 * call_count;
}

static void run_leaves(int count, double seconds)
{
    for (int i = 0; i < count; i++)
        run_leaf(seconds);
}

static void test_bin_carry_and_overflow(void)
{
    run_leaves(4, 1);
    struct cycles_node_ *const node = cycles_profiler_thread_.thread->newest;
    const unsigned index = cycles_get_bin_index_(node->durations.buffer[0]);
    inject_calls(node, index, (UINT64_C(1) << 32) - 32);
    run_leaves(28, 1);
    run_leaves(32, 5);
    CHECK_QUANTILE("leaf", "p999_ns", 1);
    inject_calls(node, index, (UINT64_C(1) << 40) - (UINT64_C(1) << 32) - 32);
    CHECK(query_profile("leaf", "p50_ns") < 0);
    CHECK_TIME("leaf", "max_ns", 5);
    /* The bin wraps in the next period. */
    cycles_reset_profile();
    run_leaves(64, 1);
    run_leaf(2);
    CHECK_QUANTILE("leaf", "p50_ns", 1);
    CHECK_TIME("leaf", "max_ns", 2);
}

/* The period of 20 calls starts and ends inside a batch, whose earlier calls are longer. */
static void test_print_and_reset(void)
{
    run_leaves(20, 9);
    char *const report = capture_report(cycles_print_and_reset_profile_json);
    CHECK_EQUAL(get_number(find_zone(report, "leaf"), "count"), 20);
    free(report);
    CHECK_EQUAL(count_reported(cycles_print_profile_json, NULL), 0);
    run_leaves(20, 2);
    CHECK_ZONE("leaf", 20, 40, 40);
    CHECK_QUANTILE("leaf", "p999_ns", 2);
    CHECK_TIME("leaf", "max_ns", 2);
    free(capture_report(cycles_print_and_reset_profile));
    CHECK_EQUAL(count_reported(cycles_print_profile_json, NULL), 0);
}

static void recurse(int depth) /* NOLINT(misc-no-recursion): the subject of the test */
{
    CYCLES_ZONE("r");
    advance_seconds(1);
    if (depth > 1)
        recurse(depth - 1);
}

static void test_recursion_and_depth_limit(void)
{
    recurse(8);
    CHECK_ZONE("r", 1, 8, 1);
    CHECK_ZONE("r/r/r", 1, 6, 1);
    CHECK_EQUAL(query_profile(NULL, "dropped_by_depth"), 0);
    recurse(11);
    run_leaf(1);
    CHECK_ZONE("r/r/r/r/r/r/r/r", 2, 5, 5);
    CHECK_ZONE("leaf", 1, 1, 1);
    CHECK_EQUAL(query_profile(NULL, "dropped_by_depth"), 3);
    CHECK(table_contains("(CYCLES_MAX_ZONE_DEPTH): 3."));
    cycles_reset_profile();
    CHECK_EQUAL(query_profile(NULL, "dropped_by_depth"), 0);
}

static void test_zone_count_limit(void)
{
    recurse(8);
    CYCLES_ZONE("outer");
    recurse(2);
    run_leaf(1);
    {
        CYCLES_ZONE("thirteenth");
        run_leaf(2); /* it must not count as outer/leaf */
    }
    {
        CYCLES_ZONE("leaf"); /* a new site, but no new path */
    }
    CHECK_ZONE("outer/leaf", 2, 1, 1);
    CHECK_ZONE("outer", 0, 5, 2);
    CHECK_EQUAL(query_profile(NULL, "dropped_by_zone_count"), 2);
    CHECK(table_contains("(CYCLES_MAX_ZONE_COUNT): 2."));
}

static void test_open_zones_and_reset(void)
{
    run_leaf(100);
    {
        CYCLES_ZONE("outer");
        run_leaf(10);
        advance_seconds(20);
        CHECK_ZONE("outer", 0, 30, 20);
        CHECK(query_profile("outer", "open") == 1 && query_profile("outer", "max_ns") < 0);
        cycles_reset_profile();
        CHECK_EQUAL(count_reported(cycles_print_profile_json, NULL), 1);
        run_leaf(1);
        advance_seconds(2);
        CHECK_ZONE("outer", 0, 3, 2);
    }
    CHECK_ZONE("outer", 1, 3, 2);
    CHECK_TIME("outer", "max_ns", 33);
    CHECK_TIME("outer/leaf", "max_ns", 1);
    CHECK_EQUAL(query_profile("outer", "open"), 0);
}

static void test_counter_stepping_back(void)
{
    {
        CYCLES_ZONE("outer");
        run_leaf(1);
        script.count -= UINT64_C(10000000000);
    }
    CHECK_ZONE("outer", 1, 0, 0);
    CHECK_TIME("outer", "max_ns", 0);
}

static void test_another_rate(void)
{
    script_set_counter_ghz(0.024);
    cycles_reset_profile();
    run_leaf(100);
    CHECK_ZONE("leaf", 1, 100, 100);
    script_set_counter_ghz(2.5);
}

static jmp_buf jump_target;

static void jump_out_of_zone(void)
{
    CYCLES_ZONE("abandoned");
    longjmp(jump_target, 1); /* NOLINT(cert-err52-cpp) */
}

static void test_longjmp(void)
{
    {
        CYCLES_ZONE("outer");
        if (!setjmp(jump_target))
            jump_out_of_zone();
        advance_seconds(1);
    }
    run_leaf(2);
    CHECK_ZONE("leaf", 1, 2, 2);
    CHECK_TIME("outer", "total_ns", 1);
    CHECK_EQUAL(query_profile(NULL, "misnested"), 1);
}

static void test_trace(void)
{
    CYCLES_ZONE("outer");
    for (int i = 1; i <= 100; i++)
        run_leaf(i);
    char *const trace = capture_report(cycles_print_trace);
    const char *event = get_next_object(trace);
    const double thread_id = get_number(event, "tid");
    CHECK(has_name(event, "outer", 5) && strstr(event, "\"open\": true"));
    CHECK(get_number(event, "ts") == 0 && is_near(get_number(event, "dur") * 1e3, 5050, 1e-4));
    for (int i = 86; i <= 100; i++) {
        event = get_next_object(event);
        CHECK(get_number(event, "tid") == thread_id);
        CHECK(is_near(get_number(event, "ts") * 1e3, i * (i - 1) / 2.0, 1e-4));
        CHECK(is_near(get_number(event, "dur") * 1e3, i, 1e-4));
    }
    CHECK(!get_next_object(event));
    free(trace);
}

static void *call_function(void *function)
{
    (*(void (**)(void))function)();
    return NULL;
}

/* A new thread has a new tree. */
static void run_in_thread(void (*function)(void))
{
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, call_function, &function) && !pthread_join(thread, NULL));
}

static void record_eight_paths(void) { recurse(8); }

static void record_eight_other_paths(void)
{
    CYCLES_ZONE("outer");
    recurse(7);
}

static void test_exited_threads(void)
{
    for (int i = 0; i < 50; i++)
        run_in_thread(record_eight_paths);
    recurse(2);
    CHECK_ZONE("r", 51, 402, 51);
    CHECK_QUANTILE("r", "p50_ns", 8);
    CHECK_EQUAL(count_reported(cycles_print_trace, NULL), 8 * 16 - 1 + 2);
    run_in_thread(record_eight_other_paths);
    CHECK_ZONE("outer/r/r/r", 1, 5, 5);
    CHECK_EQUAL(query_profile(NULL, "dropped_by_zone_count"), 4);
}

int main(void)
{
    static void (*const tests[])(void) = {test_trace,
                                          test_tree,
                                          test_quantiles,
                                          test_durations_beyond_the_bins,
                                          test_bin_carry_and_overflow,
                                          test_print_and_reset,
                                          test_recursion_and_depth_limit,
                                          test_zone_count_limit,
                                          test_open_zones_and_reset,
                                          test_counter_stepping_back,
                                          test_another_rate,
                                          test_longjmp,
                                          test_exited_threads};
    script_set_counter_ghz(2.5);
    script_set_slew(0);
    script.os_step_ns = 1;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        run_in_thread(tests[i]);
        cycles_reset_profile();
    }
    script.is_paused = 1;
    cycles_reset_profile();
    run_leaf(1);
    CHECK(query_profile("leaf", "total_ns") < 0 && table_contains("does not advance"));
    CHECK_EQUAL(cycles_print_trace(stdout), EOF);
    return 0;
}
