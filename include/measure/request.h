/* The channel to cycles-bench, which names a directory in the environment. There a file for each
 * benchmark, or else the file "default", holds its run request: four numbers, which are the
 * iteration count, and the warm-up, observation and budget in microseconds. The program appends
 * lines of the text form to the file "results". */
#ifndef CYCLES_MEASURE_REQUEST_H_
#define CYCLES_MEASURE_REQUEST_H_

#include "measure/plan.h"
#include "report/line.h"
#include "report/stream.h"

#if CYCLES_HAS_OS_ && __STDC_HOSTED__
#include "os/code-pages.h"

#ifdef __linux__
/* <stdlib.h> would add a tenth to the time that this header takes to compile. */
char *cycles_getenv_(const char *name) __asm__("getenv");
void cycles_exit_(int status) __asm__("exit") __attribute__((__noreturn__));
#else
#include <stdlib.h>
#define cycles_getenv_ getenv
#define cycles_exit_ exit
#endif

/* Split, so that it takes no symbol prefix. */
#define CYCLES_CHANNEL_VARIABLE_ \
    "CYCLES"                     \
    "_BENCH_DIRECTORY"
#define CYCLES_MAX_DIRECTORY_BYTES_ 480
#define CYCLES_REQUEST_NAME_BYTES_ 17

/* Returns "" if cycles-bench did not start this program. The value is copied at the first call,
 * since a program may clear its environment. */
CYCLES_NOINLINE_ const char *cycles_get_channel_directory_(void)
{
    static char directory[CYCLES_MAX_DIRECTORY_BYTES_ + 1];
    const char *const value = *directory ? NULL : cycles_getenv_(CYCLES_CHANNEL_VARIABLE_);
    if (value)
        snprintf(directory, sizeof directory, "%s", value);
    return directory;
}

/* Returns the name of a benchmark's request file, which is the FNV-1a hash of its own name. */
CYCLES_INLINE_ const char *cycles_format_request_name_(char *buffer, const char *name)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (; name && *name; name++)
        hash = (hash ^ (unsigned char)*name) * UINT64_C(0x100000001B3);
    snprintf(buffer, CYCLES_REQUEST_NAME_BYTES_, "%08lx%08lx", (unsigned long)(hash >> 32),
             (unsigned long)(hash & UINT32_MAX));
    return buffer;
}

CYCLES_NOINLINE_ FILE *cycles_open_channel_file_(const char *name, const char *mode)
{
    char path[CYCLES_MAX_DIRECTORY_BYTES_ + 1 + CYCLES_REQUEST_NAME_BYTES_];
    snprintf(path, sizeof path, "%s/%.16s", cycles_get_channel_directory_(), name);
    return fopen(path, mode);
}

/* Going on would let a benchmark drop out of a comparison unnoticed. */
CYCLES_NOINLINE_ void cycles_require_channel_(int is_working)
{
    if (is_working)
        return;
    fputs("cannot reach cycles-bench through the directory ", stderr);
    perror(cycles_get_channel_directory_());
    cycles_exit_(1);
}

/* Appends a line that holds the record of bench, or if that is NULL, a name alone. */
CYCLES_NOINLINE_ void cycles_send_line_(const char *kind, const char *name,
                                        const struct cycles_bench *bench)
{
    FILE *const file = cycles_open_channel_file_("results", "ab");
    struct cycles_writer_ writer = cycles_create_stream_writer_(file);
    cycles_require_channel_(file != NULL);
    cycles_begin_line_(&writer, kind);
    if (bench)
        cycles_write_line_fields_(&writer, bench);
    else
        cycles_write_line_text_(&writer, "name", name ? name : "");
    cycles_write_line_origin_(&writer);
    cycles_end_line_(&writer);
    cycles_require_channel_(!fclose(file) && !writer.status);
}

CYCLES_INLINE_ void cycles_send_mapping_(const char *path)
{
    cycles_send_line_("mapping", path, NULL);
}

/* Replaces plan by the request for bench, if cycles-bench started this program. */
CYCLES_NOINLINE_ void cycles_receive_request_(struct cycles_plan_ *plan,
                                              const struct cycles_bench *bench)
{
    char name[CYCLES_REQUEST_NAME_BYTES_];
    unsigned long warmup_us = 0, observation_us = 0, budget_us = 0;
    FILE *file;
    if (!*cycles_get_channel_directory_())
        return;
    file = cycles_open_channel_file_(cycles_format_request_name_(name, bench->name), "rb");
    file = file ? file : cycles_open_channel_file_("default", "rb");
    /* NOLINTNEXTLINE(cert-err34-c,bugprone-unchecked-string-to-number-conversion): our own file */
    cycles_require_channel_(file && fscanf(file, "%lu %lu %lu %lu", &plan->iteration_count,
                                           &warmup_us, &observation_us, &budget_us) == 4);
    fclose(file);
    plan->warmup_ns = 1e3 * (double)warmup_us;
    plan->observation_ns = 1e3 * (double)observation_us;
    plan->budget_ns = 1e3 * (double)budget_us;
    plan->has_fixed_length = 1;
    cycles_send_line_("start", bench->name, NULL);
    if (!plan->iteration_count) /* Physical page placement then varies between processes. */
        cycles_copy_code_pages_(cycles_send_mapping_);
}

CYCLES_INLINE_ void cycles_send_result_(const struct cycles_plan_ *plan,
                                        const struct cycles_bench *bench)
{
    if (plan->has_fixed_length)
        cycles_send_line_(plan->iteration_count ? "finish" : "result", bench->name,
                          plan->iteration_count ? NULL : bench);
}
#else
#define cycles_get_channel_directory_() ""
#define cycles_receive_request_(plan, bench) (void)0
#define cycles_send_result_(plan, bench) (void)0
#endif

#endif
