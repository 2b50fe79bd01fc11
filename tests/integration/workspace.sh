#!/bin/sh
# cycles-bench on a full or noexec TMPDIR, and on hybrid CPUs, in a private mount namespace.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
require_tsc
require_tools unshare taskset
$CC -O2 -I"$top_builddir" -o sweep "$top_srcdir/examples/sweep.c"
build_command="$CC -O2 -I'$top_builddir' '$top_srcdir/examples/sweep.c'"

# run_after SETUP ARGUMENT...: runs the shell text SETUP, and then the tool, which must exit 2.
run_after() {
    setup=$1
    shift
    unshare -Urm sh -c "$setup"' && { cycles-bench "$@"; [ $? = 2 ]; }' sh "$@"
}
# shellcheck disable=SC2016
{
    mount='mount -t tmpfs none "$TMPDIR" -o'
    assert_succeeds run_after "$mount noexec" --build "$build_command"
    assert_match out 'TMPDIR .* is mounted noexec'
    assert_succeeds run_after "$mount size=16k" --build "$build_command"
    assert_match out 'TMPDIR .* is full'
    assert_succeeds run_after "$mount size=4k" --time=0.01 ./sweep
    assert_match out 'TMPDIR .* is full'
    assert_succeeds run_after "$mount size=4k"' && echo >"$TMPDIR/filler"' ./sweep
    assert_match out 'cannot write in TMPDIR .*No space left'
    # No output file is replaced unless all are whole.
    mkdir small
    echo earlier >table.txt
    assert_succeeds run_after 'mount -t tmpfs none small -o size=4k' --time=0.01 --output=table.txt --output=small/run.json ./sweep
    assert_match out 'cannot write small/run.json: No space left'
    [ "$(cat table.txt*)" = earlier ] || fail "$(ls table.txt*)"
}

# Intel's list of P-cores, and Arm's capacities, each name the last allowed CPU.
[ "$(nproc)" -gt 1 ] || fail 'this test needs two CPUs'
last_cpu=$(taskset -cp $$ | sed 's/.*[ ,-]//')
for file in "cpu_core/cpus=$last_cpu" "system/cpu/cpu$last_cpu/cpu_capacity=1024"; do
    rm -rf devices
    mkdir -p "devices/$(dirname "${file%=*}")"
    echo "${file#*=}" >"devices/${file%=*}"
    assert_succeeds unshare -Urm sh -c 'mount --bind devices /sys/devices && cycles-bench --time=0.01 --filter=fnv1a/16 "taskset -cp \$\$ >cpus; ./sweep"'
    assert_match out 'ran on the performance cores \(1 of '
    assert_match cpus ": $last_cpu\$"
done
