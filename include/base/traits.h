#ifndef CYCLES_BASE_TRAITS_H_
#define CYCLES_BASE_TRAITS_H_

/* What a tick is: a core cycle, a period of a fixed-rate timer, or a nanosecond of the OS clock. */
#define CYCLES_KIND_CORE 1
#define CYCLES_KIND_FIXED 2
#define CYCLES_KIND_OS 3

/* Where two readings are comparable: anywhere, on one CPU, or in one thread. */
#define CYCLES_SCOPE_SYSTEM 1
#define CYCLES_SCOPE_CPU 2
#define CYCLES_SCOPE_THREAD 3

/* Whether the counter wraps. One of 63 bits takes decades. */
#define CYCLES_NARROW_ (CYCLES_BITS < 63)

#endif
