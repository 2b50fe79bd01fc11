#!/bin/sh
# cycles-bench's saved results, many sides, and --explain.
. "${top_srcdir:?}/bench/lib.sh"
require_tools jq valgrind
tool=$top_builddir/cycles-bench
compile_c23 -o many "$bench/many.c"
build_stopwatch

# The saved files repeat one real benchmark of two sides under many names.
"$tool" --time=0.05 --output=one.cycles './many 1 100' './many 1 101' >out
for count in 1000 10000; do
    awk -v count=$count '$3 == "result" || $3 == "comparison" {
            for (index_ = 1; index_ <= count; index_++) {
                line = $0
                sub(/name=square\/1/, "name=square" index_ % 10 "/" index_, line)
                sub(/ bytes=1 /, " bytes=" index_ " ", line)
                print line
            }
            next
        }
        $3 == "end" { $4 = "records=" 4 + 3 * count }
        { print }' one.cycles >$count.cycles
done
for format in table json svg; do
    ./stopwatch 3 "exec '$tool' --format=$format 1000.cycles" "exec '$tool' --format=$format 10000.cycles" >timings
    read -r few_ms few_kb many_ms many_kb _ <timings
    target "10,000 saved benchmarks as $format, s" "$(calc "$many_ms / 1000")" '<=' 1
    target 'over 1,000: time' "$(calc "$many_ms / $few_ms")" '<=' 12
    target 'over 1,000: memory' "$(calc "$many_kb / $few_kb")" '<=' 12
done

two_sides="'./many 1 100' './many 1 100'"
./stopwatch 3 "'$tool' $two_sides" "'$tool' $two_sides $two_sides $two_sides $two_sides" >timings
read -r few_ms _ many_ms _ <timings
target '8 sides over 2: time' "$(calc "$many_ms / $few_ms")" '<=' 5

# An iteration of about 300 us, and 0.1% more.
explain="'$tool' --time=0.002 --format=json './many 1 300000' './many 1 300300'"
./stopwatch 1 "$explain" "$explain --explain" >timings
read -r plain_ms _ explained_ms _ <timings
target '--explain: seconds for each side' "$(calc "($explained_ms - $plain_ms) / 2000")" '<=' 2
for _ in 1 2; do
    sh -c "$explain --explain" | jq -r '.benchmarks[0] | "\(.base_instructions) \(.instructions)"'
done >counts
target '--explain: distinct results in two runs' "$(sort -u counts | wc -l)" '<=' 1
target '--explain: distance from the change of 0.1%, in %' \
    "$(awk '{ distance = 100 * ($2 / $1 - 1.001); print (distance < 0 ? -distance : distance); exit }' counts)" '<=' 0.001
