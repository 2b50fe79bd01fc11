/* Exact parsing that no locale changes. */
#include "cpu/sources.h"

#include <ctype.h>

static int text_is_digit(char c) { return isdigit((unsigned char)c); }
/* tolower depends on the locale. */
static int text_to_lower(int c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; }

const char *cpu_skip_pattern(const char *text, const char *pattern)
{
    for (;; pattern++) {
        while (cpu_is_space(*text))
            text++;
        if (!*pattern)
            return text;
        if (*pattern == 'N' && text_is_digit(*text))
            text += strspn(text, "0123456789");
        else if (*pattern != ' ' && text_to_lower(*text++) != text_to_lower(*pattern))
            return NULL;
    }
}

int cpu_matches(const char *text, const char *pattern)
{
    text = cpu_skip_pattern(text, pattern);
    return text && !*text;
}

/* Consumes digits into *value. Past 18 of them, only zeros fit: they go into *power. */
static int text_scan_digits(const char **text, uint64_t *value, int *power)
{
    int count = 0;
    for (; text_is_digit(**text) && count < CPU_TEXT_BYTES; ++*text, count++) {
        if (*value < UINT64_C(100000000000000000))
            *value = *value * 10 + (uint64_t)(**text - '0');
        else if (**text == '0')
            ++*power;
        else
            *value = UINT64_MAX;
    }
    return count;
}

static int text_scan_unit(const char **text, enum cpu_unit unit)
{
    static const char *const units[] = {"Hz", "kHz", "MHz", "GHz"};
    const char *const start = cpu_skip_pattern(*text, "");
    for (int i = 0; i < 4; i++) {
        const char *rest = cpu_skip_pattern(start, units[i]);
        if (rest && strcspn(start, "zZ") + 1 == strlen(units[i])) { /* no space inside the unit */
            *text = rest;
            return 3 * i;
        }
    }
    return unit;
}

uint64_t cpu_scan_hz(const char **text, enum cpu_unit unit)
{
    const uint64_t max_hz = UINT64_C(1000000000000);
    uint64_t hz = 0, exponent = 0;
    int power = 0;
    int sign = 1;
    if (!text_scan_digits(text, &hz, &power) && (**text != '.' || !text_is_digit((*text)[1])))
        return 0;
    if (**text == '.') {
        ++*text;
        int decimals = text_scan_digits(text, &hz, &power);
        power -= decimals;
    }
    if (text_to_lower(**text) == 'e') {
        sign = (*text)[1] == '-' ? -1 : 1;
        *text += (*text)[1] == '+' || sign < 0 ? 2 : 1;
        if (!text_scan_digits(text, &exponent, &power) || exponent > 99)
            return 0;
    }
    int unit_power = text_scan_unit(text, unit);
    if (unit_power < 0)
        return 0;
    for (power += unit_power + sign * (int)exponent; power > 0 && hz <= max_hz; power--)
        hz *= 10;
    for (; power < 0 && hz % 10 == 0; power++)
        hz /= 10;
    return power == 0 && hz <= max_hz ? hz : 0;
}

uint64_t cpu_parse_hz(const char *text, enum cpu_unit unit)
{
    text = cpu_skip_pattern(text, "");
    uint64_t hz = cpu_scan_hz(&text, unit);
    return cpu_matches(text, "") ? hz : 0;
}

uint64_t cpu_parse_levels(const char *text, enum cpu_unit unit, uint64_t *base_hz)
{
    uint64_t top_hz = 0, next_hz = 0;
    *base_hz = 0;
    while (*(text = cpu_skip_pattern(text, ""))) {
        uint64_t hz = cpu_validate_hz(cpu_scan_hz(&text, unit));
        if (!hz)
            return 0;
        if (*text == '/') /* FreeBSD adds each level's milliwatts. */
            text += strspn(text, "/-0123456789");
        if (hz > top_hz) {
            next_hz = top_hz;
            top_hz = hz;
        } else if (hz > next_hz && hz < top_hz)
            next_hz = hz;
    }
    *base_hz = top_hz - next_hz == 1000000 ? next_hz : 0;
    return top_hz;
}

void cpu_update_max(struct cpu_clock *clock, uint64_t hz, const char *source)
{
    if (hz <= clock->hz)
        return;
    clock->hz = hz;
    clock->source = source;
}
