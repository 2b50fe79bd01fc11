/* Decimal numbers with a point in every locale. Only integer arithmetic is used, since small C
 * libraries print no floating point, and soft-float routines take kilobytes of flash. */
#ifndef CYCLES_REPORT_NUMBER_H_
#define CYCLES_REPORT_NUMBER_H_

#include <stddef.h>

#include "base/unknown.h"

#define CYCLES_MAX_DECIMALS_ 14
/* A spare byte, a sign, 20 digits, a point, the decimals, a spare byte and the terminator. */
#define CYCLES_NUMBER_BYTES_ (25 + CYCLES_MAX_DECIMALS_)
/* Ten times a fraction of this many bits fits in 64. */
#define CYCLES_FRACTION_BITS_ 60
#define CYCLES_FRACTION_ONE_ (UINT64_C(1) << CYCLES_FRACTION_BITS_)

struct cycles_fixed_point_ {
    uint64_t whole, fraction;
};

/* Divides *number by divisor, which is from 1 to 2^63, and returns the remainder. A 32-bit core
 * would otherwise need a library routine. */
CYCLES_NOINLINE_ uint64_t cycles_divide_in_place_(uint64_t *number, uint64_t divisor)
{
    uint64_t remainder = 0;
#if UINTPTR_MAX > UINT32_MAX
    remainder = *number % divisor;
    *number /= divisor;
#else
    for (int bit = 0; bit < 64; bit++) {
        remainder = remainder << 1 | *number >> 63;
        *number <<= 1;
        if (remainder >= divisor) {
            remainder -= divisor;
            ++*number;
        }
    }
#endif
    return remainder;
}

/* Returns dividend over divisor, which is from 1 to 2^63, rounded to nearest with ties up. */
CYCLES_NOINLINE_ double cycles_divide_to_double_(uint64_t dividend, uint64_t divisor)
{
    uint64_t mantissa = dividend, remainder = cycles_divide_in_place_(&mantissa, divisor);
    uint32_t exponent = 1023 + 63;
    if (!dividend)
        return 0;
    for (; !(mantissa >> 63); exponent--) {
        mantissa <<= 1;
        remainder <<= 1;
        if (remainder >= divisor) {
            remainder -= divisor;
            mantissa++;
        }
    }
    /* The mantissa's leading bit adds 1 to the exponent. */
    return cycles_convert_from_bits_(((uint64_t)(exponent - 1) << 52) +
                                     (((mantissa >> 10) + 1) >> 1));
}

/* Returns mantissa times 2^exponent, modulo 2^64. */
CYCLES_INLINE_ uint64_t cycles_shift_mantissa_(uint64_t mantissa, int exponent)
{
    if (exponent <= -64 || exponent >= 64)
        return 0;
    return exponent < 0 ? mantissa >> -exponent : mantissa << exponent;
}

/* Converts the magnitude of value. Returns 0 if it is unknown, or 2^64 or more. */
CYCLES_NOINLINE_ int cycles_convert_to_fixed_point_(double value, struct cycles_fixed_point_ *fixed)
{
    const uint64_t bits = cycles_convert_to_bits_(value), implicit_bit = UINT64_C(1) << 52;
    const uint64_t mantissa = bits % implicit_bit + implicit_bit;
    const int exponent = (int)(bits >> 52 & 0x7FF) - 1023 - 52;
    fixed->whole = cycles_shift_mantissa_(mantissa, exponent);
    fixed->fraction =
        cycles_shift_mantissa_(mantissa, exponent + CYCLES_FRACTION_BITS_) % CYCLES_FRACTION_ONE_;
    return exponent + 52 < 64;
}

/* Returns the decimals that show digit_count significant digits of value; 0 if it is 0 or unknown.
 */
CYCLES_NOINLINE_ int cycles_count_decimals_(double value, int digit_count)
{
    struct cycles_fixed_point_ fixed;
    if (!cycles_convert_to_fixed_point_(value, &fixed) || !(fixed.whole | fixed.fraction))
        return 0;
    /* The added unit makes up for the truncation, so that 0.01 has its first digit at 10^-2. */
    for (fixed.fraction++; !fixed.whole && fixed.fraction * 10 < CYCLES_FRACTION_ONE_;
         digit_count++)
        fixed.fraction *= 10;
    for (; fixed.whole; cycles_divide_in_place_(&fixed.whole, 10))
        digit_count--;
    return digit_count < 0                      ? 0
           : digit_count < CYCLES_MAX_DECIMALS_ ? digit_count
                                                : CYCLES_MAX_DECIMALS_;
}

/* Formats value in buffer, of CYCLES_NUMBER_BYTES_, with a spare byte before and after the text.
 * Returns the text, or NULL if value is unknown, or 2^64 or more. */
CYCLES_NOINLINE_ char *cycles_format_number_(char *buffer, double value, int decimals)
{
    char *const point = buffer + CYCLES_NUMBER_BYTES_ - CYCLES_MAX_DECIMALS_ - 3, *text = point;
    uint64_t half_unit = CYCLES_FRACTION_ONE_ / 2;
    struct cycles_fixed_point_ fixed;
    int is_nonzero;
    if (!cycles_convert_to_fixed_point_(value, &fixed))
        return NULL;
    for (int i = 0; i < decimals; i++)
        cycles_divide_in_place_(&half_unit, 10);
    fixed.fraction += half_unit + 1;
    fixed.whole += fixed.fraction / CYCLES_FRACTION_ONE_;
    is_nonzero = fixed.whole != 0;
    for (int i = 1; i <= decimals; i++) {
        fixed.fraction = fixed.fraction % CYCLES_FRACTION_ONE_ * 10;
        point[i] = (char)('0' + fixed.fraction / CYCLES_FRACTION_ONE_);
        is_nonzero |= point[i] != '0';
    }
    point[decimals + 1] = '\0';
    *point = decimals ? '.' : '\0';
    do
        *--text = (char)('0' + cycles_divide_in_place_(&fixed.whole, 10));
    while (fixed.whole);
    if (is_nonzero && cycles_convert_to_bits_(value) >> 63)
        *--text = '-';
    return text;
}

/* Returns the decimals for CSV and JSON: at least four, and six significant digits. */
CYCLES_INLINE_ int cycles_count_export_decimals_(double value)
{
    const int decimals = cycles_count_decimals_(value, 6);
    return decimals > 4 ? decimals : 4;
}

#endif
