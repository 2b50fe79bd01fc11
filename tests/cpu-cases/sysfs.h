/* Linux's cpufreq files. */
#ifndef CYCLES_TESTS_CPU_SYSFS_H
#define CYCLES_TESTS_CPU_SYSFS_H

#include "fixture.h"

static void test_order_of_sources()
{
    write_file(SYS "cpu3/clock_tick", "1500000000\n");
    CHECK(is_clock(read_sysroot()->max, 1500 * MHZ, "sysfs:clock_tick"));
    CHECK(has_cpuinfo_max("cpu MHz : 1200\n", 1200, "cpuinfo:cpu MHz"));
    write_file(MAX0, "");
    CHECK_EQUAL(read_sysroot()->max.hz, 1200 * MHZ);
    write_file(MAX0, " 1100000\r\n");
    CHECK(is_clock(read_sysroot()->max, 1100 * MHZ, "sysfs:cpuinfo_max_freq"));
    write_file(MAX0, "5100000");
    CHECK_EQUAL(read_sysroot()->max.hz, 5100 * MHZ);
}

static void test_invalid_maximum()
{
    static const char *const texts[] = {
        "510000",     "51",           "-5100000\n",   "5100000x\n",
        "5100,000\n", "5100000\n1\n", "4294967295\n", "18446744073714651616\n"};
    write_cpufreq(1, "cpuinfo_max_freq", "2000000");
    write_file("proc/cpuinfo", "cpu MHz : 1200\n");
    for (size_t i = 0; i < CPU_COUNT(texts); i++) {
        write_file(MAX0, texts[i]);
        CHECK(is_clock(read_sysroot()->max, 0, nullptr));
        CHECK_EQUAL(properties.heterogeneous.value, CPU_UNKNOWN);
    }
}

static void test_scaling()
{
    static const struct {
        const char *low_khz, *high_khz, *governor, *driver;
        enum cpu_tristate scaling;
        unsigned limit_mhz;
    } policies[] = {
        {"800000", "2000000", "ondemand", "acpi-cpufreq", CPU_YES, 2000},
        {"2000000", "2000000", "ondemand", "acpi-cpufreq", CPU_NO, 2000},
        {"800000", "2000000", "Performance\r", "intel_cpufreq", CPU_NO, 2000},
        {"800000", "2000000", "powersave", "amd-pstate", CPU_NO, 800},
        {"800000", "2000000", "powersave", "intel_pstate", CPU_YES, 2000},
        {"800000", "2000000", "performance", "amd-pstate-epp", CPU_YES, 2000},
        {"800000", "2000000", "userspace", "acpi-cpufreq", CPU_NO, 0},
        {"800000", nullptr, "performance", nullptr, CPU_NO, 0},
        {"800000", nullptr, "ondemand", nullptr, CPU_UNKNOWN, 0},
        {"800000", "2000000", nullptr, nullptr, CPU_UNKNOWN, 2000},
        {"800000", "2000000", "\"\377", nullptr, CPU_UNKNOWN, 2000},
    };
    for (size_t i = 0; i < CPU_COUNT(policies); i++) {
        remove_sysroot();
        write_policy(0, policies[i].low_khz, policies[i].high_khz, policies[i].governor,
                     policies[i].driver);
        CHECK_EQUAL(read_sysroot()->scaling.value, policies[i].scaling);
        CHECK_EQUAL(properties.scaling.source != nullptr, policies[i].scaling != CPU_UNKNOWN);
        CHECK_EQUAL(properties.limit.hz, policies[i].limit_mhz * MHZ);
    }
}

static void test_policies()
{
    write_file(MAX0, ""); /* offline */
    write_policy(2, "800000", "2500000", "userspace", "acpi-cpufreq");
    write_cpufreq(2, "scaling_setspeed", "1600000");
    CHECK(is_clock(read_sysroot()->limit, 1600 * MHZ, "sysfs:scaling_setspeed"));
    CHECK_EQUAL(properties.scaling.value, CPU_NO);
    write_policy(10, "800000", nullptr, "schedutil", "other");
    CHECK(is_clock(read_sysroot()->limit, 0, nullptr));
    CHECK_EQUAL(properties.scaling.value, CPU_UNKNOWN);
    write_cpufreq(10, "scaling_max_freq", "2200000");
    CHECK(is_clock(read_sysroot()->limit, 2200 * MHZ, "sysfs:scaling_max_freq"));
    CHECK_EQUAL(properties.scaling.value, CPU_YES);
    CHECK(strcmp(properties.governor, "userspace") == 0 &&
          strcmp(properties.driver, "acpi-cpufreq") == 0);
}

