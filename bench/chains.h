/* Instruction chains whose latency the vendors document. CRC32 takes 3 cycles on every Intel core
 * since Nehalem and on AMD's Zen; XOR takes 1. */
#ifndef CYCLES_BENCH_CHAINS_H
#define CYCLES_BENCH_CHAINS_H

#include <stdint.h>

#define RUN_CRC_CHAIN(value, length) \
    __asm__ __volatile__(".rept " #length "\ncrc32q %0, %0\n.endr" : "+r"(value))
#define RUN_MIXED_CHAIN(value, length)                                         \
    __asm__ __volatile__(".rept " #length "\ncrc32q %0, %0\nxor %1, %0\n.endr" \
                         : "+&r"(value)                                        \
                         : "r"(UINT64_C(5)))

/* Takes count times 300 cycles. */
#define RUN_CHAINS(value, count)                               \
    for (uint64_t remaining = (count); remaining; remaining--) \
    RUN_CRC_CHAIN(value, 100)

#endif
