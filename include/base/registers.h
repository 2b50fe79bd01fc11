/* Which registers hold a value of each type, as constraints of GNU assembly. Each architecture has
 * a section, which the generator omits from the headers of the others. */
#ifndef CYCLES_BASE_REGISTERS_H_
#define CYCLES_BASE_REGISTERS_H_

#include "base/compiler.h"

/* A _SIZES_ macro is a set of powers of two, in bytes.
 * - CYCLES_FPU_: reals of CYCLES_REAL_SIZES_, vectors of CYCLES_VECTOR_SIZES_, and scalable ones.
 * - CYCLES_WIDE_: vectors of CYCLES_WIDE_SIZES_, which may have no register.
 * - CYCLES_SPECIAL_: one more register file, for each type that CYCLES_IS_SPECIAL_.
 * Other reals of CYCLES_SOFT_SIZES_ are in integer registers. */
#if !SUBST_omit_x86
#if defined(CYCLES_X86_)
#if defined(__AVX512VL__)
#define CYCLES_FPU_ "+v"
#elif defined(__SSE2__)
#define CYCLES_FPU_ "+x"
#endif
#if defined(__SSE2_MATH__) && (defined(__AVX512FP16__) || !defined(__clang__))
#define CYCLES_REAL_SIZES_ (2 | 4 | 8)
#elif defined(__SSE2_MATH__)
#define CYCLES_REAL_SIZES_ (4 | 8)
#endif
#if defined(__x86_64__) && !defined(__clang__)
#define CYCLES_M64_ 8 /* others would need an MMX register, which corrupts the x87 state */
#else
#define CYCLES_M64_ 0
#endif
#if defined(__AVX512F__)
#define CYCLES_VECTOR_SIZES_ (CYCLES_M64_ | 16 | 32 | 64)
#elif defined(__AVX__)
#define CYCLES_VECTOR_SIZES_ (CYCLES_M64_ | 16 | 32)
#elif defined(__SSE2__)
#define CYCLES_VECTOR_SIZES_ (CYCLES_M64_ | 16)
#endif
#if defined(__SSE2__) && !defined(__clang__)
/* A function's target attribute may add registers. gcc takes one if it can; clang never would. */
#define CYCLES_WIDE_ "+m,v"
#define CYCLES_WIDE_SIZES_ (32 | 64)
#endif
#if !defined(_SOFT_FLOAT) && __LDBL_MANT_DIG__ == 64
#define CYCLES_SPECIAL_ "+t" /* the x87's stack */
#ifdef __SSE2_MATH__
#define CYCLES_IS_SPECIAL_(type, category) CYCLES_SAME_(type, long double)
#else
#define CYCLES_IS_SPECIAL_(type, category) \
    (CYCLES_SAME_(type, long double) | CYCLES_SAME_(type, double) | CYCLES_SAME_(type, float))
#endif
#endif
#endif
#endif

