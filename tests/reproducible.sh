#!/bin/sh
# A distribution's build, and a portable one, depend on nothing of the machine or the directory.
. "${top_srcdir:?}/tests/lib.sh"

# install_headers DIRECTORY OPTION...
install_headers() {
    enter_directory "$1"
    shift
    assert_succeeds configure --prefix=/usr "$@"
    cp out configured
    assert_succeeds make install-data DESTDIR="$PWD/stage"
    for macro in RESOLUTION OVERHEAD CPU_HZ; do
        assert_macro CYCLES_$macro ''
    done
    assert_macro CYCLES_KIND CYCLES_KIND_OS
}

install_headers one SOURCE_DATE_EPOCH=1700000000 cpucyclespersecond=3e9
assert_match configured 'WARNING: SOURCE_DATE_EPOCH .* OS clock'
assert_no_match configured 'how each counter behaves'
install_headers deeper/two --with-counter=portable cpucyclespersecond=2e9
assert_no_match configured WARNING
assert_match configured '^  rate +1000000000 Hz$'
diff -r "$work/one/stage" stage
! grep -rl -e "$work" -e "$top_srcdir" stage || fail 'these name the build directory'

enter_directory project
create_minimal_project CYCLES_CONFIG_HEADER
assert_succeeds ./configure CONDA_BUILD=1
assert_match out 'WARNING: CONDA_BUILD .* OS clock'
cmp cycles.h "$work/one/cycles.h"
assert_fails 'core needs measurements, but SOURCE_DATE_EPOCH' ./configure SOURCE_DATE_EPOCH=1 --with-counter=core

# The generic counter depends only on the target.
assert_succeeds ./configure --with-counter=generic cpucyclespersecond=3e9
assert_no_match out 'how each counter behaves|WARNING'
case $($CC -dumpmachine) in
x86_64* | i?86*) expected=x86-tsc ;;
aarch64* | arm64*) expected=arm64-vct ;;
*) exit 0 ;;
esac
assert_macro CYCLES_COUNTER $expected
for macro in TICKS_PER_SECOND RESOLUTION OVERHEAD CPU_HZ; do
    assert_macro CYCLES_$macro ''
done
mv cycles.h native.h
assert_succeeds ./configure --with-counter=' Generic' SOURCE_DATE_EPOCH=1 cycles_cv_cpu_hz=3000000000
cmp cycles.h native.h
require_posix
assert_succeeds ./configure --with-counter=generic cycles_cv_target='m68k monotonic'
assert_no_match out WARNING
mv cycles.h fallback.h
assert_succeeds ./configure --with-counter=portable
cmp cycles.h fallback.h