static void test_truncated_policy()
{
    write_policy(0, "800000", "3000000", "powersave", nullptr);
    write_file(SYS "cpu0/cpufreq/scaling_driver", "intel_ps");
    CHECK_EQUAL(read_sysroot()->scaling.value, CPU_UNKNOWN);
    write_file(SYS "cpu0/cpufreq/scaling_driver", "intel_pstate");
    write_file(SYS "cpu0/cpufreq/scaling_min_freq", "800000");
    CHECK_EQUAL(read_sysroot()->scaling.value, CPU_YES);
    write_file(SYS "cpu0/cpufreq/scaling_min_freq", "300000");
    CHECK_EQUAL(read_sysroot()->scaling.value, CPU_UNKNOWN);
    write_policy(0, "800000", "3000000", nullptr, "a-driver-with-a-name-of-32-bytes");
    write_file(SYS "cpu0/cpufreq/scaling_governor", "perfor");
    CHECK_EQUAL(read_sysroot()->scaling.value, CPU_UNKNOWN);
    CHECK(!*properties.driver);
}

static void test_turbo()
{
    write_cpufreq(0, "cpuinfo_max_freq", "2401000");
    write_cpufreq(0, "scaling_available_frequencies", "2401000 1200000 ");
    CHECK(is_clock(read_sysroot()->base, 0, nullptr));
    write_cpufreq(0, "scaling_available_frequencies", "2401000 2400000 1200000 ");
    CHECK(is_clock(read_sysroot()->base, 2400 * MHZ, "sysfs:scaling_available_frequencies"));
    CHECK(properties.max.hz == 2401 * MHZ && properties.turbo.value == CPU_UNKNOWN);
    write_file(SYS "cpufreq/boost", "0\n");
    CHECK_EQUAL(read_sysroot()->turbo.value, CPU_NO);
    write_file(SYS "cpufreq/boost", "10\n");
    CHECK_EQUAL(read_sysroot()->turbo.value, CPU_UNKNOWN);
    write_file(SYS "cpufreq/boost", "1");
    CHECK_EQUAL(read_sysroot()->turbo.value, CPU_YES);
    write_file(SYS "intel_pstate/no_turbo", "1\n");
    CHECK_EQUAL(read_sysroot()->turbo.value, CPU_NO);
    CHECK(strcmp(properties.turbo.source, "sysfs:intel_pstate/no_turbo") == 0);
    write_file(SYS "intel_pstate/no_turbo", "0\n");
    CHECK_EQUAL(read_sysroot()->turbo.value, CPU_YES);
}

static void test_heterogeneous()
{
    static const char *const incomplete[] = {
        "0-2\n", "1-3\n", "2-1\n", "1,\n", "1;2\n", "x\n", "1-99999999999999999999\n"};
    write_cpufreq(1, "cpuinfo_max_freq", "2000000");
    write_cpufreq(2, "cpuinfo_max_freq", "2000000");
    write_cpufreq(4, "cpuinfo_max_freq", "2000000");
    CHECK_EQUAL(read_sysroot()->heterogeneous.value, CPU_NO);
    write_file("proc/cpuinfo", "processor : 0\nprocessor : 1\nprocessor : 2\nprocessor : 4\n");
    CHECK_EQUAL(read_sysroot()->heterogeneous.value, CPU_UNKNOWN);
    write_file(SYS "online", "1-2,4\n");
    CHECK_EQUAL(read_sysroot()->heterogeneous.value, CPU_NO);
    for (size_t i = 0; i < CPU_COUNT(incomplete); i++) {
        write_file(SYS "online", incomplete[i]);
        CHECK_EQUAL(read_sysroot()->heterogeneous.value, CPU_UNKNOWN);
    }
    write_cpufreq(300, "cpuinfo_max_freq", "2600000");
    CHECK_EQUAL(read_sysroot()->heterogeneous.value, CPU_YES);
    CHECK_EQUAL(properties.max.hz, 2600 * MHZ);
}

#endif
