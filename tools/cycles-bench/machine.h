/* The machine that runs the programs, and the context that is saved with their results. */
#ifndef CYCLES_BENCH_MACHINE_H
#define CYCLES_BENCH_MACHINE_H

#include "experiment.h"

/* On a hybrid CPU under Linux, confines this process and its children to the fastest kind of core
 * that they may use. Returns a description of those cores, or null if there is only one kind. */
char *confine_to_fastest_cores(void);

/* Sets the date, the CPU, the system, the kernel and the git commit. */
void describe_machine(struct side *side);

#endif
