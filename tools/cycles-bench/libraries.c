#include "libraries.h"

#include "arguments.h"

#include <string.h>
#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static bool is_same_file(const char *left_path, const char *right_path)
{
    struct stat left, right;
    return !stat(left_path, &left) && !stat(right_path, &right) && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}

bool have_same_content(const char *left_path, const char *right_path)
{
    if (is_same_file(left_path, right_path))
        return true;
    FILE *const left = fopen(left_path, "rb"), *const right = fopen(right_path, "rb");
    bool is_same = left && right;
    for (int byte = 0; is_same && byte != EOF;) {
        byte = getc_unlocked(left);
        is_same = byte == getc_unlocked(right);
    }
    if (left)
        fclose(left);
    if (right)
        fclose(right);
    return is_same;
}

const struct string_list *get_loaded_files(const struct build *build, int layout)
{
    return build->mappings[layout].count ? &build->mappings[layout] : &build->inputs;
}

char *find_namesake(const struct string_list *files, const char *path)
{
    const char *const name = get_file_name(path);
    for (size_t i = 0; i < files->count; i++)
        if (is_shared_library(files->items[i]) &&
            !strncmp(get_file_name(files->items[i]), name, strcspn(name, ".") + 1))
            return files->items[i];
    return nullptr;
}

static bool was_written_since(const char *path, struct timespec start_time)
{
    struct stat status;
    return !stat(path, &status) && status.st_mtime <= time(nullptr) &&
           (status.st_mtim.tv_sec != start_time.tv_sec
                ? status.st_mtim.tv_sec > start_time.tv_sec
                : status.st_mtim.tv_nsec > start_time.tv_nsec);
}

void check_libraries(const struct experiment *experiment, const struct build *builds, int side,
                     struct timespec start_time)
{
    const struct string_list *const loaded = &builds[side].mappings[0];
    for (size_t i = 0; i < loaded->count; i++) {
        const char *const path = loaded->items[i];
        if (!is_shared_library(path) || !contains_string(&builds->mappings[0], path))
            continue;
        const char *const intended[] = {find_namesake(&builds->inputs, path),
                                        find_namesake(&builds[side].inputs, path)};
        for (int which = 0; which < 2; which++)
            if (intended[which] && !have_same_content(intended[which], path))
                exit_with_error(
                    "%s and the baseline both load %s, instead of %s: link with -Wl,-rpath, and check LD_LIBRARY_PATH",
                    describe_side(experiment, side), path, intended[which]);
        if (was_written_since(path, start_time))
            exit_with_error(
                "%s and the baseline both load %s, which the last build overwrote: build in $CYCLES_BUILD_DIRECTORY",
                describe_side(experiment, side), path);
    }
}
