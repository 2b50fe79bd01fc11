/* The message for each fault. */
#include "probe.h"

/* A counter's remedy enables user access, so it is shown only with an access fault. */
static const struct fault_row {
    enum fault fault;
    int is_access_fault;
    const char *text;
} fault_rows[] = {
    {FAULT_NONE, 0, ""},
    {FAULT_BUILD, 0, "does not build with this compiler; see config.log"},
    {FAULT_NOT_STARTED, 0, "was not tested: no process could be started"},
    {FAULT_INIT, 0, "failed to initialize"},
    {FAULT_DISABLED, 1, "is not accessible in user mode"},
    {FAULT_TRAP, 1, "traps"},
    {FAULT_SIGILL, 1, "traps (SIGILL)"},
    {FAULT_SIGSEGV, 1, "traps (SIGSEGV)"},
    {FAULT_SIGBUS, 1, "traps (SIGBUS)"},
    {FAULT_SIGFPE, 1, "traps (SIGFPE)"},
    {FAULT_SIGTRAP, 1, "traps (SIGTRAP)"},
    {FAULT_SIGABRT, 0, "aborts"},
    {FAULT_SIGSYS, 0, "is killed by a system call filter (SIGSYS)"},
    {FAULT_EXITS, 0, "terminates the process that reads it"},
    {FAULT_TIMEOUT, 0, "hangs, and was killed at the timeout"},
    {FAULT_NO_OS_CLOCK, 0, "cannot be timed: the OS clock does not advance"},
    {FAULT_NOT_ADVANCING, 1, "does not advance"},
    {FAULT_STEPS_BACK, 0, "steps back"},
    {FAULT_TOO_WIDE, 0, "gives readings wider than its CYCLES_BITS"},
    {FAULT_RATE_RANGE, 0, "ticks at a rate outside 1 Hz to 1000 GHz"},
    {FAULT_RATE_CHANGES, 0, "changes its rate"},
    {FAULT_NOT_NS, 0, "is not in nanoseconds"},
    {FAULT_CPUS_DISAGREE, 0, "disagrees across CPUs"},
};

static const struct fault_row *find_fault_row(enum fault fault)
{
    size_t row = sizeof fault_rows / sizeof *fault_rows - 1;
    while (row && fault_rows[row].fault != fault)
        row--;
    return &fault_rows[row];
}

const char *get_fault_text(enum fault fault) { return find_fault_row(fault)->text; }
int is_access_fault(enum fault fault) { return find_fault_row(fault)->is_access_fault; }
