/* Errors, allocation and text, for every part of cycles-bench. */
#ifndef CYCLES_BENCH_SUPPORT_H
#define CYCLES_BENCH_SUPPORT_H

#include <stddef.h>

enum exit_status : int { EXIT_PASSED, EXIT_SLOWER, EXIT_ERROR, EXIT_INCONCLUSIVE };

[[noreturn, gnu::format(printf, 1, 2)]] void exit_with_error(const char *format, ...);

/* Shows text in place of the last, if standard error is a terminal. "" clears it. */
[[gnu::format(printf, 1, 2)]] void show_progress(const char *format, ...);

/* These exit if memory runs out. */
[[gnu::format(printf, 1, 2), gnu::returns_nonnull]] char *format_string(const char *format, ...);
[[gnu::returns_nonnull]] void *allocate_zeroed(size_t count, size_t size);
/* Returns array with room for one more than its count elements. */
[[gnu::returns_nonnull]] void *reserve_element(void *array, size_t count, size_t size);

#define APPEND(array, count, ...)                                                                \
    ((array) = (typeof(array))reserve_element((void *)(array), count, sizeof(typeof(*(array)))), \
     (array)[(count)++] = (__VA_ARGS__))

struct string_list {
    char **items;
    size_t count;
};

/* Appends a copy of text. */
void append_string(struct string_list *list, const char *text);
bool contains_string(const struct string_list *list, const char *text);
void free_strings(struct string_list *list);

/* Returns a copy of text, or null if that is null. */
char *copy_string(const char *text);
/* Returns text as one word of shell text. */
char *quote_word(const char *text);
const char *get_file_name(const char *path);

#endif
