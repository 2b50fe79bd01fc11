/* The result record, and the one table of its fields. */
#ifndef CYCLES_MEASURE_RECORD_H_
#define CYCLES_MEASURE_RECORD_H_

#include <stddef.h>

#include "base/unknown.h"
#include "report/column.h"
#include "report/number.h"

#define CYCLES_SPREAD_BINS 12
#define CYCLES_MAX_NAME_BYTES_ 1024 /* under cycles-bench */

/* The fields that a run sets, in the order of the reports: FIELD(type, member, bound, use,
 * heading). The member's name is its key in CSV, JSON and the text form, and bound is the member
 * that holds its error bound; name stands for none. A flag's heading is its label. To add a field,
 * add a row here and assign the member. */
/* clang-format off */
#define CYCLES_FIELDS_(FIELD)                                                                      \
    /* The mean iteration in core cycles, on a core of its own, and its 95% error bound. */        \
    FIELD(NUMBER, cycles,           cycles_error, SHOWN,    "core cycles")                         \
    FIELD(NUMBER, cycles_error,     cycles_error, SHOWN,    "+-")                                  \
    /* The same in time, with the workload's own sleeps. */                                        \
    FIELD(NUMBER, ns,               ns_error,     SHOWN,    "ns")                                  \
    FIELD(NUMBER, per_byte,         name,         DERIVED,  "cycles/byte")                         \
    FIELD(NUMBER, ratio,            ratio_error,  DERIVED,  "ratio")                               \
    /* The cycles are computed from time, not counted. */                                          \
    FIELD(FLAG,   estimated,        name,         EXPORTED, NULL)                                  \
    /* Another thread shared the core throughout. */                                               \
    FIELD(FLAG,   contended,        name,         EXPORTED, "contended")                           \
    FIELD(FLAG,   too_short,        name,         EXPORTED, "optimized away, or too short")        \
    FIELD(NUMBER, ratio_error,      ratio_error,  DERIVED,  "+-")                                  \
    /* The iterations differ in cost by more than noise. */                                        \
    FIELD(FLAG,   uneven,           name,         EXPORTED, "uneven")                              \
    /* The quartiles of single iterations, in core cycles. */                                      \
    FIELD(NUMBER, q1,               name,         OPTIONAL, "q1")                                  \
    FIELD(NUMBER, median,           name,         OPTIONAL, "median")                              \
    FIELD(NUMBER, q3,               name,         OPTIONAL, "q3")                                  \
    /* The bound of ns, which also covers what the machine added during the run. */                \
    FIELD(NUMBER, ns_error,         ns_error,     EXPORTED, NULL)                                  \
    /* The iterations that were observed, and all that ran, warm-up included. */                   \
    FIELD(COUNT,  iterations,       name,         SHOWN,    "iterations")                          \
    FIELD(COUNT,  passes,           name,         RECORDED, NULL)                                  \
    /* The thread left the CPU, and the OS does not tell whether it slept. */                      \
    FIELD(FLAG,   may_sleep,        name,         EXPORTED, "may sleep")                           \
    /* Why cycles or ns is unknown, or NULL. */                                                    \
    FIELD(TEXT,   unknown_reason,   name,         EXPORTED, NULL)                                  \
    /* For cycles-bench. The relative errors that more processes cannot reduce: all of them, and   \
     * the part that is due to the timer's overhead. */                                            \
    FIELD(NUMBER, systematic_error, name,         RECORDED, NULL)                                  \
    FIELD(NUMBER, overhead_error,   name,         RECORDED, NULL)                                  \
    /* The fraction of cycles that is slow iterations, and of ns that is sleep. */                 \
    FIELD(NUMBER, outlier_share,    name,         RECORDED, NULL)                                  \
    FIELD(NUMBER, sleep_share,      name,         RECORDED, NULL)                                  \
    /* The kind of core: the cycles of a multiplication, and the no-ops in a cycle. */             \
    FIELD(NUMBER, multiply_cycles,  name,         RECORDED, NULL)                                  \
    FIELD(NUMBER, issue_width,      name,         RECORDED, NULL)                                  \
    /* The duration of the warm-up, and of the whole run. */                                       \
    FIELD(NUMBER, warmed_ns,        name,         RECORDED, NULL)                                  \
    FIELD(NUMBER, elapsed_ns,       name,         RECORDED, NULL)
/* clang-format on */

typedef const char *cycles_TEXT_type_;
typedef int cycles_FLAG_type_;
typedef uint64_t cycles_COUNT_type_;
typedef double cycles_NUMBER_type_;
#define CYCLES_DECLARE_FIELD_(type, member, bound, use, heading) cycles_##type##_type_ member;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the order is that of the reports */
struct cycles_bench {
    /* Set by the caller. */
    const char *name; /* borrowed: it must outlive the reports */
    double bytes;     /* in an iteration; 0 for none */
    double budget_ns; /* the limit of the whole run; 0 for 1 s */
    double warmup_ns; /* the minimum warm-up; 0 to detect it */

