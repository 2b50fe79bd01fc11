/* riscv-time: the platform's real-time counter. One rate on every hart, readable by any process. */
#if !(defined(__riscv))
#error "riscv-time needs RISC-V"
#endif

#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS 64

#include "arch/riscv.h"

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint64_t count;
    CYCLES_READ_CSR_(count, "rdtime %0", "rdtimeh %0");
    return count;
}

#ifdef CYCLES_CONFIGURE
#include <stdio.h>

/* One or two big-endian cells of the device tree. */
static uint64_t cycles_declared_hz_(void)
{
    uint64_t hz = 0;
    FILE *const file = fopen("/proc/device-tree/cpus/timebase-frequency", "rb");
    if (!file)
        return 0;
    for (int byte; (byte = getc(file)) != EOF;)
        hz = hz << 8 | (uint64_t)byte;
    fclose(file);
    return hz;
}
#endif
