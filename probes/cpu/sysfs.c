/* Linux's cpufreq files, over every CPU: any of them may be offline, absent or the slowest. */
#include "cpu/sources.h"

#include <dirent.h>
#include <stdlib.h>

struct sysfs_totals {
    unsigned long cpu_count, max_count, invalid_count, policy_count, fixed_count, governor_cpu,
        driver_cpu;
    uint64_t unlimited_hz; /* the highest maximum of a CPU with no known limit */
};

/* No CPU reaches this, so a clock above a tenth of it has lost no digit. */
#define SYSFS_CEILING_HZ UINT64_C(9999999999)

/* An unterminated number is accepted only if one more digit would exceed ceiling_hz. */
static uint64_t sysfs_read_hz(struct cpu_text *text, const char *cpu, const char *name,
                              uint64_t ceiling_hz)
{
    cpu_read_text(text, cpu, name);
    uint64_t hz = cpu_parse_hz(text->bytes, strcmp(name, "clock_tick") ? CPU_KHZ : CPU_HZ);
    int is_complete =
        text->state == CPU_TERMINATED || hz * 10 > (ceiling_hz ? ceiling_hz : SYSFS_CEILING_HZ);
    return is_complete && cpu_matches(text->bytes, "N") ? cpu_validate_hz(hz) : 0;
}

/* Returns whether text is one of names; unknown if it is invalid, or may be a truncated one. */
static enum cpu_tristate sysfs_is_among(const struct cpu_text *text, const char *const *names)
{
    for (const char *c = text->bytes; *c; c++)
        if (*c < '-' || *c > 'z')
            return CPU_UNKNOWN;
    for (; *names; names++) {
        if (cpu_matches(text->bytes, *names))
            return CPU_YES;
        if (text->state == CPU_UNTERMINATED && cpu_skip_pattern(*names, text->bytes))
            return CPU_UNKNOWN;
    }
    return text->state == CPU_INVALID ? CPU_UNKNOWN : CPU_NO;
}

static enum cpu_tristate sysfs_is_fixed(const struct cpu_text *governor,
                                        const struct cpu_text *driver)
{
    static const char *const fixed[] = {"performance", "powersave", "userspace", NULL};
    /* These drivers scale the frequency themselves, and only reuse the governors' names. */
    static const char *const self_scaling_drivers[] = {"intel_pstate", "amd-pstate-epp", NULL};
    enum cpu_tristate is_fixed = sysfs_is_among(governor, fixed);
    enum cpu_tristate is_self_scaling = sysfs_is_among(driver, self_scaling_drivers);
    if (governor->state == CPU_ABSENT || (is_fixed == CPU_YES && is_self_scaling == CPU_UNKNOWN))
        return CPU_UNKNOWN;
    return is_self_scaling == CPU_YES ? CPU_NO : is_fixed;
}

static void sysfs_set_flag(struct cpu_flag *flag, enum cpu_tristate value, const char *source)
{
    flag->value = value;
    flag->source = source;
}

/* Stores the name of the lowest-numbered CPU, in any directory order. */
static void sysfs_store_name(char name[32], unsigned long *stored_cpu, const struct cpu_text *text,
                             unsigned long cpu_index)
{
    size_t length = strlen(text->bytes);
    if (!length || length >= 32 || (*name && *stored_cpu < cpu_index))
        return;
    memcpy(name, text->bytes, length + 1);
    *stored_cpu = cpu_index;
}

static void sysfs_read_policy(struct cpu_properties *properties, struct sysfs_totals *totals,
                              const char *cpu, unsigned long cpu_index, uint64_t max_hz)
{
    struct cpu_text text, governor, driver;
    const char *limit_source = "sysfs:scaling_max_freq";
    uint64_t high_hz = sysfs_read_hz(&text, cpu, "cpufreq/scaling_max_freq", max_hz);
    uint64_t low_hz = sysfs_read_hz(&text, cpu, "cpufreq/scaling_min_freq", high_hz);
    cpu_read_text(&governor, cpu, "cpufreq/scaling_governor");
    cpu_read_text(&driver, cpu, "cpufreq/scaling_driver");
    if (!max_hz && !high_hz && !low_hz && governor.state == CPU_ABSENT && !*driver.bytes)
        return; /* An offline CPU's files are there, but cannot be read. */
    sysfs_store_name(properties->governor, &totals->governor_cpu, &governor, cpu_index);
    sysfs_store_name(properties->driver, &totals->driver_cpu, &driver, cpu_index);

    enum cpu_tristate is_fixed = sysfs_is_fixed(&governor, &driver);
    totals->policy_count++;
    totals->fixed_count += is_fixed == CPU_YES || (low_hz && low_hz == high_hz);
    if (is_fixed == CPU_NO && low_hz && high_hz && low_hz != high_hz)
        sysfs_set_flag(&properties->scaling, CPU_YES, "sysfs:scaling_governor");

    if (cpu_matches(governor.bytes, "userspace")) {
        high_hz = sysfs_read_hz(&text, cpu, "cpufreq/scaling_setspeed", high_hz);
        limit_source = "sysfs:scaling_setspeed";
    } else if (is_fixed == CPU_YES && cpu_matches(governor.bytes, "powersave")) {
        high_hz = low_hz;
        limit_source = "sysfs:scaling_min_freq";
    }
    cpu_update_max(&properties->limit, high_hz, limit_source);
    if (!high_hz && (!max_hz || max_hz > totals->unlimited_hz))
        totals->unlimited_hz = max_hz ? max_hz : UINT64_MAX;
}

