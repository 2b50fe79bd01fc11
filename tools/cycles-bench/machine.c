#include "machine.h"

#include "process.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#ifdef __linux__
/* Cores within this factor of the highest capacity are one kind, whose clocks differ a little. */
constexpr double same_kind_capacity = 0.9;

/* Returns the first line of a file, or "". */
static char *read_first_line(const char *path, char *buffer, int size)
{
    FILE *const file = fopen(path, "r");
    if (!file || !fgets(buffer, size, file))
        *buffer = '\0';
    if (file)
        fclose(file);
    return buffer;
}

/* list is as in sysfs: "0-7,16". */
static bool is_in_cpu_list(char *list, size_t cpu)
{
    for (; *list >= '0' && *list <= '9'; list += *list == ',') {
        const size_t first = strtoul(list, &list, 10),
                     last = *list == '-' ? strtoul(list + 1, &list, 10) : first;
        if (cpu >= first && cpu <= last)
            return true;
    }
    return false;
}

/* Intel's P-cores are those of the PMU cpu_core. Arm and RISC-V give each core a capacity. */
static double get_capacity(size_t cpu, char *performance_cpus)
{
    char path[80], line[32];
    if (*performance_cpus)
        return is_in_cpu_list(performance_cpus, cpu) ? 2 : 1;
    snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu%zu/cpu_capacity", cpu);
    return strtod(read_first_line(path, line, sizeof line), nullptr);
}

char *confine_to_fastest_cores(void)
{
    static double capacities[CPU_SETSIZE];
    char performance_cpus[4096];
    double max_capacity = 0;
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus))
        return nullptr;
    const int allowed_count = CPU_COUNT(&cpus);
    read_first_line("/sys/devices/cpu_core/cpus", performance_cpus, sizeof performance_cpus);
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        capacities[cpu] = CPU_ISSET(cpu, &cpus) ? get_capacity(cpu, performance_cpus) : 0;
        max_capacity = capacities[cpu] > max_capacity ? capacities[cpu] : max_capacity;
    }
    for (size_t cpu = 0; cpu < CPU_SETSIZE; cpu++)
        if (capacities[cpu] < max_capacity * same_kind_capacity)
            CPU_CLR(cpu, &cpus);
    if (CPU_COUNT(&cpus) == allowed_count || sched_setaffinity(0, sizeof cpus, &cpus))
        return nullptr;
    return format_string("the performance cores (%d of %d CPUs)", CPU_COUNT(&cpus), allowed_count);
}
#else
char *confine_to_fastest_cores(void) { return nullptr; }
#endif

/* Returns null for no output. */
static char *capture_text(const char *script)
{
    char *const text = capture_output(script);
    if (text && *text)
        return text;
    free(text);
    return nullptr;
}

/* Hypervisors give many models one name, so the numbers that identify the model follow it. */
static char *identify_cpu(void)
{
    return capture_text(
        "if [ -r /proc/cpuinfo ]; then awk -F '[ \\t]*: *' '"
        "$1 ~ /^(model name|cpu|uarch)$/ && !name { name = $2 } "
        "$1 ~ /^(cpu family|model|CPU implementer|CPU part)$/ && !seen[$0]++ "
        "{ sub(/^(cpu|CPU) /, \"\", $1); numbers = numbers (numbers ? \", \" : \"\") $1 \" \" $2 } "
        "END { print name (name && numbers ? \" (\" numbers \")\" : numbers) }' /proc/cpuinfo; "
        "else sysctl -n machdep.cpu.brand_string || sysctl -n hw.model; fi");
}

void describe_machine(struct side *side)
{
    const time_t now = time(nullptr);
    struct utsname system = {};
    struct tm fields;
    char date[32], *const cpu = identify_cpu();
    uname(&system);
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &fields));
    side->attributes[ATTRIBUTE_DATE] = copy_string(date);
    side->attributes[ATTRIBUTE_CPU] = cpu ? cpu : copy_string(system.machine);
    side->attributes[ATTRIBUTE_SYSTEM] = copy_string(system.sysname);
    side->attributes[ATTRIBUTE_KERNEL] = copy_string(system.release);
    side->attributes[ATTRIBUTE_COMMIT] = capture_text("git rev-parse --verify -q HEAD");
}
