/* Usage: names table|json|trace. Prints a report whose names are syntax in some format. It is also
 * the program that every compiler and dialect must accept without a warning. */
#ifdef MEASURE_FIRST
#include "cycles_measure.h"
#endif
#include "cycles_profile.h"
#ifdef MEASURE_LAST
#include "cycles_measure.h"
#endif

#include <string.h>

CYCLES_DEFINE_PROFILER;

static void enter_zones(void)
{
    CYCLES_ZONE("\"}, {\\ %s%n");
    CYCLES_ZONE("line\n\033[2J");
    CYCLES_ZONE("caf\303\251 \377");
    CYCLES_ZONE("");
}

int main(int argc, char **argv)
{
    static struct cycles_histogram histogram;
    const char *const format = argc > 1 ? argv[1] : "table";
    cycles_record_value(&histogram, 3);
    cycles_merge_histogram(&histogram, &histogram);
    if (cycles_get_quantile(&histogram, 1) != 3 || cycles_count_values(&histogram) != 2)
        return 2;
    cycles_reset_profile();
    enter_zones();
    if (!strcmp(format, "trace"))
        return cycles_print_trace(stdout) != 0;
    return (strcmp(format, "json") != 0 ? cycles_print_profile
                                        : cycles_print_profile_json)(stdout) != 0;
}
