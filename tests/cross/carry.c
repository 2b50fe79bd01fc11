/* Has the low half of a riscv32 counter carry at each instruction of a read in turn, on a board
 * where an instruction takes 1024 ns. */
#include "cycles.h"
#include "start.h"

enum { PHASES = 64, MIN_LEAD = 100, READINGS = 64 };

#if CYCLES_KIND == CYCLES_KIND_CORE
/* QEMU loses the carry if mcycle is written, so wait until it is so many instructions away. */
static void approach_carry(uint32_t lead)
{
    uint32_t left;
    __asm__ __volatile__("rdcycle %0; not %0, %0; srli %0, %0, 10; sub %0, %0, %1\n"
                         "andi t0, %0, 1; beqz t0, 1f; nop\n"
                         "1: addi %0, %0, -2; bgez %0, 1b"
                         : "=&r"(left)
                         : "r"(lead)
                         : "t0");
}
#else
/* The low half of the board's mtime, which ticks at 10 MHz. */
static void approach_carry(uint32_t lead) { *(volatile uint32_t *)0x200BFF8 = 0 - lead * 10; }
#endif

const char *run_suite(void)
{
    for (uint32_t lead = MIN_LEAD; lead < MIN_LEAD + PHASES; lead++) {
        uint64_t readings[READINGS];
        approach_carry(lead);
        for (int i = 0; i < READINGS; i++)
            readings[i] = cycles_now();
        EXPECT(readings[READINGS - 1] >> 32 == (readings[0] >> 32) + 1);
        for (int i = 1; i < READINGS; i++)
            EXPECT(readings[i] - readings[i - 1] < 1000000);
    }
    return NULL;
}
