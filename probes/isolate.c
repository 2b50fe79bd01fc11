/* Isolates the probe from a counter that traps or hangs. */
#include "probe.h"

/* A spinning job is limited by CPU time, so that system load cannot fail a working counter. */
enum { CPU_LIMIT_S = 2, TIMEOUT_MS = 5000, TIMEOUT_PER_CPU_MS = 50, POLL_INTERVAL_MS = 100 };

#ifdef _WIN32
#include <windows.h>

/* Windows has no fork, so the job runs in a thread. */
struct call {
    void (*job)(const void *, void *);
    const void *input;
    void *output;
};

static LONG WINAPI exit_thread(EXCEPTION_POINTERS *exception)
{
    ExitThread(exception->ExceptionRecord->ExceptionCode);
}

static DWORD WINAPI run_call(void *argument)
{
    const struct call *const call = (const struct call *)argument;
    call->job(call->input, call->output);
    return 0;
}

enum fault run_isolated(void (*job)(const void *, void *), const void *input, void *output,
                        size_t output_size)
{
    struct call call = {job, input, output};
    DWORD status;
    HANDLE thread;
    ZeroMemory(output, output_size);
    SetUnhandledExceptionFilter(exit_thread);
    thread = CreateThread(NULL, 0, run_call, &call, 0, NULL);
    if (!thread)
        return FAULT_NOT_STARTED;
    WaitForSingleObject(thread, TIMEOUT_MS);
    GetExitCodeThread(thread, &status);
    if (status == STILL_ACTIVE)
        TerminateThread(thread, status);
    CloseHandle(thread);
    return status == STILL_ACTIVE ? FAULT_TIMEOUT : status ? FAULT_TRAP : FAULT_NONE;
}
#else
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

static const struct {
    int signal_number;
    enum fault fault;
} fatal_signals[] = {
    {SIGILL, FAULT_SIGILL}, {SIGSEGV, FAULT_SIGSEGV}, {SIGBUS, FAULT_SIGBUS},
    {SIGFPE, FAULT_SIGFPE}, {SIGTRAP, FAULT_SIGTRAP}, {SIGABRT, FAULT_SIGABRT},
    {SIGSYS, FAULT_SIGSYS}, {SIGXCPU, FAULT_TIMEOUT},
};
enum { FATAL_SIGNAL_COUNT = sizeof fatal_signals / sizeof *fatal_signals };

/* A core file limit of 0 does not stop a dump that is piped to a program; a plain exit does. */
static void exit_without_core(int signal_number) { _exit(128 + signal_number); }

static void limit_process(void)
{
    const struct rlimit no_core = {0, 0}, cpu_time = {CPU_LIMIT_S, CPU_LIMIT_S + 1};
    setrlimit(RLIMIT_CORE, &no_core);
    setrlimit(RLIMIT_CPU, &cpu_time);
    for (int i = 0; i < FATAL_SIGNAL_COUNT; i++)
        signal(fatal_signals[i].signal_number, exit_without_core);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, (unsigned long)SIGKILL);
#endif
    /* A counter's output must not be parsed as cache variables. */
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

struct child {
    pid_t id;
    int status; /* the latest wait status */
    int stopped, has_exited;
};

/* Cygwin has no waitid, so this follows each change that waitpid reports. */
static int is_stopped(struct child *child)
{
    while (!child->has_exited &&
           waitpid(child->id, &child->status, WNOHANG | WUNTRACED | WCONTINUED) == child->id) {
        child->stopped = WIFSTOPPED(child->status) && !WIFCONTINUED(child->status);
        child->has_exited = WIFEXITED(child->status) || WIFSIGNALED(child->status);
    }
    return child->stopped;
}

/* Returns 0 on timeout, or else 1, with *remaining_bytes set to the size of the missing output. It
 * counts poll intervals, so it needs no clock, and time spent stopped does not count. */
static int read_output(int descriptor, struct child *child, char *output, size_t *remaining_bytes)
{
    long remaining_ms = TIMEOUT_MS + TIMEOUT_PER_CPU_MS * sysconf(_SC_NPROCESSORS_ONLN);
    while (remaining_ms > 0) {
        struct pollfd request = {descriptor, POLLIN, 0};
        ssize_t read_bytes;
        if (poll(&request, 1, POLL_INTERVAL_MS) <= 0) {
            remaining_ms -= is_stopped(child) ? 0 : POLL_INTERVAL_MS;
            continue;
        }
        read_bytes = read(descriptor, output, *remaining_bytes);
        if (read_bytes <= 0)
            return 1;
        output += read_bytes;
        *remaining_bytes -= (size_t)read_bytes;
    }
    return 0;
}

static enum fault decode_exit_status(int status)
{
    const int signal_number = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status) - 128;
    for (int i = 0; i < FATAL_SIGNAL_COUNT; i++)
        if (fatal_signals[i].signal_number == signal_number)
            return fatal_signals[i].fault;
    return FAULT_EXITS;
}

enum fault run_isolated(void (*job)(const void *, void *), const void *input, void *output,
                        size_t output_size)
{
    struct child child = {0, 0, 0, 0};
    int pipe_ends[2], is_finished;
    memset(output, 0, output_size);
    if (pipe(pipe_ends))
        return FAULT_NOT_STARTED;
    child.id = fork();
    if (child.id == 0) {
        limit_process();
        job(input, output);
        _exit(write(pipe_ends[1], output, output_size) < 0);
    }
    close(pipe_ends[1]);
    is_finished = child.id > 0 && read_output(pipe_ends[0], &child, (char *)output, &output_size);
    close(pipe_ends[0]);
    if (child.id < 0)
        return FAULT_NOT_STARTED;
    if (!is_finished && !child.has_exited)
        kill(child.id, SIGKILL);
    if (!child.has_exited)
        waitpid(child.id, &child.status, 0);
    return !is_finished  ? FAULT_TIMEOUT
           : output_size ? decode_exit_status(child.status)
                         : FAULT_NONE;
}
#endif
