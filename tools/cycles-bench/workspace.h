/* The temporary directory, and the watchdog: a process that removes the directory and kills the
 * running command once cycles-bench has ended, by whatever means. */
#ifndef CYCLES_BENCH_WORKSPACE_H
#define CYCLES_BENCH_WORKSPACE_H

#include <stdio.h>

/* A command writes its process group here, in decimal and with a newline. */
constexpr int watchdog_descriptor = 9;

/* Creates both, and arranges to wait for the watchdog at exit. */
void create_workspace(void);

/* Returns the path of the file name in the directory; "" gives the directory. */
[[gnu::format(printf, 1, 2)]] char *get_workspace_path(const char *format, ...);

/* These exit with the cause on failure. */
FILE *open_workspace_file(const char *path, const char *mode);
void close_workspace_file(FILE *file);

/* Exits if the directory's file system is full, or with needs_execution, mounted noexec. */
void check_workspace(bool needs_execution);

#endif