#if !SUBST_omit_arm64
#if (defined(__aarch64__) || defined(__arm64ec__)) && defined(__ARM_FP)
#define CYCLES_FPU_ "+w"
#define CYCLES_REAL_SIZES_ (2 | 4 | 8 | 16)
#ifdef __ARM_NEON
#define CYCLES_VECTOR_SIZES_ (8 | 16)
#endif
#ifdef __ARM_FEATURE_SVE
#define CYCLES_SPECIAL_ "+Upa"
#define CYCLES_IS_SPECIAL_(type, category) CYCLES_SAME_(type, __SVBool_t)
#define CYCLES_IS_SVE_(type, element)                                                    \
    (CYCLES_SAME_(type, __SV##element##16_t) | CYCLES_SAME_(type, __SV##element##32_t) | \
     CYCLES_SAME_(type, __SV##element##64_t))
#define CYCLES_IS_SCALABLE_(type, category)                                                 \
    (CYCLES_IS_SVE_(type, Int) | CYCLES_IS_SVE_(type, Uint) | CYCLES_IS_SVE_(type, Float) | \
     CYCLES_SAME_(type, __SVInt8_t) | CYCLES_SAME_(type, __SVUint8_t) |                     \
     CYCLES_SAME_(type, __SVBool_t))
#endif
#endif
#endif

#if !SUBST_omit_arm32
#if defined(__arm__)
#if defined(__ARM_FP) && (!defined(__thumb__) || defined(__thumb2__))
#define CYCLES_FPU_ "+w"
#define CYCLES_REAL_SIZES_ (__ARM_FP & (4 | 8))
#if defined(__ARM_NEON)
#define CYCLES_VECTOR_SIZES_ (8 | 16)
#elif defined(__ARM_FEATURE_MVE)
#define CYCLES_VECTOR_SIZES_ 16
#endif
#endif
#define CYCLES_SOFT_SIZES_ (4 | 8)
#endif
#endif

#if !SUBST_omit_riscv
#if defined(__riscv)
#ifdef __riscv_flen
#define CYCLES_FPU_ "+f"
#ifdef __riscv_zfh
#define CYCLES_REAL_SIZES_ (__riscv_flen / 4 - 2)
#else
#define CYCLES_REAL_SIZES_ (__riscv_flen / 4 - 4)
#endif
#endif
#define CYCLES_SOFT_SIZES_ (__riscv_xlen / 2 - 4)
#if defined(__riscv_vector) && defined(__clang__) && __clang_major__ >= 18
/* From this version on, other vectors have a category of their own. */
#define CYCLES_SPECIAL_ "+vr"
#define CYCLES_IS_SPECIAL_(type, category) ((category) == -1)
#define CYCLES_IS_SCALABLE_ CYCLES_IS_SPECIAL_
#endif
#endif
#endif

#ifndef CYCLES_FPU_
#define CYCLES_FPU_ "+m"
#endif
#ifndef CYCLES_REAL_SIZES_
#define CYCLES_REAL_SIZES_ 0
#endif
#ifndef CYCLES_SOFT_SIZES_
#define CYCLES_SOFT_SIZES_ 0
#endif
#ifndef CYCLES_WIDE_
#define CYCLES_WIDE_ "+m"
#define CYCLES_WIDE_SIZES_ 0
#endif
#ifndef CYCLES_SPECIAL_
#define CYCLES_SPECIAL_ "+m"
#define CYCLES_IS_SPECIAL_(type, category) 0
#endif
#ifndef CYCLES_IS_SCALABLE_
#define CYCLES_IS_SCALABLE_(type, category) 0
#endif

/* Clang's assembly takes only some types of element, so a vector passes as one of floats. */
#ifdef CYCLES_VECTOR_SIZES_
#define CYCLES_KEEP_VECTOR_(address, size)                          \
    do {                                                            \
        void *const cycles_bytes_ = (address);                      \
        float __attribute__((__vector_size__(size))) cycles_lanes_; \
        __builtin_memcpy(&cycles_lanes_, cycles_bytes_, size);      \
        __asm__ __volatile__("" : CYCLES_FPU_(cycles_lanes_));      \
        __builtin_memcpy(cycles_bytes_, &cycles_lanes_, size);      \
    } while (0)
#else
#define CYCLES_VECTOR_SIZES_ 0
#define CYCLES_KEEP_VECTOR_(address, size) (void)(address)
#endif

#define CYCLES_IN_MEMORY_ 0
#define CYCLES_IN_INTEGER_ 1
#define CYCLES_IN_POINTER_ 2
#define CYCLES_IN_FPU_ 3
#define CYCLES_IN_WIDE_ 4
#define CYCLES_IN_SPECIAL_ 5
#define CYCLES_IN_VECTOR_ 6

/* The storage of a value. The categories are those of __builtin_classify_type: 1 to 4 are integers,
 * 5 pointers, 8 reals, and 19 vectors, which older compilers call -1. */
/* clang-format off */
#define CYCLES_LOCATE_(type, category, size)                                                   \
    ((category) == 0                                                    ? CYCLES_IN_MEMORY_  : \
     CYCLES_IS_SPECIAL_(type, category)                                 ? CYCLES_IN_SPECIAL_ : \
     CYCLES_IS_SCALABLE_(type, category)                                ? CYCLES_IN_FPU_     : \
     (size) & ((size) - 1)                                              ? CYCLES_IN_MEMORY_  : \
     (category) == 5                                                    ? CYCLES_IN_POINTER_ : \
     (category) == 8 && (size) & CYCLES_REAL_SIZES_                     ? CYCLES_IN_FPU_     : \
     (category) == 8 && (size) & CYCLES_SOFT_SIZES_                     ? CYCLES_IN_INTEGER_ : \
     (category) >= 1 && (category) <= 4 && (size) <= 2 * sizeof(void *) ? CYCLES_IN_INTEGER_ : \
     (category) != 8 && (category) != 19 && (category) != -1            ? CYCLES_IN_MEMORY_  : \
     (size) & CYCLES_VECTOR_SIZES_                                      ? CYCLES_IN_VECTOR_  : \
     (size) & CYCLES_WIDE_SIZES_                                        ? CYCLES_IN_WIDE_    : \
                                                                          CYCLES_IN_MEMORY_)
/* clang-format on */

#endif
