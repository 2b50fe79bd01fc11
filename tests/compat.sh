#!/bin/sh
# The compatibility headers, used as third-party benchmarks use them.
. "${top_srcdir:?}/tests/lib.sh"
export SOURCE_DATE_EPOCH=1

# A counter whose value the test sets, and that reads 0 until it is initialized.
cat >manual.h <<'END'
#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_BITS 64
#ifdef _WIN32
__attribute__((selectany)) uint64_t manual = 0xFFFFFF00, manual_mask = 0;
#else
__attribute__((weak)) uint64_t manual = 0xFFFFFF00, manual_mask;
#endif
static inline uint64_t cycles_now(void) { return manual & manual_mask & UINT64_MAX >> (64 - CYCLES_BITS); }
static inline int cycles_init(void) { manual_mask = UINT64_MAX; return 0; }
END
cat >other.c <<'END'
#include <cpucycles.h>
long long read_in_other_file(void);
long long read_in_other_file(void) { return cpucycles(); }
END
cat >user.c <<'END'
#include <string.h>
extern int count, reading, later; /* names that the headers use too */
#define MAX_MEASURES 4
#include <cycle.h>
#include <cpucycles.h>
#include <compcert_cycles.h>
#ifndef HAVE_TICK_COUNTER
#error "FFTW's users test this"
#endif
long long read_in_other_file(void);
int main(void)
{
    long long (*const read_cycles)(void) = cpucycles;
    long long before;
    ticks t0;
    cycle_t c0;
    manual += (uint64_t)0xE << 60; /* as on s390x: saturating would make this a constant */
    before = read_cycles();
    t0 = getticks();
    cycle_count_config();
    c0 = get_cycle();
    TIMEINIT(0) TIMEINIT(1);
    manual += 24000000;
    TIMESTOP(1)
    printf("%d %.0f %" PRcycle "\n", read_in_other_file() - before == cpucycles_persecond(), elapsed(getticks(), t0), get_cycle() - c0);
    manual += 12000000;
    TIMESTOP(1) TIMESTOP(0);
    TIMEPRINT(2)
    cpucycles_tracesetup();
    return strcmp(cpucycles_implementation(), "manual") || !*cpucycles_version();
}
END
printf '%s\n' '1 24000000 3000000000' '0 cycles: 4500000000' '1 cycles: 4500000000' '2 cycles: 0' >expected

build_program() {
    # shellcheck disable=SC2086
    $CC $strict -UCYCLES_WARNINGS_ "$@" -Wno-long-long ${windows:+-Wno-pedantic-ms-format} -Wredundant-decls -Wmissing-prototypes -Istage/include/cycles-compat \
        -o user user.c other.c -Lstage/lib/cycles-compat -lcpucycles
}
assert_expected_output() {
    for flags in '-std=c99 -O2' '-std=c89 -O0'; do
        # shellcheck disable=SC2086
        build_program $flags
        ./user | diff expected -
    done
}
replace_headers() { assert_succeeds run_cycles_bake --output=stage/include --with-counter=./manual.h "$@"; }

assert_succeeds configure --prefix=/ --with-counter=./manual.h --with-counter-hz=24MHz --with-cpu-hz=3GHz
assert_succeeds make install-data DESTDIR="$PWD/stage"
assert_expected_output
sed 's/BITS 64/BITS 32/' manual.h >edited && mv edited manual.h
replace_headers --with-counter-hz=24MHz --with-cpu-hz=3GHz
assert_expected_output
# The system-header pragma hides no warning in our text.
assert_succeeds build_program -std=c99 -DCYCLES_WARNINGS_ -Wno-shadow
assert_match stage/lib/pkgconfig/cycles-compat.pc '^Cflags: .*/cycles-compat$'

# The shape and flags of Kyber's and Dilithium's test_speed, whose cpucycles.c stays.
mkdir -p ref/test
cat >ref/test/cpucycles.c <<'END'
#include <stdint.h>
#include "cpucycles.h"
uint64_t cpucycles_overhead(void)
{
    const uint64_t first = cpucycles();
    return cpucycles() - first + 7;
}
END
cat >ref/test/main.c <<'END'
#include <stdint.h>
#include <stdio.h>
#define K 4
#define L 4
#define N 256
#define Q 8380417
#include "cpucycles.h"
uint64_t t[2];
int main(void)
{
    t[0] = cpucycles();
    manual += 8;
    t[1] = cpucycles();
    printf("%llu\n", (unsigned long long)(t[1] - t[0] - cpucycles_overhead()));
    return 0;
}
END
assert_speed_test() {
    # shellcheck disable=SC2086
    assert_succeeds $CC -Wall -Wextra -Wpedantic -Wmissing-prototypes -Wredundant-decls -Wshadow -Wvla -Wpointer-arith \
        -O3 "$@" -o test_speed ref/test/main.c ref/test/cpucycles.c
    assert_no_match out .
    assert_succeeds ./test_speed
    assert_match out '^993$'
}
assert_speed_test -Istage/include/cycles-compat
# A new counter must trigger a rebuild, though the compatibility header is then unchanged.
# shellcheck disable=SC2086
assert_succeeds $CC -MM -Istage/include/cycles-compat ref/test/main.c
assert_match out '/cycles\.h'
# Their makefiles require a file of that name, so a copy must work too.
cp stage/include/cycles-compat/cpucycles.h ref/test
assert_speed_test -Istage/include
echo '/* the benchmark has its own */' >ref/test/cycles.h
# shellcheck disable=SC2086
assert_fails 'another cycles.h hides' $CC -Istage/include -c ref/test/main.c

replace_headers --with-counter-hz=24MHz
assert_fails 'error.*--with-cpu-hz' build_program -std=c99
