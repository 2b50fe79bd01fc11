/* Simulated cores for counters/scripted.h. Multiplications and widths are from compilers'
 * scheduling models and published measurements, but for the A73 and A76, which follow their
 * neighbours. Few sources give an empty loop's cost, so those values span the range from 0.5 to 3
 * cycles. */
#ifndef CYCLES_TESTS_CORES_H
#define CYCLES_TESTS_CORES_H

#include "cycles.h"

enum {
    ZEN_5,
    ZEN_4,
    ZEN_3,
    SKYLAKE,
    SLOW_LOOP,
    WESTMERE,
    TREMONT_32_BIT,
    ICE_LAKE,
    GOLDEN_COVE,
    GRACEMONT,
    LION_COVE,
    SKYMONT,
    APPLE_P,
    APPLE_E,
    APPLE_M4_P,
    APPLE_M4_E,
    NEOVERSE_N1,
    NEOVERSE_V1,
    CORTEX_A76,
    CORTEX_A55,
    CORTEX_A72,
    CORTEX_A73,
    CORTEX_A53,
    SIFIVE_U74,
    THEAD_C906,
    CORE_COUNT
};

/* clang-format off */
static const struct script_core cores[CORE_COUNT] = {
    /*                 GHz  multiply width loop  in order AVX2 counter, MHz and step */
    {"Zen 5",          4.0, 3,       8,    1,    0,       1,   2600, 26},
    {"Zen 4",          3.7, 3,       12,   1,    0,       1,   2600, 26},
    {"Zen 3",          3.6, 3,       6,    1,    0,       1,   2500, 25},
    {"Skylake",        3.1, 3,       4,    1,    0,       1,   2500, 2},
    {"a slow loop",    3.1, 3,       4,    1.1,  0,       1,   2500, 2},
    {"Westmere",       2.9, 3,       4,    2,    0,       0,   2900, 4},
    {"Tremont, 32-bit", 2.9, 3,      3,    1,    0,       0,   2000, 2},
    {"Ice Lake",       3.5, 3,       5,    2,    0,       1,   2900, 2},
    {"Golden Cove",    4.8, 3,       6,    0.5,  0,       1,   2100, 1},
    {"Gracemont",      3.6, 5,       5,    1,    0,       1,   2100, 1},
    {"Lion Cove",      5.4, 3,       8,    0.5,  0,       1,   2100, 1},
    {"Skymont",        4.6, 4,       8,    1,    0,       1,   2100, 1},
    {"Apple M1, P",    3.2, 3,       8,    1,    0,       0,   24,   1},
    {"Apple M1, E",    2.0, 3,       4,    1,    0,       0,   24,   1},
    {"Apple M4, P",    4.4, 3,       10,   1,    0,       0,   24,   1},
    {"Apple M4, E",    2.9, 3,       5,    1,    0,       0,   24,   1},
    {"Neoverse N1",    2.5, 2,       4,    1,    0,       0,   25,   1},
    {"Neoverse V1",    2.6, 2,       11,   1,    0,       0,   1000, 32},
    {"Cortex-A76",     2.4, 2,       4,    1,    0,       0,   24,   1},
    {"Cortex-A55",     1.8, 3,       2,    2,    1,       0,   24,   1},
    {"Cortex-A72",     1.5, 3,       1,    2,    0,       0,   24,   1},
    {"Cortex-A73",     2.2, 3,       2,    2,    0,       0,   24,   1},
    {"Cortex-A53",     1.4, 3,       2,    3,    1,       0,   24,   1},
    {"SiFive U74",     1.5, 3,       2,    1,    1,       0,   1,    1},
    {"T-Head C906",    1.0, 4,       1,    3,    1,       0,   24,   1},
};
/* clang-format on */

/* Each boot adds to it, which gives the counter and the interrupt another phase. */
static double uptime_ns = 1e6;

/* An idle machine of one core, with an interrupt of 8 us each millisecond. */
static inline void boot_machine(int core)
{
    const struct script_machine fresh = {
        .core = cores[core], .add_delay = 0.025, .clock_step_ns = 1};
    script = fresh;
    script.ns = uptime_ns += 123457;
    script.interrupt_every_ns = 1e6;
    script.interrupt_ns = 8e3;
    script.next_interrupt_ns = (double)((uint64_t)uptime_ns % 1000000);
}

static inline int is_near(double actual, double expected, double fraction)
{
    return actual >= expected * (1 - fraction) && actual <= expected * (1 + fraction);
}

#endif