    /* Set by CYCLES_MEASURE. A number that cannot be known is a NaN. */
    CYCLES_FIELDS_(CYCLES_DECLARE_FIELD_)
    unsigned char spread[CYCLES_SPREAD_BINS]; /* parts of the run, by percent from -2 to +9 */
};

/* clang-format off */
#define CYCLES_ZERO_TEXT_ NULL
#define CYCLES_ZERO_FLAG_ 0
#define CYCLES_ZERO_COUNT_ 0
#define CYCLES_ZERO_NUMBER_ 0
#define CYCLES_ZERO_FIELD_(type, member, bound, use, heading) CYCLES_ZERO_##type##_,
#define CYCLES_BENCH(name) {(name), 0, 0, 0, CYCLES_FIELDS_(CYCLES_ZERO_FIELD_) {0}}
/* clang-format on */

/* Where a field appears. All but a derived one are in the text form. */
enum cycles_field_use_ {
    CYCLES_RECORDED_, /* nowhere else */
    CYCLES_EXPORTED_, /* in CSV and JSON too */
    CYCLES_SHOWN_,    /* in a table too */
    CYCLES_OPTIONAL_, /* the same, if any row has it */
    CYCLES_DERIVED_   /* like an optional one, but a report computes it */
};

struct cycles_field_ {
    const char *key, *heading;
    uint16_t offset, bound_offset;
    unsigned char type, use; /* enum cycles_column_type_ and cycles_field_use_, packed for boards */
};

#define CYCLES_DESCRIBE_FIELD_(type, member, bound, use, heading) \
    {#member,                                                     \
     heading,                                                     \
     offsetof(struct cycles_bench, member),                       \
     offsetof(struct cycles_bench, bound),                        \
     CYCLES_##type##_,                                            \
     CYCLES_##use##_},
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it is a term of a sum */
#define CYCLES_COUNT_FIELD_(type, member, bound, use, heading) +1
#define CYCLES_FIELD_COUNT_ (2 CYCLES_FIELDS_(CYCLES_COUNT_FIELD_))

/* Returns the field at index: name, those of CYCLES_FIELDS_, and bytes. */
CYCLES_INLINE_ const struct cycles_field_ *cycles_get_field_(int index)
{
    /* clang-format off */
    static const struct cycles_field_ fields[CYCLES_FIELD_COUNT_] = {
        CYCLES_DESCRIBE_FIELD_(TEXT, name, name, SHOWN, "name")
        CYCLES_FIELDS_(CYCLES_DESCRIBE_FIELD_)
        CYCLES_DESCRIBE_FIELD_(NUMBER, bytes, name, EXPORTED, NULL)};
    /* clang-format on */
    return &fields[index];
}

#define CYCLES_GET_MEMBER_(type, bench, offset) \
    (*(const type *)(const void *)((const char *)(bench) + (offset)))
#define CYCLES_SET_MEMBER_(type, bench, offset, value) \
    (*(type *)(void *)((char *)(bench) + (offset)) = (value))

/* Returns a field that is not text, with its error bound. */
CYCLES_INLINE_ struct cycles_metric_ cycles_get_metric_(const struct cycles_bench *bench,
                                                        const struct cycles_field_ *field)
{
    struct cycles_metric_ metric;
    if (field->type == CYCLES_FLAG_)
        metric.value =
            cycles_divide_to_double_(CYCLES_GET_MEMBER_(int, bench, field->offset) != 0, 1);
    else if (field->type == CYCLES_COUNT_)
        metric.value =
            cycles_divide_to_double_(CYCLES_GET_MEMBER_(uint64_t, bench, field->offset), 1);
    else
        metric.value = CYCLES_GET_MEMBER_(double, bench, field->offset);
    metric.error = field->bound_offset ? CYCLES_GET_MEMBER_(double, bench, field->bound_offset)
                                       : cycles_get_nan_();
    return metric;
}

/* The values of unknown_reason that both kinds of controller give. */
#define CYCLES_INIT_REASON_ "cycles_init failed: the counter is absent, or has another owner"
#define CYCLES_STOPPED_REASON_ "the counter does not advance"

#define CYCLES_TEXT_UNKNOWN_ NULL
#define CYCLES_FLAG_UNKNOWN_ 0
#define CYCLES_COUNT_UNKNOWN_ 0
#define CYCLES_NUMBER_UNKNOWN_ unknown
#define CYCLES_RESET_FIELD_(type, member, bound, use, heading) \
    bench->member = CYCLES_##type##_UNKNOWN_;

/* Makes every field that a run sets unknown. */
CYCLES_NOINLINE_ void cycles_reset_record_(struct cycles_bench *bench)
{
    const double unknown = cycles_get_nan_();
    CYCLES_FIELDS_(CYCLES_RESET_FIELD_)
    for (int i = 0; i < CYCLES_SPREAD_BINS; i++)
        ((volatile unsigned char *)bench->spread)[i] = 0; /* a board may lack memset */
}

#endif
