/* With CYCLES_DISABLE_ZONES: no state, no code in a zone, and empty reports. */
#ifndef CYCLES_PROFILE_DISABLED_H_
#define CYCLES_PROFILE_DISABLED_H_

#include "base/compiler.h"
#include "report/stream.h"

#define CYCLES_DEFINE_PROFILER struct cycles_disabled_profiler_
#define CYCLES_ZONE(name) (void)sizeof(name)

CYCLES_INLINE_ void cycles_reset_profile(void) {}

#if __STDC_HOSTED__

CYCLES_INLINE_ int cycles_print_empty_report_(FILE *stream, const char *text)
{
    fputs(text, stream);
    return cycles_flush_stream_(stream);
}

CYCLES_INLINE_ int cycles_print_profile(FILE *stream)
{
    return cycles_print_empty_report_(stream, "Zones are disabled by CYCLES_DISABLE_ZONES.\n");
}

CYCLES_INLINE_ int cycles_print_profile_json(FILE *stream)
{
    return cycles_print_empty_report_(stream, "{\"zones\": []}\n");
}

#define cycles_print_and_reset_profile cycles_print_profile
#define cycles_print_and_reset_profile_json cycles_print_profile_json

CYCLES_INLINE_ int cycles_print_trace(FILE *stream)
{
    return cycles_print_empty_report_(stream, "{\"traceEvents\": []}\n");
}
#endif

#endif
