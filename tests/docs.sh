#!/bin/sh
# Every example in the README and the manual builds and runs, and what they name exists.
. "${top_srcdir:?}/tests/lib.sh"

# Each fenced block goes to a file that is named after its language.
awk '/^```./ { file = "example" ++count "." substr($0, 4); next } /^```$/ { close(file); file = "" }
    file { print > file }' "$top_srcdir/README" "$top_srcdir"/docs/*.md

assert_succeeds run_cycles_bake --output=include --with-cpu-hz=3GHz
for example in example*.c; do
    if [ "$windows" ] && grep -q CYCLES_ZONE "$example"; then continue; fi # zones need POSIX threads

    # shellcheck disable=SC2086
    $CC -std=c99 $strict -Og -Iinclude -Iinclude/cycles-compat -o program "$example"
    assert_succeeds ./program
    assert_match out '[0-9]'
done

for example in example*.h; do
    [ -z "$windows" ] || break # the example is made from a POSIX clock
    assert_succeeds run_cycles_bake --with-counter="./$example"
    assert_macro CYCLES_COUNTER "${example%.h}"
done

# The lines of configure.ac and Makefile.am are those of the project that tests/example.sh builds.
cat "$top_srcdir"/examples/project/*.a[cm] >project
! cat example*.m4 example*.make | grep -vxF -f project || fail 'examples/project lacks these lines'

grep -v '^#' "$top_srcdir/probes/counters/list" | while read -r name; do
    assert_match "$top_srcdir/docs/counters.md" "^\\| .$name. "
done
cat "$top_srcdir/README" "$top_srcdir"/docs/*.md >manual
sed 's/--output=[^ ]*//g' manual | grep -Eo '[a-z-]+\.md' | while read -r page; do
    [ -f "$top_srcdir/docs/$page" ] || fail "there is no page $page"
done
sed -n 's/^CYCLES_INLINE_ [a-z0-9_]* \(cycles_[a-z_]*[a-z]\)(.*/\1/p' include/*.h >calls
assert_match calls cycles_timer_lap
cat "$top_srcdir"/man/*.3 >pages
while read -r call; do
    assert_match manual "$call"
    assert_match pages "$call"
done <calls
