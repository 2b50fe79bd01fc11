/* The formats for programs: CSV, and JSON with the context. */
#include "formats.h"

#include "cycles.h"
#include "report/export.h"
#include "report/stream.h"
#include "tables.h"

void print_csv(FILE *stream, const struct experiment *experiment)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    cycles_write_csv_table_(&writer, get_row_table(experiment, true));
}

static void write_side(struct cycles_writer_ *writer, const struct side *side)
{
    cycles_open_json_(writer, nullptr, '{');
    for (enum attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
        cycles_write_json_text_(writer, attribute_keys[attribute], side->attributes[attribute]);
    cycles_write_json_number_(writer, "layouts", side->layout_count, 0);
    cycles_write_json_number_(writer, "functions", (double)side->function_count, 0);
    cycles_write_json_number_(writer, "moved_functions", (double)side->moved_function_count, 0);
    cycles_close_json_(writer, '}');
}

/* The members before "sides" describe the last side. */
static void write_context(struct cycles_writer_ *writer, const struct experiment *experiment)
{
    const struct side *const last = &experiment->sides[experiment->side_count - 1];
    cycles_open_json_(writer, "context", '{');
    cycles_write_json_text_(writer, "version", CYCLES_VERSION);
    cycles_write_json_text_(writer, "cpu", last->attributes[ATTRIBUTE_CPU]);
    cycles_write_json_text_(writer, "system", last->attributes[ATTRIBUTE_SYSTEM]);
    cycles_write_json_text_(writer, "counter", last->attributes[ATTRIBUTE_COUNTER]);
    cycles_write_json_flag_(writer, "build", last->layout_count > 1);
    cycles_write_json_number_(writer, "layouts", last->layout_count, 0);
    cycles_open_json_(writer, "commands", '[');
    for (int side = 0; side < experiment->side_count; side++)
        cycles_write_json_text_(writer, nullptr,
                                experiment->sides[side].attributes[ATTRIBUTE_COMMAND]);
    cycles_close_json_(writer, ']');
    cycles_open_json_(writer, "sides", '[');
    for (int side = 0; side < experiment->side_count; side++)
        write_side(writer, &experiment->sides[side]);
    cycles_close_json_(writer, ']');
    cycles_close_json_(writer, '}');
}

void print_json(FILE *stream, const struct experiment *experiment)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    const struct cycles_table_ *const table = get_row_table(experiment, true);
    cycles_open_json_(&writer, nullptr, '{');
    write_context(&writer, experiment);
    cycles_open_json_(&writer, "benchmarks", '[');
    for (size_t i = 0; i < experiment->row_count; i++) {
        const struct cycles_table_ *const functions =
            get_function_table(&experiment->rows[i], true);
        cycles_open_json_(&writer, nullptr, '{');
        cycles_write_json_row_(&writer, table, i);
        if (functions->row_count)
            cycles_write_json_table_(&writer, "functions", functions);
        cycles_close_json_(&writer, '}');
    }
    cycles_close_json_(&writer, ']');
    cycles_close_json_(&writer, '}');
    fputc('\n', stream);
}
