/* The parsers for systems other than Linux. */
#ifndef CYCLES_TESTS_CPU_SYSTEMS_H
#define CYCLES_TESTS_CPU_SYSTEMS_H

#include "fixture.h"

static uint64_t parse_output(uint64_t (*parse)(FILE *), const char *text, size_t length)
{
    write_bytes("output", text, length);
    FILE *file = cpu_open_file(root, "output");
    CHECK(file != nullptr);
    uint64_t hz = parse(file);
    fclose(file);
    return hz;
}

static void test_commands()
{
    static const struct {
        uint64_t (*parse)(FILE *);
        const char *text;
        uint64_t hz;
    } outputs[] = {
        {cpu_parse_lsattr, "frequency   4356000000     Processor Speed       False\n", 4356 * MHZ},
        {cpu_parse_lsattr, "smt_threads 8 Processor SMT threads False\n", 0},
        {cpu_parse_psrinfo,
         "Status of virtual processor 0 as of: 03/04/2021 05:06:07\n"
         "  The sparcv9 processor operates at 2848 MHz,\r\n"
         "  The sparcv9 processor operates at 1200 MHz,\n",
         2848 * MHZ},
        {cpu_parse_psrinfo, "  The i386 processor operates at an unknown frequency,\n", 0},
    };
    for (size_t i = 0; i < CPU_COUNT(outputs); i++) {
        size_t length = strlen(outputs[i].text);
        CHECK_EQUAL(parse_output(outputs[i].parse, outputs[i].text, length), outputs[i].hz);
        while (length--) {
            uint64_t hz = parse_output(outputs[i].parse, outputs[i].text, length);
            CHECK(!hz || hz == outputs[i].hz);
        }
    }
}

static void test_bsd_levels()
{
    uint64_t base_hz;
    CHECK_EQUAL(cpu_parse_levels("2601/45000 2600/45000 800/-1", CPU_MHZ, &base_hz), 2601 * MHZ);
    CHECK_EQUAL(base_hz, 2600 * MHZ);
    CHECK_EQUAL(cpu_parse_levels("700 1500", CPU_MHZ, &base_hz), 1500 * MHZ);
    CHECK_EQUAL(base_hz, 0);
    CHECK_EQUAL(cpu_parse_levels("700 fast", CPU_MHZ, &base_hz), 0);
}

#endif
