/* --explain: exact instruction counts by function, from Valgrind's Callgrind. */
#ifndef CYCLES_BENCH_EXPLAIN_H
#define CYCLES_BENCH_EXPLAIN_H

#include "program.h"

/* Exits if Valgrind is missing. */
void require_valgrind(void);

/* Sets the functions of each live series that has a row. */
void count_instructions(struct launcher *launcher);

#endif
