/* Where zones cannot work, each use is a compile-time error. */
#ifndef CYCLES_PROFILE_UNSUPPORTED_H_
#define CYCLES_PROFILE_UNSUPPORTED_H_

#define CYCLES_NO_ZONES_                                                                          \
    _Pragma(                                                                                      \
        "GCC error \"zones need a POSIX system and gcc or clang: define CYCLES_DISABLE_ZONES\"")( \
        cycles_needs_posix_threads)
#define CYCLES_DEFINE_PROFILER int cycles_unsupported_profiler_ = CYCLES_NO_ZONES_
#define CYCLES_ZONE(name) CYCLES_NO_ZONES_
#define cycles_print_profile CYCLES_NO_ZONES_
#define cycles_print_profile_json CYCLES_NO_ZONES_
#define cycles_print_and_reset_profile CYCLES_NO_ZONES_
#define cycles_print_and_reset_profile_json CYCLES_NO_ZONES_
#define cycles_print_trace CYCLES_NO_ZONES_
#define cycles_reset_profile CYCLES_NO_ZONES_

#endif
