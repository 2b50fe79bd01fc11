#include "build.h"

#include "arguments.h"
#include "process.h"
#include "symbols.h"
#include "workspace.h"

#include <ftw.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Each source file includes this first. It moves the file's static data, and the heap, by
 * CYCLES_LAYOUT_BYTES. An allocator adds 8 bytes to a block, so the block takes 32 more than that.
 */
static constexpr char layout_header[] =
    "#ifndef __ASSEMBLER__\n"
    "#pragma GCC system_header\n"
    "#ifdef __ELF__\n"
    "#define CYCLES_PAD_(section) \\\n"
    "    \".pushsection \" section \"\\n.p2align 6\\n.skip 64 + \" CYCLES_LAYOUT_TEXT_ \"\\n.popsection\\n\"\n"
    "__asm__(CYCLES_PAD_(\".bss\") CYCLES_PAD_(\".data\") CYCLES_PAD_(\".rodata\"));\n"
    "#endif\n"
    "__attribute__((weak, visibility(\"default\"))) void *volatile cycles_heap_padding;\n"
    "__attribute__((constructor, noinline)) static void\n"
    "#if defined(__x86_64__) || defined(__i386__)\n" LAYOUT_MARKER "1\n"
    "#elif defined(__thumb__) || defined(__riscv_compressed) || defined(__s390__)\n" LAYOUT_MARKER
    "2\n"
    "#else\n" LAYOUT_MARKER "4\n"
    "#endif\n"
    "(void)\n"
    "{\n"
    "    if (!cycles_heap_padding)\n"
    "#if __STDC_HOSTED__\n"
    "        cycles_heap_padding = __builtin_malloc(24 + CYCLES_LAYOUT_BYTES_)\n"
    "#endif\n"
    "        ;\n"
    "}\n"
    "#endif\n";

struct builder {
    char *subject;
    const char *command;
    enum build_mode mode;
    struct string_list words;
    int side, no_op_bytes;
    bool
        has_min_alignment; /* the compiler takes -fmin-function-alignment, as GCC does from 14 on */
};

static char *write_layout_header(int offset_bytes)
{
    char *const path = get_workspace_path("cycles-layout-%d.h", offset_bytes);
    FILE *const file = open_workspace_file(path, "w");
    fprintf(file, "#define CYCLES_LAYOUT_BYTES_ %d\n#define CYCLES_LAYOUT_TEXT_ \"%d\"\n%s",
            offset_bytes, offset_bytes, layout_header);
    close_workspace_file(file);
    return path;
}

/* Writes assembly that puts whatever is linked next offset_bytes past a multiple of 64, in each
 * section that a linker gathers apart. The flag R keeps it from being collected as garbage. */
static char *write_padding(int offset_bytes, [[maybe_unused]] bool is_retained)
{
    char *const path = get_workspace_path("padding.s");
    FILE *const file = open_workspace_file(path, "w");
#ifdef __ELF__
    static const char *const sections[][3] = {
        {"text.padding", "ax", "prog"},  {"text.startup", "ax", "prog"},
        {"text.hot", "ax", "prog"},      {"text.unlikely", "ax", "prog"},
        {"rodata.padding", "a", "prog"}, {"data.padding", "aw", "prog"},
        {"bss.padding", "aw", "no"}};
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        fprintf(file, ".section .%s,\"%s%s\",%%%sbits\n.p2align 6\n.skip %d\n", sections[i][0],
                sections[i][1], is_retained ? "R" : "", sections[i][2], 64 + offset_bytes);
    fputs(".section .note.GNU-stack,\"\",%progbits\n", file);
#else
    fprintf(file, ".text\n.p2align 6\n.skip %d\n", 64 + offset_bytes);
#endif
    close_workspace_file(file);
    return path;
}

/* Returns the flags that put each function offset_bytes past a multiple of 64, before -include. */
static char *format_alignment_flags(const struct builder *builder, int offset_bytes)
{
    const int no_op_count = offset_bytes / builder->no_op_bytes;
    return format_string("-falign-functions=64%s -fpatchable-function-entry=%d,%d",
                         builder->has_min_alignment ? " -fmin-function-alignment=64" : "",
                         no_op_count, no_op_count);
}

static char *format_compiler_command(const struct builder *builder, int offset_bytes,
                                     const char *program)
{
    char *const padding_path =
        write_padding(offset_bytes, strstr(builder->command, "gc-sections") != nullptr);
    char *const header_path = write_layout_header(offset_bytes);
    char *const parts[] = {insert_padding(&builder->words, padding_path),
                           format_alignment_flags(builder, offset_bytes), quote_word(header_path),
                           quote_word(program)};
    char *const text = format_string(
        "%s %s%s -include %s -o %s", parts[0], parts[1],
        builder->has_min_alignment ? "" : " -Wno-unused-command-line-argument", parts[2], parts[3]);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        free(parts[i]);
    free(padding_path);
    free(header_path);
    return text;
}

/* Flags are split at spaces, so a header whose path is not one plain word is found through CPATH.
 */
