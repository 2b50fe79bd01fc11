/* Arm's fence. */
#ifndef CYCLES_ARCH_ARM_H_
#define CYCLES_ARCH_ARM_H_

#include "base/compiler.h"

/* A counter may be read ahead of earlier instructions unless an ISB separates them. */
CYCLES_INLINE_ void cycles_fence_(void)
{
#if SUBST_omit_arm32
    __asm__ __volatile__("isb" : : : "memory");
#else
#if defined(__aarch64__) || __ARM_ARCH >= 7
    __asm__ __volatile__("isb" : : : "memory");
#elif defined(__thumb__)
    /* ISB, which an ARMv6 assembler rejects. Every core with this counter supports it. */
    __asm__ __volatile__(".inst.w 0xF3BF8F6F" : : : "memory");
#else
    __asm__ __volatile__(".inst 0xF57FF06F" : : : "memory");
#endif
#endif
}

#endif
