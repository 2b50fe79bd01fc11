/* The panels of a chart. */
#ifndef CYCLES_BENCH_CHARTS_H
#define CYCLES_BENCH_CHARTS_H

#include "canvas.h"
#include "experiment.h"

constexpr double plot_width = 480;
static constexpr char grid_color[] = "#ddd";
static constexpr char ink_color[] = "#222";
static constexpr char heading_attributes[] = "font-weight=\"bold\"";
static constexpr char note_attributes[] = "fill=\"#555\"";

/* Draws a line for each side of each sweep: benchmarks whose names differ only in their size. Those
 * that set bytes are drawn in cycles per byte, and those named NAME/SIZE in cycles per iteration.
 * Sets is_drawn for each row that it shows. */
void draw_sweeps(struct canvas *canvas, const struct experiment *experiment, bool *is_drawn);

/* Draws a line of the chart for each row that is_shown: its change if is_change, or else its
 * cycles. */
void draw_rows(struct canvas *canvas, const struct experiment *experiment, const bool *is_shown,
               bool is_change);

#endif
