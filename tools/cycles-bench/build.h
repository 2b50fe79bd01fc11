/* Makes each side's programs. With --build or --build-script there is one for each layout. */
#ifndef CYCLES_BENCH_BUILD_H
#define CYCLES_BENCH_BUILD_H

#include "options.h"

/* The constructor that each build gains has this name, and then the size of the target's no-op. */
#define LAYOUT_MARKER "cycles_pad_heap_nop"

struct build {
    char *programs[max_layouts]; /* paths; null for a side that is a shell command */
    char *commands[max_layouts]; /* shell text */
    /* The objects and libraries that the command names, or that were built or lie beside the
     * program. */
    struct string_list inputs;
    struct string_list mappings[max_layouts]; /* the files that the program executes */
    bool has_run[max_layouts];
};

void prepare_side(struct experiment *experiment, int side, enum build_mode mode,
                  struct build *build);

#endif
