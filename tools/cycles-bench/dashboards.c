/* The formats of two dashboards, which keep a history of the last side. */
#include "formats.h"

#include "change.h"
#include "notes.h"
#include "report/json.h"
#include "report/stream.h"
#include "report/table.h"
#include "verdict.h"

#include <math.h>
#include <stdlib.h>

/* A workload that was optimized away has no value to record. */
static bool is_exported(const struct experiment *experiment, const struct row *row)
{
    return row->side == experiment->side_count - 1 && row->candidate &&
           !row->candidate->summary.too_short;
}

static bool has_time(const struct series *series)
{
    return needs_time(series) && cycles_known(series->summary.ns);
}

static void write_number(struct cycles_writer_ *writer, const char *key, double value)
{
    cycles_write_json_number_(writer, key, value, cycles_count_export_decimals_(value));
}

static void write_github_entry(struct cycles_writer_ *writer, const struct row *row,
                               const char *name, const char *unit, struct cycles_metric_ metric)
{
    char notes[CYCLES_CELL_BYTES_], *const change = format_comparison(row, SCALE_CHANGE);
    char *const range = format_string("\xC2\xB1 %.2g", cycles_get_or_zero_(metric.error));
    format_notes(notes, row);
    char *const extra = format_string("%s%s%s", change, *change && *notes ? "; " : "", notes);
    cycles_open_json_(writer, nullptr, '{');
    cycles_write_json_text_(writer, "name", name);
    cycles_write_json_text_(writer, "unit", unit);
    write_number(writer, "value", metric.value);
    cycles_write_json_text_(writer, "range", range);
    cycles_write_json_text_(writer, "extra", extra);
    cycles_close_json_(writer, '}');
    free(change);
    free(range);
    free(extra);
}

/* For github-action-benchmark's tool customSmallerIsBetter, where a name has one unit. */
void print_github(FILE *stream, const struct experiment *experiment)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    cycles_open_json_(&writer, nullptr, '[');
    for (const struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++) {
        if (!is_exported(experiment, row))
            continue;
        const struct cycles_bench *const summary = &row->candidate->summary;
        char *const suffixed = format_string("%s (time)", row->benchmark->label),
                    *const time_name = make_unused_name(experiment, suffixed);
        if (cycles_known(summary->cycles))
            write_github_entry(&writer, row, row->benchmark->label, "cycles",
                               (struct cycles_metric_){summary->cycles, summary->cycles_error});
        if (has_time(row->candidate))
            write_github_entry(&writer, row,
                               cycles_known(summary->cycles) ? time_name : row->benchmark->label,
                               "ns", (struct cycles_metric_){summary->ns, summary->ns_error});
        free(suffixed);
        free(time_name);
    }
    cycles_close_json_(&writer, ']');
    fputc('\n', stream);
}

static void write_bencher_measure(struct cycles_writer_ *writer, const char *measure, double value,
                                  double error)
{
    cycles_open_json_(writer, measure, '{');
    write_number(writer, "value", value);
    write_number(writer, "lower_value", fmax(value - cycles_get_or_zero_(error), 0));
    write_number(writer, "upper_value", value + cycles_get_or_zero_(error));
    cycles_close_json_(writer, '}');
}

/* In version 0 of the Bencher Metric Format a name maps to its measures, and in version 1 to a list
 * of entries that each hold them. Bencher's own measure of nanoseconds is called latency. */
static void print_bencher_version(FILE *stream, const struct experiment *experiment, int version)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    cycles_open_json_(&writer, nullptr, '{');
    for (const struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++) {
        if (!is_exported(experiment, row))
            continue;
        const struct cycles_bench *const summary = &row->candidate->summary;
        if (version) {
            cycles_open_json_(&writer, row->benchmark->label, '[');
            cycles_open_json_(&writer, nullptr, '{');
        }
        cycles_open_json_(&writer, version ? "measures" : row->benchmark->label, '{');
        if (cycles_known(summary->cycles))
            write_bencher_measure(&writer, "cycles", summary->cycles, summary->cycles_error);
        if (has_time(row->candidate))
            write_bencher_measure(&writer, "latency", summary->ns, summary->ns_error);
        cycles_close_json_(&writer, '}');
        if (version) {
            cycles_close_json_(&writer, '}');
            cycles_close_json_(&writer, ']');
        }
    }
    cycles_close_json_(&writer, '}');
    fputc('\n', stream);
}

void print_bencher(FILE *stream, const struct experiment *experiment)
{
    print_bencher_version(stream, experiment, 1);
}
void print_bencher_version_0(FILE *stream, const struct experiment *experiment)
{
    print_bencher_version(stream, experiment, 0);
}
