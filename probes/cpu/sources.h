/* Internal interface of the readers behind cpu_read_properties. A frequency of 0 is unknown. */
#ifndef CYCLES_CPU_SOURCES_H
#define CYCLES_CPU_SOURCES_H

#include "cpu/cpu.h"

#include <stdio.h>
#include <string.h>

#define CPU_COUNT(array) (sizeof(array) / sizeof *(array))

/* A sysfs file fits a page. A whole cpuinfo of 8192 CPUs fits the larger bound four times. */
enum { CPU_TEXT_BYTES = 4096, CPU_FILE_BYTES = 1 << 27 };

/* The unit of a number that names none, as a power of ten. */
enum cpu_unit { CPU_NO_UNIT = -1, CPU_HZ = 0, CPU_KHZ = 3, CPU_MHZ = 6 };

/* An empty file is absent. Unterminated text lacks its newline, so it may be truncated. */
enum cpu_state { CPU_ABSENT, CPU_INVALID, CPU_UNTERMINATED, CPU_TERMINATED };

struct cpu_text {
    enum cpu_state state;
    char bytes[CPU_TEXT_BYTES]; /* "" if absent or invalid */
};

/* isspace depends on the locale. */
static inline int cpu_is_space(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

/* Opens directory/name if it is a regular file. */
FILE *cpu_open_file(const char *directory, const char *name);
/* Reads a small file, and trims white space. */
void cpu_read_text(struct cpu_text *text, const char *directory, const char *name);
/* Reads a line. Returns 0 at the end of file, or once *remaining_bytes is 0. */
int cpu_read_line(struct cpu_text *line, FILE *file, long *remaining_bytes);
/* Returns text after pattern, or NULL. Case and spacing are ignored; N matches any digits. */
const char *cpu_skip_pattern(const char *text, const char *pattern);
/* Returns whether pattern matches all of text. */
int cpu_matches(const char *text, const char *pattern);
/* Consumes a number and its unit, if they make a whole number of hertz up to 10^12. */
uint64_t cpu_scan_hz(const char **text, enum cpu_unit unit);
/* The same, for a text that holds nothing else. */
uint64_t cpu_parse_hz(const char *text, enum cpu_unit unit);
/* Returns the highest clock of a list; *base_hz is 1 MHz less if that is ACPI's turbo marker. */
uint64_t cpu_parse_levels(const char *text, enum cpu_unit unit, uint64_t *base_hz);
/* Sets *clock to hz and source if hz is higher. */
void cpu_update_max(struct cpu_clock *clock, uint64_t hz, const char *source);

/* Sets properties->user, or else properties->invalid_user_source. */
void cpu_read_user(struct cpu_properties *properties, const char *sysroot);
/* Returns the maximum that a cpuinfo file states, and counts its processors. */
struct cpu_clock cpu_parse_cpuinfo(FILE *file, unsigned long *cpus);
/* The same, for root/proc/cpuinfo. */
struct cpu_clock cpu_read_cpuinfo(const char *root, unsigned long *cpus);
/* Return the highest clock in the output of AIX's lsattr and of Solaris's psrinfo -v. */
uint64_t cpu_parse_lsattr(FILE *file);
uint64_t cpu_parse_psrinfo(FILE *file);
/* Reads cpufreq and *clock_tick. Returns 0 if an invalid file may hide the highest maximum. */
int cpu_read_sysfs(struct cpu_properties *properties, const char *root,
                   struct cpu_clock *clock_tick);
/* Queries the running system, other than Linux. */
void cpu_read_system(struct cpu_properties *properties);

#endif
