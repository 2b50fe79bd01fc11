#!/bin/sh
# configure among other processes and under restrictions: a correct header, or a clear error.
. "${top_srcdir:?}/tests/lib.sh"
require_tsc
require_tools faketime taskset setsid pkill
$CC -o deny-perf "$top_srcdir/tests/integration/deny-perf.c"
$CC -D_GNU_SOURCE -shared -fPIC -o inject-fault.so "$top_srcdir/tests/integration/inject-fault.c"
# shellcheck disable=SC3045
ulimit -c unlimited 2>/dev/null || :
# shellcheck disable=SC2086,SC2163 # the results are words
[ -z "$compiler_checks" ] || export $compiler_checks

enter_directory project
create_project CYCLES_CONFIG_HEADER CYCLES_SUMMARY
assert_succeeds ./configure
rate=$(get_macro CYCLES_TICKS_PER_SECOND)
rm cycles.h
ls -A >../before

assert_no_leftovers() { [ "$(ls -A)" = "$(cat ../before)" ] || fail "left behind: $(ls -A)"; }
assert_valid_header() { assert_tsc_rate "$rate" && rm cycles.h && assert_no_leftovers; }
inject_fault() {
    fault=$1
    shift
    INJECTED_FAULT=$fault LD_PRELOAD=$work/inject-fault.so "$@"
}

assert_succeeds taskset -c "$(taskset -cp $$ | sed 's/.*[ ,-]//')" ./configure
assert_valid_header

busy=
for _ in 1 2 3 4 5 6 7 8; do
    timeout 120 sh -c 'while :; do :; done' &
    busy="$busy $!"
done
./configure >out 2>&1 || :
# shellcheck disable=SC2086
kill $busy
assert_valid_header

assert_succeeds ../deny-perf errno ./configure
assert_match out 'perf-read .*sysctl kernel.perf_event_paranoid=2'
assert_valid_header
assert_fails 'x86-pmc cannot be used: .*perf_event_paranoid' ../deny-perf errno ./configure --with-counter=x86-pmc
assert_fails 'no counter of core cycles works' ../deny-perf errno ./configure --with-counter=core
assert_match out 'x86-pmc .*perf_event_paranoid'
assert_succeeds ../deny-perf errno "$top_builddir/cycles-info"
assert_match out '^ +sudo sysctl kernel.perf_event_paranoid=2$'
assert_succeeds ../deny-perf kill ./configure
assert_match out 'perf-read .*system call filter'
assert_valid_header

# Without the TSC the vDSO's clocks trap too, unless the kernel keeps time by something else.
if inject_fault no-tsc ./configure >out 2>&1; then
    assert_macro CYCLES_KIND CYCLES_KIND_OS
    rm cycles.h
else
    assert_match out 'no counter is safe here'
fi
assert_match out 'x86-tsc .*traps \(SIGSEGV\)'
assert_no_leftovers
if [ "$(get_macro CYCLES_COUNTER "$top_builddir/cycles.h")" = x86-tsc ]; then
    assert_fails 'is not valid .* traps' inject_fault no-tsc env ASAN_OPTIONS=verify_asan_link_order=0 "$top_builddir/cycles-info" --check
fi

assert_fails 'OS clock does not advance' faketime -f '2020-01-01 00:00:00' ./configure
assert_no_leftovers

# All processes, and then only one counter's, are stopped mid-window for longer than the timeout.
for fault in stop stop-test; do
    INJECTED_FAULT=$fault LD_PRELOAD=$work/inject-fault.so setsid ./configure >out 2>&1 &
    session=$!
    for _ in $(seq 600); do
        ! pkill -0 -s $session -r T probe || break
        sleep 0.1
    done
    pkill -0 -s $session -r T probe || fail 'the probe was never stopped'
    sleep 7
    pkill -CONT -s $session
    wait $session
    assert_valid_header
done

assert_fails 'how each counter behaves' inject_fault interrupt setsid ./configure
assert_no_leftovers
assert_fails 'how each counter behaves' inject_fault kill setsid ./configure
[ ! -f cycles.h ] || fail 'a killed configure wrote a header'
assert_succeeds ./configure
assert_valid_header
