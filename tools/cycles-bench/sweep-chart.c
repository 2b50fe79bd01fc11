#include "charts.h"

#include "notes.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

constexpr double plot_height = 300;
constexpr double plot_left = margin + 44;
/* The values span a logarithmic axis if they differ by more than this factor. */
constexpr double max_linear_ratio = 20;

/* Okabe and Ito's colors, which stay distinct in color blindness. Dashes tell the lines apart in
 * gray. */
static const char *const colors[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                     "#e69f00", "#56b4e9", "#000000"};
static const char *const dashes[] = {"none", "7 3", "2 3", "9 3 2 3", "12 5"};
constexpr size_t color_count = sizeof colors / sizeof *colors;
constexpr size_t dash_count = sizeof dashes / sizeof *dashes;

struct point {
    char *stem;                   /* the benchmark's name without its size */
    size_t row_index, line_index; /* the latter is the row index of the line's first point */
    int side;
    double size, value, error;
};

struct sweep {
    bool is_per_byte; /* the sizes are bytes, and the values cycles per byte */
    struct point *points;
    size_t count;
};

/* Returns name less its last number, and less a separator before a final one. */
static char *format_stem(const char *name)
{
    const char *end = name + strlen(name);
    while (end > name && !isdigit((unsigned char)end[-1]))
        end--;
    const char *start = end;
    while (start > name && isdigit((unsigned char)start[-1]))
        start--;
    const bool has_unit = strlen(end) <= strlen("KiB") && !strchr(end, '/');
    if (start < end && has_unit && start > name && strchr("/-_ :", start[-1]))
        start--;
    return format_string("%.*s%s", (int)(start - name), name, has_unit && start < end ? "" : end);
}

/* Returns SIZE if name is NAME/SIZE, or else 0. */
static double parse_size(const char *name)
{
    const char *const slash = strrchr(name, '/');
    const size_t digit_count = slash ? strspn(slash + 1, "0123456789") : 0;
    return digit_count && digit_count <= DBL_DIG && !slash[1 + digit_count]
               ? strtod(slash + 1, nullptr)
               : 0;
}

static int compare_numbers(double left, double right) { return (left > right) - (left < right); }

static int compare_lines(const struct point *left, const struct point *right)
{
    const int order = strcmp(left->stem, right->stem);
    return order ? order : left->side - right->side;
}

static int compare_names(const void *left_pointer, const void *right_pointer)
{
    const struct point *const left = left_pointer, *const right = right_pointer;
    const int order = compare_lines(left, right);
    return order ? order : compare_numbers((double)left->row_index, (double)right->row_index);
}

static int compare_drawing_order(const void *left_pointer, const void *right_pointer)
{
    const struct point *const left = left_pointer, *const right = right_pointer;
    if (left->line_index != right->line_index)
        return compare_numbers((double)left->line_index, (double)right->line_index);
    return left->side != right->side ? left->side - right->side
                                     : compare_numbers(left->size, right->size);
}

/* Returns the index after the last point of the line that starts at first. */
static size_t find_line_end(const struct sweep *sweep, size_t first)
{
    size_t end = first;
    while (end < sweep->count && !compare_lines(&sweep->points[first], &sweep->points[end]))
        end++;
    return end;
}

static void add_point(struct sweep *sweep, const struct series *series, size_t row_index)
{
    if (!series || (series->summary.bytes > 0) != sweep->is_per_byte)
        return;
    const struct cycles_bench *const summary = &series->summary;
    const double size = sweep->is_per_byte ? summary->bytes : parse_size(series->benchmark->label),
                 divisor = sweep->is_per_byte ? size : 1;
    if (size > 0 && summary->cycles > 0)
        APPEND(sweep->points, sweep->count,
               (struct point){format_stem(series->benchmark->label), row_index, 0, series->side,
                              size, summary->cycles / divisor,
                              cycles_get_or_zero_(summary->cycles_error) / divisor});
}

