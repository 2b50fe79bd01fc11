#!/bin/sh
# x86-pmc against a mock. Under qemu-user RDPMC always traps, whatever this machine allows.
host=x86_64-linux-gnu emulator=qemu-x86_64
# shellcheck source=tests/cross/mock-perf-common.sh
. "${top_srcdir:?}/tests/cross/mock-perf-common.sh"

configure_package x86-pmc --build=unknown-unknown-linux-gnu
assert_instructions rdpmc lfence
check_against_mock /rdpmc

# A library that chose perf-read maps no page, so the program must not take over its event.
generate_headers perf-read --build=unknown-unknown-linux-gnu
compile_with_mock libother.so -shared -fPIC "$cross/perf-other.c"
assert_succeeds run_emulated ../x86-pmc-x86_64/exporting apart libother.so
