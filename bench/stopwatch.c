/* Usage: stopwatch RUNS COMMAND...: interleaves the commands, so that noise affects all equally,
 * and prints for each its median milliseconds and its peak kilobytes; then the median paired
 * difference of the second and the first. */
#include "base/statistics.h"
#include "os/clock.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

constexpr int MAX_RUNS = 101;
constexpr int MAX_COMMANDS = 8;

static double time_command_ms(const char *command, long *peak_kb)
{
    const uint64_t start_ns = cycles_clock_ns_(1);
    char *const arguments[] = {"sh", "-c", (char *)command, nullptr};
    posix_spawn_file_actions_t actions;
    pid_t child;
    struct rusage usage;
    int status;
    if (posix_spawn_file_actions_init(&actions) ||
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0) ||
        posix_spawn(&child, "/bin/sh", &actions, nullptr, arguments, environ) ||
        posix_spawn_file_actions_destroy(&actions) || wait4(child, &status, 0, &usage) < 0 ||
        status) {
        fprintf(stderr, "stopwatch: failed: %s\n", command);
        exit(1);
    }
    *peak_kb = usage.ru_maxrss > *peak_kb ? usage.ru_maxrss : *peak_kb;
    return (double)(cycles_clock_ns_(1) - start_ns) / 1e6;
}

int main(int argc, char **argv)
{
    static double times_ms[MAX_COMMANDS][MAX_RUNS];
    static double added_ms[MAX_RUNS];
    static long peak_kb[MAX_COMMANDS];
    const long runs = argc > 2 ? strtol(argv[1], nullptr, 10) : 0;
    if (runs < 1 || runs > MAX_RUNS || argc - 2 > MAX_COMMANDS)
        return 2;
    for (long run = 0; run < runs; run++)
        for (int i = 0; i < argc - 2; i++)
            times_ms[i][run] = time_command_ms(argv[i + 2], &peak_kb[i]);
    for (long run = 0; run < runs; run++)
        added_ms[run] = times_ms[1][run] - times_ms[0][run];
    for (int i = 0; i < argc - 2; i++)
        printf("%.2f %ld ", cycles_compute_quantile_(times_ms[i], (unsigned)runs, 0.5), peak_kb[i]);
    printf("%.2f\n", cycles_compute_quantile_(added_ms, (unsigned)runs, 0.5));
    return 0;
}
