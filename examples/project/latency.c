/* Usage: latency [--os-clock]
 * Times requests in several threads, and prints their latency. The binary contains no rate, so it
 * is valid on any machine of its architecture. --os-clock is an operator's override. */
#include "cycles_clock.h"
#include "cycles_profile.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WORKER_COUNT = 4, REQUEST_COUNT = 5000, KEY_COUNT = 32 };

/* Each thread has its own clock and histogram, which start at zero. */
struct worker {
    pthread_t thread;
    struct cycles_clock clock;
    struct cycles_histogram latencies_ns;
};

static int compare_keys(const void *left, const void *right)
{
    const uint32_t left_key = *(const uint32_t *)left, right_key = *(const uint32_t *)right;
    return (left_key > right_key) - (left_key < right_key);
}

static void handle_request(uint32_t request)
{
    uint32_t keys[KEY_COUNT];
    for (uint32_t i = 0; i < KEY_COUNT; i++)
        keys[i] = (request + i) * UINT32_C(2654435761);
    qsort(keys, KEY_COUNT, sizeof *keys, compare_keys);
    CYCLES_KEEP(keys);
}

static void *run_worker(void *argument)
{
    struct worker *const worker = argument;
    for (uint32_t request = 0; request < REQUEST_COUNT; request++) {
        const uint64_t start_ns = cycles_monotonic_ns(&worker->clock);
        handle_request(request);
        cycles_record_value(&worker->latencies_ns, cycles_monotonic_ns(&worker->clock) - start_ns);
    }
    return NULL;
}

int main(int argc, char **argv)
{
    static struct worker workers[WORKER_COUNT];
    static struct cycles_histogram latencies_ns;
    int counter_user_count = 0;
    if (argc > 2 || (argc == 2 && strcmp(argv[1], "--os-clock") != 0)) {
        fprintf(stderr, "Usage: %s [--os-clock]\n", argv[0]);
        return 2;
    }
    for (int i = 0; i < WORKER_COUNT; i++) {
        if (argc == 2)
            cycles_set_clock_source(&workers[i].clock, CYCLES_SOURCE_OS);
        const int error = pthread_create(&workers[i].thread, NULL, run_worker, &workers[i]);
        if (error) {
            fprintf(stderr, "pthread_create: %s\n", strerror(error));
            return 1;
        }
    }
    for (int i = 0; i < WORKER_COUNT; i++) {
        pthread_join(workers[i].thread, NULL);
        cycles_merge_histogram(&latencies_ns, &workers[i].latencies_ns);
        counter_user_count += cycles_get_clock_source(&workers[i].clock) == CYCLES_SOURCE_COUNTER;
    }
    printf("counter %s, used by %d of %d threads\n", CYCLES_COUNTER, counter_user_count,
           WORKER_COUNT);
    printf("%" PRIu64 " requests: p50 %" PRIu64 " ns, p99 %" PRIu64 " ns, max %" PRIu64 " ns\n",
           cycles_count_values(&latencies_ns), cycles_get_quantile(&latencies_ns, 0.5),
           cycles_get_quantile(&latencies_ns, 0.99), cycles_get_quantile(&latencies_ns, 1));
    return 0;
}
