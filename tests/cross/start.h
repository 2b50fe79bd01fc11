/* What a program with no libc gives to start.c. */
#ifndef CYCLES_START_H
#define CYCLES_START_H

#include <stddef.h>
#include <stdint.h>

#define EXPECT(condition) \
    if (!(condition))     \
    return #condition

/* Returns NULL, or the first expectation that failed. */
const char *run_suite(void);

/* Optional: the exception handlers of a Cortex-M. */
void handle_pendsv(void);
void handle_systick(void);

/* Defined in start.c: writes text to the host's output. */
void print_text(const char *text);

#endif
