#!/bin/sh
# Against a mock of a BSD: the clock is slewed, and no thread can be pinned.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

measure_tsc
bsd="-U__linux__ -D_GNU_SOURCE -include $cross/mock/slewed-time.h"
mkdir bin
PATH=$work/bin:$PATH

# set_kernel_rate HZ
set_kernel_rate() {
    # shellcheck disable=SC2016
    printf '#!/bin/sh\n[ "$2" = machdep.tscfreq ] && echo %s\n' "$1" >bin/sysctl
    chmod +x bin/sysctl
}

# This rate does not fit, and hides any that the CPU declares.
set_kernel_rate $((tsc_hz * 102 / 100))
assert_succeeds run_cycles_bake CPPFLAGS="$bsd"
assert_match out 'x86-tsc .*rate is unknown: the OS clock may be slewed'
assert_macro CYCLES_COUNTER monotonic
assert_succeeds run_cycles_bake CPPFLAGS="$bsd" --with-counter=x86-tsc
assert_macro CYCLES_TICKS_PER_SECOND ''

set_kernel_rate "$tsc_hz"
assert_succeeds configure CPPFLAGS="$bsd" CFLAGS=-O1 --without-cpu-hz
assert_macro CYCLES_COUNTER x86-tsc
assert_macro CYCLES_TICKS_PER_SECOND "$tsc_hz"
assert_macro CYCLES_RATE_SOURCE declared
assert_succeeds make cycles-info tests/probe-test
assert_succeeds ./cycles-info --check
assert_succeeds tests/probe-test
assert_match out 'disagrees across CPUs'
