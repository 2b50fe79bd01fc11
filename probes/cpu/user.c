/* The user's value for the core frequency, from the locations that libcpucycles reads. */
#include "cpu/sources.h"

#include <stdlib.h>

/* Accepts what build-aux/rate.awk accepts; tests/rates.tsv is the test table of both. */
static uint64_t parse_user_hz(const char *text)
{
    static const char byte_order_mark[] = "\357\273\277";
    text = cpu_skip_pattern(text, "");
    text = cpu_skip_pattern(strncmp(text, byte_order_mark, 3) ? text : text + 3, "");
    text += *text == '+';
    const uint64_t hz = cpu_scan_hz(&text, CPU_HZ);
    return cpu_matches(text, "") ? hz : 0;
}

void cpu_read_user(struct cpu_properties *properties, const char *sysroot)
{
    const char *source = "/etc/cpucyclespersecond";
    struct cpu_text file;
    const char *text = file.bytes;
    cpu_read_text(&file, sysroot ? sysroot : "", source + 1);
    if (file.state == CPU_ABSENT) {
        source = "$cpucyclespersecond";
        text = sysroot ? NULL : getenv(source + 1);
        if (!text || !*text)
            return;
    }
    cpu_update_max(&properties->user, parse_user_hz(text), source);
    properties->invalid_user_source = properties->user.hz ? NULL : source;
}
