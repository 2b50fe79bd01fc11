/* A counter file as 0.2.0 took it. Its checksum is in 0.2.0.cache, so it must not be edited. */
#if !defined(__unix__) && !defined(__APPLE__)
#error "this counter needs a POSIX system"
#endif

#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS (2 * 16)

#include "base/unwrap.h"
#include <os/clock.h>

CYCLES_INLINE_ uint64_t cycles_now(void) { return (uint32_t)(cycles_clock_ns_(1) / 1000); }
CYCLES_INLINE_ void cycles_fence_(void) { __asm__ __volatile__("" : : : "memory"); }
CYCLES_INLINE_ int cycles_init(void) { return (int)cycles_unwrap_(0, 0, UINT32_MAX); }

#if defined(CYCLES_CONFIGURE)
#include <stddef.h>

#define CYCLES_ARCHITECTURE_HZ_ 1000000
#define CYCLES_REMEDY_ "there is none"

static uint64_t cycles_declared_hz_(void) { return CYCLES_ARCHITECTURE_HZ_; }
static const char *cycles_doubt_(void) { return "it is an example"; }
static const char *cycles_refusal_(int error) { return error ? "it failed" : NULL; }
#endif
