/* Every report is written through one callback, and so needs no C library. */
#ifndef CYCLES_REPORT_WRITER_H_
#define CYCLES_REPORT_WRITER_H_

#include <stddef.h>

#include "base/compiler.h"

/* Writes size bytes of text, which is not terminated. Returns 0 on success. */
typedef int cycles_write_function(void *context, const char *text, size_t size);

struct cycles_writer_ {
    cycles_write_function *function; /* NULL discards the text */
    void *context;
    int status;      /* the first nonzero result of function, which is not called again */
    char json_token; /* the JSON writer's last bracket, or ',' after a scalar */
};

CYCLES_INLINE_ struct cycles_writer_ cycles_create_writer_(cycles_write_function *function,
                                                           void *context)
{
    struct cycles_writer_ writer;
    writer.function = function;
    writer.context = context;
    writer.status = 0;
    writer.json_token = '\0';
    return writer;
}

/* The volatile keeps a compiler from calling strlen, which a board may lack. */
CYCLES_INLINE_ size_t cycles_get_length_(const volatile char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

CYCLES_NOINLINE_ void cycles_write_bytes_(struct cycles_writer_ *writer, const char *text,
                                          size_t size)
{
    if (size && writer->function && !writer->status)
        writer->status = writer->function(writer->context, text, size);
}

CYCLES_NOINLINE_ void cycles_write_text_(struct cycles_writer_ *writer, const char *text)
{
    cycles_write_bytes_(writer, text, cycles_get_length_(text));
}

CYCLES_INLINE_ void cycles_write_char_(struct cycles_writer_ *writer, char character)
{
    cycles_write_bytes_(writer, &character, 1);
}

/* Writes the lowest digit_count hexadecimal digits of value. */
CYCLES_INLINE_ void cycles_write_hex_(struct cycles_writer_ *writer, uint32_t value,
                                      int digit_count)
{
    while (digit_count--)
        cycles_write_char_(writer, "0123456789abcdef"[value >> 4 * digit_count & 15]);
}

#endif
