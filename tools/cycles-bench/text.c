/* The formats for people: aligned text, and Markdown. */
#include "formats.h"

#include "notes.h"
#include "report/stream.h"
#include "tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* JSON has every function. */
constexpr size_t max_shown_functions = 12;

struct style {
    void (*print_table)(FILE *stream, const struct cycles_table_ *table);
    void (*print_sentence)(FILE *stream, const char *text);
};

static void print_aligned_table(FILE *stream, const struct cycles_table_ *table)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    cycles_write_aligned_table_(&writer, table);
}

static void print_plain_sentence(FILE *stream, const char *text)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    cycles_write_printable_(&writer, text);
    fputc('\n', stream);
}

static int write_markdown_escaped(void *stream, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        fprintf(stream, strchr("\\`*_[]<>|&~!#$@:", text[i]) ? "\\%c" : "%c", text[i]);
    return 0;
}

static void print_markdown_text(FILE *stream, const char *text)
{
    struct cycles_writer_ writer = cycles_create_writer_(write_markdown_escaped, stream);
    cycles_write_printable_(&writer, text);
}

static void print_markdown_sentence(FILE *stream, const char *text)
{
    print_markdown_text(stream, text);
    fputs("\n\n", stream);
}

/* A picture is code, with no-break spaces, so that it keeps its shape. */
static void print_markdown_picture(FILE *stream, const char *text)
{
    for (fputc('`', stream); *text; text++)
        fprintf(stream, *text == ' ' ? "\xC2\xA0" : *text == '|' ? "\\%c" : "%c", *text);
    fputc('`', stream);
}

/* Line 0 of one of GitHub's tables is the headings, and line 1 the rule. */
static void print_markdown_table(FILE *stream, const struct cycles_table_ *table)
{
    bool is_shown[CYCLES_MAX_COLUMNS_] = {};
    for (int column = 0; column < table->column_count; column++)
        is_shown[column] = cycles_get_column_width_(table, column) > 0;
    for (size_t line = 0; line < table->row_count + 2; line++) {
        for (int column = 0; column < table->column_count; column++) {
            struct cycles_cell_ cell;
            if (!is_shown[column])
                continue;
            const char *const text = line > 1 ? cycles_format_cell_(table, line - 2, column, &cell)
                                              : table->columns[column].heading;
            fputs("| ", stream);
            if (line == 1)
                fputs(table->columns[column].type == CYCLES_TEXT_ ? ":--" : "--:", stream);
            else if (text)
                (is_picture_column(table, column) ? print_markdown_picture
                                                  : print_markdown_text)(stream, text);
            fputc(' ', stream);
        }
        fputs("|\n", stream);
    }
    fputc('\n', stream);
}

static char *describe_instructions(const struct series *series)
{
    const double instructions = sum_instructions(series);
    if (isnan(instructions))
        return copy_string("not counted");
    const int decimals = instructions == floor(instructions) ? 0 : 2;
    if (!(series->summary.cycles > 0))
        return format_string("%.*f instructions", decimals, instructions);
    return format_string("%.*f instructions (%.2f per cycle)", decimals, instructions,
                         instructions / series->summary.cycles);
}

static bool have_same_counts(const struct series *left, const struct series *right)
{
    bool is_same = left && right && left->function_count == right->function_count;
    for (size_t i = 0; is_same && i < left->function_count; i++)
        is_same = left->functions[i].instructions == right->functions[i].instructions;
    return is_same;
}

static void print_explanation(FILE *stream, const struct experiment *experiment,
                              const struct row *row, const struct style *style)
{
    struct cycles_table_ table = *get_function_table(row, false);
    if (!table.row_count)
        return;
    char *const from = describe_instructions(row->baseline), *const to = describe_instructions(
                                                                 row->candidate);
    char *const title =
        format_string("%s%s%s, per iteration: %s%s%s", row->benchmark->label,
                      experiment->side_count > 2 ? " of " : "",
                      experiment->side_count > 2 ? get_side_label(experiment, row->side) : "",
                      row->baseline ? from : "", row->baseline ? " -> " : "", to);
    const size_t function_count = table.row_count;
    table.row_count = function_count < max_shown_functions ? function_count : max_shown_functions;
    fputc('\n', stream);
    style->print_sentence(stream, title);
    style->print_table(stream, &table);
    if (function_count > table.row_count)
        style->print_sentence(stream, "More functions are in the JSON format.");
    if (have_same_counts(row->baseline, row->candidate) &&
        (row->change_low > 0 || row->change_high < 0))
        style->print_sentence(
            stream,
            "The instruction counts are identical, but the time is not: look at the choice of instructions, "
            "their layout, branch prediction and memory access.");
    free(from);
    free(to);
    free(title);
}

static void print_report(FILE *stream, const struct experiment *experiment,
                         const struct style *style)
{
    struct string_list footnotes = list_footnotes(experiment);
    style->print_table(stream, experiment->baseline_variant ? get_variant_table(experiment)
                                                            : get_row_table(experiment, false));
    for (size_t i = 0; i < footnotes.count; i++)
        style->print_sentence(stream, footnotes.items[i]);
    for (size_t i = 0; i < experiment->row_count; i++)
        print_explanation(stream, experiment, &experiment->rows[i], style);
    free_strings(&footnotes);
}

void print_table(FILE *stream, const struct experiment *experiment)
{
    print_report(stream, experiment, &(struct style){print_aligned_table, print_plain_sentence});
}

void print_markdown(FILE *stream, const struct experiment *experiment)
{
    print_report(stream, experiment,
                 &(struct style){print_markdown_table, print_markdown_sentence});
}
