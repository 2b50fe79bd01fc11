/* A write callback that sends a report to the host's output. */
#ifndef CYCLES_WRITE_TEXT_H
#define CYCLES_WRITE_TEXT_H

#include "start.h"

static int write_text(void *context, const char *text, size_t size)
{
    (void)context;
    for (size_t i = 0; i < size; i++) {
        const char character[2] = {text[i], '\0'};
        print_text(character);
    }
    return 0;
}

#endif
