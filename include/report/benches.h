/* An array of result records as a table. The first is the baseline of the ratios. */
#ifndef CYCLES_REPORT_BENCHES_H_
#define CYCLES_REPORT_BENCHES_H_

#include "base/statistics.h"
#include "measure/record.h"
#include "report/table.h"

/* The columns are the fields, and then these two. */
#define CYCLES_SPREAD_COLUMN_ CYCLES_FIELD_COUNT_
#define CYCLES_FLAGS_COLUMN_ (CYCLES_FIELD_COUNT_ + 1)
#define CYCLES_BENCH_COLUMN_COUNT_ (CYCLES_FIELD_COUNT_ + 2)

CYCLES_INLINE_ struct cycles_column_ cycles_get_bench_column_(int index)
{
    struct cycles_column_ column;
    column.heading = index == CYCLES_SPREAD_COLUMN_ ? "spread" : "";
    column.key = NULL;
    column.type = CYCLES_TEXT_;
    column.is_optional = 1;
    if (index < CYCLES_FIELD_COUNT_) {
        const struct cycles_field_ *const field = cycles_get_field_(index);
        column.heading = field->use >= CYCLES_SHOWN_ ? field->heading : NULL;
        column.key = field->use >= CYCLES_EXPORTED_ ? field->key : NULL;
        column.type = (enum cycles_column_type_)field->type;
        column.is_optional = field->use > CYCLES_SHOWN_;
    }
    return column;
}

/* Returns value over divisor, or NaN unless both are positive. */
CYCLES_INLINE_ double cycles_divide_or_nan_(double value, double divisor)
{
    return cycles_get_if_positive_(
        cycles_divide_or_zero_(cycles_get_or_zero_(value), cycles_get_or_zero_(divisor)));
}

/* Sets the derived fields of bench; the ratio only if there is a baseline. That is of cycles, or of
 * time if either lacks them. The two relative bounds are added, since neither need be random. */
CYCLES_INLINE_ void cycles_derive_fields_(struct cycles_bench *bench,
                                          const struct cycles_bench *baseline)
{
    bench->per_byte = cycles_divide_or_nan_(bench->cycles, bench->bytes);
    bench->ratio = bench->ratio_error = cycles_get_nan_();
    if (baseline && cycles_known(bench->cycles) && cycles_known(baseline->cycles)) {
        bench->ratio = cycles_divide_or_nan_(bench->cycles, baseline->cycles);
        bench->ratio_error = cycles_divide_or_nan_(bench->cycles_error, bench->cycles) +
                             cycles_divide_or_nan_(baseline->cycles_error, baseline->cycles);
    } else if (baseline) {
        bench->ratio = cycles_divide_or_nan_(bench->ns, baseline->ns);
        bench->ratio_error = cycles_divide_or_nan_(bench->ns_error, bench->ns) +
                             cycles_divide_or_nan_(baseline->ns_error, baseline->ns);
    }
    bench->ratio_error *= bench->ratio;
}

/* Appends label to the list in buffer, of CYCLES_CELL_BYTES_, as far as it fits. */
CYCLES_NOINLINE_ void cycles_append_label_(char *buffer, const char *label)
{
    size_t length = cycles_get_length_(buffer);
    for (const char *separator = length ? "; " : ""; *label && length < CYCLES_CELL_BYTES_ - 1;)
        buffer[length++] = *(*separator ? separator++ : label++);
    buffer[length] = '\0';
}

/* Lists the flags that are set, and why a value is unknown, in buffer, of CYCLES_CELL_BYTES_. */
CYCLES_INLINE_ char *cycles_format_flags_(char *buffer, const struct cycles_bench *bench)
{
    *buffer = '\0';
    for (int index = 0; index < CYCLES_FIELD_COUNT_; index++) {
        const struct cycles_field_ *const field = cycles_get_field_(index);
        if (field->type == CYCLES_FLAG_ && field->heading &&
            CYCLES_GET_MEMBER_(int, bench, field->offset))
            cycles_append_label_(buffer, field->heading);
    }
    if (bench->unknown_reason)
        cycles_append_label_(buffer, bench->unknown_reason);
    return buffer;
}

