#!/bin/sh
# Whatever goes wrong, cycles-bench exits 2, names the cause and the side, and leaves nothing.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
build_scripted_program

valid='./b a 40000'
assert_error 'candidate \(./absent\) was not found' "$valid" ./absent
assert_error 'not found.*write \./b$' 'b a 40000'
assert_error 'baseline .* crashed' './b a 40000 crash 1' "$valid"
assert_match err '^before crash$'
assert_error 'program .* exit status 3' './b fail 1'
assert_error 'hung: it made no progress in 1 s' --timeout=1 './b hang 1'
assert_error 'candidate \(./b\) measured nothing' --fail-above=1% "$valid" ./b
assert_error 'cannot reach cycles-bench: it needs .* CYCLES_BENCH_DIRECTORY' "unset CYCLES_BENCH_DIRECTORY; $valid"
assert_error 'cannot reach cycles-bench through the directory /absent' "CYCLES_BENCH_DIRECTORY=/absent $valid"
# shellcheck disable=SC2016 # This is what a program of release 0.2.0 does.
assert_error 'built with cycles 0\.2\.0: rebuild it' 'echo >"$CYCLES_BENCH_FOLDER/reports"'
assert_error "could not measure 'break': the workload left by break" './b break 2000'
assert_error "candidate .* started the benchmark 'return' and sent no result" --fail-above=1% "$valid" "$valid return 1000"
assert_error "candidate .* has 2 benchmarks called 'a'" "$valid" "$valid a 40000"
assert_error 'no benchmark name in common$' --fail-above=1% "$valid" './b b 40000'
assert_error 'in common that the filter matches' --filter=b "$valid" "$valid b 40000"
assert_error 'filter=z.* matches no benchmark' --filter='z*' "$valid"
assert_error "baseline=ref: no benchmark ref/CASE" --baseline=ref './b a/1 40000 b/1 40000'
assert_error "'b': expected 1 result from each process, got 0" "[ -f ran ] && exec $valid; : >ran; $valid b 40000"
assert_error "ran the benchmark '[0-9]+', which its first process did not" './b $$ 40000'
assert_error 'over the limit of 1024 bytes' "./b $(printf %01025d 0) 40000"
cp b not-executable && chmod a-x not-executable
assert_error 'needs execute permission|over the limit|truncated' ./not-executable

echo 'int main(void) { return undeclared; }' >broken.c
assert_error 'program .* did not build' --build "$CC broken.c"
assert_match err undeclared
assert_error 'leave out -o' --build "$CC broken.c -o broken"
assert_error 'runs make, which is not a compiler: use --build-script' --build 'CFLAGS=-O2 make bench'
assert_error 'not a single compiler command: use --build-script' --build 'mkdir made && make'
[ ! -d made ] || fail 'it ran a part of the command'
assert_error 'wrote no executable to .CYCLES_OUTPUT' --build-script true

assert_error 'expected 1 to 16 sides.* got 0'
# shellcheck disable=SC2046
assert_error 'expected 1 to 16 sides.* got 17' $(seq 17)
assert_error '^cycles-bench: --fliter=a: unknown option' --fliter=a "$valid"
assert_error 'needs a value' "$valid" --time
assert_error 'needs two sides' --fail-above=1% "$valid"
assert_error 'need --fail-above' --allow-inconclusive "$valid" "$valid"
assert_error 'gives 2 labels for 1 sides' --name=a --name=b "$valid"
assert_error 'labels two sides' --name=a --name=a "$valid" "$valid"
assert_error 'one program, but there are 2 sides' --baseline=a "$valid" "$valid"
assert_error 'not both' --build --build-script "$valid"
assert_error 'measure nothing' --list --fail-above=1% "$valid" "$valid"
assert_error 'the formats are' --format=xml "$valid"
assert_error 'the extension gives the format' --output=table.xml "$valid"
assert_error 'cannot write absent/table.md' --output=absent/table.md "$valid"
for value in 1 0.01 -1% nan% % 1,5% ''; do
    assert_error 'give a percentage' --fail-above="$value" "$valid" "$valid"
done
for value in 0 -1 inf 2ms 1e9; do
    assert_error 'give seconds' --time=$value "$valid"
done
for value in 0 1.5 1e16 many; do
    assert_error 'give a whole number' --iterations=$value "$valid"
done
assert_fails 'cannot create a directory in TMPDIR' env TMPDIR="$work/absent" cycles-bench "$valid"
# shellcheck disable=SC2016
[ ! -c /dev/full ] || assert_fails 'cannot write the output' sh -c 'cycles-bench "$0" >/dev/full' "$valid"

is_running() { kill -0 "$1" 2>/dev/null && ! grep -qs ') Z ' "/proc/$1/stat"; }

# A signal ends the program, what that started, and the files. Under sh, a job ignores SIGINT.
for signal in TERM KILL PIPE; do
    rm -f pids
    cycles-bench 'sleep 1000 & echo $$ $! >new && mv new pids; wait' &
    tool_pid=$!
    until [ -f pids ]; do sleep 0.1; done
    kill -$signal $tool_pid
    # A shell cannot restore SIGPIPE if its own parent ignored it.
    [ $signal != PIPE ] || kill -KILL $tool_pid 2>/dev/null || :
    wait $tool_pid && fail "it outlived SIG$signal"
    read -r shell_pid sleep_pid <pids
    attempt_count=0
    while is_running "$shell_pid" || is_running "$sleep_pid" || [ "$(ls -A "$TMPDIR")" ]; do
        [ $((attempt_count += 1)) -lt 600 ] || fail "after SIG$signal, a process or a file is left"
        sleep 0.1
    done
done
