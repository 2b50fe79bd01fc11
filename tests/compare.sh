#!/bin/sh
# cycles-bench's results, verdicts and exit statuses, and what it asks of a program. Time in the
# scripted program is simulated, but starting a process takes real time, so the limit is generous.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
build_scripted_program
limit=--time=1000

assert_status 0 $limit './b hash/1000 20000 long 1000000'
assert_match out '^hash/1000 +(1999[0-9]|2000[0-9]) +[0-9]+ +(499|500)[0-9](\.[0-9])? +(19\.99|20\.0[01]) .* (199\.9|200\.[01]) +40$'
assert_match out '^long +(999[0-9]{3}|1000[0-9]{3}) .* (999|1000)[0-9]{3} '
assert_match out 'these very binaries'
assert_no_match out before
assert_no_match err .

baseline='./b same 40000 worse 40000 better 40000 slightly 40000'
candidate='./b new 40000 better 38000 same 40000 worse 42000 slightly 40200'
assert_status 0 $limit "$baseline removed 40000" "$candidate"
assert_match out '^same .* [-+]0\.0[0-9]+% +-0\.[0-2][0-9]+% to \+0\.[0-2][0-9]+% +same +o$'
assert_match out '^worse .* \+(4\.9|5\.0)[0-9]+% .* slower +\| +-*o-*$'
assert_match out '^better .* -(4\.9|5\.0)[0-9]+% .* faster +-*o-* +\|$'
assert_match out '^slightly .* \+0\.[45][0-9]+% .* slower'
assert_match out '^removed +[0-9.]+ +- .* inconclusive +only in the baseline$'
assert_match out '^new +- +[0-9.]+ .* only in the candidate$'
assert_status 1 $limit --fail-above=1% --output=run.cycles "$baseline" "$candidate"
assert_match err 'worse is [45]\.[0-9]+% slower'
assert_no_match err slightly

# The gate's rules, on the saved run.
assert_status 0 run.cycles --fail-above ' 6 % ' --format=' CSV'
assert_match out '^name,side,base_cycles,change,change_error,verdict,'
assert_match out '^"better",.*,-0\.0(49|50)[0-9]+,0\.00[0-9]+,"faster",'
assert_status 0 run.cycles --fail-above=1% --filter='sa*' --filter='sl*'
assert_no_match out worse
assert_match out '^slightly'
assert_status 3 run.cycles --fail-above=0.55% --filter='s*'
assert_match err 'slightly is inconclusive: it may be up to 0\.[56][0-9]% slower'
assert_no_match err same
assert_status 0 run.cycles --fail-above=0.55% --filter='s*' --allow-inconclusive
assert_status 1 run.cycles --fail-above=1% --allow-inconclusive --ignore-below=1000
assert_status 0 run.cycles --fail-above=1% --ignore-below=3000
assert_status 3 $limit --fail-above=1% './b a 40000 removed 40000' './b a 40000'
assert_status 3 --time=0.002 --fail-above=1% './b a 40000' './b a 1'
assert_match out 'optimized away.*\(candidate\)'

# A short process would miss a rare slow iteration, and would measure a warm-up.
assert_status 0 $limit './b rare 40000 uneven 80000 cold 40000'
assert_match out '^rare +(3[89]|4[01])[0-9]{3} .* uneven$'
assert_match out '^uneven +(79|80)[0-9]{3} .* uneven$'
assert_match out '^cold +(399|400)[0-9]{2} '
for causes in '' WITHOUT_CAUSES=1; do
    assert_status 1 $limit --fail-above=1% "$causes ./b sleeps 100000" "$causes ./b sleeps 200000"
    assert_match out '^sleeps +10[45][0-9]{3} +20[45][0-9]{3} +\+9[0-9]\.[0-9]+% .* slower .* by time, in ns$'
done
assert_status 0 $limit --fail-above=1% './b prepared 20000' './b prepared 4000000'
assert_match out '^prepared .* same '
assert_status 1 $limit --fail-above=1% 'E_CORES=1 ./b a 40000' 'E_CORES=1 ./b a 42000'
assert_match out '^a .* \+(4\.9|5\.0)[0-9]+% .* slower .*on the faster kind of core'
assert_status 1 $limit --fail-above=1% './b a 40000 clearenv 40000' './b a 40000 clearenv 80000'

# A benchmark that is not measured runs one iteration, for the sake of later ones.
export ITERATION_LOG="$work/iterations"
assert_status 0 $limit --filter=consumer './b producer 4e7 consumer 20000'
assert_match out '^consumer +(599|600)[0-9]{2} '
[ "$(grep '^producer' iterations | sort -u)" = 'producer 1' ] || fail "$(sort iterations | uniq -c)"
rm iterations
assert_status 0 --iterations=1234 --filter=b --runner='env RUNNER=1' ./b -- a 1000 b 1000
assert_match out '^before b$'
[ "$(tail -n 2 iterations | tr '\n' ,)" = 'a 1,b 1234,' ] || fail "$(cat iterations)"
unset ITERATION_LOG
assert_status 0 --list --filter='[ac]*' './b a 1 b 1' './b a 1' './b a 1' -- "c's name" 1
[ "$(tr '\n' , <out)" = "a,c's name," ] || fail "$(cat out)"

# Many sides, and the variants of one program.
assert_status 1 $limit --fail-above=2% --name=gcc --name=clang --name=tcc './b a 40000' './b a 39000' './b a 80000'
assert_match out '^a +clang .* faster'
assert_match err 'a of tcc is (99|100)\.[0-9]+% slower'
assert_status 0 $limit --baseline=ref './b fast/64 20000 ref/64 40000 ref/128 80000 fast/128 20000 slow/128 160000'
assert_match out '^case +ref +MB/s +fast +MB/s +speedup +99% interval +verdict +slow +MB/s +speedup +99% interval +verdict$'
assert_match out '^64 +(399|400)[0-9]{2} +6\.[34][0-9]+ .* (1\.99|2\.00)[0-9]+ +(1\.99|2\.00)[0-9]+ to (1\.99|2\.00)[0-9]+ +faster +- '
assert_match out '^128 .* (3\.99|4\.00)[0-9]+ .* faster .* 0\.(499|500)[0-9]+ .* slower$'
assert_status 0 $limit --baseline=a './b a 100000 sleeps 200000'
assert_match out '^ +2(49|50)[0-9]{2}(\.[0-9])? +20[45][0-9]{3} .* slower +by time, in ns$'

# Real programs: the example, at an odd path; and one under a prefix, that closes its output.
# shellcheck disable=SC2086
$CC -std=c99 $strict -O2 -I"$top_builddir" -o "it's a sweep" "$top_srcdir/examples/sweep.c"
assert_status 0 --time=0.05 --filter='fnv1a/*6' --format=svg "./it's a sweep"
assert_match out '>fnv1a'
enter_directory prefixed
create_project 'CYCLES_CONFIG_HEADER([c.h], [my])' 'CYCLES_MEASURE_HEADER([m.h])'
assert_succeeds ./configure --with-counter=portable
cat >main.c <<'END'
#include "m.h"
#include <unistd.h>
int main(void)
{
    struct my_bench bench = MY_BENCH(NULL);
    if (close(1) || close(2) || chdir("/"))
        return 1;
    MY_MEASURE(&bench)
        MY_KEEP(bench.bytes);
    return 0;
}
END
$CC -o main main.c
assert_status 0 --time=0.05 --format=json ./main
assert_match out '"name": "", .*"ns": [0-9]'
