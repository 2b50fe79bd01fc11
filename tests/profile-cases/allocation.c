/* Counts the profiler's allocations and locks, and makes each allocation fail in turn. The
 * allocator has a zone itself. */
#include <pthread.h>
#include <stdlib.h>
#include <sys/wait.h>

static void *allocate_zeroed(size_t count, size_t size);
static void release(void *block);
static int lock_mutex(pthread_mutex_t *mutex);

#define calloc allocate_zeroed
#define malloc(size) allocate_zeroed(1, size)
#define free release
#define pthread_mutex_lock lock_mutex
#define CYCLES_MAX_ZONE_DEPTH 3
#define CYCLES_MAX_ZONE_COUNT 4
#include "cycles_profile.h"
#undef calloc
#undef malloc
#undef free
#undef pthread_mutex_lock

#include "report.h"

CYCLES_DEFINE_PROFILER;

static int allocation_count, live_block_count, lock_count, failing_allocation;

static void enter_allocator_zone(void) { CYCLES_ZONE("allocator"); }
static void (*allocation_hook)(void) = enter_allocator_zone;

static void *allocate_zeroed(size_t count, size_t size)
{
    if (cycles_profiler_thread_.lock_depth)
        allocation_hook();
    if (++allocation_count == failing_allocation)
        return NULL;
    live_block_count++;
    return calloc(count, size);
}

static void release(void *block)
{
    live_block_count -= block != NULL;
    free(block);
}

static int lock_mutex(pthread_mutex_t *mutex)
{
    lock_count++;
    return pthread_mutex_lock(mutex);
}

enum { CALL_COUNT = 6 };

/* The last two calls are past a limit: that of the depth, and that of the zone count. */
static void *enter_zones(void *unused)
{
    {
        CYCLES_ZONE("first");
    }
    {
        CYCLES_ZONE("a");
        CYCLES_ZONE("b");
        CYCLES_ZONE("c");
        CYCLES_ZONE("too deep");
    }
    CYCLES_ZONE("too many");
    return unused;
}

static void run_thread(void)
{
    pthread_t thread;
    CHECK(!pthread_create(&thread, NULL, enter_zones, NULL) && !pthread_join(thread, NULL));
}

/* Every call is either in the tree or counted as dropped. Exits with 2 if nothing failed. */
static void run_with_failure(int allocation_number)
{
    static int (*const printers[])(FILE *) = {cycles_print_profile, cycles_print_profile_json,
                                              cycles_print_trace};
    FILE *const stream = tmpfile();
    CHECK(stream);
    failing_allocation = allocation_number;
    run_thread();
    for (int i = 0; i < 3; i++)
        CHECK(printers[i](stream) == 0 || allocation_count >= failing_allocation);
    const int has_failed = allocation_count >= failing_allocation;
    failing_allocation = 0;
    char *const report = capture_report(cycles_print_profile_json);
    double call_count = get_number(report, "dropped_by_depth") +
                        get_number(report, "dropped_by_zone_count") +
                        get_number(report, "dropped_by_memory");
    for (const char *zone = get_next_object(report); zone; zone = get_next_object(zone))
        call_count += get_number(zone, "count");
    CHECK_EQUAL(call_count, CALL_COUNT);
    _exit(has_failed ? 0 : 2);
}

static void test_allocation_failures(void)
{
    int status = 0, allocation_number = 0;
    while (!status) {
        const pid_t child = fork();
        allocation_number++;
        if (!child)
            run_with_failure(allocation_number);
        CHECK(child > 0 && waitpid(child, &status, 0) == child);
    }
    CHECK(WIFEXITED(status) && WEXITSTATUS(status) == 2 && allocation_number > CALL_COUNT);
}

static void enter_first_zone(void) { CYCLES_ZONE("first"); }

/* A reset that cannot store a bin leaves the next period's quantiles unknown, and no later one. */
static void test_allocation_failure_in_reset(void)
{
    enter_first_zone();
    failing_allocation = allocation_count + 1;
    for (int period = 0; period < 2; period++) {
        cycles_reset_profile();
        enter_first_zone();
        CHECK_EQUAL(query_profile("first", "count"), 1);
        CHECK_EQUAL(query_profile("first", "p50_ns") < 0, period == 0);
    }
    failing_allocation = 0;
}

static void test_steady_state(void)
{
    enter_zones(NULL);
    for (int period = 0; period < 3; period++) {
        cycles_reset_profile();
        allocation_count = lock_count = 0;
        for (int i = 0; i < 10000; i++)
            enter_zones(NULL);
        CHECK_EQUAL(allocation_count + lock_count, 0);
    }
}

static void test_bounded_memory(void)
{
    run_thread();
    const int expected_block_count = live_block_count;
    for (int i = 0; i < 50; i++)
        run_thread();
    free(capture_report(cycles_print_profile));
    free(capture_report(cycles_print_trace));
    CHECK_EQUAL(live_block_count, expected_block_count);
}

int main(void)
{
    CHECK_EQUAL(allocation_count + lock_count, 0);
    test_allocation_failures();
    test_allocation_failure_in_reset();
    test_steady_state();
    test_bounded_memory();
    return 0;
}
