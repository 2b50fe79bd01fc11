/* Results as text lines: a .cycles file, or what cycles_write_results sent to a log. */
#ifndef CYCLES_BENCH_SAVED_H
#define CYCLES_BENCH_SAVED_H

#include "experiment.h"
#include "lines.h"

#include <stdio.h>

/* Returns whether path is a regular file with no execute permission. */
bool is_saved_file(const char *path);

/* Sets the attributes of side that the current record has. */
void read_attributes(const struct line_reader *reader, struct side *side);

/* Reads file, and closes it. Its last side becomes the given side. Returns false if it has no
 * record. */
bool load_side(struct experiment *experiment, int side, FILE *file, const char *source);

/* Makes the experiment all that the file at path holds, comparisons included. Returns false, having
 * changed nothing, if the file is a log or was not saved under the experiment's --baseline. */
bool load_experiment(struct experiment *experiment, const char *path, bool keeps_threshold);

/* Rounds each number as saving it would, so that a saved file renders to the same values. */
void round_results(struct experiment *experiment);

void print_saved(FILE *stream, const struct experiment *experiment);

#endif
