/* A perf counter on a real kernel. QEMU's cores run at 1 GHz, so a cycle is a nanosecond of the
 * thread's time. With no argument, runs the cases that suit any machine. */
#define _GNU_SOURCE
#include "check.h"
#include "cycles_measure.h"
#include "os/affinity.h"

#include <linux/perf_event.h>
#include <sys/resource.h>
#include <sys/wait.h>

enum { ITERATIONS = 1000000, MANY_EVENTS = 16 };

uint64_t read_in_other_unit(void);

static void run_workload(uint32_t iterations)
{
    for (; iterations; iterations--)
        CYCLES_KEEP(iterations);
}

/* The thread's time includes the kernel's, which the counter leaves out. */
static void check_count(uint64_t count, uint64_t ns)
{
    if (count < ns / 10 * 8 || count > ns)
        CHECK_EQUAL(count, ns);
}

/* Returns the cycles that some work took, once the clock has confirmed them. */
static uint64_t count_workload(void)
{
    const uint64_t start_ns = cycles_get_thread_ns_(), begin = cycles_begin();
    uint64_t count;
    run_workload(ITERATIONS);
    count = cycles_end() - begin;
    check_count(count, cycles_get_thread_ns_() - start_ns);
    return count;
}

/* A cycles event of this thread, or of a whole CPU. */
static int open_competing_event(unsigned pinned, int cpu)
{
    struct perf_event_attr attr = {.size = sizeof attr, .exclude_kernel = 1};
    long descriptor;
    attr.pinned = pinned & 1;
    attr.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    descriptor = syscall(SYS_perf_event_open, &attr, cpu < 0 ? 0L : -1L, (long)cpu, -1L, 0L);
    CHECK(descriptor >= 0);
    return (int)descriptor;
}

/* The perf descriptors and pages of this process. */
static int count_resources(void)
{
    FILE *const maps = fopen("/proc/self/maps", "r");
    char text[256];
    int count = 0;
    CHECK(maps);
    while (fgets(text, sizeof text, maps))
        count += strstr(text, "[perf_event]") != NULL;
    fclose(maps);
    for (int descriptor = 0; descriptor < 64; descriptor++) {
        char target[64] = "";
        snprintf(text, sizeof text, "/proc/self/fd/%d", descriptor);
        count += readlink(text, target, sizeof target - 1) > 0 && strstr(target, "[perf_event]");
    }
    return count;
}

static void run_in_child(void (*function)(int), int argument)
{
    int status;
    if (fork() == 0) {
        function(argument);
        exit(0);
    }
    CHECK(wait(&status) > 0);
    CHECK_EQUAL(status, 0);
}

static void *count_in_thread(void *resource_count)
{
    count_workload();
    CHECK_EQUAL(count_resources(), 2 * *(int *)resource_count);
    return NULL;
}

static void test_threads(void)
{
    const uint64_t workload_cycles = count_workload(), begin = cycles_begin();
    int resource_count = count_resources();
    CHECK(resource_count > 0);
    for (int i = 0; i < 3; i++) {
        pthread_t thread;
        CHECK(pthread_create(&thread, NULL, count_in_thread, &resource_count) == 0);
        CHECK(pthread_join(thread, NULL) == 0);
    }
    CHECK(cycles_end() - begin < workload_cycles / 2);
    CHECK_EQUAL(count_resources(), resource_count);
}

static void count_in_child(int resource_count)
{
    CHECK_EQUAL(count_resources(), 0);
    count_workload();
    CHECK_EQUAL(count_resources(), resource_count);
}

static void test_fork(void)
{
    const uint64_t workload_cycles = count_workload(), begin = cycles_begin();
    run_in_child(count_in_child, count_resources());
    CHECK(cycles_end() - begin < workload_cycles / 2);
    count_workload();
}

static void test_two_translation_units(void)
{
    const uint64_t before = cycles_now(), between = read_in_other_unit();
    CHECK(before < between && between < cycles_now());
}

static void test_migration(void)
{
    const uint64_t begin = cycles_begin();
    uint64_t last = begin, sum = 0;
    for (int i = 0; i < 6; i++) {
        CHECK(cycles_pin_thread_(i % 2) && cycles_get_current_cpu_() == i % 2);
        CHECK(cycles_now() > last);
        sum += count_workload();
        last = cycles_now();
    }
    check_count(sum, last - begin);
}

/* Earlier events take the cycle register, and then the event counters in order. */
static void test_after_pinned_events(int event_count)
{
    for (int i = 0; i < event_count; i++)
        open_competing_event(1, -1);
    count_workload();
#ifdef CYCLES_PERF_CONFIG1_
    {
        const struct perf_event_mmap_page *const page = cycles_perf_thread_.page[0];
        uint64_t total;
        printf("after %d: index %u, read by %s\n", event_count, page->index,
               cycles_perf_read_mapped_(&cycles_perf_thread_, &total) ? "register" : "system call");
    }
#endif
}

static void test_multiplexing(int event_count)
{
    uint64_t values[3]; /* its count, time enabled and time running */
    int descriptor = -1;
    for (int i = 0; i < event_count; i++)
        descriptor = open_competing_event(0, -1);
    for (int i = 0; i < 8; i++)
        count_workload();
    CHECK(read(descriptor, values, sizeof values) == sizeof values);
    CHECK(values[2] > 0 && values[2] < values[1] / 10 * 7);
}

/* A 32-bit register starts at -2^31, so this passes two overflows. */
static void test_overflow(void)
{
    const uint64_t start_ns = cycles_get_thread_ns_(), begin = cycles_begin();
    uint64_t last = begin;
    while (last - begin < UINT64_C(4400000000)) {
        const uint64_t count = count_workload(), now = cycles_now();
        CHECK(now - last < 2 * count);
        last = now;
    }
    check_count(last - begin, cycles_get_thread_ns_() - start_ns);
}

static void take_every_counter(void)
{
    CHECK(cycles_pin_thread_(0));
    for (int i = 0; i < MANY_EVENTS; i++)
        open_competing_event(1, 0);
}

static void run_default_tests(void)
{
    test_threads();
    test_fork();
    test_two_translation_units();
    for (int event_count = 0; event_count <= 5; event_count++)
        run_in_child(test_after_pinned_events, event_count);
    run_in_child(test_multiplexing, MANY_EVENTS);
}

int main(int argc, char **argv)
{
    const char *const name = argc > 1 ? argv[1] : "";
    const struct rlimit zero_limit = {0, 0};
    if (!strcmp(name, "overflow"))
        test_overflow();
    else if (!strcmp(name, "migrate"))
        test_migration();
    else if (!strcmp(name, "crowded"))
        take_every_counter();
    else if (!strcmp(name, "evicted")) {
        count_workload();
        puts("counted");
        take_every_counter();
    } else if (!strcmp(name, "unlockable"))
        CHECK(setrlimit(RLIMIT_MEMLOCK, &zero_limit) == 0);
    else
        run_default_tests();
    count_workload();
    return 0;
}
