#include "process.h"

#include "cycles.h"
#include "os/clock.h"
#include "report/line.h"
#include "support.h"
#include "workspace.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/select.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

constexpr int shell_not_found = 127;
constexpr int shell_signalled = 128;
constexpr size_t max_output_bytes = 256 << 20;
/* Time counts in slices of at most this, so that a suspension uses up none of a timeout. */
constexpr double max_slice_ns = 250e6;

struct child {
    pid_t pid;
    int pipes[2][2]; /* standard output and standard error */
    FILE *output;
    size_t output_size;
    struct command_result *result;
};

static void ignore_signal(int) {}

/* The shell announces its process group to the watchdog before it runs anything. */
static void spawn_shell(const struct command *command, struct child *child,
                        const sigset_t *signal_mask)
{
    char *const script = format_string("echo $$ >&%d; exec %d>&-; %s", watchdog_descriptor,
                                       watchdog_descriptor, command->text);
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    for (int i = 0; i < 2; i++) {
        if (pipe(child->pipes[i]))
            exit_with_error("cannot create a pipe: %s", strerror(errno));
        fcntl(child->pipes[i][0], F_SETFD, FD_CLOEXEC);
        fcntl(child->pipes[i][1], F_SETFD, FD_CLOEXEC);
        fcntl(child->pipes[i][0], F_SETFL, O_NONBLOCK);
        if (!command->inherits_output)
            posix_spawn_file_actions_adddup2(&actions, child->pipes[i][1], STDOUT_FILENO + i);
    }
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, signal_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawn(&child->pid, "/bin/sh", &actions, &attributes,
                                  (char *[]){"sh", "-c", script, nullptr}, environ);
    if (error)
        exit_with_error("cannot start a process: %s", strerror(error));
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    free(script);
}

static void append_tail(struct command_result *result, const char *text, size_t size)
{
    const size_t length = strlen(result->tail), room = sizeof result->tail - 1 - size;
    const size_t kept_length = length < room ? length : room;
    memmove(result->tail, result->tail + length - kept_length, kept_length);
    for (size_t i = 0; i < size; i++)
        result->tail[kept_length + i] = (char)(text[i] ? text[i] : ' ');
    result->tail[kept_length + size] = '\0';
}

/* Reads what each pipe holds, up to its capacity. Returns whether that included a text line. */
static bool read_pipes(struct child *child)
{
    char buffer[sizeof child->result->tail - 1];
    bool has_line = false;
    for (int i = 0; i < 2; i++) {
        ssize_t size = 1;
        for (int count = 0; count < 256 && size > 0; count++) {
            size = read(child->pipes[i][0], buffer, sizeof buffer);
            if (size <= 0)
                break;
            append_tail(child->result, buffer, (size_t)size);
            if (i || child->output_size > max_output_bytes)
                continue;
            child->output_size += fwrite(buffer, 1, (size_t)size, child->output);
            has_line |= memmem(buffer, (size_t)size, CYCLES_LINE_PREFIX_,
                               strlen(CYCLES_LINE_PREFIX_)) != nullptr;
        }
    }
    return has_line;
}

static off_t get_file_size(const char *path)
{
    struct stat status;
    return path && !stat(path, &status) ? status.st_size : 0;
}

/* Returns false at the timeout. The pipes stay open here too, so only SIGCHLD or data ends a slice.
 */
static bool wait_for_exit(const struct command *command, struct child *child,
                          const sigset_t *signal_mask, int *status)
{
    uint64_t previous_ns = cycles_clock_ns_(0);
    off_t progress_size = 0;
    sigset_t waiting_mask = *signal_mask;
    sigdelset(&waiting_mask, SIGCHLD);
    for (double idle_ns = 0; command->timeout_ns <= 0 || idle_ns < command->timeout_ns;) {
        const int output = child->pipes[0][0], errors = child->pipes[1][0];
        fd_set readable;
        if (waitpid(child->pid, status, WNOHANG) == child->pid)
            return true;
        FD_ZERO(&readable);
        FD_SET(output, &readable);
        FD_SET(errors, &readable);
        pselect((output > errors ? output : errors) + 1, &readable, nullptr, nullptr,
                &(struct timespec){.tv_nsec = (long)max_slice_ns}, &waiting_mask);
        const uint64_t now_ns = cycles_clock_ns_(0);
        const off_t size = get_file_size(command->progress_path);
        idle_ns = read_pipes(child) || size != progress_size
                      ? 0
                      : idle_ns + fmin((double)(now_ns - previous_ns), max_slice_ns);
        previous_ns = now_ns;
        progress_size = size;
    }
    return false;
}

static void describe_status(struct command_result *result, int status)
{
    const int code = WIFEXITED(status) ? WEXITSTATUS(status) : shell_signalled + WTERMSIG(status);
    result->is_not_found = code == shell_not_found;
    if (code > shell_signalled && code < shell_signalled + NSIG)
        result->failure = format_string("crashed (%s)", strsignal(code - shell_signalled));
    else if (result->is_not_found)
        result->failure = copy_string("was not found, or needs something that is missing");
    else if (code)
        result->failure = format_string("failed with exit status %d", code);
}

void run_command(const struct command *command, struct command_result *result)
{
    const uint64_t start_ns = cycles_clock_ns_(0);
    sigset_t child_signal, signal_mask;
    int status = 0;
    *result = (struct command_result){};
    struct child child = {.result = result,
                          .output = open_memstream(&result->output, &result->output_size)};
    if (!child.output)
        exit_with_error("out of memory");
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, &signal_mask);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = ignore_signal}, nullptr);
    spawn_shell(command, &child, &signal_mask);
    const bool has_exited = wait_for_exit(command, &child, &signal_mask, &status);
    kill(-child.pid, SIGKILL);
    dprintf(watchdog_descriptor, "0\n");
    if (has_exited) {
        describe_status(result, status);
    } else {
        waitpid(child.pid, nullptr, 0);
        result->failure = format_string("hung: it made no progress in %g s (--timeout allows more)",
                                        command->timeout_ns / 1e9);
    }
    sigprocmask(SIG_SETMASK, &signal_mask, nullptr);
    read_pipes(&child);
    for (int i = 0; i < 4; i++)
        close(child.pipes[i / 2][i % 2]);
    if (fclose(child.output))
        exit_with_error("out of memory");
    result->elapsed_ns = (double)(cycles_clock_ns_(0) - start_ns);
}

void free_command_result(struct command_result *result)
{
    free(result->failure);
    free(result->output);
}

char *capture_output(const char *text)
{
    struct command_result result;
    run_command(&(struct command){.text = text}, &result);
    if (result.failure) {
        free_command_result(&result);
        return nullptr;
    }
    if (result.output_size && result.output[result.output_size - 1] == '\n')
        result.output[result.output_size - 1] = '\0';
    return result.output;
}

void exit_with_command_error(const char *subject, const char *problem,
                             const struct command_result *result)
{
    int length = (int)strlen(result->tail);
    while (length && result->tail[length - 1] == '\n')
        length--;
    check_workspace(false);
    exit_with_error("%s %s%s%.*s", subject, problem, length ? "\nIts output ended:\n" : "", length,
                    result->tail);
}
