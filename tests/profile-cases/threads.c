/* Reports, resets, thread exits and forks while other threads record, on this machine's clock. No
 * assertion depends on speed. */
#define CYCLES_TRACE_CAPACITY 256
#include "report.h"

#include <sys/wait.h>
#include <time.h>

CYCLES_DEFINE_PROFILER;

enum { THREAD_COUNT = 3, CALL_COUNT = 1000 };

static int is_stopping;
static pthread_barrier_t barrier;
static pthread_key_t later_key;

static void handle_request(void)
{
    CYCLES_ZONE("request");
    CYCLES_ZONE("parse");
}

static void *record_until_stopped(void *unused)
{
    CYCLES_ZONE("worker");
    pthread_barrier_wait(&barrier);
    while (!__atomic_load_n(&is_stopping, __ATOMIC_RELAXED))
        handle_request();
    pthread_barrier_wait(&barrier);
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < CALL_COUNT; i++)
        handle_request();
    return unused;
}

static void record_in_destructor(void *unused)
{
    CYCLES_ZONE("destructor");
    (void)unused;
}

static void *record_and_exit(void *value)
{
    CYCLES_ZONE("exiting");
    handle_request();
    CHECK(!pthread_setspecific(later_key, value));
    pthread_exit(NULL);
}

static void run_short_thread(void)
{
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, record_and_exit, &later_key));
    CHECK(!pthread_join(thread, NULL));
}

static double get_time_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* No total may exceed what the threads can have spent since the reset at reset_ns. */
static void check_live_report(double reset_ns)
{
    char *const report = capture_report(cycles_print_profile_json);
    const double max_total_ns = 1.01 * THREAD_COUNT * (get_time_ns() - reset_ns);
    CHECK_EQUAL(get_number(find_zone(report, "worker"), "open"), THREAD_COUNT);
    for (const char *zone = get_next_object(report); zone; zone = get_next_object(zone)) {
        CHECK(get_number(zone, "self_ns") >= 0);
        CHECK(get_number(zone, "self_ns") <= get_number(zone, "total_ns"));
        CHECK(get_number(zone, "total_ns") <= max_total_ns);
        CHECK(get_number(zone, "p50_ns") <= get_number(zone, "max_ns"));
    }
    free(report);
}

/* An event that was overwritten during its copy would overlap another. */
static void check_live_trace(void)
{
    char *const trace = capture_report(cycles_print_trace);
    double thread_id = 0, end_us = 0;
    CHECK_EQUAL(count_objects(trace, "worker"), THREAD_COUNT);
    for (const char *event = get_next_object(trace); event; event = get_next_object(event)) {
        if (!has_name(event, "parse", strlen("parse")))
            continue;
        CHECK(get_number(event, "tid") != thread_id || get_number(event, "ts") > end_us - 0.0005);
        thread_id = get_number(event, "tid");
        end_us = get_number(event, "ts") + get_number(event, "dur");
    }
    free(trace);
}

static void check_child_of_fork(void)
{
    int status = 0;
    const pid_t child = fork();
    if (!child) {
        const double worker_ns = query_profile("worker", "total_ns");
        CHECK(query_profile("worker", "total_ns") == worker_ns);
        CHECK_EQUAL(query_profile("worker", "open"), 0);
        cycles_reset_profile();
        handle_request();
        CHECK_EQUAL(count_reported(cycles_print_profile_json, NULL), 2);
        CHECK_EQUAL(query_profile("request/parse", "count"), 1);
        _exit(0);
    }
    CHECK(child > 0 && waitpid(child, &status, 0) == child && status == 0);
}

/* Holds the profiler's mutex much of the time, as a fork must tolerate. */
static void *report_until_stopped(void *unused)
{
    while (!__atomic_load_n(&is_stopping, __ATOMIC_RELAXED)) {
        const struct timespec pause_time = {0, 100000};
        free(capture_report(cycles_print_profile));
        nanosleep(&pause_time, NULL);
    }
    return unused;
}

