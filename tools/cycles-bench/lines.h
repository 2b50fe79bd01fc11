/* The parser of the text form, which report/line.h writes. */
#ifndef CYCLES_BENCH_LINES_H
#define CYCLES_BENCH_LINES_H

#include "measure/record.h"

#include <stdio.h>

constexpr size_t max_line_bytes = 1 << 20;
constexpr size_t max_record_count = 1'000'000;
constexpr size_t max_line_fields = 128;

struct line_reader {
    FILE *file;
    const char *source; /* for messages */
    size_t line_number, record_count;
    char *buffer;
    /* The current record. */
    const char *kind;
    struct {
        const char *key, *value;
    } fields[max_line_fields];
    size_t field_count;
};

void open_line_reader(struct line_reader *reader, FILE *file, const char *source);
/* Closes the file too. */
void close_line_reader(struct line_reader *reader);

/* Moves to the next record, past any other text. Returns false at the end of the file. */
bool read_record(struct line_reader *reader);

[[noreturn, gnu::format(printf, 2, 3)]] void exit_with_line_error(const struct line_reader *reader,
                                                                  const char *format, ...);

/* These read the current record. A field that is absent gives null, NaN or 0. */
bool is_record_kind(const struct line_reader *reader, const char *kind);
const char *get_text_field(const struct line_reader *reader, const char *key);
double get_number_field(const struct line_reader *reader, const char *key);
uint64_t get_count_field(const struct line_reader *reader, const char *key, uint64_t max_count);
const char *get_name_field(const struct line_reader *reader);
/* The name of the result is null. */
struct cycles_bench get_result_fields(const struct line_reader *reader);

#endif