/* Returns NULL if the bins are empty. */
CYCLES_INLINE_ const char *cycles_draw_spread_(char *buffer, const unsigned char *bins)
{
    int max_count = 0;
    for (int i = 0; i < CYCLES_SPREAD_BINS; i++)
        max_count = bins[i] > max_count ? bins[i] : max_count;
    if (!max_count)
        return NULL;
    for (int i = 0; i < CYCLES_SPREAD_BINS; i++)
        buffer[1 + i] = " .:+#"[(4 * bins[i] + max_count - 1) / max_count];
    buffer[0] = buffer[1 + CYCLES_SPREAD_BINS] = '|';
    buffer[2 + CYCLES_SPREAD_BINS] = '\0';
    return buffer;
}

/* Sets a cell from a record whose derived fields are set. */
CYCLES_NOINLINE_ void cycles_get_record_cell_(const struct cycles_bench *bench, int column,
                                              struct cycles_cell_ *cell)
{
    if (column == CYCLES_SPREAD_COLUMN_)
        cell->text = cycles_draw_spread_(cell->buffer, bench->spread);
    else if (column == CYCLES_FLAGS_COLUMN_)
        cell->text = cycles_format_flags_(cell->buffer, bench);
    else if (cycles_get_field_(column)->type == CYCLES_TEXT_)
        cell->text =
            CYCLES_GET_MEMBER_(cycles_TEXT_type_, bench, cycles_get_field_(column)->offset);
    else
        cell->metric = cycles_get_metric_(bench, cycles_get_field_(column));
}

/* Copies a record for a report. One that has never run is unknown, whatever it holds. */
CYCLES_INLINE_ void cycles_load_record_(struct cycles_bench *copy, const struct cycles_bench *bench)
{
    for (size_t i = 0; i < sizeof *copy; i++) /* a board may lack memcpy */
        ((unsigned char *)copy)[i] = ((const volatile unsigned char *)bench)[i];
    copy->name = copy->name ? copy->name : "";
    copy->bytes = cycles_get_if_positive_(copy->bytes);
    if (!copy->passes && !copy->unknown_reason)
        cycles_reset_record_(copy);
}

CYCLES_INLINE_ void cycles_get_bench_cell_(const struct cycles_table_ *table, size_t row,
                                           int column, struct cycles_cell_ *cell)
{
    const struct cycles_bench *const benches = (const struct cycles_bench *)table->rows;
    struct cycles_bench bench;
    cycles_load_record_(&bench, &benches[row]);
    cycles_derive_fields_(&bench, benches->passes ? benches : NULL);
    if (!row)
        bench.ratio_error = cycles_get_nan_();
    cycles_get_record_cell_(&bench, column, cell);
}

/* columns is storage for CYCLES_BENCH_COLUMN_COUNT_. */
CYCLES_INLINE_ void cycles_init_bench_table_(struct cycles_table_ *table,
                                             struct cycles_column_ *columns,
                                             const struct cycles_bench *benches, size_t count)
{
    for (int index = 0; index < CYCLES_BENCH_COLUMN_COUNT_; index++)
        columns[index] = cycles_get_bench_column_(index);
    table->columns = columns;
    table->column_count = CYCLES_BENCH_COLUMN_COUNT_;
    table->row_count = count;
    table->get_cell = cycles_get_bench_cell_;
    table->rows = benches;
}

/* Writes the sentence that says how counter gave the cycles. */
CYCLES_INLINE_ void cycles_write_counter_note_(struct cycles_writer_ *writer, const char *counter,
                                               int is_estimated)
{
    cycles_write_text_(writer, is_estimated ? "Core cycles per iteration, estimated from "
                                            : "Core cycles per iteration, counted by ");
    cycles_write_printable_(writer, counter);
    cycles_write_text_(writer, is_estimated ? ", which counts time." : ".");
}

/* Writes a table of count benchmarks. Returns 0, or the first nonzero result of function. */
CYCLES_INLINE_ int cycles_write_table(cycles_write_function *function, void *context,
                                      const struct cycles_bench *benches, size_t count)
{
    struct cycles_writer_ writer = cycles_create_writer_(function, context);
    struct cycles_column_ columns[CYCLES_BENCH_COLUMN_COUNT_];
    struct cycles_table_ table;
    cycles_init_bench_table_(&table, columns, benches, count);
    cycles_write_aligned_table_(&writer, &table);
    cycles_write_counter_note_(&writer, CYCLES_COUNTER, CYCLES_KIND != CYCLES_KIND_CORE);
    cycles_write_text_(&writer, "\n+- is a 95% bound, and ratio is to the first row.\n");
    if (cycles_get_column_width_(&table, CYCLES_SPREAD_COLUMN_))
        cycles_write_text_(
            &writer,
            "spread is a histogram of parts of the run, from 2% below to 9% above the mean.\n");
    return writer.status;
}

#endif
