/* CYCLES_KEEP(x): the compiler must take the variable or array x as read and changed here, and
 * what a pointer leads to as well. A value stays in its register, so that keeping it is free.
 * CYCLES_USE(expression): evaluates expression once, and applies CYCLES_KEEP to its value. */
#ifndef CYCLES_BASE_KEEP_H_
#define CYCLES_BASE_KEEP_H_

#include "base/compiler.h"

#define CYCLES_KEEP_AT_(address) __asm__ __volatile__("" : : "r"(address) : "memory")

#if !defined(CYCLES_GNU_)
#define CYCLES_KEEP(x) CYCLES_KEEP_AT_(&(x))
#else
#include "base/registers.h"

#ifdef __cplusplus
#include "base/keep-cxx.h"
#else
#define CYCLES_SAME_(left, right) __builtin_types_compatible_p(left, right)

/* What is const or volatile has no category; nor has an array, whose type changes as it is read. */
#define CYCLES_CATEGORY_(x)                                                     \
    (__extension__ !(CYCLES_SAME_(__typeof__(x) *, const __typeof__(x) *) |     \
                     CYCLES_SAME_(__typeof__(x) *, volatile __typeof__(x) *)) * \
     CYCLES_SAME_(__typeof__(x), __typeof__((void)0, (x))) * __builtin_classify_type(x))
/* Every branch must compile, so those that do not apply get a dummy operand instead of x. */
#define CYCLES_ONLY_(is_selected, x) __builtin_choose_expr(is_selected, x, __extension__(int){0})
#define CYCLES_IF_IN_(location, constraint, x) \
    if (cycles_location_ == (location))        \
    __asm__ __volatile__("" : constraint(CYCLES_ONLY_(cycles_location_ == (location), x)))

#define CYCLES_KEEP(x)                                                                           \
    do {                                                                                         \
        enum {                                                                                   \
            cycles_category_ = CYCLES_CATEGORY_(x),                                              \
            cycles_size_ = sizeof(__typeof__(CYCLES_ONLY_(                                       \
                cycles_category_ != 0 && !CYCLES_IS_SCALABLE_(__typeof__(x), cycles_category_),  \
                x))),                                                                            \
            cycles_location_ = CYCLES_LOCATE_(__typeof__(x), cycles_category_, cycles_size_)     \
        };                                                                                       \
        CYCLES_IF_IN_(CYCLES_IN_INTEGER_, "+r", x);                                              \
        CYCLES_IF_IN_(CYCLES_IN_FPU_, CYCLES_FPU_, x);                                           \
        CYCLES_IF_IN_(CYCLES_IN_WIDE_, CYCLES_WIDE_, x);                                         \
        CYCLES_IF_IN_(CYCLES_IN_SPECIAL_, CYCLES_SPECIAL_, x);                                   \
        if (cycles_location_ == CYCLES_IN_POINTER_)                                              \
            __asm__ __volatile__(""                                                              \
                                 : "+r"(CYCLES_ONLY_(cycles_location_ == CYCLES_IN_POINTER_, x)) \
                                 :                                                               \
                                 : "memory");                                                    \
        if (cycles_location_ == CYCLES_IN_VECTOR_)                                               \
            CYCLES_KEEP_VECTOR_(&CYCLES_ONLY_(cycles_location_ == CYCLES_IN_VECTOR_, x),         \
                                (cycles_location_ == CYCLES_IN_VECTOR_ ? cycles_size_ : 16));    \
        if (cycles_location_ == CYCLES_IN_MEMORY_)                                               \
            CYCLES_KEEP_AT_(&CYCLES_ONLY_(cycles_location_ == CYCLES_IN_MEMORY_, x));            \
    } while (0)
#endif
#endif

#ifndef CYCLES_USE
/* __typeof__ evaluates an expression of variably modified type a second time, but older versions of
 * clang report __auto_type under -Wc++98-compat, even in C. */
#if !defined(CYCLES_GNU_) /* tcc converts an array only in a conditional expression */
#define CYCLES_DEDUCED_TYPE_(expression) __typeof__(1 ? (expression) : (expression))
#elif defined(__clang__) && __clang_major__ < 22
#define CYCLES_DEDUCED_TYPE_(expression) __typeof__(expression)
#else
#define CYCLES_DEDUCED_TYPE_(expression) __extension__ __auto_type
#endif
/* The comma operator converts an array to a pointer and a bit-field to an integer. */
#define CYCLES_USE(expression)                                                                 \
    do {                                                                                       \
        CYCLES_DEDUCED_TYPE_(((void)0, (expression))) cycles_value_ = ((void)0, (expression)); \
        CYCLES_KEEP(cycles_value_);                                                            \
    } while (0)
#endif

#endif
