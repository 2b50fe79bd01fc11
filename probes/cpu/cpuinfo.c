/* The maximum clock in each architecture's dialect of /proc/cpuinfo. */
#include "cpu/sources.h"

#include <stdlib.h>

/* A source is "cpuinfo:" and the field's name. The earlier field wins a tie. */
static const struct cpuinfo_field {
    const char *source;
    enum cpu_unit unit;
} cpuinfo_fields[] = {
    {"cpuinfo:cpu MHz", CPU_MHZ},             /* x86, ia64, parisc, e2k */
    {"cpuinfo:CPU MHz", CPU_MHZ},             /* LoongArch, MIPS */
    {"cpuinfo:cpu MHz static", CPU_MHZ},      /* s390 */
    {"cpuinfo:cpu MHz dynamic", CPU_MHZ},     /* s390 */
    {"cpuinfo:clock", CPU_NO_UNIT},           /* ppc */
    {"cpuinfo:cpu clock", CPU_NO_UNIT},       /* sh */
    {"cpuinfo:Clocking", CPU_NO_UNIT},        /* m68k */
    {"cpuinfo:cycle frequency [Hz]", CPU_HZ}, /* alpha */
    {"cpuinfo:CpuNClkTck", CPU_HZ},           /* sparc */
};

static const char *cpuinfo_get_value(const char *line, const char *name)
{
    line = cpu_skip_pattern(line, name);
    return line ? cpu_skip_pattern(line, ":") : NULL;
}

static const struct cpuinfo_field *cpuinfo_find_field(const char *line, const char **value)
{
    const struct cpuinfo_field *found = NULL;
    for (size_t i = 0; i < CPU_COUNT(cpuinfo_fields); i++) {
        const char *name = strchr(cpuinfo_fields[i].source, ':') + 1;
        const char *rest = cpuinfo_get_value(line, name);
        /* Two names differ only in case. */
        if (rest && (!found || strncmp(line, name, strlen(name)) == 0)) {
            found = &cpuinfo_fields[i];
            *value = rest;
        }
    }
    return found;
}

static uint64_t cpuinfo_parse_hz(const char *line, const char *value, enum cpu_unit unit)
{
    size_t digits = strspn(value, "0123456789abcdefABCDEF");
    /* sparc64 prints 16 hexadecimal digits; sparc32 prints CPU0ClkTck, in decimal. */
    if (cpuinfo_get_value(line, "CpuNClkTck") && (digits == 16 || strncmp(line, "CPU", 3) != 0))
        return value[digits] ? 0 : strtoull(value, NULL, 16);
    uint64_t hz = cpu_scan_hz(&value, unit);
    return cpu_matches(value, "") || cpu_matches(value, "est.") ? hz : 0;
}

/* Without a newline, only a unit or the kernel's own width shows that no digit is missing. */
static int cpuinfo_is_complete(const char *value)
{
    const char *point = strchr(value, '.');
    return strpbrk(value, "zZ ") || (point ? strlen(point) == 4 : strlen(value) == 16);
}

static void cpuinfo_scan_model(struct cpu_clock *model, const char *name)
{
    while (name && *name) {
        const char *word = name;
        cpu_update_max(model, cpu_validate_hz(cpu_scan_hz(&word, CPU_NO_UNIT)),
                       "cpuinfo:model name");
        name += strcspn(name, " \t@(");
        name += strspn(name, " \t@(");
    }
}

struct cpu_clock cpu_parse_cpuinfo(FILE *file, unsigned long *cpus)
{
    const struct cpu_clock unknown = {0, NULL};
    struct cpu_clock max = unknown, model = unknown;
    const struct cpuinfo_field *best = cpuinfo_fields;
    struct cpu_text line;
    long remaining_bytes = CPU_FILE_BYTES;
    *cpus = 0;
    while (file && cpu_read_line(&line, file, &remaining_bytes)) {
        const char *value = NULL;
        const struct cpuinfo_field *field = cpuinfo_find_field(line.bytes, &value);
        *cpus += cpu_matches(line.bytes, "processor : N") != 0;
        cpuinfo_scan_model(&model, cpuinfo_get_value(line.bytes, "model name"));
        if (!field)
            continue;
        uint64_t hz = cpu_validate_hz(cpuinfo_parse_hz(line.bytes, value, field->unit));
        /* The truncated number may have been the highest. */
        if (line.state == CPU_UNTERMINATED && !(hz && (hz == max.hz || cpuinfo_is_complete(value))))
            return unknown;
        if (hz > max.hz || (hz && hz == max.hz && field < best)) {
            best = field;
            max.hz = hz;
            max.source = field->source;
        }
    }
    if (!remaining_bytes || (file && ferror(file)))
        return unknown;
    /* A field may show an idle CPU's clock, and a model's name is rounded. */
    return model.hz * 100 > max.hz * 101 ? model : max;
}

struct cpu_clock cpu_read_cpuinfo(const char *root, unsigned long *cpus)
{
    FILE *file = cpu_open_file(root, "proc/cpuinfo");
    struct cpu_clock max = cpu_parse_cpuinfo(file, cpus);
    if (file)
        fclose(file);
    return max;
}
