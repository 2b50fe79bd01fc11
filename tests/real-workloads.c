/* CYCLES_MEASURE on this machine, where only what no noise can change is checked. */
#define _GNU_SOURCE 1
#ifdef __linux__
#define THREADS
#endif
#include "check.h"
#include "cycles_measure.h"

#ifdef _WIN32
#include <windows.h>
#endif
#ifdef THREADS
#include <fenv.h>
#include <limits.h>
#include <pthread.h>
#include <unistd.h>
#endif

static volatile uint64_t opaque_value = 3;

static void test_removed_workload(void)
{
    struct cycles_bench removed = CYCLES_BENCH("removed"), kept = CYCLES_BENCH("kept");
    uint64_t x = opaque_value, y = 0;
    removed.budget_ns = kept.budget_ns = 20e6;
    CYCLES_MEASURE(&removed)
        y = x * x;
    CYCLES_MEASURE(&kept)
        for (int i = 0; i < 1000; i++) {
            x *= x;
            CYCLES_KEEP(x);
        }
    CHECK(y && !kept.too_short);
#if defined(__OPTIMIZE__) && !defined(SANITIZED)
    CHECK(removed.too_short);
#endif
}

/* A realigned frame would need a base pointer, in a register that this workload claims. */
static void test_variable_length_array(void)
{
    struct cycles_bench bench = CYCLES_BENCH("array");
    char bytes[opaque_value], *const start = bytes;
    bench.budget_ns = 2e6;
    bytes[0] = 0;
    CYCLES_MEASURE(&bench) {
#if defined(__x86_64__) && !defined(SANITIZED)
        __asm__ __volatile__("xor %%ebx, %%ebx" : : : "rbx");
#endif
        bytes[0] = 1;
        CYCLES_KEEP(start);
    }
    CHECK(bench.passes > 1 && bytes[0] == 1);
}

#if defined(THREADS) || defined(_WIN32)
/* Under load, the time may be unknown on a system that does not tell a sleep from a pre-emption. */
static int takes_longer_than(const struct cycles_bench *bench, double ns)
{
    return cycles_known(bench->ns) ? bench->ns > ns
                                   : bench->may_sleep && cycles_get_thread_sleeps_() < 0;
}
#endif

#ifdef THREADS
static void *measure_sleep(void *bench)
{
    unsigned iteration = 0;
    CYCLES_MEASURE((struct cycles_bench *)bench)
        if (++iteration % 4 == 0)
            usleep(20000);
    return NULL;
}

static void test_sleep_on_small_stack(void)
{
    struct cycles_bench bench = CYCLES_BENCH("sleeps");
    pthread_attr_t attributes;
    pthread_t thread;
    CHECK(!pthread_attr_init(&attributes));
#ifndef SANITIZED
    const size_t min_bytes = (size_t)PTHREAD_STACK_MIN;
    CHECK(!pthread_attr_setstacksize(&attributes, min_bytes > 16384 ? min_bytes : 16384));
#endif
    CHECK(!pthread_create(&thread, &attributes, measure_sleep, &bench));
    CHECK(!pthread_join(thread, NULL));
    CHECK(takes_longer_than(&bench, 2e6));
    /* If the sleeps counted, that would be over 5e6 even at 1 GHz. An emulator may give no cycles.
     */
    CHECK(cycles_known(bench.cycles) ? bench.cycles < 2e6 : !cycles_known(bench.multiply_cycles));
}
#endif

#ifdef _WIN32
static void test_sleep(void)
{
    struct cycles_bench bench = CYCLES_BENCH("sleeps");
    CYCLES_MEASURE(&bench)
        Sleep(50);
    CHECK(takes_longer_than(&bench, 25e6));
    /* If the sleep counted, that would be 5e7 even at 1 GHz. Wine's thread clock is too coarse. */
    CHECK(cycles_known(bench.cycles) ? bench.cycles < 1e7 : bench.unknown_reason != NULL);
}
#endif

int main(void)
{
    struct cycles_bench never_run = CYCLES_BENCH("never run"), left = CYCLES_BENCH("left");
    struct cycles_timer idle = CYCLES_TIMER("idle");
#ifdef __GLIBC__
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
#endif
    test_removed_workload();
    test_variable_length_array();
#ifdef THREADS
    test_sleep_on_small_stack();
#elif defined(_WIN32)
    test_sleep();
#endif
    CYCLES_MEASURE(&left)
        break;
    CHECK(!cycles_known(cycles_timer_mean(&idle)) &&
          !cycles_known(cycles_timer_share(&idle, &idle, 1)));
    return cycles_print_table(stdout, &left, 1) || cycles_print_json(stdout, &left, 1) ||
           cycles_print_csv(stdout, &never_run, 1) || cycles_print_timers(stdout, &idle, 1) ||
           cycles_check();
}
