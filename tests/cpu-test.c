/* The CPU reader, on small synthetic sysroots. */
#include "cpu-cases/cpuinfo.h"
#include "cpu-cases/files.h"
#include "cpu-cases/sysfs.h"
#include "cpu-cases/systems.h"
#include "cpu-cases/time-base.h"
#include "cpu-cases/user.h"

#include <locale.h>

int main()
{
    static void (*const tests[])() = {
        test_dialects,      test_cpuinfo_rules, test_order_of_sources, test_invalid_maximum,
        test_scaling,       test_policies,      test_truncated_policy, test_turbo,
        test_heterogeneous, test_user,          test_environment,      test_special_files,
        test_unreadable,    test_overlong,      test_commands,         test_bsd_levels,
        test_time_base};
    snprintf(root, sizeof root, "cpu-test-%ld.tmp", (long)getpid());
    atexit(remove_sysroot);
    if (!setlocale(LC_ALL, "de_DE.UTF-8"))
        puts("de_DE.UTF-8 is not installed: the decimal-comma locale is not tested");
    for (size_t i = 0; i < CPU_COUNT(tests); i++) {
        tests[i]();
        remove_sysroot();
    }
    return 0;
}
