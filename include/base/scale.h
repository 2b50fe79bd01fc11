/* Multiplication by a ratio of constants, with no division at run time. */
#ifndef CYCLES_BASE_SCALE_H_
#define CYCLES_BASE_SCALE_H_

#include "base/compiler.h"

/* The high half of a 128-bit product, from 32-bit halves. */
#define CYCLES_LOW_(value) ((value) & UINT32_MAX)
#define CYCLES_MIDDLE_(left, right) \
    (((left) >> 32) * CYCLES_LOW_(right) + (CYCLES_LOW_(left) * CYCLES_LOW_(right) >> 32))
#define CYCLES_MULTIPLY_HIGH_(left, right)                                    \
    (((left) >> 32) * ((right) >> 32) + (CYCLES_MIDDLE_(left, right) >> 32) + \
     ((CYCLES_LOW_(left) * ((right) >> 32) + CYCLES_LOW_(CYCLES_MIDDLE_(left, right))) >> 32))

#ifdef __SIZEOF_INT128__
/* A macro, since at -O0 a call would cost as much again as the read. */
#define cycles_multiply_high_(left, right) ((uint64_t)((__uint128_t)(left) * (right) >> 64))
#else
CYCLES_INLINE_ uint64_t cycles_multiply_high_(uint64_t left, uint64_t right)
{
    return CYCLES_MULTIPLY_HIGH_(left, right);
}
#endif

CYCLES_INLINE_ uint64_t cycles_scale_(uint64_t value, uint64_t whole, uint64_t fraction,
                                      uint64_t limit)
{
    const uint64_t fractional_part = cycles_multiply_high_(value, fraction);
    const uint64_t sum = value * whole + fractional_part;
    return value > limit || sum < fractional_part ? UINT64_MAX : sum;
}

/* The fractional part of to / from, times 2^64 and rounded up: long division, for rates < 2^40. */
#define CYCLES_REMAINDER_(remainder, from) (((remainder) << 24) % (from))
#define CYCLES_FRACTION_(to, from)                                                            \
    (((((to) % (from)) << 24) / (from) << 40) +                                               \
     ((CYCLES_REMAINDER_((to) % (from), from) << 24) / (from) << 16) +                        \
     ((CYCLES_REMAINDER_(CYCLES_REMAINDER_((to) % (from), from), from) << 16) + (from) - 1) / \
         (from))

/* value * to / from. The compiler does every division, and picks the branch, even at -O0. */
#define CYCLES_SCALE_(value, to, from)                                                 \
    ((to) == (from)  ? (value)                                                         \
     : (to) < (from) ? cycles_multiply_high_(value, CYCLES_FRACTION_(to, from))        \
                     : cycles_scale_(value, (to) / (from), CYCLES_FRACTION_(to, from), \
                                     UINT64_MAX / ((to) / (from) + ((to) < (from)))))

/* The same value as a constant expression. */
#define CYCLES_SCALE_CONSTANT_(value, to, from) \
    CYCLES_MULTIPLY_ADD_(value, (to) / (from),  \
                         CYCLES_MULTIPLY_HIGH_(value, CYCLES_FRACTION_(to, from)))
#define CYCLES_MULTIPLY_ADD_(value, factor, addend)                              \
    ((factor) != 0 && (value) > (UINT64_MAX - (addend)) / ((factor) + !(factor)) \
         ? UINT64_MAX                                                            \
         : (value) * (factor) + (addend))

#endif
