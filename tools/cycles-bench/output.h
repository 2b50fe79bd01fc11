/* Where the results go: standard output, and the files of --output. */
#ifndef CYCLES_BENCH_OUTPUT_H
#define CYCLES_BENCH_OUTPUT_H

#include "formats.h"

struct format {
    const char *name;
    const char *extension; /* null if --output has none for it */
    print_function *print;
};

/* These exit if there is no such format, or the file cannot be written. */
const struct format *find_format(const char *name);
void check_output_path(const char *path);

/* Replaces the files only once all of them are written. */
void write_output_files(const struct experiment *experiment, const struct string_list *paths);
void flush_standard_output(void);

#endif
