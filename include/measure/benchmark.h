/* A benchmark that needs no declaration, and prints its own row. */
#ifndef CYCLES_MEASURE_BENCHMARK_H_
#define CYCLES_MEASURE_BENCHMARK_H_

#include <stdarg.h>

#include "measure/request.h"
#include "measure/run.h"
#include "report/print.h"

/* CYCLES_BENCHMARK(bytes, format, ...) statement: CYCLES_MEASURE under a printf name. C++98 has
 * variadic macros only as an extension, which is silent only in a system header. */
#if !defined(__cplusplus) || __cplusplus >= 201103L || !defined(CYCLES_WARNINGS_)
#define CYCLES_BENCHMARK(bytes, ...)                                                          \
    for (struct cycles_benchmark_ cycles_storage_,                                            \
         *cycles_pending_ =                                                                   \
             cycles_start_benchmark_(&cycles_storage_, (double)(bytes), __VA_ARGS__);         \
         cycles_pending_; cycles_print_row_(&cycles_pending_->bench), cycles_pending_ = NULL) \
        CYCLES_MEASURE(&cycles_pending_->bench)
#endif

struct cycles_benchmark_ {
    struct cycles_bench bench;
    char name[CYCLES_MAX_NAME_BYTES_ + 2]; /* so that cycles-bench rejects one that was cut */
};

#if defined(CYCLES_GNU_) && !defined(_WIN32)
__attribute__((__format__(__printf__, 3, 4)))
#endif
CYCLES_NOINLINE_ struct cycles_benchmark_ *
cycles_start_benchmark_(struct cycles_benchmark_ *benchmark, double bytes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(benchmark->name, sizeof benchmark->name, format, arguments);
    va_end(arguments);
    benchmark->bench.name = benchmark->name;
    benchmark->bench.bytes = bytes;
    benchmark->bench.budget_ns = benchmark->bench.warmup_ns = 0;
    return benchmark;
}

/* Prints the row of bench, after the headings if it is the first. Later rows are not known yet, so
 * the widths are fixed. A result that went to cycles-bench is not printed. */
CYCLES_NOINLINE_ void cycles_print_row_(const struct cycles_bench *bench)
{
    static int has_printed;
    struct cycles_writer_ writer = cycles_create_stream_writer_(stdout);
    struct cycles_column_ columns[CYCLES_BENCH_COLUMN_COUNT_];
    int widths[CYCLES_BENCH_COLUMN_COUNT_];
    struct cycles_table_ table;
    if (*cycles_get_channel_directory_())
        return;
    cycles_init_bench_table_(&table, columns, bench, 1);
    for (int index = 0; index < CYCLES_BENCH_COLUMN_COUNT_; index++) {
        const int is_shown =
            index == CYCLES_FLAGS_COLUMN_ ||
            (index < CYCLES_FIELD_COUNT_ &&
             (cycles_get_field_(index)->use == CYCLES_SHOWN_ ||
              cycles_get_field_(index)->offset == offsetof(struct cycles_bench, per_byte)));
        widths[index] = !is_shown ? 0 : index ? 11 : 24;
    }
    if (!has_printed) {
        cycles_write_counter_note_(&writer, CYCLES_COUNTER, bench->estimated);
        cycles_write_text_(&writer, " +- is a 95% bound.\n");
        cycles_write_table_line_(&writer, &table, widths, 0);
        has_printed = 1;
    }
    cycles_write_table_line_(&writer, &table, widths, 1);
    fflush(stdout);
}

#endif
