/* Reference loops, whose length in core cycles is known. An iteration is CYCLES_CHAIN_LENGTH_ of:
 * - additions: a dependent chain of one cycle each, which a busy SMT sibling delays;
 * - multiplications: a dependent chain that it does not delay, of a whole number of cycles each;
 * - no-ops: as fast as the core decodes, which a busy SMT sibling halves;
 * - nothing: the branch alone, one cycle on a big core whose SMT sibling is idle. */
#ifndef CYCLES_BASE_REFERENCE_H_
#define CYCLES_BASE_REFERENCE_H_

#include "base/compiler.h"

typedef void cycles_loop_(uintptr_t iterations);

#if defined(CYCLES_CHAIN_LENGTH_)
/* A simulated core has loops of its own. */
#elif defined(CYCLES_X86_)
#define CYCLES_ADD_ "add %0, %0\n"
#define CYCLES_MULTIPLY_ "imul %0, %0\n"
/* Single bytes would overflow Intel's micro-op cache. */
#define CYCLES_NO_OP_ ".byte 0x66, 0x90\n"
#define CYCLES_LOOP_ "dec %1\njnz 2b"
#elif !defined(CYCLES_GNU_)
/* Other compilers assemble only x86. */
#elif defined(__aarch64__)
#define CYCLES_ADD_ "add %0, %0, %2\n"
#define CYCLES_MULTIPLY_ "mul %w0, %w0, %w2\n"
#define CYCLES_LOOP_ "subs %1, %1, #1\nb.ne 2b"
#elif defined(__arm__) && __ARM_ARCH >= 6 &&                       \
    (!defined(__ARM_ARCH_PROFILE) || __ARM_ARCH_PROFILE == 'A') && \
    (!defined(__thumb__) || defined(__thumb2__))
/* An ARMv6 build, as on Raspberry Pi OS, has no profile, and usually runs on a later core. */
#define CYCLES_ADD_ "add %0, %0, %2\n"
#define CYCLES_MULTIPLY_ "mul %0, %0, %2\n"
#define CYCLES_LOOP_ "subs %1, %1, #1\nbne 2b"
#elif defined(__riscv) && defined(__riscv_mul)
#define CYCLES_ADD_ "add %0, %0, %2\n"
#if __riscv_xlen == 64
#define CYCLES_MULTIPLY_ "mulw %0, %0, %2\n" /* on a C906, wider operands take longer */
#else
#define CYCLES_MULTIPLY_ "mul %0, %0, %2\n"
#endif
#define CYCLES_LOOP_ "addi %1, %1, -1\nbnez %1, 2b"
#endif

#ifndef CYCLES_NO_OP_
#define CYCLES_NO_OP_ "nop\n"
#endif

#ifndef CYCLES_CHAIN_LENGTH_
/* Returns whether this may be a core with SMT that runs 4 or more no-ops in a cycle, whatever a
 * hypervisor says of its threads. Every such x86 core has AVX2, which the narrow ones lack. */
CYCLES_NOINLINE_ int cycles_may_be_wide_smt_core_(void)
{
#if defined(CYCLES_X86_) && (defined(__x86_64__) || defined(__i686__) || defined(__SSE2__))
    uint32_t leaf = 0, subleaf = 0, features, unused;
    __asm__ __volatile__("cpuid" : "+a"(leaf), "=b"(features), "+c"(subleaf), "=d"(unused));
    if (leaf < 7)
        return 0;
    leaf = 7;
    subleaf = 0;
    __asm__ __volatile__("cpuid" : "+a"(leaf), "=b"(features), "+c"(subleaf), "=d"(unused));
    return (features & 1 << 5) != 0;
#else
    return 0;
#endif
}
#endif

#ifdef CYCLES_LOOP_
#define CYCLES_CHAIN_LENGTH_ 128
#ifdef __TINYC__
#define CYCLES_ALIGN_ "" /* it would pad with zeros */
#else
#define CYCLES_ALIGN_ ".p2align 6\n"
#endif

/* The loop is assembly too, so that it is the same at every optimization level. Its label is 2,
 * since in Intel syntax 1b is a number. */
#define CYCLES_DEFINE_REFERENCE_(name, instruction)                                             \
    CYCLES_NOINLINE_ void name(uintptr_t iterations)                                            \
    {                                                                                           \
        uintptr_t value = 0x9E3779B9;                                                           \
        __asm__ __volatile__(CYCLES_ALIGN_ "2:\n.rept 128\n" instruction ".endr\n" CYCLES_LOOP_ \
                             : "+&r"(value), "+&r"(iterations)                                  \
                             : "r"((uintptr_t)0x85EBCA6B)                                       \
                             : "cc");                                                           \
    }

CYCLES_DEFINE_REFERENCE_(cycles_run_additions_, CYCLES_ADD_)
CYCLES_DEFINE_REFERENCE_(cycles_run_multiplications_, CYCLES_MULTIPLY_)
CYCLES_DEFINE_REFERENCE_(cycles_run_no_ops_, CYCLES_NO_OP_)
CYCLES_DEFINE_REFERENCE_(cycles_run_branches_, "")
#elif !defined(CYCLES_CHAIN_LENGTH_)
#define CYCLES_CHAIN_LENGTH_ 0
#endif

/* Returns the cycles in a multiplication, from its time over an addition's; 0 if that is no whole
 * number. Only the additions can be delayed, so the ratio is more often low than high. */
CYCLES_INLINE_ unsigned cycles_infer_latency_(double ratio)
{
    const unsigned whole = ratio > 0.5 && ratio < 64 ? (unsigned)(ratio + 0.7) : 0;
    return ratio < whole * 1.08 && ratio > whole * 0.8 ? whole : 0;
}

#endif
