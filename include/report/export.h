/* The columns of a table that have a key, as CSV or JSON. */
#ifndef CYCLES_REPORT_EXPORT_H_
#define CYCLES_REPORT_EXPORT_H_

#include "report/json.h"
#include "report/table.h"

/* Returns a cell that is not text as a literal, or NULL if it is unknown. */
CYCLES_INLINE_ const char *cycles_format_literal_(struct cycles_cell_ *cell,
                                                  enum cycles_column_type_ type)
{
    const double value = cell->metric.value;
    if (type == CYCLES_FLAG_)
        return cycles_get_or_zero_(value) > 0 ? "1" : "0";
    return cycles_format_number_(cell->buffer, value,
                                 type == CYCLES_COUNT_ ? 0 : cycles_count_export_decimals_(value));
}

/* A spreadsheet would evaluate a cell that starts like a formula, so an apostrophe marks it as
 * text. A leading apostrophe gets one too, which keeps different texts distinct. */
CYCLES_INLINE_ void cycles_write_csv_text_(struct cycles_writer_ *writer, const char *text)
{
    const char *first = text, *special = "=+-@\t\r\n'";
    while (*first == ' ')
        first++;
    while (*special && *special != *first)
        special++;
    cycles_write_text_(writer, *special ? "\"'" : "\"");
    for (; *text; text++)
        cycles_write_bytes_(writer, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    cycles_write_char_(writer, '"');
}

CYCLES_INLINE_ void cycles_write_csv_cell_(struct cycles_writer_ *writer,
                                           const struct cycles_table_ *table, size_t row,
                                           int column)
{
    const enum cycles_column_type_ type = table->columns[column].type;
    struct cycles_cell_ cell;
    cycles_load_cell_(table, row, column, &cell);
    if (type != CYCLES_TEXT_)
        cell.text = cycles_format_literal_(&cell, type);
    if (cell.text)
        (type == CYCLES_TEXT_ ? cycles_write_csv_text_ : cycles_write_text_)(writer, cell.text);
}

CYCLES_NOINLINE_ void cycles_write_csv_table_(struct cycles_writer_ *writer,
                                              const struct cycles_table_ *table)
{
    for (size_t line = 0; line <= table->row_count; line++) {
        const char *separator = "";
        for (int column = 0; column < table->column_count; column++) {
            if (!table->columns[column].key)
                continue;
            cycles_write_text_(writer, separator);
            separator = ",";
            if (line)
                cycles_write_csv_cell_(writer, table, line - 1, column);
            else
                cycles_write_text_(writer, table->columns[column].key);
        }
        cycles_write_char_(writer, '\n');
    }
}

/* Writes a row as members of the JSON object that is open. */
CYCLES_NOINLINE_ void cycles_write_json_row_(struct cycles_writer_ *writer,
                                             const struct cycles_table_ *table, size_t row)
{
    for (int column = 0; column < table->column_count; column++) {
        const char *const key = table->columns[column].key;
        const enum cycles_column_type_ type = table->columns[column].type;
        struct cycles_cell_ cell;
        if (!key)
            continue;
        cycles_load_cell_(table, row, column, &cell);
        if (type == CYCLES_TEXT_)
            cycles_write_json_text_(writer, key, cell.text);
        else if (type == CYCLES_FLAG_)
            cycles_write_json_flag_(writer, key, *cycles_format_literal_(&cell, type) == '1');
        else
            cycles_write_json_literal_(writer, key, cycles_format_literal_(&cell, type));
    }
}

/* Writes the rows as an array of objects. */
CYCLES_INLINE_ void cycles_write_json_table_(struct cycles_writer_ *writer, const char *key,
                                             const struct cycles_table_ *table)
{
    cycles_open_json_(writer, key, '[');
    for (size_t row = 0; row < table->row_count; row++) {
        cycles_open_json_(writer, NULL, '{');
        cycles_write_json_row_(writer, table, row);
        cycles_close_json_(writer, '}');
    }
    cycles_close_json_(writer, ']');
}

#endif
