#include "notes.h"

#include "change.h"
#include "cycles.h"
#include "report/benches.h"
#include "report/stream.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *get_verdict_name(enum verdict verdict)
{
    static const char *const names[] = {nullptr, "same", "slower", "faster", "inconclusive"};
    return names[verdict];
}

const char *get_reason_text(enum reason reason)
{
    static const char *const texts[] = {
        [REASON_WIDE_INTERVAL] = "the interval is wider than the threshold",
        [REASON_LAYOUT] = "unverified code layout could explain it",
        [REASON_MAY_SLEEP] = "a change in its sleeps could go unseen",
        [REASON_OPTIMIZED_AWAY] = "the workload was optimized away",
        [REASON_ONLY_IN_BASELINE] = "only in the baseline",
        [REASON_DIFFERENT_CPU] = "the sides ran on different CPU models",
        [REASON_DIFFERENT_CORES] = "the sides ran on different kinds of core",
        [REASON_UNKNOWN_VALUE] = "a result is unknown"};
    return texts[reason];
}

const char *get_side_label(const struct experiment *experiment, int side)
{
    char *const *const attributes = experiment->sides[side].attributes;
    return attributes[attributes[ATTRIBUTE_LABEL] ? ATTRIBUTE_LABEL : ATTRIBUTE_COMMAND];
}

char *format_series_flags(char *buffer, const struct series *series)
{
    *buffer = '\0';
    if (!series)
        return buffer;
    cycles_format_flags_(buffer, &series->summary);
    if (series->varies)
        cycles_append_label_(buffer, "varies by process");
    if (series->other_core_count)
        cycles_append_label_(buffer, series->is_on_slower_core ? "on the slower kind of core"
                                                               : "on the faster kind of core");
    return buffer;
}

static void append_side_flags(char *buffer, const char *side_name, const char *flags)
{
    char label[2 * CYCLES_CELL_BYTES_];
    snprintf(label, sizeof label, "%s (%s)", flags, side_name);
    if (*flags)
        cycles_append_label_(buffer, label);
}

char *format_notes(char *buffer, const struct row *row)
{
    char baseline_flags[CYCLES_CELL_BYTES_], candidate_flags[CYCLES_CELL_BYTES_];
    format_series_flags(baseline_flags, row->baseline);
    format_series_flags(candidate_flags, row->candidate);
    *buffer = '\0';
    if (row->reason)
        cycles_append_label_(buffer, get_reason_text(row->reason));
    if (row->side && !row->baseline)
        cycles_append_label_(buffer, "only in the candidate");
    if (row->is_by_time)
        cycles_append_label_(buffer, by_time_remark);
    if (row->baseline && strcmp(baseline_flags, candidate_flags) != 0) {
        append_side_flags(buffer, "baseline", baseline_flags);
        append_side_flags(buffer, "candidate", candidate_flags);
    } else {
        cycles_append_label_(buffer, candidate_flags);
    }
    return buffer;
}

static void add_footnote(struct string_list *footnotes, char *text)
{
    if (contains_string(footnotes, text))
        free(text);
    else
        APPEND(footnotes->items, footnotes->count, text);
}

static char *format_counter_note(const struct experiment *experiment)
{
    const struct series *const series = experiment->groups->members[0];
    const char *const counter = experiment->sides[series->side].attributes[ATTRIBUTE_COUNTER];
    char *text = nullptr;
    size_t size;
    FILE *const stream = open_memstream(&text, &size);
    if (!stream)
        exit_with_error("out of memory");
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    cycles_write_counter_note_(&writer, counter ? counter : "an unknown counter",
                               series->summary.estimated);
    fputs(has_comparisons(experiment) ? " Verdicts and intervals hold at 99% for the whole table."
          : series->process_count > 1 ? " +- is a 99% bound across processes."
                                      : " +- is a 95% bound.",
          stream);
    fclose(stream);
    return text;
}

/* It claims only what the symbol tables showed. */
static char *format_layout_note(const struct experiment *experiment)
{
    size_t function_count = 0, moved_count = 0;
    for (const struct side *side = experiment->sides;
         side < experiment->sides + experiment->side_count; side++) {
        if (side->layout_count < max_layouts)
            return copy_string(
                "The results are of these very binaries. Code layout alone can change one; --build varies it.");
        function_count += side->function_count;
        moved_count += side->moved_function_count;
    }
    if (!moved_count)
        return copy_string("No function could be verified to move between the code layouts.");
    if (moved_count == function_count)
        return format_string(
            "Averaged over %d code layouts of every function but those of prebuilt shared libraries.",
            max_layouts);
    return format_string(
        "Averaged over %d layouts, which moved %zu of %zu functions, and no prebuilt shared library.",
        max_layouts, moved_count, function_count);
}

struct string_list list_footnotes(const struct experiment *experiment)
{
    struct string_list footnotes = {};
    add_footnote(&footnotes, format_counter_note(experiment));
    if (experiment->sides->attributes[ATTRIBUTE_CPU])
        add_footnote(&footnotes, format_layout_note(experiment));
    for (const struct side *side = experiment->sides;
         side < experiment->sides + experiment->side_count; side++) {
        if (side->attributes[ATTRIBUTE_CORES])
            add_footnote(&footnotes, format_string("The processes ran on %s.",
                                                   side->attributes[ATTRIBUTE_CORES]));
        if (side->attributes[ATTRIBUTE_UNVERIFIED])
            add_footnote(
                &footnotes,
                format_string(
                    "This code differs and could not be moved: %s. Build it with --build-script.",
                    side->attributes[ATTRIBUTE_UNVERIFIED]));
    }
    return footnotes;
}

void print_gate_message(FILE *stream, const struct experiment *experiment, const struct row *row,
                        enum exit_status status)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stream);
    fprintf(stream, "cycles-bench: %s", row->benchmark->label);
    if (experiment->side_count > 2) {
        fputs(" of ", stream);
        cycles_write_printable_(&writer, get_side_label(experiment, row->side));
    }
    if (status == EXIT_SLOWER)
        fprintf(stream, " is %.2f%% slower, which is over %g%%\n", 100 * row->change,
                100 * experiment->threshold);
    else if (row->reason == REASON_LAYOUT)
        fprintf(
            stream,
            " is inconclusive: it is %.2f%% slower, but the layout of %s could explain that; build that code with --build-script\n",
            100 * row->change, experiment->sides[row->side].attributes[ATTRIBUTE_UNVERIFIED]);
    else if (row->reason > REASON_WIDE_INTERVAL)
        fprintf(stream, " is inconclusive: %s\n", get_reason_text(row->reason));
    else if (isinf(get_change_error(row)))
        fputs(" is inconclusive: its interval is unbounded; give more --time\n", stream);
    else
        fprintf(stream, " is inconclusive: it may be up to %.2f%% slower, which is over %g%%\n",
                100 * row->change_high, 100 * experiment->threshold);
}
