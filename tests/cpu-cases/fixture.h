/* A synthetic sysroot in a temporary directory, and assertions on what is read from it. */
#ifndef CYCLES_TESTS_CPU_FIXTURE_H
#define CYCLES_TESTS_CPU_FIXTURE_H

#include "../check.h"
#include "cpu/sources.h"

#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define mkdir(path, mode) mkdir(path)
#endif

#define SYS "sys/devices/system/cpu/"
#define MAX0 SYS "cpu0/cpufreq/cpuinfo_max_freq"

constexpr uint64_t MHZ = 1'000'000;

static char root[64], created_paths[128][160];
static size_t created_count;
static struct cpu_properties properties;

/* Removes every created path. */
static void remove_sysroot()
{
    while (created_count)
        if (remove(created_paths[--created_count]) != 0)
            rmdir(created_paths[created_count]);
}

static const char *record_path(const char *path)
{
    CHECK(created_count < CPU_COUNT(created_paths));
    snprintf(created_paths[created_count], sizeof *created_paths, "%s", path);
    return created_paths[created_count++];
}

/* Returns the path of name, with its parent directories created and any old file removed. */
static const char *prepare_path(const char *name)
{
    static char path[sizeof *created_paths];
    snprintf(path, sizeof path, "%s/%s", root, name);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        if (mkdir(path, 0700) == 0)
            record_path(path);
        *slash = '/';
    }
    return remove(path) == 0 ? path : record_path(path);
}

static void write_bytes(const char *name, const char *bytes, size_t length)
{
    FILE *file = fopen(prepare_path(name), "wb");
    CHECK(file != nullptr);
    CHECK_EQUAL(fwrite(bytes, 1, length, file), length);
    CHECK(fclose(file) == 0);
}

static void write_file(const char *name, const char *text)
{
    write_bytes(name, text, strlen(text));
}

static void write_cpufreq(int cpu, const char *file, const char *line)
{
    char name[96], text[96];
    if (!line)
        return;
    snprintf(name, sizeof name, SYS "cpu%d/cpufreq/%s", cpu, file);
    snprintf(text, sizeof text, "%s\n", line);
    write_file(name, text);
}

static void write_policy(int cpu, const char *low_khz, const char *high_khz, const char *governor,
                         const char *driver)
{
    write_cpufreq(cpu, "cpuinfo_max_freq", "3000000");
    write_cpufreq(cpu, "scaling_min_freq", low_khz);
    write_cpufreq(cpu, "scaling_max_freq", high_khz);
    write_cpufreq(cpu, "scaling_governor", governor);
    write_cpufreq(cpu, "scaling_driver", driver);
}

static const struct cpu_properties *read_sysroot()
{
    memset(&properties, 0xff, sizeof properties);
    cpu_read_properties(&properties, root);
    return &properties;
}

static bool is_clock(struct cpu_clock clock, uint64_t hz, const char *source)
{
    if (clock.hz == hz && (hz ? clock.source && strcmp(clock.source, source) == 0 : !clock.source))
        return true;
    fprintf(stderr, "the clock is %llu from %s, expected %llu from %s\n",
            (unsigned long long)clock.hz, clock.source ? clock.source : "nowhere",
            (unsigned long long)hz, hz ? source : "nowhere");
    return false;
}

static bool has_cpuinfo_max(const char *text, uint64_t mhz, const char *source)
{
    write_file("proc/cpuinfo", text);
    return is_clock(read_sysroot()->max, mhz * MHZ, source);
}

#endif
