/* Files that are not regular, not readable, or too long. */
#ifndef CYCLES_TESTS_CPU_FILES_H
#define CYCLES_TESTS_CPU_FILES_H

#include "fixture.h"

static void check_no_clock()
{
    CHECK(is_clock(read_sysroot()->max, 0, nullptr));
    CHECK(is_clock(properties.user, 0, nullptr));
    remove_sysroot();
}

static void test_special_files()
{
    static const char *const names[] = {"proc/cpuinfo", MAX0, "etc/cpucyclespersecond"};
    static const char *const texts[] = {"cpu MHz : 24?00\n", "240000?0\n", "24?00\n"};
    char text[3 * CPU_TEXT_BYTES];
    check_no_clock();
    for (size_t i = 0; i < CPU_COUNT(names); i++) {
        size_t offset = strcspn(texts[i], "?"), length = strlen(texts[i]);
        memcpy(text, texts[i], length + 1);
        text[offset] = 0;
        write_bytes(names[i], text, length);
        check_no_clock();
        memset(text + offset, ' ', sizeof text - offset);
        text[sizeof text - 1] = '0';
        write_bytes(names[i], text, sizeof text);
        check_no_clock();
        CHECK(mkdir(prepare_path(names[i]), 0700) == 0);
        check_no_clock();
#ifndef _WIN32
        CHECK(mkfifo(prepare_path(names[i]), 0600) == 0);
        check_no_clock();
        CHECK(symlink("/dev/zero", prepare_path(names[i])) == 0);
        check_no_clock();
#endif
    }
}

static void test_unreadable()
{
    write_file(MAX0, "2400000\n");
    const char *path = created_paths[created_count - 1];
    CHECK(chmod(path, 0200) == 0);
    CHECK_EQUAL(read_sysroot()->max.hz,
                access(path, R_OK) == 0 ? 2400 * MHZ : 0); /* root reads it */
}

static void test_overlong()
{
    char text[3 * CPU_TEXT_BYTES];
    /* The tail of a long line is no line of its own. */
    snprintf(text, sizeof text, "flags%*scpu MHz : 9000\ncpu MHz : 2400\n", CPU_TEXT_BYTES, "");
    CHECK(has_cpuinfo_max(text, 2400, "cpuinfo:cpu MHz"));
    snprintf(text, sizeof text, "%s%0*d", root, 2 * CPU_TEXT_BYTES, 0);
    cpu_read_properties(&properties, text);
    CHECK(is_clock(properties.max, 0, nullptr));
}

#endif
