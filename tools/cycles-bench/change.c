#include "change.h"

#include "notes.h"
#include "report/table.h"

#include <math.h>

/* An upper bound over this many times both the ratio and 1 is shown as unbounded. */
constexpr double max_bound_factor = 1000;
/* The error that sets the digits of an interval of no width. */
constexpr double exact_error = 0.001;

struct shown_interval get_shown_interval(const struct row *row, enum change_scale scale)
{
    const double ratio = 1 + row->change;
    struct shown_interval shown =
        scale == SCALE_SPEEDUP
            ? (struct shown_interval){1 / ratio, 1 / (1 + row->change_high),
                                      1 / (1 + row->change_low)}
            : (struct shown_interval){ratio, 1 + row->change_low, 1 + row->change_high};
    if (shown.high > max_bound_factor * fmax(shown.value, 1))
        shown.high = INFINITY;
    if (scale == SCALE_CHANGE)
        return (struct shown_interval){row->change, row->change_low,
                                       isinf(shown.high) ? INFINITY : row->change_high};
    return shown;
}

struct shown_interval clip_interval(struct shown_interval ratios, double threshold)
{
    const double limit = pow(fmax(ratios.value, 1 / ratios.value) * (1 + threshold), 2);
    if (!isfinite(limit))
        return (struct shown_interval){NAN, NAN, NAN};
    return (struct shown_interval){ratios.value, fmax(ratios.low, 1 / limit),
                                   fmin(ratios.high, limit)};
}

double get_change_error(const struct row *row)
{
    const struct shown_interval change = get_shown_interval(row, SCALE_CHANGE);
    return fmax(change.high - change.value, change.value - change.low);
}

struct cycles_metric_ get_shown_metric(const struct row *row, enum change_scale scale)
{
    const struct shown_interval shown = get_shown_interval(row, scale);
    const double error = fmin(shown.high - shown.value, shown.value - shown.low);
    return (struct cycles_metric_){shown.value, error > 0 ? error : exact_error};
}

/* Formats value, which is on scale, to the digits of row's change. buffer has CYCLES_NUMBER_BYTES_.
 */
static const char *format_value(char *buffer, double value, const struct row *row,
                                enum change_scale scale)
{
    const bool is_percentage = scale == SCALE_CHANGE;
    const double factor = is_percentage ? 100 : 1;
    const int decimals = cycles_count_decimals_(factor * get_shown_metric(row, scale).error, 2);
    snprintf(buffer, CYCLES_NUMBER_BYTES_, is_percentage ? "%+.*f%%" : "%.*f", decimals,
             factor * value);
    return isinf(value) ? "unbounded" : buffer;
}

char *format_interval(char *buffer, const struct row *row, enum change_scale scale)
{
    const struct shown_interval shown = get_shown_interval(row, scale);
    char low[CYCLES_NUMBER_BYTES_], high[CYCLES_NUMBER_BYTES_];
    if (isnan(shown.value))
        return nullptr;
    snprintf(buffer, CYCLES_CELL_BYTES_, "%s to %s", format_value(low, shown.low, row, scale),
             format_value(high, shown.high, row, scale));
    return buffer;
}

char *format_comparison(const struct row *row, enum change_scale scale)
{
    const char *const verdict = row->verdict ? get_verdict_name(row->verdict) : "";
    char value[CYCLES_NUMBER_BYTES_], interval[CYCLES_CELL_BYTES_];
    if (!format_interval(interval, row, scale))
        return copy_string(verdict);
    return format_string("%s (%s) %s",
                         format_value(value, get_shown_interval(row, scale).value, row, scale),
                         interval, verdict);
}
