/* A chart: a title, the sweeps, the rows that those do not tell in full, and the footnotes. */
#include "formats.h"

#include "charts.h"
#include "notes.h"
#include "report/table.h"

#include <stdlib.h>
#include <string.h>

/* A caption is broken into lines of about so many bytes. */
constexpr size_t caption_bytes = 120;

static void draw_paragraph(struct canvas *canvas, const char *attributes, const char *text)
{
    while (*text) {
        size_t length = strlen(text) > caption_bytes ? caption_bytes : strlen(text);
        length += strcspn(text + length, " ");
        char *const line = format_string("%.*s", (int)length, text);
        draw_caption(canvas, attributes, line);
        free(line);
        text += length + (text[length] == ' ');
    }
}

static char *format_title(const struct experiment *experiment)
{
    const char *const first = get_side_label(experiment, 0);
    if (experiment->baseline_variant)
        return format_string("%s: each variant against %s", first, experiment->baseline_variant);
    if (experiment->side_count == 1)
        return copy_string(first);
    if (experiment->side_count == 2)
        return format_string("%s against %s", get_side_label(experiment, 1), first);
    return format_string("%d candidates against %s", experiment->side_count - 1, first);
}

static void draw_header(struct canvas *canvas, const struct experiment *experiment)
{
    struct string_list machines = {};
    char *const title = format_title(experiment);
    draw_paragraph(canvas, heading_attributes, title);
    canvas->width += (canvas->width - 2 * margin) / 8; /* Bold text is wider. */
    for (int side = 0; side < experiment->side_count; side++) {
        const char *const cpu = experiment->sides[side].attributes[ATTRIBUTE_CPU];
        if (cpu && !contains_string(&machines, cpu)) {
            append_string(&machines, cpu);
            draw_paragraph(canvas, note_attributes, cpu);
        }
    }
    canvas->y += line_height / 2;
    free_strings(&machines);
    free(title);
}

static void draw_panels(struct canvas *canvas, const struct experiment *experiment)
{
    bool *const is_drawn = allocate_zeroed(2 * experiment->row_count, sizeof *is_drawn),
                *const is_shown = is_drawn + experiment->row_count;
    char notes[CYCLES_CELL_BYTES_];
    draw_sweeps(canvas, experiment, is_drawn);
    for (size_t i = 0; i < experiment->row_count; i++)
        is_shown[i] = experiment->rows[i].baseline != nullptr;
    draw_rows(canvas, experiment, is_shown, true);
    for (size_t i = 0; i < experiment->row_count; i++) {
        const struct row *const row = &experiment->rows[i];
        /* The flags of the baseline variant are shown with the changes from it. */
        const bool is_baseline = i + 1 < experiment->row_count && row[1].baseline == row->candidate;
        is_shown[i] =
            !row->baseline && (!is_drawn[i] || (!is_baseline && *format_notes(notes, row)));
    }
    draw_rows(canvas, experiment, is_shown, false);
    free(is_drawn);
}

/* The size is known only once everything is drawn. */
void print_svg(FILE *stream, const struct experiment *experiment)
{
    struct string_list footnotes = list_footnotes(experiment);
    char *elements = nullptr;
    size_t size = 0;
    struct canvas canvas = {open_memstream(&elements, &size), margin / 2, 0};
    if (!canvas.stream)
        exit_with_error("out of memory");
    draw_header(&canvas, experiment);
    draw_panels(&canvas, experiment);
    for (size_t i = 0; i < footnotes.count; i++)
        draw_paragraph(&canvas, note_attributes, footnotes.items[i]);
    if (fclose(canvas.stream))
        exit_with_error("out of memory");
    const double height = canvas.y + margin / 2;
    fprintf(
        stream,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xml:space=\"preserve\" width=\"%.0f\" height=\"%.0f\" viewBox=\"0 0 %.0f %.0f\" "
        "font-family=\"Helvetica, Arial, sans-serif\" font-size=\"12\" fill=\"%s\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n%s</svg>\n",
        canvas.width, height, canvas.width, height, ink_color, elements);
    free(elements);
    free_strings(&footnotes);
}
