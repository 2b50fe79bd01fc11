#include "explain.h"

#include "process.h"
#include "workspace.h"

#include <ctype.h>
#include <dirent.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The counted iterations are a power of two that makes about so many instructions, up to a limit.
 * It depends on no timing, so every run counts the same iterations. */
constexpr double target_instructions = 1e7;
constexpr double max_iteration_count = 65536;

struct profile {
    struct function_cost *costs;
    size_t count;
};

void require_valgrind(void)
{
    char *const version = capture_output("valgrind --version");
    if (!version)
        exit_with_error(
            "--explain needs Valgrind, and no valgrind command runs here: install the package valgrind");
    free(version);
}

static const char *diagnose_valgrind(const char *output)
{
    if (strstr(output, "signal 4 (SIGILL)"))
        return "uses an instruction that Valgrind lacks, such as one of AVX-512 or SVE: for --explain, build it without that extension";
    if (strstr(output, "debuginfo reader"))
        return "has debugging information that this Valgrind cannot read: for --explain, build it with -gdwarf-4 or without -g";
    return nullptr;
}

/* In Callgrind's format, ob= and fn= name an object and a function, a line of two numbers is a
 * position and its cost, and the one after calls= is the callee's inclusive cost. */
static void read_callgrind_file(FILE *file, double sign, struct profile *profile)
{
    char *line = nullptr, *object = copy_string("");
    size_t capacity = 0;
    for (bool is_call_cost = false; getline(&line, &capacity, file) > 0;
         is_call_cost = !strncmp(line, "calls=", 6)) {
        line[strcspn(line, "\n")] = '\0';
        if (!strncmp(line, "ob=", 3)) {
            free(object);
            object = copy_string(get_file_name(line + 3));
        } else if (!strncmp(
                       line, "fn=",
                       3)) { /* An address differs between builds, so its object stands for it. */
            char *const name =
                strncmp(line, "fn=0x", 5) != 0
                    ? copy_string(line + 3)
                    : format_string("(no symbol) %s",
                                    strncmp(object, "program-", 8) != 0 ? object : "program");
            APPEND(profile->costs, profile->count, (struct function_cost){name, 0});
        } else if (isdigit((unsigned char)*line) && !is_call_cost && profile->count &&
                   strchr(line, ' ')) {
            profile->costs[profile->count - 1].instructions +=
                sign * strtod(strchr(line, ' '), nullptr);
        }
    }
    free(line);
    free(object);
}

/* Reads and removes the file of each process. */
static void read_callgrind_files(double sign, struct profile *profile)
{
    char *const directory = get_workspace_path("%s", "");
    DIR *const listing = opendir(directory);
    for (const struct dirent *entry; listing && (entry = readdir(listing)) != nullptr;) {
        if (strncmp(entry->d_name, "callgrind.", strlen("callgrind.")) != 0)
            continue;
        char *const path = get_workspace_path("%s", entry->d_name);
        FILE *const file = open_workspace_file(path, "r");
        read_callgrind_file(file, sign, profile);
        fclose(file);
        remove(path);
        free(path);
    }
    if (listing)
        closedir(listing);
    free(directory);
}

/* Adds sign times the cost of a process in which series runs iteration_count iterations, and every
 * other benchmark one. env lets the command start with assignments. Returns the total that it
 * added. */
static double add_run(struct launcher *launcher, const struct series *series,
                      double iteration_count, double sign, struct profile *profile)
{
    static constexpr struct run_request single_iteration = {.iteration_count = 1};
    const char *const command = launcher->builds[series->side].commands[0];
    const bool has_assignment = memchr(command, '=', strcspn(command, " \t")) && *command != '\'';
    char *const prefix = format_string(
        "valgrind -q --tool=callgrind --trace-children=yes --separate-recs=1 --compress-strings=no "
        "--compress-pos=no --vgdb=no --callgrind-out-file=%%q{CYCLES_BENCH_DIRECTORY}/callgrind.%%p%s",
        has_assignment ? " env" : "");
    const size_t first = profile->count;
    double total = 0;
    for (size_t i = 0; i < launcher->experiment->benchmark_count; i++)
        launcher->experiment->benchmarks[i]->request = single_iteration;
    series->benchmark->request.iteration_count = (unsigned long)iteration_count;
    launch_program(launcher, &(struct launch){series->side, 0, &single_iteration, prefix,
                                              .diagnose = diagnose_valgrind});
    read_callgrind_files(sign, profile);
    for (size_t i = first; i < profile->count; i++)
        total += profile->costs[i].instructions;
    free(prefix);
    return total;
}

static void free_profile(struct profile *profile)
{
    for (size_t i = 0; i < profile->count; i++)
        free(profile->costs[i].name);
    free(profile->costs);
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(((const struct function_cost *)left)->name,
                  ((const struct function_cost *)right)->name);
}

static void set_functions(struct series *series, struct profile *profile, double iteration_count)
{
    double instructions = 0;
    if (profile->count)
        qsort(profile->costs, profile->count, sizeof *profile->costs, compare_names);
    for (size_t i = 0; i < profile->count; i++) {
        instructions += profile->costs[i].instructions;
        if (i + 1 < profile->count && !compare_names(&profile->costs[i], &profile->costs[i + 1]))
            continue;
        if (instructions != 0)
            APPEND(series->functions, series->function_count,
                   (struct function_cost){copy_string(profile->costs[i].name),
                                          instructions / iteration_count});
        instructions = 0;
    }
}

/* The difference of two runs leaves out the set-up and the first iteration. */
static void explain_group(struct launcher *launcher, const struct group *group)
{
    struct profile profiles[max_sides] = {};
    double max_instructions = 1;
    for (size_t member = 0; member < group->member_count; member++) {
        const struct series *const series = group->members[member];
        struct profile trial = {};
        if (!launcher->experiment->sides[series->side].is_live)
            continue;
        show_progress("Counting the instructions of %s", series->benchmark->label);
        const double instructions = add_run(launcher, series, 1, -1, &profiles[member]) +
                                    add_run(launcher, series, 2, 1, &trial);
        if (instructions <= 0)
            exit_with_error(
                "Callgrind counted no instructions for '%s' of %s: give the program itself, with a set-up that does not vary",
                series->benchmark->label, describe_side(launcher->experiment, series->side));
        max_instructions = fmax(max_instructions, instructions);
        free_profile(&trial);
    }
    const double iteration_count = fmin(
        exp2(fmax(floor(log2(target_instructions / max_instructions)), 0)), max_iteration_count);
    for (size_t member = 0; member < group->member_count; member++) {
        if (!profiles[member].count)
            continue;
        add_run(launcher, group->members[member], 1 + iteration_count, 1, &profiles[member]);
        set_functions(group->members[member], &profiles[member], iteration_count);
        free_profile(&profiles[member]);
    }
}

void count_instructions(struct launcher *launcher)
{
    for (size_t i = 0; i < launcher->experiment->group_count; i++)
        explain_group(launcher, &launcher->experiment->groups[i]);
}
