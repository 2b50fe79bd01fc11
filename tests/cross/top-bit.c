/* The compatibility header's cpucycles() advances at its stated rate, though the counter is above
 * 2^63. */
#include <cpucycles.h>

#include "../check.h"

int main(void)
{
    const uint64_t start = cycles_now();
    const long long first = cpucycles();
    const uint64_t inner_start = cycles_now();
    long long count;
    CHECK(start >> 63);
    while (cycles_now() - inner_start < CYCLES_TICKS_PER_SECOND / 100)
        continue;
    count = cpucycles() - first;
    CHECK(count >= cpucycles_persecond() / 100 - 1);
    CHECK((uint64_t)count <= cycles_estimate_core(cycles_now() - start) + 2);
    puts(CYCLES_COUNTER ": cpucycles() passed");
    return 0;
}
