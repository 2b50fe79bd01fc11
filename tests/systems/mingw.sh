#!/bin/sh
# MinGW, under Wine. The shell and its utilities are this machine's, not MSYS2's.
# shellcheck source=tests/systems/lib.sh
. "${top_srcdir:?}/tests/systems/lib.sh"

emulate_system MINGW64_NT-10.0 x86_64 x86_64-w64-mingw32 wine
start_wine
# The tests that meet Windows' interfaces, executable suffix or line endings. Others need POSIX.
run_make_check bake clock compat docs fragments info install options reports
assert_match config.log '^cycles_cv_qpc_works=.?yes'
# shellcheck disable=SC2119 # no name selects every test
check_estimator
