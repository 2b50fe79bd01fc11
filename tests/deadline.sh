#!/bin/sh
# Deadlines, delays and CYCLES_FROM_NS, on a scripted counter of each width, rate and step.
. "${top_srcdir:?}/tests/lib.sh"

cat >stepped.h <<'END'
#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_BITS COUNTER_BITS
static inline uint64_t cycles_now(void)
{
    true_ticks += ticks_per_read;
    return true_ticks / STEP_TICKS * STEP_TICKS & UINT64_MAX >> (64 - CYCLES_BITS);
}
END

# check_counter BITS STEP_TICKS NAME=VALUE...: the values are those that configure gives the generator.
check_counter() {
    bits=$1 step_ticks=$2
    shift 2
    [ "$bits" = 64 ] || set -- "$@" narrow=1
    awk -f "$top_srcdir/build-aux/c-source.awk" -f "$top_srcdir/build-aux/generate.awk" "$top_srcdir" \
        "$top_srcdir/cycles.h.in" prefix=cycles counter=stepped.h name=stepped "$@" >cycles.h
    # shellcheck disable=SC2086
    assert_succeeds $CC -std=c99 $strict -O1 ${SANITIZE-} -DCOUNTER_BITS="$bits" -DSTEP_TICKS="$step_ticks" -I. \
        -o program "$top_srcdir/tests/deadline.c"
    assert_succeeds ./program
}

check_counter 16 1 hz=32768
check_counter 24 1 hz=48000000
check_counter 32 25 hz=2596094000 resolution=24
check_counter 64 1 hz=19200000
check_counter 64 41 hz=4096000000 resolution=41
# An OS clock whose step was not measured.
check_counter 64 1000 hz=1000000000 clock=gettimeofday
