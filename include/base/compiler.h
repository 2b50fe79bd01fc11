/* What the compiler is, and how the functions of these headers are declared. */
#ifndef CYCLES_BASE_COMPILER_H_
#define CYCLES_BASE_COMPILER_H_

#include <stdint.h>

/* gcc or clang. Clang for MSVC lacks __GNUC__, and pcc claims it. */
#if (defined(__GNUC__) && !defined(__PCC__)) || defined(__clang__)
#define CYCLES_GNU_ 1
#endif

/* Arm64EC defines x86-64's macros, but its instructions are Arm's. */
#if (defined(__x86_64__) && !defined(__arm64ec__)) || defined(__i386__)
#define CYCLES_X86_ 1
#endif

/* A system header needs no such mark, and clang can warn of each call to a function that has it. */
#ifdef CYCLES_WARNINGS_
#define CYCLES_UNUSED_ __attribute__((__unused__))
#else
#define CYCLES_UNUSED_
#endif

/* Every function has internal linkage, so translation units may differ in their generated header
 * and in their -m flags. A hook of -finstrument-functions may read the counter, so no function
 * calls the hook. */
#define CYCLES_INLINE_ CYCLES_UNUSED_ __attribute__((__no_instrument_function__)) static __inline__
#ifdef __cplusplus
/* For a template that a module exports, gcc gives the importer only inline functions' bodies. */
#define CYCLES_NOINLINE_ __attribute__((__noinline__)) CYCLES_INLINE_
#elif defined(CYCLES_GNU_) && !defined(__OPTIMIZE__)
/* At -O0 nothing is inlined, and gcc compiles every unused function that is not inline. */
#define CYCLES_NOINLINE_ CYCLES_INLINE_
#else /* in C, gcc warns of an inline function with this attribute */
#define CYCLES_NOINLINE_ \
    CYCLES_UNUSED_ __attribute__((__no_instrument_function__, __noinline__)) static
#endif

#endif
