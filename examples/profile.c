/* Profiles requests in four threads, and prints the call tree. With an argument, it writes a trace
 * to that file from inside the first slow request. */
#include <cycles_profile.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

CYCLES_DEFINE_PROFILER;

enum { THREAD_COUNT = 4, REQUEST_COUNT = 1000, ITEM_COUNT = 100, MAX_ITEM_COUNT = 5000 };

static const char *trace_path;
static pthread_once_t trace_once = PTHREAD_ONCE_INIT;

static void write_trace(void)
{
    FILE *const file = fopen(trace_path, "w");
    if (!file || cycles_print_trace(file) || fclose(file)) {
        perror(trace_path);
        exit(1);
    }
}

static int compare_items(const void *left, const void *right)
{
    const unsigned first = *(const unsigned *)left, second = *(const unsigned *)right;
    return (first > second) - (first < second);
}

static void load_items(unsigned *items, size_t count)
{
    CYCLES_ZONE("load");
    for (size_t i = 0; i < count; i++)
        items[i] = (unsigned)i * 2654435761U;
}

static void format_items(const unsigned *items, size_t count)
{
    CYCLES_ZONE("format");
    char text[16];
    for (size_t i = 0; i < count; i++) {
        snprintf(text, sizeof text, "%u", items[i]);
        CYCLES_KEEP(text);
    }
}

static void handle_request(size_t item_count)
{
    CYCLES_ZONE("request");
    unsigned items[MAX_ITEM_COUNT];
    load_items(items, item_count);
    {
        CYCLES_ZONE("sort");
        qsort(items, item_count, sizeof *items, compare_items);
    }
    format_items(items, item_count);
    if (trace_path && item_count == MAX_ITEM_COUNT)
        pthread_once(&trace_once, write_trace);
}

/* One request in 200 is large: p99.9 shows it, and p99 does not. */
static void *serve_requests(void *unused)
{
    for (int i = 1; i <= REQUEST_COUNT; i++)
        handle_request(i % 200 ? ITEM_COUNT : MAX_ITEM_COUNT);
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t threads[THREAD_COUNT];
    trace_path = argc > 1 ? argv[1] : NULL;
    for (int i = 0; i < THREAD_COUNT; i++)
        if (pthread_create(&threads[i], NULL, serve_requests, NULL))
            return 1;
    for (int i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], NULL);
    return cycles_print_profile(stdout) != 0;
}
