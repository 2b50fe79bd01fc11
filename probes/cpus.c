/* Runs a test on every CPU, with thread affinity where the system has it. */
#include "probe.h"

#ifdef _WIN32
#include <windows.h>

void pin_to_current_cpu(void)
{
    SetThreadAffinityMask(GetCurrentThread(), (DWORD_PTR)1 << GetCurrentProcessorNumber());
}

/* A mask covers the process's own group of up to 64. */
enum fault test_each_cpu(enum fault (*test)(void *state), void *state)
{
    DWORD_PTR allowed = 0, present;
    enum fault fault = FAULT_NONE;
    GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present);
    for (DWORD_PTR cpu = 1; cpu && !fault; cpu <<= 1)
        if (allowed & cpu && SetThreadAffinityMask(GetCurrentThread(), cpu))
            fault = test(state);
    return fault;
}
#else
#include "os/clock.h"
#include "os/affinity.h"

#include <sys/wait.h>
#include <unistd.h>

/* A scheduler spreads busy processes within a few of its ticks. */
enum { MAX_WORKERS = 64, WORKER_DURATION_NS = 20000000 };

static struct cycles_cpus_ allowed_cpus;
static int is_pinned;

void pin_to_current_cpu(void)
{
    is_pinned =
        cycles_get_allowed_cpus_(&allowed_cpus) && cycles_pin_thread_(cycles_get_current_cpu_());
}

/* Tests each allowed CPU, ending with the current one. */
static enum fault test_pinned(enum fault (*test)(void *), void *state)
{
    const int first = cycles_get_current_cpu_();
    int cpu = first, visit_count = 0;
    enum fault fault;
    do {
        cpu = cycles_get_next_cpu_(&allowed_cpus, cpu);
        cycles_pin_thread_(cpu);
        fault = test(state);
    } while (!fault && cpu != first && ++visit_count < CYCLES_MAX_CPUS_);
    return fault;
}

static enum fault repeat_test(enum fault (*test)(void *), void *state)
{
    const uint64_t start_ns = cycles_clock_ns_(1);
    enum fault fault;
    do
        fault = test(state);
    while (!fault && cycles_clock_ns_(1) - start_ns < WORKER_DURATION_NS);
    return fault;
}

/* Without affinity, the scheduler spreads one busy process per CPU over most of them. */
static enum fault test_in_workers(enum fault (*test)(void *), void *state)
{
    const long cpu_count = sysconf(_SC_NPROCESSORS_ONLN);
    enum fault fault = FAULT_NONE;
    for (long i = 0; i < cpu_count && i < MAX_WORKERS; i++)
        if (fork() == 0)
            _exit((int)repeat_test(test, state));
    for (int status; wait(&status) > 0;)
        if (status)
            fault = WIFEXITED(status) && WEXITSTATUS(status) == FAULT_CPUS_DISAGREE
                        ? FAULT_CPUS_DISAGREE
                        : FAULT_TRAP;
    return fault;
}

enum fault test_each_cpu(enum fault (*test)(void *state), void *state)
{
    return is_pinned ? test_pinned(test, state) : test_in_workers(test, state);
}
#endif
