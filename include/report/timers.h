/* The report on an array of timers. */
#ifndef CYCLES_REPORT_TIMERS_H_
#define CYCLES_REPORT_TIMERS_H_

#include "measure/timer.h"
#if CYCLES_HAS_OS_
#include "measure/check.h"
#endif
#include "report/stream.h"
#include "report/table.h"

struct cycles_timer_rows_ {
    const struct cycles_timer *timers;
    double units_per_tick;
    double sum_ticks, span_ticks; /* the denominators of the two percentages; 0 if unknown */
};

CYCLES_INLINE_ double cycles_get_percent_(double part, double whole)
{
    return whole > 0 ? cycles_divide_or_zero_(100 * part, whole) : cycles_get_nan_();
}

CYCLES_INLINE_ void cycles_get_timer_cell_(const struct cycles_table_ *table, size_t row,
                                           int column, struct cycles_cell_ *cell)
{
    const struct cycles_timer_rows_ *const rows = (const struct cycles_timer_rows_ *)table->rows;
    const struct cycles_timer *const timer = &rows->timers[row];
    const double ticks = (double)timer->total;
    const double values[] = {0,
                             (double)timer->count,
                             ticks * rows->units_per_tick,
                             cycles_timer_mean(timer) * rows->units_per_tick,
                             cycles_get_percent_(ticks, rows->sum_ticks),
                             cycles_get_percent_(ticks, rows->span_ticks)};
    cell->text = column ? NULL : timer->name;
    cell->metric.value = values[column];
    cell->metric.error = 1; /* gives one decimal */
}

/* Returns the counter's rate on this machine, whichever one generated the header; 0 if unknown. */
CYCLES_INLINE_ double cycles_get_timer_hz_(void)
{
#ifdef CYCLES_TICKS_PER_SECOND
    const double generated_hz = (double)CYCLES_TICKS_PER_SECOND;
#else
    const double generated_hz = 0;
#endif
#if CYCLES_KIND == CYCLES_KIND_OS
    return generated_hz > 0 ? generated_hz : 1e9;
#elif CYCLES_HAS_OS_
    return CYCLES_KIND == CYCLES_KIND_CORE || cycles_init() ? 0
                                                            : cycles_measure_rate_hz_(generated_hz);
#else
    return generated_hz;
#endif
}

CYCLES_INLINE_ void cycles_write_timer_footnote_(struct cycles_writer_ *writer,
                                                 const struct cycles_timer *timer)
{
    const int has_open_start = timer->running > timer->is_after_lap_;
    if (!has_open_start && !timer->is_ambiguous_)
        return;
    cycles_write_printable_(writer, timer->name ? timer->name : "");
    cycles_write_text_(
        writer, has_open_start
                    ? ": a start has no stop, so the total omits the time since it.\n"
                    : ": a nested start after a lap restarted it, so the total is too low.\n");
}

/* Prints nanoseconds, or else the ticks that the heading names. Returns 0, or EOF. */
CYCLES_INLINE_ int cycles_print_timers(FILE *out, const struct cycles_timer *timers, size_t count)
{
    static const char *const headings[][2] = {
        {"total ns", "mean ns"}, {"total cycles", "mean cycles"}, {"total ticks", "mean ticks"}};
    const double hz = cycles_get_timer_hz_();
    const int unit = hz > 0 ? 0 : CYCLES_KIND == CYCLES_KIND_CORE ? 1 : 2;
    const int has_overlap = cycles_detect_overlap_(timers, count);
    const struct cycles_column_ columns[] = {{"phase", NULL, CYCLES_TEXT_, 0},
                                             {"count", NULL, CYCLES_COUNT_, 0},
                                             {headings[unit][0], NULL, CYCLES_COUNT_, 0},
                                             {headings[unit][1], NULL, CYCLES_NUMBER_, 0},
                                             {"share %", NULL, CYCLES_NUMBER_, 0},
                                             {"% of elapsed", NULL, CYCLES_NUMBER_, 1}};
    const struct cycles_timer_rows_ rows = {timers, hz > 0 ? cycles_divide_or_zero_(1e9, hz) : 1,
                                            has_overlap ? 0 : cycles_sum_timers_(timers, count),
                                            cycles_get_timer_span_(timers, count)};
    const struct cycles_table_ table = {columns, sizeof columns / sizeof *columns, count,
                                        cycles_get_timer_cell_, &rows};
    struct cycles_writer_ writer = cycles_create_stream_writer_(out);
    cycles_write_aligned_table_(&writer, &table);
    if (has_overlap)
        cycles_write_text_(
            &writer,
            "The timers overlap, so shares of their sum are unknown. cycles_profile.h reports nested phases.\n");
    else if (CYCLES_NARROW_ && count > 1)
        cycles_write_text_(&writer,
                           "The shares are valid only if no timer is nested in another.\n");
    for (size_t i = 0; i < count; i++)
        cycles_write_timer_footnote_(&writer, &timers[i]);
    return cycles_flush_stream_(out);
}

#endif
