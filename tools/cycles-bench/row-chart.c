#include "charts.h"

#include "change.h"
#include "notes.h"
#include "tables.h"

#include <math.h>
#include <stdlib.h>

/* An axis is logarithmic if its cycles differ by more than this factor, or a ratio from 1 by more
 * than that one. */
constexpr double max_linear_cycles_factor = 50;
constexpr double max_linear_ratio = 2;
/* A panel of more rows than this has its axis at the top too. */
constexpr size_t max_rows_with_one_axis = 20;

static const char *const verdict_colors[] = {[VERDICT_NONE] = "#0072b2",
                                             [VERDICT_SAME] = "#555555",
                                             [VERDICT_SLOWER] = "#d55e00",
                                             [VERDICT_FASTER] = "#009e73",
                                             [VERDICT_INCONCLUSIVE] = "#e69f00"};

enum quantity : int { QUANTITY_CYCLES, QUANTITY_CHANGE, QUANTITY_SPEEDUP };

struct panel {
    const struct experiment *experiment;
    const bool *is_shown;
    enum quantity quantity;
    struct axis axis;
    double notes_x;
};

/* A change is plotted as a ratio. */
static struct shown_interval get_mark(const struct row *row, enum quantity quantity)
{
    if (quantity != QUANTITY_CYCLES)
        return get_shown_interval(row, quantity == QUANTITY_SPEEDUP ? SCALE_SPEEDUP : SCALE_RATIO);
    const struct cycles_bench *const summary = &row->candidate->summary;
    const double cycles = cycles_get_if_positive_(summary->cycles),
                 error = cycles_get_or_zero_(summary->cycles_error);
    return (struct shown_interval){cycles, cycles - error, cycles + error};
}

static char *format_name(const struct experiment *experiment, const struct row *row)
{
    const bool has_sides = experiment->side_count > 2;
    return format_string("%s%s%s", row->benchmark->label, has_sides ? ": " : "",
                         has_sides ? get_side_label(experiment, row->side) : "");
}

static char *format_value(const struct row *row, enum quantity quantity)
{
    if (quantity != QUANTITY_CYCLES)
        return format_comparison(row, quantity == QUANTITY_SPEEDUP ? SCALE_SPEEDUP : SCALE_CHANGE);
    const bool is_by_time = !cycles_known(row->candidate->summary.cycles);
    const struct cycles_metric_ cost = get_shown_cost(row->candidate, is_by_time);
    const double error = cycles_get_or_zero_(cost.error);
    const int decimals = cycles_count_decimals_(error, 2);
    return cycles_known(cost.value) ? format_string("%.*f \xC2\xB1 %.*f%s", decimals, cost.value,
                                                    decimals, error, is_by_time ? " ns" : "")
                                    : copy_string("");
}

static struct axis make_row_axis(const struct panel *panel, double start)
{
    const bool is_ratio = panel->quantity != QUANTITY_CYCLES;
    double low = is_ratio ? 1 : INFINITY, high = is_ratio ? 1 : 0;
    for (size_t i = 0; i < panel->experiment->row_count; i++) {
        if (!panel->is_shown[i])
            continue;
        struct shown_interval mark = get_mark(&panel->experiment->rows[i], panel->quantity);
        mark = is_ratio ? clip_interval(mark, panel->experiment->threshold)
                        : (struct shown_interval){mark.value, fmax(mark.low, mark.value / 2),
                                                  fmin(mark.high, 2 * mark.value)};
        low = fmin(low, mark.low);
        high = fmax(high, mark.high);
    }
    if (is_ratio ? fmax(high, 1 / low) > max_linear_ratio : high > low * max_linear_cycles_factor)
        return make_axis(low, high, 10, start, start + plot_width);
    return make_axis(is_ratio ? low : 0,
                     high > low ? high
                     : is_ratio ? 1.01
                                : fmax(high, 1),
                     0, start, start + plot_width);
}

