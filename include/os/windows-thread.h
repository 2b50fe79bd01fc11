/* The calling thread's time on the CPU, as Windows tells it. */
#ifndef CYCLES_OS_WINDOWS_THREAD_H_
#define CYCLES_OS_WINDOWS_THREAD_H_

#include "base/compiler.h"

__extension__ typedef unsigned long long cycles_ulong64_;

#ifdef __cplusplus
extern "C" {
#endif
struct _FILETIME;
__declspec(dllimport) void *__stdcall GetCurrentThread(void);
__declspec(dllimport) int __stdcall QueryThreadCycleTime(void *, cycles_ulong64_ *);
__declspec(dllimport) int __stdcall GetThreadTimes(void *, struct _FILETIME *, struct _FILETIME *,
                                                   struct _FILETIME *, struct _FILETIME *);
#ifdef __cplusplus
}
#endif

/* These have no stated rate: it is fixed on some CPUs, and follows the core's clock on others. */
#define CYCLES_THREAD_TIME_IN_CYCLES_ 1
CYCLES_INLINE_ uint64_t cycles_get_thread_time_(void)
{
    cycles_ulong64_ count = 0;
    QueryThreadCycleTime(GetCurrentThread(), &count);
    return count;
}

/* Wine has only this, which moves at each clock interrupt: too coarse for a sample. */
CYCLES_INLINE_ uint64_t cycles_get_thread_coarse_ns_(void)
{
    uint64_t created, ended, kernel = 0, user = 0;
    GetThreadTimes(GetCurrentThread(), (struct _FILETIME *)(void *)&created,
                   (struct _FILETIME *)(void *)&ended, (struct _FILETIME *)(void *)&kernel,
                   (struct _FILETIME *)(void *)&user);
    return (kernel + user) * 100;
}

#endif
