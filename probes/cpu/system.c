/* The maximum clock on systems other than Linux. The parsers are compiled everywhere, for tests. */
#include "cpu/sources.h"

/* Returns the highest number between before and after in any line. after excludes truncation. */
static uint64_t system_parse_max_hz(FILE *file, const char *before, enum cpu_unit unit,
                                    const char *after)
{
    struct cpu_clock max = {0, NULL};
    struct cpu_text line;
    for (long remaining_bytes = CPU_FILE_BYTES; cpu_read_line(&line, file, &remaining_bytes);) {
        const char *value = NULL;
        for (const char *c = line.bytes; *c && !value;
             c += strcspn(c, " \t"), c = cpu_skip_pattern(c, ""))
            value = cpu_skip_pattern(c, before);
        uint64_t hz = value ? cpu_validate_hz(cpu_scan_hz(&value, unit)) : 0;
        if (hz && cpu_skip_pattern(value, after))
            cpu_update_max(&max, hz, NULL);
    }
    return max.hz;
}

uint64_t cpu_parse_lsattr(FILE *file)
{
    return system_parse_max_hz(file, "frequency", CPU_HZ, "Processor");
}

uint64_t cpu_parse_psrinfo(FILE *file)
{
    return system_parse_max_hz(file, "operates at", CPU_NO_UNIT, "");
}

#if defined _WIN32
#include <windows.h>

void cpu_read_system(struct cpu_properties *properties)
{
    for (unsigned cpu = 0;; cpu++) {
        char key[64];
        DWORD mhz = 0, bytes = sizeof mhz;
        snprintf(key, sizeof key, "HARDWARE\\DESCRIPTION\\System\\CentralProcessor\\%u", cpu);
        if (RegGetValueA(HKEY_LOCAL_MACHINE, key, "~MHz", RRF_RT_REG_DWORD, NULL, &mhz, &bytes))
            return;
        cpu_update_max(&properties->max, cpu_validate_hz(mhz * UINT64_C(1000000)), "registry:~MHz");
    }
}

#elif defined __OpenBSD__
#include <sys/types.h>

#include <sys/sysctl.h>

void cpu_read_system(struct cpu_properties *properties)
{
    int name[] = {CTL_HW, HW_CPUSPEED}, mhz = 0;
    size_t bytes = sizeof mhz;
    if (sysctl(name, 2, &mhz, &bytes, NULL, 0) == 0)
        cpu_update_max(&properties->max, cpu_validate_hz((uint64_t)mhz * 1000000),
                       "sysctl:hw.cpuspeed");
}

#elif defined __APPLE__ || defined __FreeBSD__ || defined __NetBSD__ || defined __DragonFly__
#include <sys/types.h>

#include <sys/sysctl.h>

static int system_read_sysctl(const char *source, void *value, size_t bytes)
{
    return sysctlbyname(strchr(source, ':') + 1, value, &bytes, NULL, 0) == 0;
}

void cpu_read_system(struct cpu_properties *properties)
{
    static const char *const lists[] = {
        "sysctl:dev.cpu.0.freq_levels", /* FreeBSD; the rest are NetBSD's */
        "sysctl:machdep.cpu.frequency.available", "sysctl:machdep.cpufreq.cpu0.available",
        "sysctl:machdep.est.frequency.available", "sysctl:machdep.powernow.frequency.available",
    };
    uint64_t hz = 0;
    unsigned mhz = 0;
    if (system_read_sysctl("sysctl:hw.cpufrequency_max", &hz, sizeof hz)) /* macOS */
        cpu_update_max(&properties->max, cpu_validate_hz(hz), "sysctl:hw.cpufrequency_max");
    for (size_t i = 0; i < CPU_COUNT(lists) && !properties->max.hz; i++) {
        char levels[CPU_TEXT_BYTES] = "";
        if (!system_read_sysctl(lists[i], levels, sizeof levels - 1))
            continue;
        cpu_update_max(&properties->max, cpu_parse_levels(levels, CPU_MHZ, &hz), lists[i]);
        cpu_update_max(&properties->base, hz, lists[i]);
    }
    if (!properties->max.hz && system_read_sysctl("sysctl:hw.clockrate", &mhz, sizeof mhz))
        cpu_update_max(&properties->max, cpu_validate_hz(mhz * UINT64_C(1000000)),
                       "sysctl:hw.clockrate");
}

#elif defined _AIX || defined __sun

void cpu_read_system(struct cpu_properties *properties)
{
#ifdef _AIX /* A partition need not have a proc0. */
    FILE *output = popen("exec 2>/dev/null; LC_ALL=C /usr/sbin/lsattr -E -a frequency -l "
                         "`/usr/sbin/lsdev -C -c processor -S Available -F name | /usr/bin/sed 1q`",
                         "r");
    cpu_update_max(&properties->max, output ? cpu_parse_lsattr(output) : 0, "lsattr:frequency");
#else
    FILE *output = popen("LC_ALL=C /usr/sbin/psrinfo -v 2>/dev/null", "r");
    cpu_update_max(&properties->max, output ? cpu_parse_psrinfo(output) : 0, "psrinfo:operates at");
#endif
    if (output)
        pclose(output);
}

#else

void cpu_read_system(struct cpu_properties *properties) { (void)properties; }

#endif
