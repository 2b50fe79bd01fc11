#!/bin/sh
# cycles-bench on the corpus beside Google Benchmark's U-test, idle and under load; and on scripted
# processes, for the large trial counts. TABLES is the number of real trials of each kind.
. "${top_srcdir:?}/bench/lib.sh"
require_tools g++ jq
tool=$top_builddir/cycles-bench tool_sources=$top_srcdir/tools/cycles-bench
build="$CC -std=gnu23 -O2 -D_GNU_SOURCE -I'$top_builddir' '$bench/kernels.c'"
steady='@(sha256|blake2b|chacha20|crc32|xxh64|lz4-decompress)'

compile_c23 -DCYCLES_WARNINGS_ -I"$top_srcdir/include" -I"$top_srcdir/tests" -I"$tool_sources" -o gate-trials "$bench/gate-trials.c" \
    "$tool_sources/analysis.c" "$tool_sources/experiment.c" "$tool_sources/rows.c" "$tool_sources/scheduler.c" \
    "$tool_sources/selection.c" \
    "$tool_sources/statistics.c" "$tool_sources/summary.c" "$tool_sources/support.c" "$tool_sources/verdict.c" -lm
./gate-trials | print_results

compile_c23 -c "$bench/corpus.c"
printf '.text\n.fill 48\n.section .note.GNU-stack,"",%%progbits\n' >padding.s
build_google google-baseline -DCALL_COUNT=200
build_google google-more -DCALL_COUNT=201

# compare KIND CANDIDATE_ARGUMENTS OPTION...
compare() {
    kind=$1 arguments=$2 status=0
    shift 2
    "$tool" --build --format=json "$@" "$build -DCALL_COUNT=200 corpus.o $corpus_libs" \
        "$build $arguments corpus.o $corpus_libs" -- "$steady" >result.json 2>errors || status=$?
    [ $status != 2 ] || fail "$(cat errors)"
    echo "status $kind $status"
    jq -r --arg row "ours $kind" '.benchmarks[] | "\($row) \(.name) \(.verdict) \(.seconds) \(.change) \(.change_error) \(.processes)"' result.json
}

# Nine repetitions of each side are the fewest that the U-test allows.
run_google() {
    for side in baseline more; do
        ./google-$side --benchmark_filter="^$(echo "$steady" | tr -d @)\$" --benchmark_repetitions=9 --benchmark_min_time=0.04s \
            --benchmark_enable_random_interleaving --benchmark_format=json 2>errors |
            jq -r --arg row "google $side $trial" '.benchmarks[] | select(.run_type == "iteration") | "\($row) \(.name) \(.cpu_time)"'
    done
}

for load in ${LOADS:-0 4}; do
    busy "$load"
    # Under load a gate must only not be wrong, and could take 60 s for each benchmark.
    gate="--fail-above=2% $([ "$load" = 0 ] || echo --time=2)"
    # shellcheck disable=SC2086
    for trial in $(seq $((load ? (${TABLES:-1} + 1) / 2 : ${TABLES:-1}))); do
        compare more -DCALL_COUNT=201
        compare moved '-DCALL_COUNT=200 padding.s' $gate
        compare regression -DCALL_COUNT=206 $gate --filter="$([ $((trial % 2)) = 0 ] && echo crc32 || echo sha256)"
        [ "$load" != 0 ] || run_google
    done >runs
    echo "Beside $load busy processes"
    report -v is_busy="$load" -f "$bench/compare.awk" runs
done
busy 0

compile_c23 -o many "$bench/many.c"
build_stopwatch
./stopwatch 1 "'$tool' --time=0.005 './many 100'" "'$tool' --time=0.005 './many 1000'" >timings
read -r few_ms few_kb many_ms many_kb _ <timings
target '1,000 benchmarks over 100: time' "$(calc "$many_ms / $few_ms")" '<=' 12
target '1,000 benchmarks over 100: memory' "$(calc "$many_kb / $few_kb")" '<=' 12
