#include "layout.h"

#include "arguments.h"
#include "libraries.h"
#include "symbols.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

/* A message names so many files or functions. */
constexpr size_t max_named_count = 4;

/* Start-up code, compiler thunks, section markers and cold parts are never a workload's hot code.
 */
static bool is_workload_code(const struct function *function)
{
    static const char marker_pattern[] = "*" LAYOUT_MARKER "*";
    static const char *const patterns[] = {"_start",
                                           "_init",
                                           "_fini",
                                           "*tm_clones",
                                           "frame_dummy",
                                           "__do_global_*",
                                           "call_weak_fn",
                                           "load_gp",
                                           "__wrap_main",
                                           "__libc_csu_*",
                                           "_dl_relocate_static_pie",
                                           "__x86.get_pc_thunk.*",
                                           "*.cold",
                                           "*.cold.*",
                                           marker_pattern,
                                           "_GLOBAL__sub_I_*",
                                           "*data_start",
                                           "*etext",
                                           "__stack_chk_fail_local",
                                           "*atexit",
                                           ".*"};
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++)
        if (!fnmatch(patterns[i], function->name, 0))
            return false;
    return true;
}

/* A function has moved if it started in each quarter of 64 bytes. */
static bool has_moved(const struct function *function)
{
    for (int layout = 0; layout < max_layouts; layout++)
        if (!(function->offset_mask >> layout * layout_step_bytes &
              ((1U << layout_step_bytes) - 1)))
            return false;
    return true;
}

static bool is_unmoved(const struct function *function)
{
    return function && !has_moved(function) && is_workload_code(function);
}

/* Adds to the counts of side, if that is not null. Returns whether table is not empty, and all
 * moved. */
static bool count_moved_functions(const struct function_table *table, struct side *side)
{
    size_t count = 0, moved_count = 0;
    for (size_t i = 0; i < table->count; i++) {
        count += is_workload_code(&table->functions[i]);
        moved_count += is_workload_code(&table->functions[i]) && has_moved(&table->functions[i]);
    }
    if (side) {
        side->function_count += count;
        side->moved_function_count += moved_count;
    }
    return count && moved_count == count;
}

static bool has_copy(const struct string_list *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++)
        if (have_same_content(files->items[i], path))
            return true;
    return false;
}

static void add_name(struct string_list *names, const char *name)
{
    if (!contains_string(names, name))
        append_string(names, name);
}

/* One side, as it is checked against another. */
struct linked_side {
    const struct build *build;
    struct function_table program;
};

/* Names each shared library of side that other lacks, unless it was rebuilt and moved in each
 * layout. */
static void check_shared_libraries(const struct build *build, const struct build *other,
                                   struct side *counts, struct string_list *names)
{
    const struct string_list *const loaded = get_loaded_files(build, 0);
    for (size_t i = 0; i < loaded->count; i++) {
        char *paths[max_layouts];
        if (!is_shared_library(loaded->items[i]))
            continue;
        for (int layout = 0; layout < max_layouts; layout++) {
            paths[layout] = find_namesake(get_loaded_files(build, layout), loaded->items[i]);
            paths[layout] = paths[layout] ? paths[layout] : loaded->items[i];
        }
        const bool is_rebuilt = strcmp(paths[0], paths[1]) != 0;
        struct function_table table =
            is_rebuilt ? read_functions(paths, max_layouts) : (struct function_table){};
        if (!count_moved_functions(&table, counts) &&
            !has_copy(get_loaded_files(other, 0), loaded->items[i]))
            add_name(names, is_rebuilt ? get_file_name(loaded->items[i]) : loaded->items[i]);
        free_functions(&table);
    }
}

/* A function that did not move is still comparable if it has the same place and size on both sides.
 */
static bool is_displaced(const struct function *function, const struct linked_side *other)
{
    const struct function *const counterpart = find_function(&other->program, function->name);
    return !counterpart || counterpart->offset_mask != function->offset_mask ||
           counterpart->size != function->size;
}

/* Names each object or archive of side with a function that did not move, if either differs in
 * other. */
static void check_static_inputs(const struct linked_side *side, const struct linked_side *other,
                                struct string_list *names)
{
    for (size_t i = 0; i < side->build->inputs.count; i++) {
        char *const *const path = &side->build->inputs.items[i];
        if (is_shared_library(*path))
            continue;
        const bool is_different = !has_copy(&other->build->inputs, *path);
        struct function_table table = read_functions(path, 1);
        for (size_t index = 0; index < table.count; index++) {
            const struct function *const function =
                find_function(&side->program, table.functions[index].name);
            if (is_unmoved(function) && (is_different || is_displaced(function, other)))
                add_name(names, *path);
        }
        free_functions(&table);
    }
}

/* For code whose file is not known. */
static void check_functions(const struct linked_side *side, const struct linked_side *other,
                            struct string_list *names)
{
    if (!count_moved_functions(&side->program, nullptr) && !find_function(&side->program, "main") &&
        !find_function(&side->program, "_main"))
        add_name(names, "a program with no symbol table");
    for (size_t i = 0; i < side->program.count && names->count <= max_named_count; i++) {
        const struct function *const function = &side->program.functions[i];
        if (is_unmoved(function) && is_displaced(function, other)) {
            char *const name = format_string("%s()", function->name);
            add_name(names, name);
            free(name);
        }
    }
}

/* Returns null for no names. */
static char *join_names(const struct string_list *names)
{
    char *text = nullptr;
    for (size_t i = 0; i < names->count && i <= max_named_count; i++) {
        char *const previous = text;
        text = format_string("%s%s%s", i ? previous : "", i ? ", " : "",
                             i < max_named_count ? names->items[i] : "...");
        free(previous);
    }
    return text;
}

void verify_layouts(struct experiment *experiment, const struct build *builds)
{
    struct linked_side baseline = {};
    for (int index = 0; index < experiment->side_count; index++) {
        struct side *const side = &experiment->sides[index];
        struct string_list names = {};
        if (!side->is_live)
            continue;
        struct linked_side linked = {&builds[index],
                                     read_functions(builds[index].programs, max_layouts)};
        const bool is_candidate = baseline.build != nullptr;
        count_moved_functions(&linked.program, side);
        check_shared_libraries(linked.build, is_candidate ? baseline.build : linked.build, side,
                               &names);
        if (!index) {
            baseline = linked;
            continue;
        }
        if (is_candidate) {
            check_shared_libraries(baseline.build, linked.build, nullptr, &names);
            check_static_inputs(&baseline, &linked, &names);
            check_static_inputs(&linked, &baseline, &names);
        }
        if (is_candidate && !names.count) {
            check_functions(&baseline, &linked, &names);
            check_functions(&linked, &baseline, &names);
        }
        side->attributes[ATTRIBUTE_UNVERIFIED] = join_names(&names);
        free_strings(&names);
        free_functions(&linked.program);
    }
    free_functions(&baseline.program);
}
