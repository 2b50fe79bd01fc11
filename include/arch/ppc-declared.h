/* What Linux reports about PowerPC's time base. */
#ifndef CYCLES_ARCH_PPC_DECLARED_H_
#define CYCLES_ARCH_PPC_DECLARED_H_

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef CYCLES_CPUINFO_PATH_
#define CYCLES_CPUINFO_PATH_ "/proc/cpuinfo"
#endif

/* Reads the first line that starts with prefix into line, and returns the text after prefix; or ""
 * if there is no such line. */
static const char *cycles_read_cpuinfo_field_(char *line, int size, const char *prefix)
{
    FILE *const file = fopen(CYCLES_CPUINFO_PATH_, "r");
    int is_found = 0;
    if (!file)
        return "";
    while (!is_found && fgets(line, size, file))
        is_found = !strncmp(line, prefix, strlen(prefix));
    fclose(file);
    return is_found ? line + strlen(prefix) : "";
}

static uint64_t cycles_declared_hz_(void)
{
    char line[256];
    return strtoull(cycles_read_cpuinfo_field_(line, sizeof line, "timebase\t:"), NULL, 10);
}

/* On these cores the high half lags the low half's carry, which is too rare for the probe to see.
 */
static const char *cycles_doubt_(void)
{
    char line[256];
    const char *const model = cycles_read_cpuinfo_field_(line, sizeof line, "cpu\t\t:");
    return strstr(model, " Cell ") || strstr(model, " e5500") || strstr(model, " e6500")
               ? "an erratum of this core makes it step back at a carry"
               : NULL;
}

#endif
