/* Assertions and seeded random numbers for the tests written in C. */
#ifndef CYCLES_CHECK_H
#define CYCLES_CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) check_that((condition) != 0, #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(actual, expected) \
    check_equal((uint64_t)(actual), (uint64_t)(expected), #actual, __FILE__, __LINE__)

static inline void check_that(int is_true, const char *text, const char *file, int line)
{
    if (is_true)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    exit(1);
}

static inline void check_equal(uint64_t actual, uint64_t expected, const char *text,
                               const char *file, int line)
{
    if (actual == expected)
        return;
    fprintf(stderr, "%s:%d: %s is %llu, expected %llu\n", file, line, text,
            (unsigned long long)actual, (unsigned long long)expected);
    exit(1);
}

static inline uint64_t *check_get_random_state(void)
{
    static uint64_t state = 1;
    return &state;
}

/* The same sequence in every run: a 64-bit linear congruential generator, with its weak low bits
 * mixed. */
static inline uint64_t check_random(void)
{
    uint64_t *const state = check_get_random_state();
    *state = *state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return *state ^ *state >> 29;
}

#endif
