/* Runs shell text in a process group of its own, of which nothing outlives the call. */
#ifndef CYCLES_BENCH_PROCESS_H
#define CYCLES_BENCH_PROCESS_H

#include <stddef.h>

struct command {
    const char *text;
    bool inherits_output;
    /* If not 0, it is killed after so long without progress: a text line on its standard output, or
     * growth of the file progress_path. */
    double timeout_ns;
    const char *progress_path;
};

struct command_result {
    char *failure; /* such as "failed with exit status 1"; null on success */
    bool is_not_found;
    char *output; /* its standard output, up to a limit */
    size_t output_size;
    char tail[4097]; /* the end of both of its outputs */
    double elapsed_ns;
};

void run_command(const struct command *command, struct command_result *result);
void free_command_result(struct command_result *result);

/* Returns the standard output of text, with no final newline; null if it fails. */
char *capture_output(const char *text);

/* Exits with a message of subject, problem and the command's last output; or with the cause, if the
 * temporary directory is full. */
[[noreturn]] void exit_with_command_error(const char *subject, const char *problem,
                                          const struct command_result *result);

#endif
