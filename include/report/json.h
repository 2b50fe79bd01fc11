/* The JSON writer. It adds the commas, and starts each object of an array on a new line. A key is
 * NULL for an element of an array, and for the outermost value. */
#ifndef CYCLES_REPORT_JSON_H_
#define CYCLES_REPORT_JSON_H_

#include "report/number.h"
#include "report/utf8.h"

CYCLES_NOINLINE_ void cycles_write_json_string_(struct cycles_writer_ *writer, const char *text)
{
    const char *unwritten = text;
    cycles_write_char_(writer, '"');
    for (size_t length; *text; text += length) {
        uint32_t code;
        length = cycles_decode_utf8_(text, &code);
        if (code != CYCLES_INVALID_ && code >= ' ' && code != '"' && code != '\\')
            continue;
        cycles_write_bytes_(writer, unwritten, (size_t)(text - unwritten));
        unwritten = text + length;
        /* pcc takes any backslash before a u for a universal character name. */
        cycles_write_char_(writer, '\\');
        cycles_write_char_(writer, 'u');
        cycles_write_hex_(writer, code == CYCLES_INVALID_ ? 0xFFFD : code, 4);
    }
    cycles_write_text_(writer, unwritten);
    cycles_write_char_(writer, '"');
}

/* Writes what precedes a value: a comma if one is due, and the key. token is the value's opening
 * bracket, or ',' for a scalar. */
CYCLES_NOINLINE_ void cycles_begin_json_value_(struct cycles_writer_ *writer, const char *key,
                                               char token)
{
    const char previous = writer->json_token;
    const int is_first = !previous || previous == '{' || previous == '[';
    if (previous && !key && token == '{')
        cycles_write_text_(writer, is_first ? "\n  " : ",\n  ");
    else if (!is_first)
        cycles_write_text_(writer, ", ");
    if (key) {
        cycles_write_json_string_(writer, key);
        cycles_write_text_(writer, ": ");
    }
    writer->json_token = token;
}

/* bracket is '{' or '['. */
CYCLES_INLINE_ void cycles_open_json_(struct cycles_writer_ *writer, const char *key, char bracket)
{
    cycles_begin_json_value_(writer, key, bracket);
    cycles_write_char_(writer, bracket);
}

/* bracket is '}' or ']'. */
CYCLES_INLINE_ void cycles_close_json_(struct cycles_writer_ *writer, char bracket)
{
    if (bracket == ']' && writer->json_token == '}')
        cycles_write_char_(writer, '\n');
    cycles_write_char_(writer, writer->json_token = bracket);
}

/* Writes literal as it is, or null if it is NULL. */
CYCLES_INLINE_ void cycles_write_json_literal_(struct cycles_writer_ *writer, const char *key,
                                               const char *literal)
{
    cycles_begin_json_value_(writer, key, ',');
    cycles_write_text_(writer, literal ? literal : "null");
}

/* A NULL text is null. */
CYCLES_INLINE_ void cycles_write_json_text_(struct cycles_writer_ *writer, const char *key,
                                            const char *text)
{
    cycles_write_json_literal_(writer, key, text ? "" : NULL);
    if (text)
        cycles_write_json_string_(writer, text);
}

/* An unknown value is null. */
CYCLES_NOINLINE_ void cycles_write_json_number_(struct cycles_writer_ *writer, const char *key,
                                                double value, int decimals)
{
    char buffer[CYCLES_NUMBER_BYTES_];
    cycles_write_json_literal_(writer, key, cycles_format_number_(buffer, value, decimals));
}

CYCLES_INLINE_ void cycles_write_json_flag_(struct cycles_writer_ *writer, const char *key,
                                            int is_set)
{
    cycles_write_json_literal_(writer, key, is_set ? "true" : "false");
}

#endif
