/* The functions of a program or a library, as nm lists them. */
#ifndef CYCLES_BENCH_SYMBOLS_H
#define CYCLES_BENCH_SYMBOLS_H

#include <stddef.h>
#include <stdint.h>

struct function {
    char *name;
    uint64_t size;        /* in the first file */
    uint64_t offset_mask; /* a bit for each address modulo 64 that it has in any file */
};

struct function_table {
    struct function *functions; /* sorted by name */
    size_t count;
};

/* Merges the functions of path_count builds of one file. The table is empty if they have no
 * symbols. */
struct function_table read_functions(char *const *paths, int path_count);
void free_functions(struct function_table *table);

/* Returns null if there is none. */
const struct function *find_function(const struct function_table *table, const char *name);

#endif
