#!/bin/sh
# Nothing from GNU but the compiler: BusyBox's shell and utilities, BSD's make, and musl.
# shellcheck source=tests/systems/lib.sh
. "${top_srcdir:?}/tests/systems/lib.sh"
require_tools busybox bmake musl-gcc

# Debian's BusyBox has no gzip --best, which Automake's own rules use.
for applet in $(busybox --list | grep -vx gzip); do
    ln -s "$(command -v busybox)" "bin/$applet"
done
ln -s "$(command -v bmake)" bin/make
# By default, musl-gcc runs Debian's GCC 12, which lacks C23.
export REALGCC=gcc CC=musl-gcc CONFIG_SHELL="$work/bin/sh" AWK=awk
# The tests of shell, awk and make code, and then those that call the C library.
# tests/cross/simulated.sh has cycles_clock.h with musl.
run_make_check bake bootstrap cache compat counter-file example install macro options rates reproducible \
    compare compare-errors compare-saved faults info profile reports
assert_match Makefile "^SHELL = $work/bin/sh"
