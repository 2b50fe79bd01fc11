/* The rate and the erratum of PowerPC's time base, from /proc/cpuinfo. */
#ifndef CYCLES_TESTS_CPU_TIME_BASE_H
#define CYCLES_TESTS_CPU_TIME_BASE_H

#include "fixture.h"

#define CYCLES_CPUINFO_PATH_ created_paths[created_count - 1]
#include "arch/ppc-declared.h"

static void test_time_base()
{
    static const struct {
        const char *text;
        uint64_t hz;
        bool has_erratum;
    } machines[] = {
        {"cpu\t\t: POWER9, altivec supported\ntimebase\t: 512000000\n", 512 * MHZ, false},
        {"cpu\t\t: e500v2\nmodel\t\t: e5500 board\n", 0, false},
        {"processor\t: 0\ncpu\t\t: e5500\ntimebase\t: 37500000\n", 37500000, true},
        {"cpu\t\t: e6500, altivec supported\n", 0, true},
        {"cpu\t\t: Cell Broadband Engine, altivec supported\n", 0, true},
        {"", 0, false},
    };
    for (size_t i = 0; i < CPU_COUNT(machines); i++) {
        write_file("proc/cpuinfo", machines[i].text);
        CHECK_EQUAL(cycles_declared_hz_(), machines[i].hz);
        CHECK_EQUAL(cycles_doubt_() != nullptr, machines[i].has_erratum);
    }
}

#endif
