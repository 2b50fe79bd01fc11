#include "output.h"

#include "saved.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

static const struct format formats[] = {{"table", ".txt", print_table},
                                        {"markdown", ".md", print_markdown},
                                        {"csv", ".csv", print_csv},
                                        {"json", ".json", print_json},
                                        {"svg", ".svg", print_svg},
                                        {"cycles", ".cycles", print_saved},
                                        {"github", nullptr, print_github},
                                        {"bencher", nullptr, print_bencher},
                                        {"bencher-v0", nullptr, print_bencher_version_0},
                                        {}};

const struct format *find_format(const char *name)
{
    name += strspn(name, " \t");
    const size_t length = strcspn(name, " \t\r\n");
    for (const struct format *format = formats; format->name; format++)
        if (strlen(format->name) == length && !strncasecmp(format->name, name, length))
            return format;
    exit_with_error(
        "--format=%s: the formats are table, markdown, csv, json, svg, cycles, github, bencher and bencher-v0",
        name);
}

static const struct format *find_file_format(const char *path)
{
    const char *const extension = strrchr(get_file_name(path), '.');
    for (const struct format *format = formats; extension && format->extension; format++)
        if (!strcasecmp(format->extension, extension))
            return format;
    exit_with_error(
        "--output=%s: the extension gives the format, and is .cycles, .json, .csv, .md, .svg or .txt",
        path);
}

/* A symbolic link is written through. */
static char *resolve_path(const char *path)
{
    char *const target = realpath(path, nullptr);
    return target ? target : copy_string(path);
}

void check_output_path(const char *path)
{
    char *const target = resolve_path(path);
    char *const directory = format_string("%.*s.", (int)(get_file_name(target) - target), target);
    struct stat status;
    find_file_format(path);
    if (!stat(target, &status) && !S_ISREG(status.st_mode))
        exit_with_error("--output=%s is not a regular file", path);
    if (access(directory, W_OK))
        exit_with_error("cannot write %s: %s", path, strerror(errno));
    free(directory);
    free(target);
}

/* Returns 0, or an errno value. */
static int write_file(const char *path, const struct format *format,
                      const struct experiment *experiment)
{
    FILE *const file = fopen(path, "wbx");
    if (!file)
        return errno;
    format->print(file, experiment);
    const int error = fflush(file) || ferror(file) || fsync(fileno(file)) ? errno : 0;
    return fclose(file) && !error ? errno : error;
}

void write_output_files(const struct experiment *experiment, const struct string_list *paths)
{
    struct string_list targets = {}, temporaries = {};
    const char *path = nullptr;
    int error = 0;
    for (size_t i = 0; i < paths->count && !error; i++) {
        path = paths->items[i];
        APPEND(targets.items, targets.count, resolve_path(path));
        APPEND(temporaries.items, temporaries.count,
               format_string("%s.%ld.%zu", targets.items[i], (long)getpid(), i));
        error = write_file(temporaries.items[i], find_file_format(path), experiment);
    }
    for (size_t i = 0; i < temporaries.count; i++) {
        if (!error && rename(temporaries.items[i], targets.items[i])) {
            error = errno;
            path = paths->items[i];
        }
        if (error)
            remove(temporaries.items[i]);
    }
    if (error)
        exit_with_error("cannot write %s: %s", path, strerror(error));
    free_strings(&targets);
    free_strings(&temporaries);
}

void flush_standard_output(void)
{
    if (fflush(stdout) || ferror(stdout))
        exit_with_error("cannot write the output: %s", strerror(errno));
}
