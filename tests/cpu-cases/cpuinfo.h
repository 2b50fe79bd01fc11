/* The dialects of /proc/cpuinfo, and the precedence of its fields. */
#ifndef CYCLES_TESTS_CPU_CPUINFO_H
#define CYCLES_TESTS_CPU_CPUINFO_H

#include "fixture.h"

static const struct {
    const char *text;
    uint64_t hz;
    const char *source;
} dialects[] = {
    {"cpu MHz\t\t: 2893.202\n", 2893202000, "cpuinfo:cpu MHz"},
    {"  CPU  mhz:2893.202 \r\n", 2893202000, "cpuinfo:cpu MHz"},
    {"cpu MHz    : 900.000123\nitc MHz    : 1800.000000\n", 900000123, "cpuinfo:cpu MHz"},
    {"CPU MHz\t\t\t: 2200.00\n", 2200 * MHZ, "cpuinfo:CPU MHz"},
    {"cpu MHz static  : 5200\n", 5200 * MHZ, "cpuinfo:cpu MHz static"},
    {"clock\t\t: 4116.000000MHz\ntimebase\t: 512000000\n", 4116 * MHZ, "cpuinfo:clock"},
    {"cpu clock : 240.00MHz\nbus clock : 480.00MHz\n", 240 * MHZ, "cpuinfo:cpu clock"},
    {"Clocking:\t24.8MHz\n", 24800000, "cpuinfo:Clocking"},
    {"cycle frequency [Hz]\t: 616541353 \n", 616541353, "cpuinfo:cycle frequency [Hz]"},
    {"cycle frequency [Hz]\t: 616541353 est.\n", 616541353, "cpuinfo:cycle frequency [Hz]"},
    {"Cpu12ClkTck\t: 000000012a05f200\n", 5000 * MHZ, "cpuinfo:CpuNClkTck"},
    {"Cpu0ClkTck\t: 0000000017000000\n", 0x17000000, "cpuinfo:CpuNClkTck"},
    {"CPU0ClkTck\t: 50000000\n", 50 * MHZ, "cpuinfo:CpuNClkTck"},
    {"model name : Acme 9000@1.25 GHz\n", 1250 * MHZ, "cpuinfo:model name"},
    {"BogoMIPS : 38.40\ntimer frequency [Hz] : 1024.00\nmodule clock : 50MHz\n", 0, nullptr},
    {"clock : ???\nclock : 2400\nmodel name : Acme 9000\n", 0, nullptr},
    {"cpu MHz : 2400,000\nmodel name : Acme @ 2,4GHz\n", 0, nullptr},
    {"cpu MHz : -2400\ncpu MHz : 0.000\ncpu MHz : nan\ncpu MHz : 1e30\ncpu MHz : 999999\n", 0,
     nullptr},
    {"cpu MHz : 18446744073709554016\nCpu0ClkTck : 1000000003b9aca00\n", 0, nullptr},
};

/* At any truncation point, the result is correct or unknown. */
static void test_dialects()
{
    for (size_t i = 0; i < CPU_COUNT(dialects); i++) {
        write_file("proc/cpuinfo", dialects[i].text);
        CHECK(is_clock(read_sysroot()->max, dialects[i].hz, dialects[i].source));
        for (size_t length = 0; length < strlen(dialects[i].text); length++) {
            write_bytes("proc/cpuinfo", dialects[i].text, length);
            /* ia64's six decimals, truncated to three, look like x86's. */
            CHECK(!read_sysroot()->max.hz || properties.max.hz / 1000 == dialects[i].hz / 1000);
        }
    }
}

static void test_cpuinfo_rules()
{
    const char *field = "cpuinfo:cpu MHz", *fixed = "cpuinfo:cpu MHz static";
    CHECK(has_cpuinfo_max("cpu MHz : 800\ncpu MHz : 3100\ncpu MHz : 900\n", 3100, field));
    CHECK(has_cpuinfo_max("model name : A 2.02GHz\ncpu MHz : 2000\n", 2000, field));
    CHECK(has_cpuinfo_max("model name : A 2021MHz\ncpu MHz : 2000\n", 2021, "cpuinfo:model name"));
    CHECK(has_cpuinfo_max("cpu MHz dynamic : 4800\ncpu MHz static : 5200\n", 5200, fixed));
    CHECK(has_cpuinfo_max("cpu MHz dynamic : 5200\ncpu MHz static : 5200", 5200, fixed));
    CHECK(has_cpuinfo_max("cpu MHz dynamic : 5500\ncpu MHz static : 5200\n", 5500,
                          "cpuinfo:cpu MHz dynamic"));
    CHECK(has_cpuinfo_max("cpu MHz : 2400.000", 2400, field));
    CHECK(has_cpuinfo_max("clock : 400MHz", 400, "cpuinfo:clock"));
    CHECK(has_cpuinfo_max("cpu MHz : 2400\nbogomips : 48", 2400, field));
    CHECK(has_cpuinfo_max("cpu MHz : 800.000\ncpu MHz : 31", 0, nullptr));
}

#endif
