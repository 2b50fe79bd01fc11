/* x86's fence. */
#ifndef CYCLES_ARCH_X86_H_
#define CYCLES_ARCH_X86_H_

#include "base/compiler.h"

/* A counter read waits for nothing, and nothing waits for it, unless a fence separates them. */
CYCLES_INLINE_ void cycles_fence_(void)
{
#if defined(__x86_64__) || defined(__SSE2__) || defined(CYCLES_TESTED_)
    __asm__ __volatile__("lfence" : : : "memory");
#else
    /* Neither the flags nor the probe show that this CPU has LFENCE. */
    uint32_t leaf = 0;
    __asm__ __volatile__("cpuid" : "+a"(leaf) : : "ebx", "ecx", "edx", "memory");
#endif
}

#endif
