#!/bin/sh
# CYCLES_MEASURE on known costs, and on the corpus beside a plain loop and Google Benchmark, idle and
# under load. RUNS is the number of processes for each; the spread between them needs 3 or more.
. "${top_srcdir:?}/bench/lib.sh"
require_tools g++ jq
run_count=${RUNS:-3}

compile_c23 -c "$bench/corpus.c"
compile_c23 -o measure "$bench/measure.c" -lm
# shellcheck disable=SC2086
compile_c23 -o plain-loop "$bench/plain-loop.c" corpus.o $corpus_libs
build_google google

for load in ${LOADS:-0 4}; do
    busy "$load"
    for run in $(seq "$run_count"); do
        ./measure
        [ "$load" = 0 ] || [ "$run" -le $(((run_count + 2) / 3)) ] || continue
        if [ "$run" -le $(((run_count + 2) / 3)) ]; then ./plain-loop; else ./plain-loop omit; fi
        # Its spread is taken in 200 ms, as ours is, and its default time on one kernel.
        [ "$load" != 0 ] || ./google --benchmark_min_time=0.14s --benchmark_format=json 2>errors |
            jq -r '.benchmarks[] | "google \(.name) \(.cpu_time)"'
    done >runs
    echo "Beside $load busy processes"
    report -v is_busy="$load" -f "$bench/measure.awk" runs
done
busy 0
build_stopwatch
./stopwatch 1 './google --benchmark_filter=sha256' >timings 2>errors
figure "Google Benchmark's default answer for one kernel, ms" "$(cut -d ' ' -f 1 timings)"
compile_c23 -fstack-usage -c -o stack.o "$bench/plain-loop.c"
target 'stack: all frames of the header added up, kB' "$(awk '{ sum += $2 } END { print sum / 1000 }' stack.su)" '<=' 16
