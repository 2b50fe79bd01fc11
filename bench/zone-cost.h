/* Times batches of zones, in turn with batches of two bare reads. */
#ifndef CYCLES_BENCH_ZONE_COST_H
#define CYCLES_BENCH_ZONE_COST_H

#include "cycles.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/statistics.h"
#include "zones.h"

constexpr int max_thread_count = 8;
constexpr int zone_count = 3'200'000;

/* A multiple of 32 calls of each zone includes the binning of every duration. */
struct cost_case {
    const char *name;
    void (*run)(int);
    int batch_size;
};

static pthread_barrier_t barrier;

static double get_time_ns()
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void run_bare_reads(int pair_count)
{
    for (int i = 0; i < pair_count; i++) {
        const uint64_t start = cycles_now();
        CYCLES_USE(cycles_now() - start);
    }
}

static double time_batch_ns(void (*run)(int), int batch_size)
{
    const double start_ns = get_time_ns();
    run(batch_size);
    return (get_time_ns() - start_ns) / batch_size;
}

/* Prints the name, and the nanoseconds of a zone and of two reads: first at the 1st percentile of
 * the batches, which had the core to themselves, and then at the median. */
static void *print_cost(void *argument)
{
    const struct cost_case *const cost_case = argument;
    const int batch_count = zone_count / cost_case->batch_size;
    double zone_ns[batch_count], reads_ns[batch_count];
    for (int i = 0; i < batch_count; i++) {
        pthread_barrier_wait(&barrier);
        zone_ns[i] = time_batch_ns(cost_case->run, cost_case->batch_size);
        reads_ns[i] = time_batch_ns(run_bare_reads, cost_case->batch_size);
    }
    printf("%s %.2f %.2f %.2f %.2f\n", cost_case->name,
           cycles_compute_quantile_(zone_ns, batch_count, 0.01),
           cycles_compute_quantile_(reads_ns, batch_count, 0.01),
           cycles_compute_quantile_(zone_ns, batch_count, 0.5),
           cycles_compute_quantile_(reads_ns, batch_count, 0.5));
    return nullptr;
}

static void run_threads(int thread_count, void *(*run)(void *), const void *argument)
{
    pthread_t threads[max_thread_count];
    pthread_barrier_init(&barrier, nullptr, (unsigned)thread_count);
    for (int i = 0; i < thread_count; i++)
        if (pthread_create(&threads[i], nullptr, run, (void *)argument))
            exit(1);
    for (int i = 0; i < thread_count; i++)
        pthread_join(threads[i], nullptr);
    pthread_barrier_destroy(&barrier);
}

#endif
