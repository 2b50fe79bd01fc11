/* What the user and the operating system state about the CPU's clocks. None is a counter's rate. */
#ifndef CYCLES_CPU_H
#define CYCLES_CPU_H

#include <stdint.h>

/* A source is a string literal, and NULL when the value is unknown. */
struct cpu_clock {
    uint64_t hz; /* 0 if unknown */
    const char *source;
};

enum cpu_tristate { CPU_UNKNOWN, CPU_NO, CPU_YES };

struct cpu_flag {
    enum cpu_tristate value;
    const char *source;
};

/* The file that switches turbo. */
enum cpu_turbo_switch { CPU_NO_SWITCH, CPU_NO_TURBO_FILE, CPU_BOOST_FILE };

struct cpu_properties {
    struct cpu_clock user;  /* /etc/cpucyclespersecond, else $cpucyclespersecond */
    struct cpu_clock max;   /* of the fastest CPU */
    struct cpu_clock limit; /* the highest clock that the policy now allows */
    struct cpu_clock base;  /* the highest clock without turbo; known only from ACPI's marker */
    const char *invalid_user_source; /* the user's source if its text is not a rate; else NULL */
    struct cpu_flag scaling, turbo, heterogeneous;
    enum cpu_turbo_switch turbo_switch;
    char governor[32], driver[32]; /* "" if unknown; otherwise any bytes that the file held */
};

/* Returns hz if it is plausible for a CPU with an operating system, and otherwise 0. */
static inline uint64_t cpu_validate_hz(uint64_t hz)
{
    return hz >= 1000000 && hz <= UINT64_C(20000000000) ? hz : 0;
}

/* Reads this machine if sysroot is NULL; otherwise only the files under sysroot. */
void cpu_read_properties(struct cpu_properties *properties, const char *sysroot);

#endif
