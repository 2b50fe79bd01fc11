#!/bin/sh
# cycles_clock.h beside clock_gettime and Abseil. The cost of consecutive calls is in reads.sh.
. "${top_srcdir:?}/bench/lib.sh"
require_tools g++ pkg-config
# shellcheck disable=SC2086
compile_program() { assert_succeeds $CC -std=c23 -O2 -D_GNU_SOURCE -I"$top_srcdir/include" "$@"; }

compile_program -I"$top_builddir" -o latency "$bench/clock-latency.c"
./latency >values
read -r first_ns slowest_ns idle_ns libc_ns <values
target 'the first call, ns' "$first_ns" '<=' 5000
figure 'the slowest of the next 10,000, ns' "$slowest_ns"
figure 'after a sleep of 100 ms, ns: a call; clock_gettime' "$idle_ns; $libc_ns"
target 'a call every 100 ms over clock_gettime' "$(calc "$idle_ns / $libc_ns")" '<=' 3

# Each row is a gap in microseconds and a count of intervals.
for row in 1:100000 7:50000 50:10000 200:5000 1000:1000 5000:500 100000:101; do
    gap_us=${row%:*}
    ./latency $((gap_us * 1000)) "${row#*:}" >values
    read -r p50 p99 cost libc_p50 libc_p99 libc_cost <values
    label="empty intervals $gap_us us apart, over clock_gettime's"
    target "$label: p50 ($p50; $libc_p50 ns)" "$(calc "$p50 / $libc_p50")" '<=' 1.5
    target "$label: p99 ($p99; $libc_p99 ns)" "$(calc "$p99 / $libc_p99")" '<=' 1.5
    target "$label: cost ($cost; $libc_cost ns)" "$(calc "$cost / $libc_cost")" '<=' 1.25
done

assert_succeeds g++ -O2 -I"$top_builddir" -c "$bench/abseil.cc"
# shellcheck disable=SC2046
compile_program -I"$top_builddir" -o clock "$bench/clock.c" abseil.o $(pkg-config --libs absl_time absl_base) -lstdc++ -ldl
./clock >values
get_value() { sed -n "s/^$1 //p" values; }
target "error against a steady clock, p99, ns (Abseil: $(get_value abseil_steady))" "$(get_value cycles_steady)" '<=' 50
target "maximum error as a slew of 500 ppm starts, reverses, ends, ns ($(get_value abseil_slew))" "$(get_value cycles_slew)" '<=' 5000
target "delay of a step of the wall clock, ms ($(get_value abseil_step))" "$(get_value cycles_step)" '<=' 10
target 'cycles_unix_ns_at of a reading 1 s old: error, ns' "$(get_value deferred)" '<=' 1000
figure 'cycles_convert_to_ns, first call: error, ppm' "$(get_value first_conversion)"
target 'cycles_convert_to_ns, 100 ms later: error, ppm' "$(get_value conversion)" '<=' 10

# The scripted counter jumps, pauses, resets and alternates, while its OS clock slews and steps.
assert_succeeds configure SOURCE_DATE_EPOCH=1 --with-counter="$top_srcdir/tests/counters/scripted-clock.h"
compile_program -I. -o scripted "$top_srcdir/tests/clock.c"
exit_status=0
./scripted 1000 600 || exit_status=$?
target 'scripted failures: order in 10^9 calls; demotion in 50 ms, none in 600 s of NTP' $exit_status '<=' 0
