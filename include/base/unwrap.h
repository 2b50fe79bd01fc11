/* The wraps of a narrow counter. */
#ifndef CYCLES_BASE_UNWRAP_H_
#define CYCLES_BASE_UNWRAP_H_

#include "base/compiler.h"

/* Returns difference plus the multiple of mask + 1 that brings it closest to expected. */
CYCLES_INLINE_ uint64_t cycles_unwrap_(uint64_t difference, uint64_t expected, uint64_t mask)
{
    return expected > difference ? difference + ((expected - difference + mask / 2) & ~mask)
                                 : difference;
}

#endif