/* Sets the axis and notes_x, from the longest name and the longest value. */
static void lay_out_panel(struct panel *panel)
{
    double name_length = 0, value_length = 0;
    for (size_t i = 0; i < panel->experiment->row_count; i++) {
        if (!panel->is_shown[i])
            continue;
        const struct row *const row = &panel->experiment->rows[i];
        char *const name = format_name(panel->experiment, row);
        char *const value = format_value(row, panel->quantity);
        name_length = fmax(name_length, get_text_length(name));
        value_length = fmax(value_length, get_text_length(value));
        free(name);
        free(value);
    }
    panel->axis = make_row_axis(panel, margin + name_length + margin);
    panel->notes_x = panel->axis.end + margin + value_length + margin / 2;
}

/* Returns the change at a tick of ratios, without the tick's rounding error. */
static double get_tick_percentage(double ratio) { return round((ratio - 1) * 1e12) / 1e10 + 0.0; }

static void draw_tick_labels(struct canvas *canvas, const struct panel *panel)
{
    for (int i = 0; i < panel->axis.tick_count; i++) {
        const double tick = panel->axis.ticks[i], percentage = get_tick_percentage(tick);
        char *const text = panel->quantity == QUANTITY_CHANGE
                               ? format_string(percentage > 0 ? "%+.10g%%" : "%.10g%%", percentage)
                               : format_tick(tick, false);
        draw_text(canvas, get_position(&panel->axis, tick), canvas->y + line_height / 2,
                  ANCHOR_MIDDLE, "", text);
        free(text);
    }
    canvas->y += line_height;
}

static void draw_row(struct canvas *canvas, const struct panel *panel, const struct row *row)
{
    const struct axis *const axis = &panel->axis;
    const struct shown_interval mark = get_mark(row, panel->quantity);
    const double y = canvas->y + line_height / 2;
    const char *const color = verdict_colors[row->verdict];
    char *const name = format_name(panel->experiment, row);
    char *const value = format_value(row, panel->quantity);
    char notes[CYCLES_CELL_BYTES_];
    draw_text(canvas, axis->start - margin / 2, y, ANCHOR_END, "", name);
    if (!isnan(mark.value)) {
        draw_error_bar(canvas, axis, y, mark.low, mark.high, color);
        fprintf(canvas->stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"3\" fill=\"%s\"/>\n",
                get_position(axis, mark.value), y, color);
    }
    draw_text(canvas, axis->end + margin, y, ANCHOR_START, "", value);
    if (*format_notes(notes, row))
        draw_text(canvas, panel->notes_x, y, ANCHOR_START, note_attributes, notes);
    canvas->y += line_height;
    free(name);
    free(value);
}

void draw_rows(struct canvas *canvas, const struct experiment *experiment, const bool *is_shown,
               bool is_change)
{
    static const char *const headings[] = {"Core cycles per iteration",
                                           "Change from the baseline (right is slower)",
                                           "Speedup over the baseline (right is faster)"};
    struct panel panel = {experiment, is_shown,
                          .quantity = !is_change                     ? QUANTITY_CYCLES
                                      : experiment->baseline_variant ? QUANTITY_SPEEDUP
                                                                     : QUANTITY_CHANGE};
    size_t count = 0;
    for (size_t i = 0; i < experiment->row_count; i++)
        count += is_shown[i];
    if (!count)
        return;
    lay_out_panel(&panel);
    draw_caption(canvas, heading_attributes, headings[panel.quantity]);
    if (count > max_rows_with_one_axis)
        draw_tick_labels(canvas, &panel);
    for (int i = 0; i < panel.axis.tick_count; i++) {
        const double tick = panel.axis.ticks[i], x = get_position(&panel.axis, tick);
        const bool is_origin = (is_change ? get_tick_percentage(tick) : tick) == 0;
        draw_line(canvas, x, canvas->y, x, canvas->y + (double)count * line_height,
                  is_origin ? ink_color : grid_color);
    }
    for (size_t i = 0; i < experiment->row_count; i++)
        if (is_shown[i])
            draw_row(canvas, &panel, &experiment->rows[i]);
    draw_tick_labels(canvas, &panel);
    canvas->y += line_height / 2;
}
