/* The text form: one ASCII line for each record, such as
 *     @cycles 1 result name=sum/64 cycles=151.220000 uneven=0 ;
 * A field that is unknown is left out. Text is percent-encoded, and the semicolon shows that the
 * line is whole. */
#ifndef CYCLES_REPORT_LINE_H_
#define CYCLES_REPORT_LINE_H_

#include "measure/record.h"
#include "report/number.h"
#include "report/writer.h"

#define CYCLES_LINE_PREFIX_ "@cycles "
#define CYCLES_LINE_VERSION_ "1"
/* The significant digits of a number; its whole part is never rounded. */
#define CYCLES_LINE_DIGITS_ 9

CYCLES_INLINE_ void cycles_begin_line_(struct cycles_writer_ *writer, const char *kind)
{
    cycles_write_text_(writer, CYCLES_LINE_PREFIX_ CYCLES_LINE_VERSION_ " ");
    cycles_write_text_(writer, kind);
}

CYCLES_INLINE_ void cycles_end_line_(struct cycles_writer_ *writer)
{
    cycles_write_text_(writer, " ;\n");
}

/* Writes nothing if text is NULL. */
CYCLES_NOINLINE_ void cycles_write_line_text_(struct cycles_writer_ *writer, const char *key,
                                              const char *text)
{
    if (!text)
        return;
    cycles_write_char_(writer, ' ');
    cycles_write_text_(writer, key);
    cycles_write_char_(writer, '=');
    for (; *text; text++) {
        const unsigned char byte = (unsigned char)*text;
        const int is_escaped =
            byte <= ' ' || byte > '~' || byte == '%' || byte == ';' || byte == '@';
        cycles_write_bytes_(writer, is_escaped ? "%" : text, 1);
        cycles_write_hex_(writer, byte, is_escaped ? 2 : 0);
    }
}

/* Formats value in buffer, of CYCLES_NUMBER_BYTES_, with no trailing zeros. NULL if it is unknown.
 */
CYCLES_INLINE_ const char *cycles_format_line_number_(char *buffer, double value)
{
    int decimals = cycles_count_decimals_(value, CYCLES_LINE_DIGITS_);
    char *const text = cycles_format_number_(buffer, value, decimals);
    if (text && decimals) {
        char *end = text + cycles_get_length_(text);
        while (end[-1] == '0')
            end--;
        end[end[-1] == '.' ? -1 : 0] = '\0';
    }
    return text;
}

CYCLES_NOINLINE_ void cycles_write_line_number_(struct cycles_writer_ *writer, const char *key,
                                                double value)
{
    char buffer[CYCLES_NUMBER_BYTES_];
    cycles_write_line_text_(writer, key, cycles_format_line_number_(buffer, value));
}

CYCLES_NOINLINE_ void cycles_write_line_fields_(struct cycles_writer_ *writer,
                                                const struct cycles_bench *bench)
{
    cycles_write_line_text_(writer, "name", bench->name ? bench->name : "");
    for (int index = 1; index < CYCLES_FIELD_COUNT_; index++) {
        const struct cycles_field_ *const field = cycles_get_field_(index);
        if (field->type == CYCLES_TEXT_)
            cycles_write_line_text_(writer, field->key,
                                    CYCLES_GET_MEMBER_(cycles_TEXT_type_, bench, field->offset));
        else if (field->use != CYCLES_DERIVED_)
            cycles_write_line_number_(writer, field->key, cycles_get_metric_(bench, field).value);
    }
}

CYCLES_INLINE_ void cycles_write_line_origin_(struct cycles_writer_ *writer)
{
    cycles_write_line_text_(writer, "counter", CYCLES_COUNTER);
#if defined(__clang__)
    cycles_write_line_text_(writer, "compiler", "clang " __clang_version__);
#elif defined(CYCLES_GNU_)
    cycles_write_line_text_(writer, "compiler", "gcc " __VERSION__);
#endif
}

/* Writes a line for each of count benchmarks, for cycles-bench to read. Each has its index and the
 * count, so that a lost line shows. Returns 0, or the first nonzero result of function. */
CYCLES_INLINE_ int cycles_write_results(cycles_write_function *function, void *context,
                                        const struct cycles_bench *benches, size_t count)
{
    struct cycles_writer_ writer = cycles_create_writer_(function, context);
    for (size_t index = 0; index < count; index++) {
        cycles_begin_line_(&writer, "result");
        cycles_write_line_fields_(&writer, &benches[index]);
        cycles_write_line_origin_(&writer);
        cycles_write_line_number_(&writer, "index", cycles_divide_to_double_(index, 1));
        cycles_write_line_number_(&writer, "count", cycles_divide_to_double_(count, 1));
        cycles_end_line_(&writer);
    }
    return writer.status;
}

#endif
