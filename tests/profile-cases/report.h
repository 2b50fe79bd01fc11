/* Reads the profiler's JSON reports back, for tests. Names must need no escapes. */
#ifndef CYCLES_TESTS_PROFILE_REPORT_H
#define CYCLES_TESTS_PROFILE_REPORT_H

#include "cycles_profile.h"

#include <string.h>

#include "../check.h"

/* Returns the output of print, which the caller frees. */
static inline char *capture_report(int (*print)(FILE *))
{
    FILE *const stream = tmpfile();
    CHECK(stream && print(stream) == 0);
    const long size = ftell(stream);
    CHECK(size > 0 && fseek(stream, 0, SEEK_SET) == 0);
    char *const text = (char *)calloc((size_t)size + 1, 1);
    CHECK(text && fread(text, (size_t)size, 1, stream) == 1 && fclose(stream) == 0);
    return text;
}

/* Returns the first value of key at or after object, or -1 if that is null. */
static inline double get_number(const char *object, const char *key)
{
    char pattern[64];
    const int length = snprintf(pattern, sizeof pattern, "\"%s\": ", key);
    const char *const member = object ? strstr(object, pattern) : NULL;
    CHECK(member);
    return member[length] == 'n' ? -1 : strtod(member + length, NULL);
}

/* Returns the object after this one, or the first if object is the whole report; NULL at the end.
 */
static inline const char *get_next_object(const char *object)
{
    return strstr(object + 1, "{\"name\": \"");
}

/* Returns whether the object's name is the first length bytes of name. */
static inline int has_name(const char *object, const char *name, size_t length)
{
    const char *const actual = object + strlen("{\"name\": \"");
    return !strncmp(actual, name, length) && actual[length] == '"';
}

/* Returns the zone with a path such as "outer/inner", or NULL. */
static inline const char *find_zone(const char *report, const char *path)
{
    int parent_row = -1, row = 0;
    for (const char *zone = get_next_object(report); zone; zone = get_next_object(zone), row++) {
        const size_t length = strcspn(path, "/");
        if (!has_name(zone, path, length) || (int)get_number(zone, "parent") != parent_row)
            continue;
        if (!path[length])
            return zone;
        path += length + 1;
        parent_row = row;
    }
    return NULL;
}

/* Counts the objects with this name, or all of them if it is NULL. */
static inline int count_objects(const char *report, const char *name)
{
    int count = 0;
    for (const char *object = get_next_object(report); object; object = get_next_object(object))
        count += !name || has_name(object, name, strlen(name));
    return count;
}

/* Returns a value from a new report: of the zone at path, or of the report if path is NULL. */
static inline double query_profile(const char *path, const char *key)
{
    char *const report = capture_report(cycles_print_profile_json);
    const double value = get_number(path ? find_zone(report, path) : report, key);
    free(report);
    return value;
}

static inline int count_reported(int (*print)(FILE *), const char *name)
{
    char *const report = capture_report(print);
    const int count = count_objects(report, name);
    free(report);
    return count;
}

static inline int table_contains(const char *text)
{
    char *const table = capture_report(cycles_print_profile);
    const int is_found = strstr(table, text) != NULL;
    free(table);
    return is_found;
}

#endif
