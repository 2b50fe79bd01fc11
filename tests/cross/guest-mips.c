/* mips-cc counts cycles, of which QEMU's count register shows every second one. */
#include "check.h"
#include "cycles.h"

static uint32_t read_doubled_count(void)
{
    uint32_t count;
    __asm__ __volatile__("rdhwr %0, $2" : "=r"(count));
    return 2 * count;
}

int main(void)
{
    for (int i = 0; i < 1000; i++) {
        const uint32_t before = read_doubled_count();
        const uint64_t reading = cycles_now();
        CHECK(cycles_elapsed(before, reading) <= cycles_elapsed(before, read_doubled_count()));
    }
    return 0;
}
