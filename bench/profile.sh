#!/bin/sh
# cycles_profile.h beside two bare reads and Tracy's client.
#   TRACY_PREFIX   where the client is installed, such as an environment with conda-forge's
#                  tracy-profiler-client; the default is CONDA_PREFIX, and then /usr
#   ZONE_ENTRIES   the entries after which memory is read again; the default is 1e9
. "${top_srcdir:?}/bench/lib.sh"
require_tools g++
tracy=${TRACY_PREFIX:-${CONDA_PREFIX:-/usr}}
entry_count=${ZONE_ENTRIES:-1e9}
compile() { $CC -std=gnu23 -O2 -D_GNU_SOURCE -pthread -I"$top_builddir" -I"$top_srcdir/include" "$@"; }
compile_cxx() { g++ -std=gnu++23 -O2 -I"$top_builddir" -DONE_ZONE -x c++ -c "$bench/zones.c" "$@"; }
get_value() { sed -n "s/^$1 //p" values; }

# report_cost NAME LABEL [LIMIT]: of the fastest round, and then of the median round.
report_cost() {
    get_value "$1" | sort -n | awk '
        NR == 1 { print $1, $2 }
        { print $3 / $4 | "sort -n >ratios" }' >cost
    read -r zone_ns reads_ns <cost
    median_ratio=$(awk '{ ratios[NR] = $1 } END { printf "%.3f", ratios[int((NR + 1) / 2)] }' ratios)
    if [ $# = 3 ]; then
        target "$2, over two reads" "$(calc "$zone_ns / $reads_ns")" '<=' "$3"
    else
        figure "$2, over two reads" "$(calc "$zone_ns / $reads_ns")"
    fi
    figure '  ns of each; the ratio of the medians' "$zone_ns; $reads_ns; $median_ratio"
}

compile -c -o c.o "$bench/zones.c"
compile_cxx -DLOOPS=cxx_loops -o cxx.o
compile -fPIC -shared -DONE_ZONE -DLOOPS=shared_loops -o shared.so "$bench/zones.c"
compile -fPIC -shared -DLOOPS=plugin_loops -o plugin.so "$bench/zones.c"
compile -rdynamic -o profile "$bench/profile.c" c.o cxx.o ./shared.so -lstdc++ -ldl
./profile cost ./plugin.so >values
report_cost cxx 'a zone in C++' 1.15
report_cost rotation '1,000 zones in rotation' 1.5
report_cost shared 'a zone in a shared library' 1.5
report_cost plugin 'a zone in a library from dlopen' 1.5
report_cost plugin_rotation '1,000 zones in a library from dlopen' 1.5
report_cost threads 'a zone in two threads' 1.5
report_cost c 'a zone in C' 1.15
our_ns=$zone_ns

# The client broadcasts unless it was built not to, so it gets a network with only loopback.
if [ -f "$tracy/include/tracy/tracy/Tracy.hpp" ] && unshare -rn ip link set lo up; then
    compile_cxx -DWITH_TRACY -DTRACY_ENABLE -DLOOPS=tracy_loops -I"$tracy/include/tracy" -o tracy.o
    compile -o tracy "$bench/tracy.c" tracy.o -L"$tracy/lib" -Wl,-rpath,"$tracy/lib" -lTracyClient -lstdc++
    TRACY_ONLY_LOCALHOST=1 TRACY_NO_SYS_TRACE=1 TRACY_NO_INVARIANT_CHECK=1 \
        unshare -rn sh -c 'ip link set lo up && exec ./tracy' >values
    report_cost tracy "Tracy's zone"
    target "a zone in C over Tracy's" "$(calc "$our_ns / $zone_ns")" '<=' 0.5
else
    echo "MISSED Tracy was not timed: it needs its client in TRACY_PREFIX ('$tracy'), unshare and ip"
fi

compile -o histogram "$bench/histogram.c"
./histogram >values
target 'cycles_record_value of log-uniform values, cycles' "$(get_value record)" '<=' 8
target 'cycles_record_value of one value, cycles' "$(get_value record_constant)" '<=' 8
target 'a histogram of all 64-bit values, bytes' "$(get_value histogram_bytes)" '<=' 20000

./profile memory "$entry_count" >values
target 'resident MB: 100 zones in 8 threads, after 1e6 entries' "$(get_value early_mb)" '<=' 20
target "the same after $entry_count more, over that" "$(calc "$(get_value late_mb) / $(get_value early_mb)")" '<=' 1.01
target 'the peak, with the exit of those threads' "$(get_value peak_mb)" '<=' 20

# A preemption between a zone's end and its spin is no error of the profiler, so take the median.
measure_error_percent() {
    ./profile accuracy | tr -d '{},:"' | awk '
    function compare(actual, expected,    error) {
        error = actual > expected ? actual / expected - 1 : 1 - actual / expected
        if (error > max_error)
            max_error = error
    }
    NF == 3 { total[$1] = $2; self[$1] = $3 }
    $1 == "name" { compare($10, total[$2]); compare($12, self[$2]); zone_count++ }
    END { if (zone_count == 3) print 100 * max_error }'
}
error_percent=$(for _ in 1 2 3 4 5; do measure_error_percent; done | sort -g | sed -n 3p)
target 'the worst self or total time of a known tree of 10 us zones, % off' "$error_percent" '<=' 1
