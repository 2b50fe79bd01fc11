/* CYCLES_KEEP and CYCLES_USE on every type, as C or C++. A function named free_* must not access
 * the stack; the others need only compile. */
#include "base/keep.h"

#ifdef __cplusplus
extern "C" {
#endif

#define TEST_RVALUE(name, type, expression)         \
    void name##_rvalue(__typeof__(type) const *in); \
    void name##_rvalue(__typeof__(type) const *in) { CYCLES_USE(expression); }
#define TEST_VARIABLE(name, type)                                 \
    void name(__typeof__(type) *out, __typeof__(type) const *in); \
    void name(__typeof__(type) *out, __typeof__(type) const *in)  \
    {                                                             \
        type value = *in;                                         \
        CYCLES_KEEP(value);                                       \
        *out = value;                                             \
    }
#define TEST_TYPE(name, type) TEST_VARIABLE(name, type) TEST_RVALUE(name, type, (type) * in)
#define TEST_VECTOR(name, element, bytes)                            \
    typedef element name##_type __attribute__((vector_size(bytes))); \
    TEST_TYPE(name, name##_type)                                     \
    void sum_##name(name##_type *sum);                               \
    void sum_##name(name##_type *sum)                                \
    {                                                                \
        name##_type value = {1};                                     \
        CYCLES_KEEP(value);                                          \
        *sum += value;                                               \
        CYCLES_KEEP(*sum);                                           \
    }

typedef enum { RED, GREEN } colour;
typedef void *pointer;
typedef int (*callback)(void);
typedef struct {
    int first, second;
} pair;

TEST_TYPE(free_char, char)
TEST_TYPE(free_int8, int8_t)
TEST_TYPE(free_uint8, uint8_t)
TEST_TYPE(free_short, short)
TEST_TYPE(free_int, int)
TEST_TYPE(free_uint64, uint64_t)
TEST_TYPE(free_enum, colour)
TEST_TYPE(free_pointer, pointer)
TEST_TYPE(free_callback, callback)
TEST_TYPE(free_float, float)
TEST_TYPE(free_double, double)
#if defined(__riscv) && __riscv_xlen == 32
TEST_TYPE(any_long_double, long double)
#else
TEST_TYPE(free_long_double, long double)
#endif
TEST_TYPE(any_pair, pair)
TEST_TYPE(any_complex, _Complex double)

#ifdef __cplusplus
TEST_TYPE(free_bool, bool)
TEST_TYPE(free_wchar, wchar_t)
typedef int pair::*member;
TEST_TYPE(any_member, member)
#if __cplusplus >= 201103
enum class byte : unsigned char {};
TEST_TYPE(free_byte, byte)
TEST_TYPE(free_char16, char16_t)
TEST_TYPE(free_char32, char32_t)
TEST_TYPE(any_null, decltype(nullptr))
#endif
#else
TEST_TYPE(free_bool, _Bool)
#endif

#if defined(__SIZEOF_INT128__) && defined(__LP64__)
TEST_TYPE(free_int128, __uint128_t)
#endif
#if defined(__SIZEOF_FLOAT128__) && defined(__x86_64__)
TEST_TYPE(free_float128, __float128)
#endif
#if defined(__aarch64__)
TEST_TYPE(free_half, __fp16)
#elif defined(__FLT16_MAX__) && (defined(__AVX512FP16__) || defined(__riscv_zfh))
TEST_TYPE(free_half, _Float16)
#elif defined(__FLT16_MAX__) && defined(__x86_64__)
TEST_TYPE(any_half, _Float16)
#endif

TEST_VECTOR(any_tiny, char, 4)
TEST_VECTOR(any_narrow, short, 8)
TEST_VECTOR(any_single, int64_t, 8)
TEST_VECTOR(any_16, float, 16)
TEST_VECTOR(any_32, double, 32)
TEST_VECTOR(any_64, char, 64)
TEST_VECTOR(any_128, int, 128)
#if defined(__SSE2__) || defined(__ARM_NEON)
TEST_VECTOR(free_bytes, char, 16)
TEST_VECTOR(free_words, int64_t, 16)
TEST_VECTOR(free_floats, float, 16)
#endif
#ifdef __clang__
typedef float triple __attribute__((ext_vector_type(3)));
TEST_TYPE(any_triple, triple)
TEST_TYPE(any_odd_integer, _BitInt(37))
TEST_TYPE(any_wide_integer, _BitInt(128))
#elif defined(__FLT64X_MAX__) && !defined(__cplusplus)
TEST_TYPE(any_extended, _Float64x)
#endif
#if defined(__FLT16_MAX__) && defined(__x86_64__)
TEST_VECTOR(free_halves, _Float16, 16)
#endif
#if defined(__ARM_NEON) || (defined(__x86_64__) && !defined(__clang__))
TEST_VECTOR(free_narrow, short, 8)
TEST_VECTOR(free_single, int64_t, 8)
#endif
#ifdef __AVX__
TEST_VECTOR(free_avx, int64_t, 32)
#elif defined(__x86_64__) && !defined(__clang__)
#pragma GCC push_options
#pragma GCC target("avx2")
TEST_VECTOR(any_by_attribute, int64_t, 32)
TEST_VARIABLE(free_by_attribute, any_by_attribute_type)
TEST_RVALUE(free_by_attribute, any_by_attribute_type, in[0] + in[1])
#pragma GCC pop_options
#endif
#ifdef __AVX512F__
TEST_VECTOR(free_avx512, char, 64)
#endif
#ifdef __ARM_FEATURE_SVE
TEST_TYPE(free_sve, __SVUint8_t)
TEST_TYPE(free_sve_real, __SVFloat64_t)
TEST_TYPE(free_predicate, __SVBool_t)
#endif
#ifdef __riscv_vector
TEST_TYPE(free_rvv, __rvv_int32m1_t)
TEST_TYPE(free_rvv_group, __rvv_float64m4_t)
TEST_TYPE(free_mask, __rvv_bool8_t)
#endif

void free_restricted(int *__restrict to);
void free_restricted(int *__restrict to)
{
    CYCLES_KEEP(to);
    *to = 1;
}

extern int unbounded[];
void any_others(const int constant, const pair *const_pair);
void any_others(const int constant, const pair *const_pair)
{
    volatile double volatile_real = 0;
    char bytes[3] = {0, 0, 0};
    const uint64_t table[2] = {1, 2};
    CYCLES_KEEP(constant);
    CYCLES_KEEP(volatile_real);
    CYCLES_KEEP(*const_pair);
    CYCLES_KEEP(bytes);
    CYCLES_KEEP(table);
    CYCLES_KEEP(unbounded);
    CYCLES_USE(constant);
    CYCLES_USE(volatile_real);
    CYCLES_USE(bytes);
    CYCLES_USE(table);
    CYCLES_USE(unbounded);
    CYCLES_USE("literal");
    CYCLES_USE(RED);
    CYCLES_USE(any_others);
}

struct flags {
    unsigned mode : 3;
};
pair get_pair(void);
void any_rvalues(struct flags *flags);
void any_rvalues(struct flags *flags)
{
    CYCLES_USE(get_pair());
    CYCLES_USE(get_pair().second);
    CYCLES_USE(flags->mode);
}

#ifdef __cplusplus
class noncopyable
{
    noncopyable(const noncopyable &);
    void operator &() const;
};
extern "C++" template<int left, int right> int get_sum() { return left + right; }
void any_classes(noncopyable &object);
void any_classes(noncopyable &object)
{
    CYCLES_KEEP(object);
    CYCLES_USE(object);
    CYCLES_USE(get_sum<1, 2>());
}
#endif

#ifdef __cplusplus
}
#endif
