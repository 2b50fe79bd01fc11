/* The priority of the sources. */
#include "cpu/sources.h"

void cpu_read_properties(struct cpu_properties *properties, const char *sysroot)
{
    const char *root = sysroot ? sysroot : "";
    struct cpu_clock clock_tick = {0, NULL};
    unsigned long cpus;
    memset(properties, 0, sizeof *properties);
    cpu_read_user(properties, sysroot);
    if (!cpu_read_sysfs(properties, root, &clock_tick))
        return;
    if (!properties->max.hz && !sysroot)
        cpu_read_system(properties);
    if (!properties->max.hz)
        properties->max = cpu_read_cpuinfo(root, &cpus);
    if (!properties->max.hz)
        properties->max = clock_tick;
}
