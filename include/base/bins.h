/* The logarithmic bins of every histogram. Values below 128 have a bin each; above that an octave
 * has 64 bins, so a bin's midpoint is within 0.8% of its values. */
#ifndef CYCLES_BASE_BINS_H_
#define CYCLES_BASE_BINS_H_

#include "base/compiler.h"

#define CYCLES_OCTAVE_BITS_ 6
/* The bins of all 64-bit values. */
#define CYCLES_BIN_COUNT_ ((65 - CYCLES_OCTAVE_BITS_) << CYCLES_OCTAVE_BITS_)

#if defined(CYCLES_GNU_) && defined(CYCLES_X86_) && defined(__x86_64__) && !defined(__LZCNT__)
/* Without -mlzcnt a compiler uses BSR, which AMD cores run from microcode. A CPU without LZCNT runs
 * its encoding as BSR, and so returns the leading zeros exclusive-ored with 63. */
CYCLES_INLINE_ uint64_t cycles_scan_bits_(uint64_t value)
{
    __asm__("lzcnt %0, %0" : "+r"(value) : : "cc");
    return value;
}
#elif defined(CYCLES_GNU_)
#define cycles_scan_bits_ __builtin_clzll
#endif

CYCLES_INLINE_ unsigned cycles_get_bin_index_(uint64_t value)
{
#ifdef CYCLES_GNU_
    /* The scan of 1 is 63 or 0, so top_bit is the same with LZCNT and BSR. */
    const unsigned top_bit =
        (unsigned)(cycles_scan_bits_(value | 1 << CYCLES_OCTAVE_BITS_) ^ cycles_scan_bits_(1));
    const unsigned shift = top_bit - CYCLES_OCTAVE_BITS_;
#else
    unsigned shift = 0;
    while (value >> shift >> (CYCLES_OCTAVE_BITS_ + 1))
        shift++;
#endif
    return (shift << CYCLES_OCTAVE_BITS_) + (unsigned)(value >> shift);
}

CYCLES_INLINE_ uint64_t cycles_get_bin_midpoint_(unsigned index)
{
    const unsigned octave = index >> CYCLES_OCTAVE_BITS_, shift = octave ? octave - 1 : 0;
    return ((uint64_t)(index - (shift << CYCLES_OCTAVE_BITS_)) << shift) +
           (UINT64_C(1) << shift) / 2;
}

typedef uint64_t cycles_count_getter_(const void *histogram, unsigned index);

/* Returns the index of the first occupied bin at which the cumulative count reaches fraction of the
 * total (the nearest-rank method), or bin_count if the histogram is empty. */
CYCLES_INLINE_ unsigned cycles_find_quantile_bin_(cycles_count_getter_ *get_count,
                                                  const void *histogram, unsigned bin_count,
                                                  double fraction)
{
    uint64_t total = 0, cumulative = 0;
    unsigned index;
    for (index = 0; index < bin_count; index++)
        total += get_count(histogram, index);
    for (index = 0; index < bin_count; index++) {
        cumulative += get_count(histogram, index);
        if (cumulative && (double)cumulative >= fraction * (double)total)
            break;
    }
    return index;
}

#endif
