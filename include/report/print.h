/* Reports on count benchmarks, to a stream. Each returns 0, or EOF if the stream failed. */
#ifndef CYCLES_REPORT_PRINT_H_
#define CYCLES_REPORT_PRINT_H_

#include "report/benches.h"
#include "report/export.h"
#include "report/stream.h"

CYCLES_INLINE_ int cycles_print_table(FILE *stream, const struct cycles_bench *benches,
                                      size_t count)
{
    cycles_write_table(cycles_write_to_stream_, stream, benches, count);
    return cycles_flush_stream_(stream);
}

CYCLES_INLINE_ int cycles_print_json(FILE *stream, const struct cycles_bench *benches, size_t count)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    struct cycles_column_ columns[CYCLES_BENCH_COLUMN_COUNT_];
    struct cycles_table_ table;
    cycles_init_bench_table_(&table, columns, benches, count);
    cycles_open_json_(&writer, NULL, '{');
    cycles_write_json_text_(&writer, "counter", CYCLES_COUNTER);
    cycles_write_json_table_(&writer, "benchmarks", &table);
    cycles_close_json_(&writer, '}');
    cycles_write_char_(&writer, '\n');
    return cycles_flush_stream_(stream);
}

CYCLES_INLINE_ int cycles_print_csv(FILE *stream, const struct cycles_bench *benches, size_t count)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    struct cycles_column_ columns[CYCLES_BENCH_COLUMN_COUNT_];
    struct cycles_table_ table;
    cycles_init_bench_table_(&table, columns, benches, count);
    cycles_write_csv_table_(&writer, &table);
    return cycles_flush_stream_(stream);
}

#endif