/* Returns the points of the lines that have two sizes or more, in drawing order. */
static struct sweep collect_points(const struct experiment *experiment, bool is_per_byte)
{
    struct sweep sweep = {.is_per_byte = is_per_byte};
    size_t kept_count = 0;
    for (size_t i = 0; i < experiment->row_count; i++) {
        const struct row *const row = &experiment->rows[i];
        if (row->side && (!i || row[-1].benchmark != row->benchmark))
            add_point(&sweep, row->baseline, i);
        add_point(&sweep, row->candidate, i);
    }
    if (!sweep.count)
        return sweep;
    qsort(sweep.points, sweep.count, sizeof *sweep.points, compare_names);
    for (size_t first = 0, end; first < sweep.count; first = end) {
        const size_t line_index = sweep.points[first].row_index;
        bool has_two_sizes = false;
        end = find_line_end(&sweep, first);
        for (size_t i = first; i < end; i++)
            has_two_sizes |= sweep.points[i].size != sweep.points[first].size;
        for (size_t i = first; i < end; i++) {
            sweep.points[i].line_index = line_index;
            if (has_two_sizes)
                sweep.points[kept_count++] = sweep.points[i];
            else
                free(sweep.points[i].stem);
        }
    }
    sweep.count = kept_count;
    qsort(sweep.points, sweep.count, sizeof *sweep.points, compare_drawing_order);
    return sweep;
}

struct plot {
    struct axis x_axis, y_axis;
    bool is_binary; /* the ticks of x_axis are powers of two */
};

/* Sizes get decimal ticks if the largest is a multiple of 10. */
static struct plot make_plot(const struct sweep *sweep, double top)
{
    double min_size = INFINITY, max_size = 0, min_value = INFINITY, max_value = 0;
    for (const struct point *point = sweep->points; point < sweep->points + sweep->count; point++) {
        min_size = fmin(min_size, point->size);
        max_size = fmax(max_size, point->size);
        min_value = fmin(min_value, fmax(point->value - point->error, point->value / 2));
        max_value = fmax(max_value, fmin(point->value + point->error, point->value * 2));
    }
    const bool is_binary = fmod(max_size, 10) != 0,
               is_logarithmic = max_value > min_value * max_linear_ratio;
    return (struct plot){
        make_axis(min_size, max_size, is_binary ? 2 : 10, plot_left, plot_left + plot_width),
        make_axis(is_logarithmic ? min_value : 0, max_value, is_logarithmic ? 10 : 0,
                  top + plot_height, top),
        is_binary};
}

static void draw_axes(struct canvas *canvas, const struct plot *plot, const char *x_title)
{
    const struct axis *const x_axis = &plot->x_axis, *const y_axis = &plot->y_axis;
    for (int i = 0; i < x_axis->tick_count; i++) {
        const double x = get_position(x_axis, x_axis->ticks[i]);
        char *const text = format_tick(x_axis->ticks[i], plot->is_binary);
        draw_line(canvas, x, y_axis->end, x, y_axis->start, grid_color);
        draw_text(canvas, x, y_axis->start + line_height * 0.7, ANCHOR_MIDDLE, "", text);
        free(text);
    }
    for (int i = 0; i < y_axis->tick_count; i++) {
        const double y = get_position(y_axis, y_axis->ticks[i]);
        char *const text = format_tick(y_axis->ticks[i], false);
        draw_line(canvas, x_axis->start, y, x_axis->end, y, i ? grid_color : ink_color);
        draw_text(canvas, x_axis->start - 6, y, ANCHOR_END, "", text);
        free(text);
    }
    draw_text(canvas, (x_axis->start + x_axis->end) / 2, y_axis->start + line_height * 1.7,
              ANCHOR_MIDDLE, "", x_title);
}

struct sweep_line {
    const struct point *points;
    size_t point_count, legend_index;
    const char *label, *color, *dash;
};

