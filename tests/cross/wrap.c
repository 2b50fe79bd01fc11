/* Times a loop of known length while the counter passes 2^32, on an Arm board that runs one
 * instruction a nanosecond. The counter is found divided, as a boot loader might leave it. */
#include "cycles.h"
#include "start.h"

enum { ITERATIONS = 500000, LOOP_NS = 2 * ITERATIONS };

#if defined(__aarch64__)
static void enable_prescaler(void)
{
    __asm__ __volatile__("msr pmcr_el0, %0" : : "r"(UINT64_C(8)));
}
static void preset_counter(uint64_t count)
{
    __asm__ __volatile__("msr pmccntr_el0, %0" : : "r"(count));
}
#elif __ARM_ARCH_PROFILE == 'A'
static void enable_prescaler(void)
{
    __asm__ __volatile__("mcr p15, 0, %0, c9, c12, 0" : : "r"(8));
}
static void preset_counter(uint32_t count)
{
    __asm__ __volatile__("mcr p15, 0, %0, c9, c13, 0" : : "r"(count));
}
#else
static void enable_prescaler(void) { *(volatile uint32_t *)0x4002801C = 63; }
static void preset_counter(uint32_t count) { *(volatile uint32_t *)0x40028018 = count; }
#endif

const char *run_suite(void)
{
    struct cycles_wide wide = {0, 0};
    uintptr_t iterations = ITERATIONS;
    uint64_t first, begin, end, ns;
    enable_prescaler();
    EXPECT(cycles_init() == 0);
    preset_counter(UINT32_MAX - 1000);
    first = cycles_extend(&wide);
    begin = cycles_begin();
    __asm__ __volatile__("1: subs %0, %0, #1; bne 1b" : "+r"(iterations) : : "cc");
    end = cycles_end();
    ns = cycles_to_ns(cycles_elapsed(begin, end));
    EXPECT(first <= begin && begin <= UINT32_MAX);
    EXPECT(CYCLES_BITS == 32 ? end < begin : end > UINT32_MAX);
    EXPECT(ns > LOOP_NS - 100 && ns < LOOP_NS + 100);
    ns = cycles_to_ns(cycles_extend(&wide) - first);
    EXPECT(ns > LOOP_NS - 100 && ns < LOOP_NS + 1000);
    return NULL;
}
