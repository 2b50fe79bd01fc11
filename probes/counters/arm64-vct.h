/* arm64-vct: the generic timer's virtual count. One rate on every CPU, readable by any process. */
#if !(defined(__aarch64__))
#error "arm64-vct needs AArch64"
#endif

#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS 64

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint64_t count;
    __asm__ __volatile__("mrs %0, cntvct_el0" : "=r"(count));
    return count;
}

#include "arch/arm.h"

#ifdef CYCLES_CONFIGURE
#include <stddef.h>

static uint64_t cycles_declared_hz_(void)
{
    uint64_t hz;
    __asm__("mrs %0, cntfrq_el0" : "=r"(hz));
    return hz;
}

static const char *cycles_doubt_(void)
{
#ifdef __APPLE__
    return "macOS may scale it by the SDK that a program is built with";
#else
    return NULL;
#endif
}
#endif
