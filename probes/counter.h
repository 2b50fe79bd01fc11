/* A candidate counter as the probe calls it. candidate.c.in defines one for each counter file. */
#ifndef CYCLES_COUNTER_H
#define CYCLES_COUNTER_H

#include <stddef.h>
#include <stdint.h>

#include "base/traits.h"

struct counter {
    const char *name;
    const char *key;    /* in the names of its cache variables */
    const char *remedy; /* how to enable user access; NULL if there is no way */
    int kind, scope, bits;
    int needs_init;
    int is_user_defined;
    uint64_t (*now)(void); /* NULL if the counter's file does not build */
    void (*read_batch)(uint64_t *readings, unsigned count);
    uint64_t (*time_loop)(unsigned iteration_count);
    int (*init)(void);
    /* From the counter's CYCLES_CONFIGURE section; NULL where it has none. */
    const char *(*get_init_failure)(int init_error);
    const char *(*get_warning)(void);
    uint64_t (*get_declared_hz)(void);
};

/* In list order, terminated by NULL. */
extern const struct counter *const probe_counters[];
extern const char probe_architecture[];

#endif
