/* The shared libraries that each side really loads. */
#ifndef CYCLES_BENCH_LIBRARIES_H
#define CYCLES_BENCH_LIBRARIES_H

#include "build.h"

#include <time.h>

/* Returns false if either cannot be read. */
bool have_same_content(const char *left_path, const char *right_path);

/* Returns the shared libraries of a layout: those that it mapped, or where the OS does not tell,
 * those among the inputs. */
const struct string_list *get_loaded_files(const struct build *build, int layout);

/* Returns the shared library in files whose name, up to its first dot, is that of path; or null. */
char *find_namesake(const struct string_list *files, const char *path);

/* Exits if side and the baseline load one file, where each was meant to have a library of its own.
 * start_time precedes every build. */
void check_libraries(const struct experiment *experiment, const struct build *builds, int side,
                     struct timespec start_time);

#endif
