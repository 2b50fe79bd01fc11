/* A preloaded library that injects the fault $INJECTED_FAULT into the probe and cycles-info. */
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>
#include <unistd.h>

static int is_requested(const char *fault)
{
    const char *const requested = getenv("INJECTED_FAULT"), *const name =
                                                                program_invocation_short_name;
    return requested && !strcmp(requested, fault) &&
           (!strcmp(name, "probe") || !strcmp(name, "cycles-info"));
}

__attribute__((constructor)) static void initialize(void)
{
    if (is_requested("no-tsc"))
        prctl(PR_SET_TSC, (long)PR_TSC_SIGSEGV);
}

/* The probe sleeps once, in the middle of timing the rate. */
int usleep(useconds_t useconds)
{
    const struct timespec duration = {0, 1000L * useconds};
    if (is_requested("stop"))
        kill(0, SIGSTOP);
    if (is_requested("stop-test"))
        raise(SIGSTOP);
    if (is_requested("kill"))
        kill(0, SIGKILL);
    if (is_requested("interrupt"))
        kill(0, SIGTERM);
    return nanosleep(&duration, NULL);
}
