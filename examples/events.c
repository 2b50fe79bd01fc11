/* Threads timestamp events with the raw counter, and another converts the readings to Unix time.
 * Build it with: cc -O2 -pthread events.c */
#include <cycles_clock.h>

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>

enum { THREAD_COUNT = 3, EVENT_COUNT = 2 };

static void *record_events(void *log)
{
    uint64_t *const readings = log;
    for (int event = 0; event < EVENT_COUNT; event++)
        readings[event] = cycles_now();
    return NULL;
}

int main(void)
{
    static struct cycles_clock converter; /* it starts at zero, and belongs to this thread */
    uint64_t logs[THREAD_COUNT][EVENT_COUNT];
    pthread_t threads[THREAD_COUNT];
    for (int i = 0; i < THREAD_COUNT; i++)
        if (pthread_create(&threads[i], NULL, record_events, logs[i]))
            return 1;
    for (int i = 0; i < THREAD_COUNT; i++) {
        pthread_join(threads[i], NULL);
        for (int event = 0; event < EVENT_COUNT; event++) {
            const int64_t ns = cycles_unix_ns_at(&converter, logs[i][event]);
            printf("%" PRId64 ".%09" PRId64 " thread %d, event %d\n", ns / 1000000000,
                   ns % 1000000000, i, event);
        }
    }
    return 0;
}
