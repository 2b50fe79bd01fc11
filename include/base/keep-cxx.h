/* CYCLES_KEEP and CYCLES_USE in C++, which has no __builtin_choose_expr, and where gcc's
 * __builtin_classify_type is no constant. A type's category shows in the expressions that it
 * allows. */
#ifndef CYCLES_BASE_KEEP_CXX_H_
#define CYCLES_BASE_KEEP_CXX_H_

#include "base/registers.h"

#define CYCLES_KEEP(x) cycles_keep_(x)
#define CYCLES_USE cycles_use_ /* object-like, so that the argument may contain commas */

extern "C++" {
template <class T, class U> struct cycles_same_ {
    static const int value = 0;
};
template <class T> struct cycles_same_<T, T> {
    static const int value = 1;
};
#define CYCLES_SAME_(left, right) (cycles_same_<left, right>::value)

/* CYCLES_SIZE_ is the size of a test's expression, or else one that no register has. */
#define CYCLES_NO_SIZE_ 3
#define CYCLES_TEST_(name, expression)                        \
    template <class T> char (&name(int))[sizeof(expression)]; \
    template <class T> char (&name(...))[CYCLES_NO_SIZE_];
#define CYCLES_SIZE_(name) sizeof(name<T>(0))
#define CYCLES_ALLOWS_(name) (CYCLES_SIZE_(name) != CYCLES_NO_SIZE_)

template <class T> T &cycles_declval_();
CYCLES_TEST_(cycles_sized_, cycles_declval_<T>())
CYCLES_TEST_(cycles_assignable_, &(cycles_declval_<T>() = cycles_declval_<T>()))
CYCLES_TEST_(cycles_vector_, (cycles_declval_<T>() - cycles_declval_<T>())[0])
CYCLES_TEST_(cycles_integer_, cycles_declval_<T>() % 2)
CYCLES_TEST_(cycles_real_, cycles_declval_<T>() * 2 < 1)

#ifdef __clang__ /* whose assembly takes no _BitInt */
#define CYCLES_INTEGER_ (unsigned(__builtin_classify_type(cycles_declval_<T>())) <= 4)
#else
#define CYCLES_INTEGER_ 1
#endif

template <class T, bool in_memory = __is_class(T) || __is_union(T) || CYCLES_SAME_(const T, T) ||
                                    CYCLES_SAME_(volatile T, T)>
struct cycles_location_ {
    static const int category = !CYCLES_ALLOWS_(cycles_assignable_)               ? 0
                                : !CYCLES_ALLOWS_(cycles_sized_)                  ? -1
                                : CYCLES_ALLOWS_(cycles_vector_)                  ? 19
                                : __is_enum(T) || CYCLES_ALLOWS_(cycles_integer_) ? CYCLES_INTEGER_
                                : CYCLES_ALLOWS_(cycles_real_)                    ? 8
                                                                                  : 0;
    static const int value = CYCLES_LOCATE_(T, category, CYCLES_SIZE_(cycles_sized_));
};
template <class T> struct cycles_location_<T, true> {
    static const int value = CYCLES_IN_MEMORY_;
};

template <int location> struct cycles_in_ {
};
#define CYCLES_KEEP_IN_(location, constraint)                                          \
    template <class T> CYCLES_INLINE_ void cycles_keep_in_(T &x, cycles_in_<location>) \
    {                                                                                  \
        __asm__ __volatile__("" : constraint(x));                                      \
    }
CYCLES_KEEP_IN_(CYCLES_IN_INTEGER_, "+r")
CYCLES_KEEP_IN_(CYCLES_IN_FPU_, CYCLES_FPU_)
CYCLES_KEEP_IN_(CYCLES_IN_WIDE_, CYCLES_WIDE_)
CYCLES_KEEP_IN_(CYCLES_IN_SPECIAL_, CYCLES_SPECIAL_)

template <class T> CYCLES_INLINE_ void cycles_keep_in_(T &x, cycles_in_<CYCLES_IN_VECTOR_>)
{
    CYCLES_KEEP_VECTOR_(&x, sizeof(T));
}

template <class T> CYCLES_INLINE_ void cycles_keep_in_(T &x, cycles_in_<CYCLES_IN_MEMORY_>)
{
    CYCLES_KEEP_AT_(&reinterpret_cast<const volatile char &>(x)); /* T may overload operator& */
}

template <class T> CYCLES_INLINE_ void cycles_keep_(T &x)
{
    cycles_keep_in_(x, cycles_in_<cycles_location_<T>::value>());
}

template <class T> CYCLES_INLINE_ void cycles_keep_(T *&x)
{
    __asm__ __volatile__("" : "+r"(x) : : "memory");
}

template <class T> CYCLES_INLINE_ void cycles_keep_(T *__restrict &x)
{
    __asm__ __volatile__("" : "+r"(x) : : "memory");
}

/* A value is copied only if it has a register, so a class need not be copyable. */
template <class T, int location>
CYCLES_INLINE_ void cycles_use_in_(const T &value, cycles_in_<location> tag)
{
    T copy = value;
    cycles_keep_in_(copy, tag);
}

template <class T>
CYCLES_INLINE_ void cycles_use_in_(const T &value, cycles_in_<CYCLES_IN_MEMORY_> tag)
{
    cycles_keep_in_(value, tag);
}

template <class T> CYCLES_INLINE_ void cycles_use_(const T &value)
{
    cycles_use_in_(value, cycles_in_<cycles_location_<T>::value>());
}

template <class T> CYCLES_INLINE_ void cycles_use_(T *pointer) { cycles_keep_(pointer); }
}

#endif
