#!/bin/sh
# What the compiler makes of cycles.h.
. "${top_srcdir:?}/tests/lib.sh"
require_tsc
require_tools objdump nm
export SOURCE_DATE_EPOCH=1
language=c

# compile_function BODY [FLAG...]: compiles a function, and leaves its instructions in ./code.
compile_function() {
    printf '#include "cycles.h"\nuint64_t f(uint64_t x);\nuint64_t f(uint64_t x) { %s }\n' "$1" >f.c
    shift
    [ "$language" = c ] && compiler="$CC -std=c99" || compiler='c++ -x c++'
    # shellcheck disable=SC2086
    $compiler $strict -O2 "$@" -c f.c || return
    objdump -d --no-show-raw-insn f.o 2>/dev/null | sed -n 's/^ *[0-9a-f]*:[[:space:]]*//p' | grep -v endbr >code || :
}
list_instructions() { grep -Eo "^($1)" code | tr '\n' ' '; }

assert_succeeds run_cycles_bake --with-counter=x86-tsc --with-counter-hz=2596.094MHz --with-cpu-hz=3.6GHz
[ "$(grep '# *include' cycles.h)" = '#include <stdint.h>' ] || fail 'it includes more than <stdint.h>'

compile_function '(void)x; return cycles_now();'
[ "$(list_instructions '[a-z]+')" = 'rdtsc shl or ret ' ] || fail "cycles_now is $(cat code)"
compile_function '(void)x; return cycles_to_ns(cycles_now());'
assert_no_match code '^(call|j|div)|\('
compile_function 'struct cycles_wide w = {0, 0}; return cycles_from_ns(x) + cycles_estimate_core(cycles_extend(&w)) + (uint64_t)cycles_init();' -O0
assert_no_match code 'div|xmm'
[ "$(nm f.o | grep -v ' t ')" = "$(nm f.o | grep ' T f$')" ] || fail "the object holds $(nm f.o)"

# Arithmetic stays between the fences, and in its register, once its operands are kept.
compile_function 'const uint64_t t = cycles_begin(); CYCLES_KEEP(x); x *= x; CYCLES_KEEP(x); return cycles_end() - t;'
[ "$(list_instructions 'lfence|rdtsc|imul')" = 'lfence rdtsc lfence imul lfence rdtsc lfence ' ] || fail "$(cat code)"
assert_no_match code '\(%rsp\)'
compile_function 'double d = (double)(int)x; CYCLES_KEEP(d); d *= d; CYCLES_KEEP(d); return 0;'
assert_match code mulsd
assert_no_match code '\(%rsp\)'
compile_function 'const uint64_t square = x * x; CYCLES_KEEP(square); return 0;'
assert_match code imul
compile_function 'uint64_t a[2]; a[1] = x * x; CYCLES_KEEP(a); return 0;'
assert_match code imul
compile_function 'uint64_t a[2], *p = a; a[1] = x * x; CYCLES_KEEP(p); return 0;'
assert_match code imul

# CYCLES_USE forces a value to be computed, in C and C++, with the instructions of CYCLES_KEEP.
for language in c c++; do
    [ $language = c ] || command -v c++ >/dev/null || continue
    for value in 'x * x' '(double)(int)x * 3'; do
        compile_function "__typeof__($value) value = $value; CYCLES_KEEP(value); return 0;"
        mv code expected
        compile_function "CYCLES_USE($value); return 0;"
        assert_match code mul
        diff expected code
    done
    compile_function 'struct pair { uint64_t a[2]; } s = {{0, 0}}; s.a[1] = x * x; CYCLES_USE(x ? s : s); return 0;'
    assert_match code imul
    compile_function 'uint64_t a[2]; a[1] = x * x; CYCLES_USE(a + 1); return 0;'
    assert_match code imul
done
language=c

cat >values.c <<'END'
#include "cycles.h"
#if CYCLES_KIND != CYCLES_KIND_FIXED || CYCLES_SCOPE != CYCLES_SCOPE_SYSTEM || CYCLES_TICKS_PER_SECOND != 2596094000
#error "the macros must work in #if"
#endif
int main(void)
{
    const uint64_t two_hours = 7200 * CYCLES_TICKS_PER_SECOND;
    const char *words[2] = {0, 0};
    register int at = 0;
    CYCLES_KEEP(words[at++]);
    CYCLES_USE(at++);
    CYCLES_KEEP(at);
    return at != 2 || cycles_to_ns(two_hours) != 7200000000000 || cycles_from_ns(7200000000000) != two_hours ||
           cycles_estimate_core(two_hours) != 7200 * 3600000000 || cycles_from_ns(UINT64_MAX) != UINT64_MAX ||
           cycles_elapsed(1000, 400) != 0 || cycles_elapsed(7, 7) != 0 || cycles_elapsed(0, UINT64_MAX) != UINT64_MAX;
}
END
$CC -o values values.c
./values
assert_fails 'configured for x86' compile_function 'return x;' -U__x86_64__ -ffreestanding

# What is unknown does not compile, however it is optimised, and the message names the option.
assert_succeeds run_cycles_bake --with-counter=x86-tsc
compile_function '(void)x; return cycles_elapsed(cycles_begin(), cycles_end());'
for call in 'cycles_to_ns(x)' 'cycles_from_ns(x)' 'cycles_estimate_core(x)' '(cycles_to_ns)(x)' \
    'CYCLES_FROM_NS(1)' '(cycles_delay_ns(x), x)' '(cycles_start_deadline(0, x), x)' 'cycles_is_expired(0)'; do
    assert_fails '--with-counter-hz' compile_function "return $call;" -O0 -w
    assert_fails '--with-counter-hz' compile_function "return 0 ? $call : x;" -flto -w
done
assert_succeeds run_cycles_bake --with-counter=x86-tsc --with-counter-hz=1GHz
assert_fails '--with-cpu-hz' compile_function 'return cycles_estimate_core(x);' -w
