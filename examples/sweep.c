/* A size sweep of two implementations. Run it alone for a table, or through cycles-bench:
 *
 *   cycles-bench --build --baseline=fnv1a --output=sweep.svg 'cc -O2 sweep.c' */
#include <cycles_measure.h>

static uint32_t hash_fnv1a(const uint8_t *bytes, size_t size)
{
    uint32_t hash = 2166136261;
    while (size--)
        hash = (hash ^ *bytes++) * 16777619;
    return hash;
}

static uint32_t hash_adler32(const uint8_t *bytes, size_t size)
{
    uint64_t low = 1, high = 0;
    while (size--)
        high += low += *bytes++;
    return (uint32_t)(high % 65521 << 16 | low % 65521);
}

int main(void)
{
    static uint8_t input[16384];
    uint32_t (*const hashes[])(const uint8_t *, size_t) = {hash_fnv1a, hash_adler32};
    for (unsigned size = 16; size <= sizeof input; size *= 4)
        for (int i = 0; i < 2; i++)
            CYCLES_BENCHMARK(size, "%s/%u", i ? "adler32" : "fnv1a", size) {
                CYCLES_KEEP(input);
                CYCLES_USE(hashes[i](input, size));
            }
    return 0;
}