static char *format_script_command(const struct builder *builder, int offset_bytes,
                                   const char *directory, const char *program)
{
    char *const header_path = write_layout_header(offset_bytes), *const workspace =
                                                                     get_workspace_path("%s", "");
    const bool is_plain = !header_path[strcspn(header_path, " \t\n\"'\\$`#;&|<>()*?[]")];
    char *const parts[] = {format_alignment_flags(builder, offset_bytes), quote_word(directory),
                           quote_word(program), quote_word(workspace)};
    char *const text = format_string(
        "export CYCLES_CFLAGS='%s -include %s' CYCLES_BUILD_DIRECTORY=%s CYCLES_OUTPUT=%s%s%s; "
        "rm -rf \"$CYCLES_BUILD_DIRECTORY\"; mkdir \"$CYCLES_BUILD_DIRECTORY\" || exit; %s",
        parts[0], is_plain ? header_path : get_file_name(header_path), parts[1], parts[2],
        is_plain ? "" : " CPATH=\"${CPATH:+$CPATH:}\"", is_plain ? "" : parts[3], builder->command);
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        free(parts[i]);
    free(header_path);
    free(workspace);
    return text;
}

/* The first build is tried with the alignment flag that works under -Os, and then without it. */
static void build_layout(struct builder *builder, int layout, const char *program)
{
    char *const directory = get_workspace_path("build-%x-%d", (unsigned)builder->side, layout);
    const int offset_bytes = layout * layout_step_bytes;
    for (bool is_built = false; !is_built;) {
        char *const text = builder->mode == BUILD_SCRIPT
                               ? format_script_command(builder, offset_bytes, directory, program)
                               : format_compiler_command(builder, offset_bytes, program);
        struct command_result result;
        run_command(&(struct command){.text = text}, &result);
        is_built = !result.failure;
        if (!is_built && (layout || !builder->has_min_alignment))
            exit_with_command_error(builder->subject, "did not build", &result);
        if (is_built && access(program, X_OK))
            exit_with_command_error(
                builder->subject,
                builder->mode == BUILD_SCRIPT
                    ? "wrote no executable to $CYCLES_OUTPUT"
                    : "linked no program: use --build-script unless it is a compiler",
                &result);
        builder->has_min_alignment &= is_built;
        free_command_result(&result);
        free(text);
    }
    free(directory);
}

/* The first layout needs no no-ops, and its program shows their size. */
static void find_no_op_size(struct builder *builder, char *program)
{
    struct function_table table = read_functions(&program, 1);
    bool is_found = false;
    for (size_t i = 0; i < table.count && !is_found; i++) {
        const char *const marker = strstr(table.functions[i].name, LAYOUT_MARKER);
        is_found =
            marker && strchr("124", marker[strlen(LAYOUT_MARKER)]) && marker[strlen(LAYOUT_MARKER)];
        builder->no_op_bytes = is_found ? marker[strlen(LAYOUT_MARKER)] - '0' : 1;
    }
    if (!is_found && builder->mode == BUILD_SCRIPT && find_function(&table, "main"))
        exit_with_error("%s does not compile with $CYCLES_CFLAGS, so its layout cannot be varied",
                        builder->subject);
    free_functions(&table);
}

static struct string_list *found_libraries; /* nftw passes no context */

static int add_library(const char *path, const struct stat *, int type, struct FTW *)
{
    if (type == FTW_F && is_shared_library(path))
        append_string(found_libraries, path);
    return 0;
}

static void list_built_libraries(int side, struct string_list *libraries)
{
    char *const directory = get_workspace_path("build-%x-0", (unsigned)side);
    found_libraries = libraries;
    nftw(directory, add_library, 16, FTW_PHYS);
    free(directory);
}

static void list_neighbouring_libraries(const char *program, struct string_list *libraries)
{
    char *const pattern =
        format_string("%.*slib*.so*", (int)(get_file_name(program) - program), program);
    glob_t matches;
    if (!glob(pattern, 0, nullptr, &matches)) {
        for (size_t i = 0; i < matches.gl_pathc; i++)
            append_string(libraries, matches.gl_pathv[i]);
        globfree(&matches);
    }
    free(pattern);
}

void prepare_side(struct experiment *experiment, int side, enum build_mode mode,
                  struct build *build)
{
    const char *const command = experiment->sides[side].attributes[ATTRIBUTE_COMMAND];
    experiment->sides[side].layout_count = mode == BUILD_NONE ? 1 : max_layouts;
    if (mode ==
        BUILD_NONE) { /* A path may hold spaces, or anything else that the shell would read. */
        build->programs[0] =
            strchr(command, '/') && !access(command, F_OK) ? copy_string(command) : nullptr;
        build->commands[0] = build->programs[0] ? quote_word(command) : copy_string(command);
        if (build->programs[0])
            list_neighbouring_libraries(command, &build->inputs);
        return;
    }
    struct builder builder = {
        describe_side(experiment, side), command, mode, .side = side, .no_op_bytes = 1,
        .has_min_alignment = true};
    check_workspace(true);
    if (mode == BUILD_COMMAND) {
        builder.words = split_compiler_command(command, builder.subject);
        list_prebuilt_inputs(&builder.words, &build->inputs);
    }
    for (int layout = 0; layout < max_layouts; layout++) {
        show_progress("Building side %d in layout %d of %d", side + 1, layout + 1, max_layouts);
        build->programs[layout] = get_workspace_path("program-%x-%d", (unsigned)side, layout);
        build->commands[layout] = quote_word(build->programs[layout]);
        build_layout(&builder, layout, build->programs[layout]);
        if (!layout)
            find_no_op_size(&builder, build->programs[0]);
    }
    if (mode == BUILD_SCRIPT)
        list_built_libraries(side, &build->inputs);
    free_strings(&builder.words);
    free(builder.subject);
}
