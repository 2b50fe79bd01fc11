#include "support.h"

#include <stdarg.h>
#include <stdckdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void show_progress(const char *format, ...)
{
    static bool is_shown;
    char text[80];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if ((is_shown || *text) && isatty(STDERR_FILENO))
        fprintf(stderr, "\r%-79s\r", text);
    is_shown = *text != '\0';
}

void exit_with_error(const char *format, ...)
{
    va_list arguments;
    show_progress("%s", "");
    va_start(arguments, format);
    fputs("cycles-bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_ERROR);
}

static void *require_memory(void *memory)
{
    if (!memory)
        exit_with_error("out of memory");
    return memory;
}

char *format_string(const char *format, ...)
{
    va_list arguments;
    char *text;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return require_memory(length < 0 ? nullptr : text);
}

void *allocate_zeroed(size_t count, size_t size)
{
    return require_memory(calloc(count ? count : 1, size));
}

/* The capacity is the power of two that count reaches, so it needs no storage. */
void *reserve_element(void *array, size_t count, size_t size)
{
    size_t capacity;
    if (array && (count & (count - 1)))
        return array;
    if (ckd_mul(&capacity, count ? count : 1, 2))
        return require_memory(nullptr);
    return require_memory(reallocarray(array, capacity, size));
}

char *copy_string(const char *text) { return text ? require_memory(strdup(text)) : nullptr; }

void append_string(struct string_list *list, const char *text)
{
    APPEND(list->items, list->count, copy_string(text));
}

bool contains_string(const struct string_list *list, const char *text)
{
    for (size_t i = 0; i < list->count; i++)
        if (!strcmp(list->items[i], text))
            return true;
    return false;
}

void free_strings(struct string_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    free((void *)list->items);
    *list = (struct string_list){};
}

char *quote_word(const char *text)
{
    static constexpr char escaped_quote[] = "'\\''";
    char *const word = allocate_zeroed(strlen(text) + 1, sizeof escaped_quote), *end = word;
    for (*end++ = '\''; *text; text++)
        if (*text == '\'')
            end = stpcpy(end, escaped_quote);
        else
            *end++ = *text;
    *end = '\'';
    return word;
}

const char *get_file_name(const char *path)
{
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}
