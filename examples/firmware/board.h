/* What the board and the benchmarks provide to each other. */
#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

/* A cycles_write_function for the UART. */
int write_serial(void *context, const char *text, size_t size);

void reset_board(void);

/* Called once the UART and the tick are running. */
void run_benchmarks(void);

#endif
