#include "workspace.h"

#include "cycles.h"
#include "measure/request.h"
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

/* With less free space than this, a command's failure is put down to the file system. */
constexpr double min_free_bytes = 1 << 20;

static const char *parent;
static char *directory;
static pid_t watchdog;

static int remove_entry(const char *path, const struct stat *, int, struct FTW *)
{
    remove(path);
    return 0;
}

/* The pipe ends once cycles-bench has, and every command that has not yet announced itself. */
[[noreturn]] static void run_watchdog(int pipe_descriptor)
{
    FILE *const announcements = fdopen(pipe_descriptor, "r");
    char line[32];
    pid_t group = 0;
    while (announcements && fgets(line, sizeof line, announcements))
        group = (pid_t)strtol(line, nullptr, 10);
    /* A killed process may still finish creating a file. */
    for (int attempt = 0; attempt < 100 && !access(directory, F_OK); attempt++) {
        if (group > 0 && !kill(-group, SIGKILL))
            usleep(10000);
        nftw(directory, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    }
    _exit(0);
}

static void stop_watchdog(void)
{
    close(watchdog_descriptor);
    waitpid(watchdog, nullptr, 0);
}

static void create_directory(void)
{
    parent = getenv("TMPDIR");
    parent = parent && *parent ? parent : "/tmp";
    char *const absolute = realpath(parent, nullptr); /* A program may change its directory. */
    directory = format_string("%s/cycles-bench.XXXXXX", absolute ? absolute : parent);
    free(absolute);
    if (strlen(directory) > CYCLES_MAX_DIRECTORY_BYTES_)
        exit_with_error("the temporary directory '%s' is %zu bytes; the maximum is %d", directory,
                        strlen(directory), CYCLES_MAX_DIRECTORY_BYTES_);
    if (!mkdtemp(directory))
        exit_with_error("cannot create a directory in TMPDIR (%s): %s", parent, strerror(errno));
}

/* The watchdog ignores the signals that a terminal or a CI runner sends to a whole job. */
void create_workspace(void)
{
    sigset_t all_signals, previous_signals;
    int descriptors[2];
    sigfillset(&all_signals);
    sigprocmask(SIG_BLOCK, &all_signals, &previous_signals);
    create_directory();
    watchdog = pipe(descriptors) ? -1 : fork();
    if (watchdog < 0) {
        rmdir(directory);
        exit_with_error("cannot start a process: %s", strerror(errno));
    }
    setpgid(watchdog, watchdog);
    close(descriptors[!watchdog]);
    if (!watchdog)
        run_watchdog(descriptors[0]);
    if (descriptors[1] != watchdog_descriptor) {
        dup2(descriptors[1], watchdog_descriptor);
        close(descriptors[1]);
    }
    atexit(stop_watchdog);
    sigprocmask(SIG_SETMASK, &previous_signals, nullptr);
}

char *get_workspace_path(const char *format, ...)
{
    char name[64];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(name, sizeof name, format, arguments);
    va_end(arguments);
    return format_string("%s%s%s", directory, *name ? "/" : "", name);
}

[[noreturn]] static void exit_with_write_error(int error)
{
    exit_with_error("cannot write in TMPDIR (%s): %s", parent, strerror(error));
}

FILE *open_workspace_file(const char *path, const char *mode)
{
    FILE *const file = fopen(path, mode);
    if (!file)
        exit_with_write_error(errno);
    return file;
}

void close_workspace_file(FILE *file)
{
    if (ferror(file) | fclose(file))
        exit_with_write_error(errno);
}

void check_workspace([[maybe_unused]] bool needs_execution)
{
    struct statvfs status;
    if (statvfs(directory, &status))
        return;
#ifdef ST_NOEXEC
    if (needs_execution && status.f_flag & ST_NOEXEC)
        exit_with_error(
            "TMPDIR (%s) is mounted noexec, so programs built there cannot run: set TMPDIR to another directory",
            parent);
#endif
    const double free_bytes =
        (double)(geteuid() ? status.f_bavail : status.f_bfree) * (double)status.f_frsize;
    if (!needs_execution && status.f_blocks && free_bytes < min_free_bytes)
        exit_with_error("TMPDIR (%s) is full: it has %.0f kB free", parent, free_bytes / 1000);
}
