/* The user's value for the core frequency. */
#ifndef CYCLES_TESTS_CPU_USER_H
#define CYCLES_TESTS_CPU_USER_H

#include "fixture.h"

/* tests/options.sh checks each syntax of tests/rates.tsv. */
static void test_user()
{
    write_file("etc/cpucyclespersecond", "\r\n 2.4 gHZ \r\n");
    CHECK(is_clock(read_sysroot()->user, 2400 * MHZ, "/etc/cpucyclespersecond"));
    CHECK(is_clock(properties.max, 0, nullptr));
    CHECK(!properties.invalid_user_source);
    write_file("etc/cpucyclespersecond", "2,4GHz\n");
    CHECK(is_clock(read_sysroot()->user, 0, nullptr));
    CHECK(properties.invalid_user_source &&
          strcmp(properties.invalid_user_source, "/etc/cpucyclespersecond") == 0);
}

static void test_environment()
{
    static char setting[] = "cpucyclespersecond=3GHz";
    CHECK(putenv(setting) == 0);
    CHECK(is_clock(read_sysroot()->user, 0, nullptr));
    cpu_read_properties(&properties, nullptr);
    if (access("/etc/cpucyclespersecond", F_OK) != 0)
        CHECK(is_clock(properties.user, 3000 * MHZ, "$cpucyclespersecond"));
}

#endif
