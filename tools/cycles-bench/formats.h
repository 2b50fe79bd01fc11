/* The output formats. */
#ifndef CYCLES_BENCH_FORMATS_H
#define CYCLES_BENCH_FORMATS_H

#include "experiment.h"

#include <stdio.h>

typedef void print_function(FILE *stream, const struct experiment *experiment);

print_function print_table, print_markdown;                          /* text.c */
print_function print_csv, print_json;                                /* export.c */
print_function print_github, print_bencher, print_bencher_version_0; /* dashboards.c */
print_function print_svg;                                            /* svg.c */

#endif