static void sysfs_read_cpu(struct cpu_properties *properties, struct sysfs_totals *totals,
                           const char *cpu, unsigned long cpu_index)
{
    struct cpu_text text;
    uint64_t base_hz, max_hz = sysfs_read_hz(&text, cpu, "cpufreq/cpuinfo_max_freq", 0);
    totals->cpu_count++;
    totals->max_count += max_hz != 0;
    totals->invalid_count += !max_hz && text.state != CPU_ABSENT;
    if (max_hz && properties->max.hz && max_hz != properties->max.hz)
        sysfs_set_flag(&properties->heterogeneous, CPU_YES, "sysfs:cpuinfo_max_freq");
    cpu_update_max(&properties->max, max_hz, "sysfs:cpuinfo_max_freq");
    cpu_read_text(&text, cpu, "cpufreq/scaling_available_frequencies");
    cpu_parse_levels(text.bytes, CPU_KHZ, &base_hz);
    cpu_update_max(&properties->base, base_hz, "sysfs:scaling_available_frequencies");
    sysfs_read_policy(properties, totals, cpu, cpu_index, max_hz);
}

static int sysfs_format_cpu_path(char cpu[CPU_TEXT_BYTES], const char *directory,
                                 unsigned long cpu_index)
{
    return (size_t)snprintf(cpu, CPU_TEXT_BYTES, "%s/cpu%lu", directory, cpu_index) <
           CPU_TEXT_BYTES;
}

/* Returns whether every online CPU states a maximum. */
static int sysfs_is_complete(const struct sysfs_totals *totals, const char *root,
                             const char *directory)
{
    struct cpu_text online, text;
    char cpu[CPU_TEXT_BYTES], *list = online.bytes;
    unsigned long online_count = 0;
    cpu_read_text(&online, directory, "online");
    if (online.state != CPU_TERMINATED) { /* Old kernels have no such list. */
        cpu_read_cpuinfo(root, &online_count);
        return totals->max_count == totals->cpu_count && totals->max_count >= online_count;
    }
    do {
        if (!cpu_skip_pattern(list, "N"))
            return 0;
        unsigned long cpu_index = strtoul(list, &list, 10);
        unsigned long last = *list == '-' ? strtoul(list + 1, &list, 10) : cpu_index;
        do {
            if (cpu_index > last || ++online_count > totals->max_count ||
                !sysfs_format_cpu_path(cpu, directory, cpu_index) ||
                !sysfs_read_hz(&text, cpu, "cpufreq/cpuinfo_max_freq", 0))
                return 0;
        } while (cpu_index++ < last);
    } while (*list++ == ',');
    return !list[-1];
}

static void sysfs_read_turbo(struct cpu_properties *properties, const char *directory)
{
    static const struct {
        const char *source, *on, *off;
        enum cpu_turbo_switch turbo_switch;
    } files[] = {{"sysfs:intel_pstate/no_turbo", "0", "1", CPU_NO_TURBO_FILE},
                 {"sysfs:cpufreq/boost", "1", "0", CPU_BOOST_FILE}};
    struct cpu_flag *const turbo = &properties->turbo;
    struct cpu_text text;
    for (size_t i = 0; i < CPU_COUNT(files) && !turbo->source; i++) {
        cpu_read_text(&text, directory, strchr(files[i].source, ':') + 1);
        if (cpu_matches(text.bytes, files[i].on))
            sysfs_set_flag(turbo, CPU_YES, files[i].source);
        if (cpu_matches(text.bytes, files[i].off))
            sysfs_set_flag(turbo, CPU_NO, files[i].source);
        if (turbo->source)
            properties->turbo_switch = files[i].turbo_switch;
    }
}

int cpu_read_sysfs(struct cpu_properties *properties, const char *root,
                   struct cpu_clock *clock_tick)
{
    const struct cpu_clock unknown = {0, NULL};
    struct sysfs_totals totals = {0, 0, 0, 0, 0, 0, 0, 0};
    struct cpu_text text;
    char directory[CPU_TEXT_BYTES], cpu[CPU_TEXT_BYTES];
    size_t length =
        (size_t)snprintf(directory, sizeof directory, "%s/sys/devices/system/cpu", root);
    DIR *listing = length < sizeof directory ? opendir(directory) : NULL;
    if (!listing)
        return 1;
    for (struct dirent *entry; (entry = readdir(listing)) != NULL;) {
        if (!cpu_matches(entry->d_name, "cpuN"))
            continue;
        unsigned long cpu_index = strtoul(entry->d_name + 3, NULL, 10);
        if (!sysfs_format_cpu_path(cpu, directory, cpu_index))
            continue;
        sysfs_read_cpu(properties, &totals, cpu, cpu_index);
        cpu_update_max(clock_tick, sysfs_read_hz(&text, cpu, "clock_tick", 0), "sysfs:clock_tick");
    }
    closedir(listing);
    sysfs_read_turbo(properties, directory);
    if (totals.policy_count && totals.fixed_count == totals.policy_count)
        sysfs_set_flag(&properties->scaling, CPU_NO, "sysfs:scaling_governor");
    if (totals.max_count && !properties->heterogeneous.source &&
        sysfs_is_complete(&totals, root, directory))
        sysfs_set_flag(&properties->heterogeneous, CPU_NO, "sysfs:cpuinfo_max_freq");
    if (properties->limit.hz < totals.unlimited_hz)
        properties->limit = unknown;
    if (totals.invalid_count)
        properties->max = unknown;
    return !totals.invalid_count;
}
