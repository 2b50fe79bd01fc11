/* The words of a compiler command, for --build. */
#ifndef CYCLES_BENCH_ARGUMENTS_H
#define CYCLES_BENCH_ARGUMENTS_H

#include "support.h"

/* Has the shell split command, so that quotes, patterns and $(...) work. Exits, with a message
 * about subject, if it is not a compiler command that cycles-bench can complete. */
struct string_list split_compiler_command(const char *command, const char *subject);

/* Returns the command as shell text, with the assembly file padding_path before each prebuilt input
 * and last, for the C library. */
char *insert_padding(const struct string_list *words, const char *padding_path);

/* Appends the paths of the objects and libraries that the command names, or finds through -L. */
void list_prebuilt_inputs(const struct string_list *words, struct string_list *inputs);

bool is_shared_library(const char *path);

#endif