static void test_concurrent_reports(void)
{
    pthread_t threads[THREAD_COUNT + 1];
    CHECK(!pthread_barrier_init(&barrier, NULL, THREAD_COUNT + 1));
    for (int i = 0; i <= THREAD_COUNT; i++)
        CHECK(!pthread_create(&threads[i], NULL,
                              i < THREAD_COUNT ? record_until_stopped : report_until_stopped,
                              NULL));
    pthread_barrier_wait(&barrier);
    for (int i = 0; i < 10; i++) {
        const double reset_ns = get_time_ns();
        cycles_reset_profile();
        run_short_thread();
        check_live_report(reset_ns);
        check_live_trace();
        check_child_of_fork();
    }
    __atomic_store_n(&is_stopping, 1, __ATOMIC_RELAXED);
    pthread_barrier_wait(&barrier);
    cycles_reset_profile();
    pthread_barrier_wait(&barrier);
    for (int i = 0; i <= THREAD_COUNT; i++)
        CHECK(!pthread_join(threads[i], NULL));
    CHECK_EQUAL(query_profile("worker", "count"), THREAD_COUNT);
    CHECK_EQUAL(query_profile("worker/request/parse", "count"), THREAD_COUNT * CALL_COUNT);
}

enum { PERIOD_COUNT = 40 };

static void *count_requests(void *request_count)
{
    for (; !__atomic_load_n(&is_stopping, __ATOMIC_RELAXED); ++*(uint64_t *)request_count)
        handle_request();
    return NULL;
}

/* Over all periods, each call is counted once, and has one duration in the histogram. */
static void test_consecutive_periods(void)
{
    pthread_t threads[THREAD_COUNT];
    uint64_t request_counts[THREAD_COUNT] = {0}, expected_count = 0;
    uint64_t call_count = 0, duration_count = 0;
    cycles_reset_profile();
    is_stopping = 0;
    for (int i = 0; i < THREAD_COUNT; i++)
        CHECK(!pthread_create(&threads[i], NULL, count_requests, &request_counts[i]));
    for (int period_count = 0; period_count <= PERIOD_COUNT;) {
        if (period_count == PERIOD_COUNT) {
            __atomic_store_n(&is_stopping, 1, __ATOMIC_RELAXED);
            for (int i = 0; i < THREAD_COUNT; i++) {
                CHECK(!pthread_join(threads[i], NULL));
                expected_count += 2 * request_counts[i];
            }
        }
        struct cycles_snapshot_ *const snapshot = cycles_create_snapshot_(1);
        CHECK(snapshot && !snapshot->tree.loss_counts[CYCLES_LOSS_MEMORY_]);
        for (size_t row = 0; row < snapshot->tree.summary_count; row++) {
            call_count += snapshot->rows[row]->call_count;
            duration_count += cycles_count_values(&snapshot->rows[row]->histogram);
        }
        cycles_destroy_snapshot_(snapshot);
        period_count += call_count != 0;
    }
    CHECK_EQUAL(call_count, expected_count);
    CHECK_EQUAL(duration_count, expected_count);
}

static void test_thread_exit(void)
{
    for (int i = 0; i < 20; i++)
        run_short_thread();
    CHECK_EQUAL(query_profile("exiting", "count"), 20);
    CHECK_EQUAL(query_profile("exiting/request", "count"), 20);
    CHECK_EQUAL(query_profile("destructor", "count"), 20);
    CHECK(!CYCLES_PROFILER_.threads);
}

/* The zone lies between two pairs of readings of the OS clock, whatever the load. */
static void test_time_against_os_clock(void)
{
    const struct timespec sleep_time = {0, 20000000};
    const double before_ns = get_time_ns();
    double inner_ns;
    {
        CYCLES_ZONE("sleep");
        inner_ns = -get_time_ns();
        nanosleep(&sleep_time, NULL);
        inner_ns += get_time_ns();
    }
    const double outer_ns = get_time_ns() - before_ns;
    CHECK(query_profile("sleep", "total_ns") >= 0.99 * inner_ns);
    CHECK(query_profile("sleep", "total_ns") <= 1.01 * outer_ns);
}

int main(void)
{
    CHECK_EQUAL(count_reported(cycles_print_profile_json, NULL), 0);
    CHECK_EQUAL(count_reported(cycles_print_trace, NULL), 0);
    CHECK(!pthread_key_create(&later_key, record_in_destructor));
    test_thread_exit();
    test_time_against_os_clock();
    test_concurrent_reports();
    test_consecutive_periods();
    return 0;
}
