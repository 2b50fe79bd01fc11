/* Reads files within fixed bounds. */
#include "cpu/sources.h"

#include <sys/stat.h>

FILE *cpu_open_file(const char *directory, const char *name)
{
    char path[CPU_TEXT_BYTES];
    struct stat status;
    if ((size_t)snprintf(path, sizeof path, "%s/%s", directory, name) >= sizeof path)
        return NULL;
    /* A FIFO would block, and a device might never end. */
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
}

static void trim_text(struct cpu_text *text, size_t length)
{
    size_t start = 0;
    text->state =
        length && cpu_is_space(text->bytes[length - 1]) ? CPU_TERMINATED : CPU_UNTERMINATED;
    if (length == sizeof text->bytes || memchr(text->bytes, 0, length)) {
        text->state = CPU_INVALID;
        length = 0;
    }
    while (length && cpu_is_space(text->bytes[length - 1]))
        length--;
    while (start < length && cpu_is_space(text->bytes[start]))
        start++;
    memmove(text->bytes, text->bytes + start, length - start);
    text->bytes[length - start] = 0;
    if (!length && text->state != CPU_INVALID)
        text->state = CPU_ABSENT;
}

void cpu_read_text(struct cpu_text *text, const char *directory, const char *name)
{
    FILE *file = cpu_open_file(directory, name);
    trim_text(text, file ? fread(text->bytes, 1, sizeof text->bytes, file) : 0);
    if (file)
        fclose(file);
}

int cpu_read_line(struct cpu_text *line, FILE *file, long *remaining_bytes)
{
    size_t length = 0;
    for (int c = 0; c != '\n' && *remaining_bytes > 0 && (c = getc(file)) != EOF;
         --*remaining_bytes)
        if (length < sizeof line->bytes)
            line->bytes[length++] = (char)c;
    trim_text(line, length);
    return length != 0;
}
