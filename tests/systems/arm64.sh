#!/bin/sh
# Linux on AArch64, under qemu-user.
# shellcheck source=tests/systems/lib.sh
if [ -f /proc/sys/kernel/arch ] && [ "$(cat /proc/sys/kernel/arch)" != aarch64 ]; then
    # configure prefers this file to uname, so a private mount namespace overrides it.
    unshare -Urm true || { echo 'SKIP: there are no user namespaces' && exit 77; }
    # shellcheck disable=SC2016
    exec unshare -Urm sh -ec 'file=$(mktemp); echo aarch64 >"$file"
        mount --bind "$file" /proc/sys/kernel/arch; rm "$file"; exec sh "$0"' "$0"
fi
. "${top_srcdir:?}/tests/systems/lib.sh"

emulate_system Linux aarch64 aarch64-linux-gnu 'qemu-aarch64 -L /usr/aarch64-linux-gnu'
# The tests that run C. The shell, the utilities and the C library's source are this machine's.
# tests/cross/simulated.sh has cycles_clock.h.
run_make_check compare-saved info install profile reports
assert_match config.log '^cycles_cv_arm64_vct_works=.?yes'
# Emulated floating point is slow, and in ISO C gives the results of x86-64, so a sample suffices.
check_estimator migration idle_cores iteration_lengths quartiles untimed_statements suspension unknown_results
