#!/bin/sh
# Each format of cycles-bench, read by a real parser, with names that are hard on all of them.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
require_tools jq xmllint cmark-gfm script
build_scripted_program

# shellcheck disable=SC2016
export name='=a|b <i>"c"</i> & `d` *e* \_f_ [g](h) @i $j$ é'
# shellcheck disable=SC2016
common='"$(printf "bad\001\377")" 40000 "$(printf "bad\001\376")" 40000 "" 40000 unnamed 40000 sleeps 100000'
assert_status 0 --time=1000 --output=run.cycles "./b \"\$name\" 40000 removed 40000 $common" "./b \"\$name\" 42000 $common"

assert_json() { jq -e --arg name "$name" "$1" out >/dev/null || { cat out && fail "$1"; }; }
render() { assert_status 0 --format="$1" run.cycles; }

# shellcheck disable=SC2016
{
    render json
    assert_json '.context | .counter == "scripted" and (.cpu | length > 0) and (.version | test("^[0-9]")) and
        (.commands | length == 2) and (.sides[1].kernel | length > 0)'
    assert_json '.benchmarks[0] | .name == $name and .verdict == "slower" and .reason == null and
        .change_low < 0.05 and .change_high > 0.05 and (.cycles - 42000 | fabs) < .cycles_error and (.side | test("42000"))'
    assert_json '.benchmarks[1] | .only_in == "first" and .verdict == "inconclusive" and .reason == "only in the baseline" and .cycles == null'
    assert_json '[.benchmarks[].name] | unique | length == 7'

    # github-action-benchmark needs name, unit and value, and takes range and extra as strings.
    render github
    assert_json '(map(.name) | unique | length == 7) and .[0].name == $name and (.[0].extra | test("slower")) and all(.range | startswith("± "))'
    assert_json 'map(select(.unit == "ns")) | length == 1 and .[0].name == "sleeps (time)" and (.[0].value / 105000 - 1 | fabs) < 0.02'
    render bencher
    assert_json 'length == 6 and (.[$name][0].measures.cycles | .lower_value < 42000 and .upper_value > 42000 and .value > .lower_value)'
    assert_json '.sleeps[0].measures | keys == ["cycles", "latency"]'
    render bencher-v0
    assert_json 'length == 6 and .[$name].cycles.value > 41900 and .sleeps.latency.value > 100000'
}

render csv
assert_match out "^\"'=a\\|b <i>\"\"c\"\""
render table
[ "$(sed -n 2,8p out | cut -c 1-20 | sort -u | wc -l)" = 7 ] || fail "the names are not distinct: $(cat out)"

render markdown
cmark-gfm -e table -e autolink -e strikethrough out >page.html
{ echo '<body>' && cat page.html && echo '</body>'; } >page.xml
[ "$(xmllint --xpath 'string(//td[1])' page.xml)" = "$name" ] || fail "$(cat page.html)"
[ "$(xmllint --xpath 'count(//tbody/tr[1]/td) = count(//th) and //tr[1]/td[6] = "slower"' page.xml)" = true ] ||
    fail "$(cat page.html)"

render svg
xmllint --xpath '//*[local-name()="text"]/text()' --noent out | sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g' | grep -Fx -e "$name"
assert_match out '\+(4\.9|5\.0)[0-9]+% \(\+4\.[6-9][0-9]+% to \+5\.[0-3][0-9]+%\) slower'
assert_match out '>only in the baseline<'
# A sweep keeps the benchmarks that have no size, and the flags of those that have.
assert_status 0 --time=0.02 --output=sweep.cycles --format=svg './b a/16 2 a/256 80000 "<b>/16" 30000 "<b>/4096" 90000 plain 40000'
xmllint --noout out
assert_match out 'Core cycles per byte'
[ "$(grep -c '<polyline' out) $(grep -c '>a</text>' out)" = '2 1' ] || fail 'expected two lines, one of them called a'
assert_match out '>plain<'
assert_match out '>optimized away'
assert_no_match out 'nan|inf|href'
assert_status 0 --format=github sweep.cycles
assert_json 'map(.name) == ["a/256", "<b>/16", "<b>/4096", "plain"]'

# Without bytes, NAME/SIZE is a sweep too. Names that differ in a number, but not in size, are none.
printf '@cycles 1 result name=%s cycles=%s cycles_error=1 %s index=0 count=1 ;\n' sort/10 100 '' sort/1000 30000 '' \
    sha1 500 bytes=64 sha256 900 bytes=64 >sizes.log
assert_status 0 --format=svg sizes.log
[ "$(grep -c '<polyline' out) $(grep -c '>sort</text>' out)" = '1 1' ] || fail 'expected one line, called sort'
assert_match out '>sha256<'
assert_match out 'is a 95% bound'

# The manual's recipe for a paper, with a short time.
mkdir quick
printf '#!/bin/sh\nexec "%s" --time=0.01 "$@"\n' "$top_builddir/cycles-bench" >quick/cycles-bench
chmod +x quick/cycles-bench
cp "$top_srcdir/examples/sweep.c" .
print_recipe comparing.md >recipe.sh
assert_succeeds env PATH="$work/quick:$PATH" CPATH="$top_builddir" sh -e recipe.sh
assert_match sweep.md '^\| case \| fnv1a \| MB/s \| adler32 \| MB/s \| speedup \| 99% interval \|'
[ "$(grep -c '^| [0-9]' sweep.md) $(grep -c '^"' sweep.csv) $(grep -c '<polyline' sweep.svg)" = '6 12 2' ] ||
    fail 'expected 6 cases, 12 benchmarks and 2 lines'
xmllint --noout sweep.svg
assert_match sweep.svg '>Two hash functions: '

# Progress shows on a terminal, and is gone before the table.
script -qec "cycles-bench './b a 40000'" terminal >/dev/null </dev/null
assert_match terminal 'Round 2: 0 of 1 benchmarks converged'
assert_match terminal " {79}$(printf '\r')name "
