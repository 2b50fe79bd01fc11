/* The SVG elements and the axes that the charts are drawn with. Lengths are in pixels. */
#ifndef CYCLES_BENCH_CANVAS_H
#define CYCLES_BENCH_CANVAS_H

#include <stdio.h>

constexpr double margin = 16;
constexpr double line_height = 20;
/* A character's width at the font's size, generously, since the viewer chooses the font. */
constexpr double character_width = 7;

/* It grows to hold what is drawn. y is the top of what comes next. */
struct canvas {
    FILE *stream;
    double y, width;
};

enum anchor : int { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

double get_text_length(const char *text);
/* y is the middle of the text, and attributes is SVG. */
void draw_text(struct canvas *canvas, double x, double y, enum anchor anchor,
               const char *attributes, const char *text);
/* Draws text as a line of its own. */
void draw_caption(struct canvas *canvas, const char *attributes, const char *text);
void draw_line(struct canvas *canvas, double x1, double y1, double x2, double y2,
               const char *color);
constexpr int max_ticks = 16;

/* Maps the values from low to high onto the pixels from start to end. It is vertical if start is
 * the greater. */
struct axis {
    double low, high, start, end;
    bool is_logarithmic;
    double ticks[max_ticks];
    int tick_count;
};

/* Returns an axis with round ticks that covers low to high. base is 0 for a linear one. */
struct axis make_axis(double low, double high, double base, double start, double end);
/* A value beyond the axis is put at its end. */
double get_position(const struct axis *axis, double value);
/* Returns value with a suffix: k, M or G; or Ki, Mi or Gi if is_binary. */
char *format_tick(double value, bool is_binary);
/* Draws the interval from low to high on axis, at offset in the other direction. An end has a cap
 * unless it lies beyond the axis. */
void draw_error_bar(struct canvas *canvas, const struct axis *axis, double offset, double low,
                    double high, const char *color);

#endif
