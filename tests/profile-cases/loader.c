/* Usage: loader FIRST SECOND: loads and unloads two builds of library.c, in a thread that outlives
 * them. With DEFINES_PROFILER, it has the profiler and checks the report. */
#include "report.h"

#include <dlfcn.h>
#include <sys/wait.h>

#ifdef DEFINES_PROFILER
CYCLES_DEFINE_PROFILER;
#endif

static void *call_libraries(void *paths)
{
    for (int i = 0; i < 6; i++) {
        void *const library = dlopen(((char **)paths)[i % 2], RTLD_NOW);
        void (*enter_library)(void);
        CHECK(library);
        *(void **)&enter_library = dlsym(library, "enter_library");
        CHECK(enter_library);
        enter_library();
#ifdef DEFINES_PROFILER
        CYCLES_ZONE("loader");
        enter_library();
#endif
        CHECK(!dlclose(library));
    }
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    int status = 0;
    CHECK(argc == 3 && !pthread_create(&thread, NULL, call_libraries, argv + 1));
    CHECK(!pthread_join(thread, NULL));
    if (!fork()) /* no handler may be left in an unloaded library */
        _exit(0);
    CHECK(wait(&status) > 0 && status == 0);
#ifdef DEFINES_PROFILER
    CHECK_EQUAL(query_profile("first", "count"), 3);
    CHECK_EQUAL(query_profile("loader/other", "count"), 3);
    CHECK_EQUAL(count_reported(cycles_print_profile_json, NULL), 5);
    CHECK_EQUAL(count_reported(cycles_print_trace, "first"), 6);
    CHECK(!CYCLES_PROFILER_.threads);
#endif
    return 0;
}
