#include "lines.h"

#include "cycles.h"
#include "report/line.h"
#include "support.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static constexpr char separators[] = " \t";
/* Every number is less, so that every format can hold it. */
constexpr double max_number = 1e19;

void open_line_reader(struct line_reader *reader, FILE *file, const char *source)
{
    if (!file)
        exit_with_error("cannot read %s: %s", source, strerror(errno));
    *reader = (struct line_reader){
        .file = file, .source = source, .buffer = allocate_zeroed(max_line_bytes + 1, 1)};
}

void close_line_reader(struct line_reader *reader)
{
    fclose(reader->file);
    free(reader->buffer);
}

void exit_with_line_error(const struct line_reader *reader, const char *format, ...)
{
    char message[2 * CYCLES_MAX_NAME_BYTES_];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    exit_with_error("%s:%zu: %s", reader->source, reader->line_number, message);
}

/* Zero bytes are dropped: a serial port sends them at reset, and UTF-16 has one in each character.
 */
static int read_character(FILE *file)
{
    int character;
    do
        character = getc_unlocked(file);
    while (!character);
    return character;
}

/* Reads a line that ends in LF, CRLF or CR. Returns false at the end of the file. */
static bool read_line(struct line_reader *reader)
{
    int character = read_character(reader->file);
    size_t length = 0;
    if (ferror(reader->file))
        exit_with_line_error(reader, "%s", strerror(errno));
    if (character == EOF)
        return false;
    for (reader->line_number++; character != EOF && character != '\n' && character != '\r';
         character = read_character(reader->file)) {
        if (length == max_line_bytes)
            exit_with_line_error(reader, "the line is over the limit of %zu bytes", max_line_bytes);
        reader->buffer[length++] = (char)character;
    }
    reader->buffer[length] = '\0';
    while (character == '\r')
        character = read_character(reader->file);
    if (character != '\n' && character != EOF)
        ungetc(character, reader->file);
    return true;
}

static void decode_value(const struct line_reader *reader, const char *key, char *value)
{
    char *end = value;
    for (; *value; value++) {
        *end++ = *value;
        if (*value != '%')
            continue;
        const bool is_hex = isxdigit((unsigned char)value[1]) && isxdigit((unsigned char)value[2]);
        end[-1] = (char)(is_hex ? strtol((char[]){value[1], value[2], '\0'}, nullptr, 16) : 0);
        if (!end[-1])
            exit_with_line_error(reader, "the field %s has an invalid %% escape", key);
        value += 2;
    }
    *end = '\0';
}

/* Returns what follows the prefix, from the version on; null if the line is not a record. */
static char *find_record(char *line)
{
    constexpr size_t length = sizeof CYCLES_LINE_PREFIX_ - sizeof " ";
    for (char *text = line; (text = strchr(text, *CYCLES_LINE_PREFIX_)) != nullptr; text++) {
        if (strncasecmp(text, CYCLES_LINE_PREFIX_, length) != 0)
            continue;
        char *const version = text + length + strspn(text + length, separators);
        if (version > text + length && isdigit((unsigned char)*version))
            return version;
    }
    return nullptr;
}

static void parse_record(struct line_reader *reader, char *text)
{
    char *const terminator = strchr(text, ';'), *position;
    if (terminator)
        *terminator = '\0';
    const char *const version = strtok_r(text, separators, &position);
    if (strcmp(version, CYCLES_LINE_VERSION_) != 0)
        exit_with_line_error(
            reader,
            "the record has format version %.20s, and this cycles-bench reads version " CYCLES_LINE_VERSION_
            ": use a later release",
            version);
    reader->kind = strtok_r(nullptr, separators, &position);
    if (!terminator || !reader->kind)
        exit_with_line_error(reader, "the record is truncated");
    reader->field_count = 0;
    for (char *key; (key = strtok_r(nullptr, separators, &position)) != nullptr;
         reader->field_count++) {
        char *const equals = strchr(key, '=');
        if (!equals || strchr(equals, '@'))
            exit_with_line_error(
                reader, "the record is damaged or truncated: '%.40s' is not KEY=VALUE", key);
        if (reader->field_count == max_line_fields)
            exit_with_line_error(reader, "the record is over the limit of %zu fields",
                                 max_line_fields);
        *equals = '\0';
        decode_value(reader, key, equals + 1);
        reader->fields[reader->field_count] = (typeof(*reader->fields)){key, equals + 1};
    }
}

bool read_record(struct line_reader *reader)
{
    while (read_line(reader)) {
        char *const text = find_record(reader->buffer);
        if (!text)
            continue;
        if (++reader->record_count > max_record_count)
            exit_with_line_error(reader, "the file is over the limit of %zu records",
                                 max_record_count);
        parse_record(reader, text);
        return true;
    }
    return false;
}

bool is_record_kind(const struct line_reader *reader, const char *kind)
{
    return !strcasecmp(reader->kind, kind);
}

const char *get_text_field(const struct line_reader *reader, const char *key)
{
    for (size_t i = 0; i < reader->field_count; i++)
        if (!strcasecmp(reader->fields[i].key, key))
            return reader->fields[i].value;
    return nullptr;
}

double get_number_field(const struct line_reader *reader, const char *key)
{
    const char *const text = get_text_field(reader, key);
    char *end;
    if (!text)
        return NAN;
    const double number = strtod(text, &end);
    if (end == text || *end || !(fabs(number) < max_number))
        exit_with_line_error(reader, "%s=%.40s is not a number below %g", key, text, max_number);
    return number;
}

uint64_t get_count_field(const struct line_reader *reader, const char *key, uint64_t max_count)
{
    const double number = cycles_get_or_zero_(get_number_field(reader, key));
    if (number < 0 || number != floor(number) || (uint64_t)number > max_count)
        exit_with_line_error(reader, "%s=%g is not a whole number from 0 to %g", key, number,
                             (double)max_count);
    return (uint64_t)number;
}

const char *get_name_field(const struct line_reader *reader)
{
    const char *const name = get_text_field(reader, "name");
    if (!name)
        exit_with_line_error(reader, "the record has no name");
    if (strlen(name) > CYCLES_MAX_NAME_BYTES_)
        exit_with_line_error(reader, "the name '%.40s...' is over the limit of %d bytes", name,
                             CYCLES_MAX_NAME_BYTES_);
    return name;
}

struct cycles_bench get_result_fields(const struct line_reader *reader)
{
    struct cycles_bench record = {};
    for (int index = 1; index < CYCLES_FIELD_COUNT_; index++) {
        const struct cycles_field_ *const field = cycles_get_field_(index);
        if (field->type == CYCLES_TEXT_)
            CYCLES_SET_MEMBER_(cycles_TEXT_type_, &record, field->offset,
                               copy_string(get_text_field(reader, field->key)));
        else if (field->type == CYCLES_FLAG_)
            CYCLES_SET_MEMBER_(int, &record, field->offset,
                               (int)get_count_field(reader, field->key, 1));
        else if (field->type == CYCLES_COUNT_)
            CYCLES_SET_MEMBER_(uint64_t, &record, field->offset,
                               get_count_field(reader, field->key, UINT64_MAX));
        else
            CYCLES_SET_MEMBER_(double, &record, field->offset,
                               get_number_field(reader, field->key));
    }
    if (record.cycles < 0 || record.cycles_error < 0 || record.ns < 0 || record.ns_error < 0)
        exit_with_line_error(reader, "the result or its bound is negative");
    record.bytes = cycles_get_if_positive_(record.bytes);
    return record;
}
