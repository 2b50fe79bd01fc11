#include "canvas.h"

#include "report/utf8.h"
#include "support.h"

#include <math.h>
#include <string.h>

/* A decimal logarithmic axis that spans at most this factor has three ticks in each decade. */
constexpr double max_subdivided_ratio = 250;

double get_text_length(const char *text) { return character_width * cycles_get_text_width_(text); }

static int write_xml_escaped(void *stream, const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        fprintf(stream, strchr("<>&\"'", text[i]) ? "&#%d;" : "%c", text[i]);
    return 0;
}

void draw_text(struct canvas *canvas, double x, double y, enum anchor anchor,
               const char *attributes, const char *text)
{
    static const char *const anchors[] = {"start", "middle", "end"};
    struct cycles_writer_ writer = cycles_create_writer_(write_xml_escaped, canvas->stream);
    fprintf(canvas->stream, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\"%s%s>", x, y + 4,
            anchors[anchor], *attributes ? " " : "", attributes);
    cycles_write_printable_(&writer, text);
    fputs("</text>\n", canvas->stream);
    canvas->width =
        fmax(canvas->width, x + get_text_length(text) * (ANCHOR_END - anchor) / 2 + margin);
}

void draw_caption(struct canvas *canvas, const char *attributes, const char *text)
{
    draw_text(canvas, margin, canvas->y + line_height / 2, ANCHOR_START, attributes, text);
    canvas->y += line_height;
}

void draw_line(struct canvas *canvas, double x1, double y1, double x2, double y2, const char *color)
{
    fprintf(canvas->stream,
            "<line x1=\"%.1f\" y1=\"%.1f\" x2=\"%.1f\" y2=\"%.1f\" stroke=\"%s\"/>\n", x1, y1, x2,
            y2, color);
    canvas->width = fmax(canvas->width, x2 + margin);
}

static void set_linear_ticks(struct axis *axis, double low, double high)
{
    const double rough_step = fmax(high - low, 1e-9) / 5,
                 magnitude = pow(10, floor(log10(rough_step)));
    const double step = magnitude * (rough_step > 5 * magnitude   ? 10
                                     : rough_step > 2 * magnitude ? 5
                                     : rough_step > magnitude     ? 2
                                                                  : 1);
    const double first = floor(low / step);
    for (; axis->tick_count < 2 || axis->ticks[axis->tick_count - 1] < high; axis->tick_count++)
        axis->ticks[axis->tick_count] = (first + axis->tick_count) * step + 0.0; /* not -0 */
}

/* Returns the multiple of 1, 2 or 5 and a power of ten at index, where index 0 is 1. */
static double get_preferred_number(int index)
{
    static constexpr double mantissas[] = {1, 2, 5};
    const int exponent = (int)floor(index / 3.0);
    return mantissas[index - 3 * exponent] * pow(10, exponent);
}

static void set_preferred_ticks(struct axis *axis, double low, double high)
{
    int index = 3 * (int)floor(log10(low));
    while (get_preferred_number(index + 1) <= low)
        index++;
    for (; axis->tick_count < 2 || axis->ticks[axis->tick_count - 1] < high; axis->tick_count++)
        axis->ticks[axis->tick_count] = get_preferred_number(index++);
}

static void set_logarithmic_ticks(struct axis *axis, double low, double high, double base)
{
    const double first = floor(log(low) / log(base) + 1e-9),
                 last = ceil(log(high) / log(base) - 1e-9);
    const double step = ceil(fmax(last - first, 1) / 10);
    for (; axis->tick_count < 2 || first + (axis->tick_count - 1) * step < last; axis->tick_count++)
        axis->ticks[axis->tick_count] = pow(base, first + axis->tick_count * step);
}

struct axis make_axis(double low, double high, double base, double start, double end)
{
    struct axis axis = {.start = start, .end = end, .is_logarithmic = base > 0};
    if (base == 10 && high <= low * max_subdivided_ratio)
        set_preferred_ticks(&axis, low, high);
    else if (axis.is_logarithmic)
        set_logarithmic_ticks(&axis, low, high, base);
    else
        set_linear_ticks(&axis, low, high);
    axis.low = axis.ticks[0];
    axis.high = axis.ticks[axis.tick_count - 1];
    return axis;
}

double get_position(const struct axis *axis, double value)
{
    value = fmin(fmax(value, axis->low), axis->high);
    const double fraction = axis->is_logarithmic
                                ? log(value / axis->low) / log(axis->high / axis->low)
                                : (value - axis->low) / (axis->high - axis->low);
    return axis->start + fraction * (axis->end - axis->start);
}

char *format_tick(double value, bool is_binary)
{
    static const char *const suffixes[][4] = {{"", "k", "M", "G"}, {"", "Ki", "Mi", "Gi"}};
    const double unit = is_binary ? 1024 : 1000;
    size_t index = 0;
    for (; index < 3 && fabs(value) >= unit; index++)
        value /= unit;
    return format_string("%g%s", value, suffixes[is_binary][index]);
}

void draw_error_bar(struct canvas *canvas, const struct axis *axis, double offset, double low,
                    double high, const char *color)
{
    const bool is_vertical = axis->start > axis->end;
    const char *const cap = is_vertical ? "m-3 0h6m-3 0" : "m0 -3v6m0 -3";
    const double start = get_position(axis, low), end = get_position(axis, high);
    fprintf(canvas->stream, "<path d=\"M%.1f %.1f%sL%.1f %.1f%s\" stroke=\"%s\" fill=\"none\"/>\n",
            is_vertical ? offset : start, is_vertical ? start : offset, low < axis->low ? "" : cap,
            is_vertical ? offset : end, is_vertical ? end : offset, high > axis->high ? "" : cap,
            color);
}
