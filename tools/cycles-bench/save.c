/* Writes a .cycles file. */
#include "saved.h"

#include "cycles.h"
#include "report/line.h"
#include "report/stream.h"

#include <math.h>
#include <stdlib.h>

static double round_number(double value)
{
    char buffer[CYCLES_NUMBER_BYTES_];
    const char *const text = cycles_format_line_number_(buffer, value);
    return text ? strtod(text, nullptr) : isinf(value) ? value : NAN;
}

static void round_summary(struct cycles_bench *summary)
{
    for (int index = 0; index < CYCLES_FIELD_COUNT_; index++) {
        const struct cycles_field_ *const field = cycles_get_field_(index);
        if (field->type == CYCLES_NUMBER_)
            CYCLES_SET_MEMBER_(double, summary, field->offset,
                               round_number(cycles_get_metric_(summary, field).value));
    }
}

void round_results(struct experiment *experiment)
{
    for (const struct group *group = experiment->groups;
         group < experiment->groups + experiment->group_count; group++) {
        for (size_t member = 0; member < group->member_count; member++) {
            round_summary(&group->members[member]->summary);
            group->members[member]->spent_ns = round_number(group->members[member]->spent_ns);
        }
    }
    for (struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++) {
        row->change = round_number(row->change);
        row->change_low = round_number(row->change_low);
        row->change_high = round_number(row->change_high);
    }
}

struct saver {
    struct cycles_writer_ writer;
    size_t record_count;
};

/* side is negative for a record of no side. Returns the writer of its fields. */
static struct cycles_writer_ *begin_record(struct saver *saver, const char *kind, int side)
{
    if (saver->record_count++)
        cycles_end_line_(&saver->writer);
    cycles_begin_line_(&saver->writer, kind);
    cycles_write_line_number_(&saver->writer, "side", side < 0 ? NAN : (double)side);
    return &saver->writer;
}

static void write_side(struct saver *saver, const struct side *side, int index)
{
    struct cycles_writer_ *const writer = begin_record(saver, "side", index);
    for (enum attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        cycles_write_line_text_(writer, attribute_keys[attribute], side->attributes[attribute]);
    cycles_write_line_number_(writer, "layouts", side->layout_count);
    cycles_write_line_number_(writer, "functions", (double)side->function_count);
    cycles_write_line_number_(writer, "moved_functions", (double)side->moved_function_count);
}

static void write_series(struct saver *saver, const struct series *series)
{
    struct cycles_writer_ *const writer = begin_record(saver, "result", series->side);
    cycles_write_line_fields_(writer, &series->summary);
    cycles_write_line_number_(writer, "processes", (double)series->process_count);
    cycles_write_line_number_(writer, "other_cores", (double)series->other_core_count);
    cycles_write_line_number_(writer, "slower_core", series->is_on_slower_core);
    cycles_write_line_number_(writer, "varies", series->varies);
    cycles_write_line_number_(writer, "spent_ns", series->spent_ns);
    for (size_t i = 0; i < series->function_count; i++) {
        begin_record(saver, "function", series->side);
        cycles_write_line_text_(writer, "name", series->benchmark->name);
        cycles_write_line_text_(writer, "function", series->functions[i].name);
        cycles_write_line_number_(writer, "instructions", series->functions[i].instructions);
    }
}

static void write_comparison(struct saver *saver, const struct row *row)
{
    struct cycles_writer_ *const writer = begin_record(saver, "comparison", row->side);
    cycles_write_line_text_(writer, "name", row->benchmark->name);
    cycles_write_line_number_(writer, "change", row->change);
    cycles_write_line_number_(writer, "low", row->change_low);
    cycles_write_line_number_(writer, "high", row->change_high);
    cycles_write_line_number_(writer, "by_time", row->is_by_time);
    cycles_write_line_number_(writer, "mixed_cores", row->has_mixed_cores);
}

void print_saved(FILE *stream, const struct experiment *experiment)
{
    struct saver saver = {.writer = cycles_create_stream_writer_(stream)};
    struct cycles_writer_ *const writer = begin_record(&saver, "context", -1);
    cycles_write_line_text_(writer, "version", CYCLES_VERSION);
    cycles_write_line_number_(writer, "sides", experiment->side_count);
    cycles_write_line_number_(writer, "threshold", experiment->threshold);
    cycles_write_line_text_(writer, "baseline", experiment->baseline_variant);
    for (int side = 0; side < experiment->side_count; side++)
        write_side(&saver, &experiment->sides[side], side);
    for (size_t i = 0; i < experiment->benchmark_count; i++)
        for (int side = 0; experiment->benchmarks[i]->is_selected && side < experiment->side_count;
             side++)
            if (experiment->benchmarks[i]->series[side])
                write_series(&saver, experiment->benchmarks[i]->series[side]);
    for (const struct row *row = experiment->rows; row < experiment->rows + experiment->row_count;
         row++)
        if (row->baseline && row->candidate)
            write_comparison(&saver, row);
    begin_record(&saver, "end", -1);
    cycles_write_line_number_(writer, "records", (double)saver.record_count);
    cycles_end_line_(writer);
}
