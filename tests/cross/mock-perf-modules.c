/* A perf counter in a program and in another module, against a mock kernel.
 * Usage: mock-perf-modules shared|apart LIBRARY, by whether the two should have one event. */
#define _GNU_SOURCE
#include "check.h"
#include "cycles.h"
#include "mock-perf.h"

#include <dlfcn.h>
#include <sys/wait.h>

static const char *library;
static int shared;

static void fork_and_count(void)
{
    int status;
    if (fork() == 0) {
        CHECK_EQUAL(cycles_now(), 0);
        mock_run(7);
        CHECK_EQUAL(cycles_now(), 7);
        _exit(0);
    }
    CHECK(wait(&status) > 0);
    CHECK_EQUAL(status, 0);
}

/* The library sets the counter up, and is gone before the fork and before the thread's end. */
static void *use_library(void *nothing)
{
    void *const module = dlopen(library, RTLD_NOW);
    uint64_t (*read_in_other_unit)(void);
    CHECK(module);
    *(void **)&read_in_other_unit = dlsym(module, "read_in_other_unit");
    CHECK_EQUAL(read_in_other_unit(), 0);
    mock_run(1000);
    CHECK_EQUAL(cycles_now(), shared ? 1000 : 0);
    mock_run(50);
    CHECK_EQUAL(read_in_other_unit(), 1050);
    CHECK_EQUAL(mock.descriptors, shared ? 1 : 2);
    CHECK(dlclose(module) == 0);
    fork_and_count();
    return nothing;
}

int main(int argc, char **argv)
{
    CHECK(argc == 3);
    shared = !strcmp(argv[1], "shared");
    library = argv[2];
    mock.scripted = 1;
    for (int round = 0; round < (shared ? 2 : 1); round++) {
        pthread_t thread;
        CHECK(pthread_create(&thread, NULL, use_library, NULL) == 0);
        CHECK(pthread_join(thread, NULL) == 0);
        CHECK(!shared || (mock.descriptors == 0 && mock.pages == 0));
    }
    printf("%s\n", dlopen(library, RTLD_NOW | RTLD_NOLOAD) ? "still loaded" : "unloaded");
    return 0;
}
