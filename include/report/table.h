/* Rows and columns, and their layout as aligned text. */
#ifndef CYCLES_REPORT_TABLE_H_
#define CYCLES_REPORT_TABLE_H_

#include "report/column.h"
#include "report/number.h"
#include "report/utf8.h"

#define CYCLES_MAX_COLUMNS_ 80
#define CYCLES_CELL_BYTES_ 256

/* It is unknown until get_cell sets text, or metric for a column of another type. */
struct cycles_cell_ {
    const char *text;
    struct cycles_metric_ metric; /* a table shows the value to the second digit of the error */
    char buffer[CYCLES_CELL_BYTES_];
};

struct cycles_table_ {
    const struct cycles_column_ *columns;
    int column_count;
    size_t row_count;
    void (*get_cell)(const struct cycles_table_ *table, size_t row, int column,
                     struct cycles_cell_ *cell);
    const void *rows; /* for get_cell */
};

CYCLES_INLINE_ void cycles_load_cell_(const struct cycles_table_ *table, size_t row, int column,
                                      struct cycles_cell_ *cell)
{
    cell->text = NULL;
    cell->metric.value = cell->metric.error = cycles_get_nan_();
    table->get_cell(table, row, column, cell);
}

/* Returns the text of a cell, or NULL if it is unknown. A number with no error bound gets four
 * significant digits. */
CYCLES_NOINLINE_ const char *cycles_format_cell_(const struct cycles_table_ *table, size_t row,
                                                 int column, struct cycles_cell_ *cell)
{
    const enum cycles_column_type_ type = table->columns[column].type;
    const double scale = type >= CYCLES_PERCENT_ ? 100 : 1;
    double error;
    char *text;
    int decimals = 0;
    cycles_load_cell_(table, row, column, cell);
    if (type == CYCLES_TEXT_ || !cycles_known(cell->metric.value))
        return cell->text;
    error = cycles_get_or_zero_(cell->metric.error) * scale;
    if (type != CYCLES_COUNT_)
        decimals = error > 0 ? cycles_count_decimals_(error, 2)
                             : cycles_count_decimals_(cell->metric.value * scale, 4);
    text = cycles_format_number_(cell->buffer, cell->metric.value * scale, decimals);
    if (text && type >= CYCLES_PERCENT_) {
        char *const end = text + cycles_get_length_(text);
        end[0] = '%';
        end[1] = '\0';
    }
    if (text && type == CYCLES_SIGNED_PERCENT_ && *text != '-')
        *--text = '+';
    return text;
}

/* Returns 0 for a column that is left out. */
CYCLES_INLINE_ int cycles_get_column_width_(const struct cycles_table_ *table, int column)
{
    const char *const heading = table->columns[column].heading;
    struct cycles_cell_ cell;
    int max_width = 0;
    if (!heading)
        return 0;
    for (size_t row = 0; row < table->row_count; row++) {
        const char *const text = cycles_format_cell_(table, row, column, &cell);
        const int width = text ? cycles_get_text_width_(text) : 0;
        max_width = width > max_width ? width : max_width;
    }
    if (!max_width && table->columns[column].is_optional)
        return 0;
    return max_width > cycles_get_text_width_(heading) ? max_width
                                                       : cycles_get_text_width_(heading);
}

/* Writes line 0, the headings, or line row + 1. Text is aligned left, and numbers right. Spaces
 * are written only once something follows them. */
CYCLES_NOINLINE_ void cycles_write_table_line_(struct cycles_writer_ *writer,
                                               const struct cycles_table_ *table, const int *widths,
                                               size_t line)
{
    int space_count = 0;
    for (int column = 0; column < table->column_count; column++) {
        const int is_text = table->columns[column].type == CYCLES_TEXT_;
        const char *text = table->columns[column].heading;
        struct cycles_cell_ cell;
        int padding;
        if (!widths[column])
            continue;
        text = line ? cycles_format_cell_(table, line - 1, column, &cell) : text;
        text = text ? text : is_text ? "" : "-";
        padding = widths[column] - cycles_get_text_width_(text);
        padding = padding > 0 ? padding : 0;
        for (space_count += is_text ? 0 : padding; *text && space_count; space_count--)
            cycles_write_char_(writer, ' ');
        cycles_write_printable_(writer, text);
        space_count += 2 + (is_text ? padding : 0);
    }
    cycles_write_char_(writer, '\n');
}

CYCLES_NOINLINE_ void cycles_write_aligned_table_(struct cycles_writer_ *writer,
                                                  const struct cycles_table_ *table)
{
    int widths[CYCLES_MAX_COLUMNS_];
    for (int column = 0; column < CYCLES_MAX_COLUMNS_; column++)
        widths[column] = column < table->column_count ? cycles_get_column_width_(table, column) : 0;
    for (size_t line = 0; line <= table->row_count; line++)
        cycles_write_table_line_(writer, table, widths, line);
}

#endif
