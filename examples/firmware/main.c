/* Measures two checksums, and reports over the serial port. */
#include "board.h"

#include <cycles_measure.h>

enum { MESSAGE_BYTES = 1000 };

static uint8_t message[MESSAGE_BYTES];

static uint32_t compute_crc32(const uint8_t *bytes, size_t size)
{
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (0xEDB88320 & -(crc & 1));
    }
    return ~crc;
}

static uint32_t compute_fnv1a(const uint8_t *bytes, size_t size)
{
    uint32_t hash = 0x811C9DC5;
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ bytes[i]) * 0x01000193;
    return hash;
}

void run_benchmarks(void)
{
    static struct cycles_bench benches[] = {CYCLES_BENCH("crc32"), CYCLES_BENCH("fnv1a")};
    const size_t bench_count = sizeof benches / sizeof *benches;

    CYCLES_MEASURE(&benches[0]) {
        CYCLES_KEEP(message);
        CYCLES_USE(compute_crc32(message, sizeof message));
    }
    CYCLES_MEASURE(&benches[1]) {
        CYCLES_KEEP(message);
        CYCLES_USE(compute_fnv1a(message, sizeof message));
    }

    cycles_write_table(write_serial, NULL, benches, bench_count);
    /* One call for all results, so that cycles-bench detects a log that ends early. */
    cycles_write_results(write_serial, NULL, benches, bench_count);
}
