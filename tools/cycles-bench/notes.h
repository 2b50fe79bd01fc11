/* The words that every format shares: verdicts, reasons, flags and footnotes. */
#ifndef CYCLES_BENCH_NOTES_H
#define CYCLES_BENCH_NOTES_H

#include "experiment.h"

#include <stdio.h>

static constexpr char by_time_remark[] = "by time, in ns";

/* Both return null for none. */
const char *get_verdict_name(enum verdict verdict);
const char *get_reason_text(enum reason reason);

/* Returns the label of a side from --name, or else its command. */
const char *get_side_label(const struct experiment *experiment, int side);

/* These fill in buffer, of CYCLES_CELL_BYTES_, and return it: the flags of one series, which may be
 * null; and the reason of a row and the flags of both its sides. */
char *format_series_flags(char *buffer, const struct series *series);
char *format_notes(char *buffer, const struct row *row);

struct string_list list_footnotes(const struct experiment *experiment);

void print_gate_message(FILE *stream, const struct experiment *experiment, const struct row *row,
                        enum exit_status status);

#endif
