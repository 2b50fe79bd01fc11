#include "symbols.h"

#include "process.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

/* A line of nm -P is: name, type, address and size. Bit 0 of an address marks Thumb code. */
static void add_symbol(struct function_table *table, char *line, bool is_first_file)
{
    char *position;
    const char *const name = strtok_r(line, " ", &position), *const type =
                                                                 strtok_r(nullptr, " ", &position);
    if (!type || type[1] || !strchr("TtW", *type) || *name == '$' || !position)
        return;
    const uint64_t address = strtoull(position, &position, 16),
                   size = strtoull(position, nullptr, 16);
    APPEND(table->functions, table->count,
           (struct function){copy_string(name), is_first_file ? size : 0,
                             UINT64_C(1) << (address & 62)});
}

static int compare_functions(const void *left, const void *right)
{
    return strcmp(((const struct function *)left)->name, ((const struct function *)right)->name);
}

/* A stripped shared library still has the symbols that it exports. */
struct function_table read_functions(char *const *paths, int path_count)
{
    struct function_table table = {};
    size_t merged_count = 0;
    for (int i = 0; i < path_count; i++) {
        char *const path = quote_word(paths[i]), *position;
        char *const script = format_string(
            "${NM:-nm} -P -t x -- %s | grep . || ${NM:-nm} -D -P -t x -- %s", path, path);
        char *const listing = capture_output(script);
        for (char *line = listing ? strtok_r(listing, "\n", &position) : nullptr; line;
             line = strtok_r(nullptr, "\n", &position))
            add_symbol(&table, line, !i);
        free(listing);
        free(script);
        free(path);
    }
    if (table.count)
        qsort(table.functions, table.count, sizeof *table.functions, compare_functions);
    for (size_t i = 0; i < table.count; i++) {
        const struct function function = table.functions[i];
        if (!merged_count || strcmp(table.functions[merged_count - 1].name, function.name) != 0) {
            table.functions[merged_count++] = function;
            continue;
        }
        table.functions[merged_count - 1].size += function.size;
        table.functions[merged_count - 1].offset_mask |= function.offset_mask;
        free(function.name);
    }
    table.count = merged_count;
    return table;
}

void free_functions(struct function_table *table)
{
    for (size_t i = 0; i < table->count; i++)
        free(table->functions[i].name);
    free(table->functions);
    *table = (struct function_table){};
}

const struct function *find_function(const struct function_table *table, const char *name)
{
    const struct function key = {.name = (char *)name};
    return table->count
               ? bsearch(&key, table->functions, table->count, sizeof key, compare_functions)
               : nullptr;
}