static void draw_sweep_line(struct canvas *canvas, const struct plot *plot,
                            const struct sweep_line *line)
{
    const struct point *const end = line->points + line->point_count;
    const double legend_x = plot->x_axis.end + margin,
                 legend_y = plot->y_axis.end + ((double)line->legend_index + 0.5) * line_height;
    fprintf(
        canvas->stream,
        "<g fill=\"none\" stroke=\"%s\" stroke-width=\"1.6\" stroke-dasharray=\"%s\">\n<polyline points=\"",
        line->color, line->dash);
    for (const struct point *point = line->points; point < end; point++)
        fprintf(canvas->stream, "%.1f,%.1f ", get_position(&plot->x_axis, point->size),
                get_position(&plot->y_axis, point->value));
    fputs("\"/>\n", canvas->stream);
    draw_line(canvas, legend_x, legend_y, legend_x + 30, legend_y, line->color);
    fputs("</g>\n", canvas->stream);
    draw_text(canvas, legend_x + 36, legend_y, ANCHOR_START, "", line->label);
    for (const struct point *point = line->points; point < end; point++) {
        const double x = get_position(&plot->x_axis, point->size);
        draw_error_bar(canvas, &plot->y_axis, x, point->value - point->error,
                       point->value + point->error, line->color);
        fprintf(canvas->stream, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"2.5\" fill=\"%s\"/>\n", x,
                get_position(&plot->y_axis, point->value), line->color);
    }
}

/* Returns whether the color can show a line's stem, and the dashes its side, with no two alike. */
static bool can_group_styles(const struct experiment *experiment, const struct sweep *sweep)
{
    size_t stem_count = 1;
    for (size_t i = 1; i < sweep->count; i++)
        stem_count += strcmp(sweep->points[i - 1].stem, sweep->points[i].stem) != 0;
    return stem_count > 1 && stem_count <= color_count && experiment->side_count > 1 &&
           (size_t)experiment->side_count <= dash_count;
}

static void draw_panel(struct canvas *canvas, const struct experiment *experiment,
                       const struct sweep *sweep)
{
    const bool has_sides = experiment->side_count > 1,
               is_grouped = can_group_styles(experiment, sweep);
    size_t line_count = 0, stem_index = 0;
    draw_caption(canvas, heading_attributes,
                 sweep->is_per_byte ? "Core cycles per byte" : "Core cycles per iteration");
    const double top = canvas->y + line_height / 2;
    const struct plot plot = make_plot(sweep, top);
    draw_axes(canvas, &plot, sweep->is_per_byte ? "Bytes per iteration" : "Size");
    for (size_t first = 0, end; first < sweep->count; first = end, line_count++) {
        const struct point *const point = &sweep->points[first];
        char *const label = format_string("%s%s%s", point->stem, has_sides ? ": " : "",
                                          has_sides ? get_side_label(experiment, point->side) : "");
        end = find_line_end(sweep, first);
        stem_index += first && strcmp(point[-1].stem, point->stem) != 0;
        const size_t color_index = is_grouped ? stem_index : line_count,
                     dash_index = is_grouped ? (size_t)point->side : line_count;
        draw_sweep_line(canvas, &plot,
                        &(struct sweep_line){point, end - first, line_count, label,
                                             colors[color_index % color_count],
                                             dashes[dash_index % dash_count]});
        free(label);
    }
    canvas->y = top + fmax(plot_height + 3 * line_height, (double)(line_count + 1) * line_height);
}

void draw_sweeps(struct canvas *canvas, const struct experiment *experiment, bool *is_drawn)
{
    for (int panel = 0; panel < 2; panel++) {
        struct sweep sweep = collect_points(experiment, panel == 0);
        if (sweep.count)
            draw_panel(canvas, experiment, &sweep);
        for (size_t i = 0; i < sweep.count; i++) {
            is_drawn[sweep.points[i].row_index] = true;
            free(sweep.points[i].stem);
        }
        free(sweep.points);
    }
}
