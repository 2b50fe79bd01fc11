#!/bin/sh
# examples/project, as its author would configure, build and distribute it.
. "${top_srcdir:?}/tests/lib.sh"
require_tools autoreconf automake

cp "$top_srcdir"/examples/project/* .
chmod u+w ./*
mkdir m4 installed
cp "$top_builddir/cycles.m4" installed
assert_succeeds env ACLOCAL_PATH="$PWD/installed" aclocal --install
rm -r installed
cmp m4/cycles.m4 "$top_builddir/cycles.m4"
assert_succeeds autoreconf -i -Wall
grep -v installing out >warnings || :
assert_no_match warnings .
assert_succeeds ./configure
assert_macro CYCLES_RESOLUTION '' # generic measures nothing
[ "$(get_macro CYCLES_KIND)" = CYCLES_KIND_OS ] || assert_macro CYCLES_TICKS_PER_SECOND ''
assert_succeeds make CFLAGS="-O2 $strict"
assert_succeeds ./latency
assert_match out '^20000 requests: p50 [0-9]+ ns, p99 [0-9]+ ns, max [1-9][0-9]* ns$'
assert_succeeds ./latency --os-clock
assert_match out 'used by 0 of 4 threads'
assert_fails Usage ./latency --unknown
assert_succeeds make distcheck
tar tzf latency-1.0.tar.gz >shipped
assert_match shipped m4/cycles.m4
assert_no_match shipped 'cycles.*\.h'

# The manual's lines for the other build systems are those of their examples.
# shellcheck disable=SC2016
sed -n '/^```./,/^```$/p' "$top_srcdir/docs/build-systems.md" | grep -v '^```' >lines
assert_match lines FetchContent
(cd "$top_srcdir/examples" && cat make/Makefile cmake/CMakeLists.txt meson/meson.build) >examples
! grep -vxF -f examples lines || fail 'examples/ lacks these lines'
