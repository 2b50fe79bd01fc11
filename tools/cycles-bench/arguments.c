#include "arguments.h"

#include "process.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool matches_any(const char *word, const char *const *patterns)
{
    while (*patterns && fnmatch(*patterns, word, 0))
        patterns++;
    return *patterns != nullptr;
}

#define MATCHES_ANY(word, ...) matches_any(word, (const char *const[]){__VA_ARGS__, nullptr})

bool is_shared_library(const char *path)
{
    return MATCHES_ANY(get_file_name(path), "*.so", "*.so.[0-9]*", "*.dylib");
}

static bool is_prebuilt_file(const char *word)
{
    return *word != '-' && (MATCHES_ANY(word, "*.o", "*.a") || is_shared_library(word));
}

/* Returns whether the next word is this option's value. */
static bool takes_value(const char *word)
{
    return MATCHES_ANY(word, "-[ABDILTUelouxz]", "-X*", "-M[FJQT]", "-include", "-imacros",
                       "-isystem", "-iquote", "-idirafter", "-isysroot", "--sysroot", "-target",
                       "-arch", "-framework", "-mllvm", "--param");
}

static bool is_option(const char *word, char letter) { return word[0] == '-' && word[1] == letter; }

/* Returns the value of the one-letter option at index, attached or in the next word. */
static const char *get_option_value(const struct string_list *words, size_t index)
{
    const char *const word = words->items[index];
    return word[2] || index + 1 == words->count ? word + 2 : words->items[index + 1];
}

static size_t get_next_index(const struct string_list *words, size_t index)
{
    return index + 1 + (takes_value(words->items[index]) && index + 1 < words->count);
}

static void check_compiler_command(const struct string_list *words, const char *subject)
{
    size_t index = 0;
    while (index < words->count && strchr(words->items[index], '='))
        index++;
    if (index == words->count)
        exit_with_error("%s names no compiler", subject);
    if (MATCHES_ANY(get_file_name(words->items[index]), "*make", "ninja", "meson", "bazel", "cargo",
                    "scons", "configure", "cd"))
        exit_with_error("%s runs %s, which is not a compiler: use --build-script", subject,
                        words->items[index]);
    for (; index < words->count; index = get_next_index(words, index))
        if (MATCHES_ANY(words->items[index], "-o*", "-[cES]"))
            exit_with_error("%s: leave out %s, since cycles-bench links the program and names it",
                            subject, words->items[index]);
}

struct string_list split_compiler_command(const char *command, const char *subject)
{
    char *const script =
        format_string("for word in %s\ndo printf '%%s\\0' \"$word\"; done", command);
    struct string_list words = {};
    struct command_result result;
    run_command(&(struct command){.text = script}, &result);
    if (result.failure)
        exit_with_command_error(subject, "is not a single compiler command: use --build-script",
                                &result);
    for (const char *word = result.output; word < result.output + result.output_size;
         word += strlen(word) + 1)
        append_string(&words, word);
    free_command_result(&result);
    free(script);
    check_compiler_command(&words, subject);
    return words;
}

static void print_word(FILE *stream, const char *word)
{
    char *const quoted = quote_word(word);
    fprintf(stream, " %s", quoted);
    free(quoted);
}

/* -x applies to every later input, so the command's own setting is restored. */
static void print_padding(FILE *stream, const char *padding_path, const char *language)
{
    fputs(" -x assembler", stream);
    print_word(stream, padding_path);
    if (!language)
        return;
    fputs(" -x", stream);
    print_word(stream, language);
}

/* -s is dropped, since the symbol table shows what moved. */
char *insert_padding(const struct string_list *words, const char *padding_path)
{
    const char *language = "none";
    char *text;
    size_t size;
    FILE *const stream = open_memstream(&text, &size);
    if (!stream)
        exit_with_error("out of memory");
    fputs("exec env", stream);
    for (size_t index = 0; index < words->count;) {
        const size_t next_index = get_next_index(words, index);
        const char *const word = words->items[index], *const last_word =
                                                          words->items[next_index - 1];
        const bool is_linker_input = !strcmp(word, "-Xlinker") && is_prebuilt_file(last_word);
        if (is_option(word, 'x'))
            language = get_option_value(words, index);
        if (index && (is_prebuilt_file(word) || is_linker_input || is_option(word, 'l')))
            print_padding(stream, padding_path, language);
        for (; index < next_index; index++)
            if (strcmp(word, "-s") != 0)
                print_word(stream, words->items[index]);
    }
    print_padding(stream, padding_path, nullptr);
    if (fclose(stream))
        exit_with_error("out of memory");
    return text;
}

/* Appends the first libNAME.a, and the first libNAME.so, of the -L directories. */
static void find_library(const struct string_list *words, const char *name,
                         struct string_list *inputs)
{
    for (int is_shared = 0; is_shared < 2; is_shared++) {
        const size_t count = inputs->count;
        for (size_t index = 0; index < words->count && inputs->count == count;
             index = get_next_index(words, index)) {
            if (!is_option(words->items[index], 'L'))
                continue;
            const char *const directory = get_option_value(words, index);
            char *const path = *name == ':' ? format_string("%s/%s", directory, name + 1)
                                            : format_string("%s/lib%s.%s", directory, name,
                                                            is_shared ? "so" : "a");
            if (!access(path, R_OK))
                append_string(inputs, path);
            free(path);
        }
    }
}

/* -Wl, passes on words that are separated by commas. */
static void list_linker_inputs(const char *word, struct string_list *inputs)
{
    char *const copy = copy_string(word), *position;
    for (char *part = strtok_r(copy, ",", &position); part;
         part = strtok_r(nullptr, ",", &position))
        if (is_prebuilt_file(part) && !access(part, R_OK))
            append_string(inputs, part);
    free(copy);
}

void list_prebuilt_inputs(const struct string_list *words, struct string_list *inputs)
{
    for (size_t index = 1; index < words->count; index++) {
        const char *const word = words->items[index];
        if (is_option(word, 'l'))
            find_library(words, get_option_value(words, index), inputs);
        else if (MATCHES_ANY(word, "-Wl,*"))
            list_linker_inputs(word, inputs);
        else if (is_prebuilt_file(word) && !access(word, R_OK))
            append_string(inputs, word);
    }
}
