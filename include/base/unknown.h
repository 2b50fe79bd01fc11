/* A value that cannot be known is a NaN. */
#ifndef CYCLES_BASE_UNKNOWN_H_
#define CYCLES_BASE_UNKNOWN_H_

#include "base/compiler.h"

/* A value and its error bound, in the same unit. Either may be unknown. */
struct cycles_metric_ {
    double value, error;
};

/* IEEE 754 bits, because <math.h> may be absent, and -ffast-math takes x != x for false. They pass
 * through a volatile, or a compiler might compare the NaN itself, which can trap. */
union cycles_real_ {
    uint64_t bits;
    double value;
};

CYCLES_INLINE_ double cycles_convert_from_bits_(uint64_t bits)
{
    volatile union cycles_real_ real;
    real.bits = bits;
    return real.value;
}

CYCLES_INLINE_ uint64_t cycles_convert_to_bits_(double value)
{
    volatile union cycles_real_ real;
    real.value = value;
    return real.bits;
}

CYCLES_INLINE_ double cycles_get_nan_(void)
{
    return cycles_convert_from_bits_(UINT64_C(0x7FF8000000000000));
}

/* Returns whether a value of a benchmark or a timer is known. */
CYCLES_INLINE_ int cycles_known(double value)
{
    return (cycles_convert_to_bits_(value) >> 52 & 0x7FF) != 0x7FF;
}

/* Returns value, or 0 if it is unknown, so that comparing it cannot trap. */
CYCLES_INLINE_ double cycles_get_or_zero_(double value)
{
    return cycles_convert_from_bits_(cycles_known(value) ? cycles_convert_to_bits_(value) : 0);
}

/* Returns value if it is positive, and else NaN. */
CYCLES_INLINE_ double cycles_get_if_positive_(double value)
{
    return cycles_get_or_zero_(value) > 0 ? value : cycles_get_nan_();
}

#endif
