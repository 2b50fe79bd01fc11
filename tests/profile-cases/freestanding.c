/* The histogram without a C library. */
#include "cycles_profile.h"

#include "../cross/start.h"

const char *run_suite(void)
{
    static struct cycles_histogram histogram;
    for (uint64_t value = 1; value <= 1000; value++)
        cycles_record_value(&histogram, value << 32);
    cycles_merge_histogram(&histogram, &histogram);
    const uint64_t quantile = cycles_get_quantile(&histogram, 0.9) >> 32;
    EXPECT(quantile >= 893 && quantile <= 907);
    EXPECT(cycles_count_values(&histogram) == 2000);
    return 0;
}
