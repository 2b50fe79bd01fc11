/* A shared library with one zone, NAME. With DEFINES_PROFILER it has a profiler of its own. */
#include "cycles_profile.h"

#ifndef NAME
#define NAME "library"
#endif

#ifdef CYCLES_USE_DYNAMIC_TLS
__thread char large_thread_local[100000];
#endif

#ifdef DEFINES_PROFILER
CYCLES_DEFINE_PROFILER;
#endif

__attribute__((visibility("default"))) void enter_library(void) { CYCLES_ZONE(NAME); }
