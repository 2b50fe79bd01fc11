/* The OS clock of Windows. */
#ifndef CYCLES_OS_QPC_H_
#define CYCLES_OS_QPC_H_

#include "base/compiler.h"

#define CYCLES_CLOCK_ 1

/* Declared here, because <windows.h> is slow to compile and defines macros such as min and ERROR.
 */
#ifdef __cplusplus
extern "C" {
#endif
union _LARGE_INTEGER;
__declspec(dllimport) int __stdcall QueryPerformanceCounter(union _LARGE_INTEGER *);
__declspec(dllimport) int __stdcall QueryPerformanceFrequency(union _LARGE_INTEGER *);
#ifdef __cplusplus
}
#endif

/* This clock is never slewed. Its rate is fixed at boot, so it cannot be a generated constant. */
CYCLES_INLINE_ uint64_t cycles_clock_ns_(int unslewed)
{
    uint64_t count, hz;
    (void)unslewed;
    QueryPerformanceCounter((union _LARGE_INTEGER *)(void *)&count);
    QueryPerformanceFrequency((union _LARGE_INTEGER *)(void *)&hz);
    if (hz == 10000000) /* the usual rate needs no division */
        return count * 100;
    return count / hz * 1000000000 + count % hz * 1000000000 / hz;
}

#endif
