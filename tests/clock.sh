#!/bin/sh
# cycles_clock.h: on scripted clocks, and on this machine's with each kind of counter.
. "${top_srcdir:?}/tests/lib.sh"

# run_program SOURCE [FLAG...]
run_program() {
    source=$1
    shift
    # shellcheck disable=SC2086
    $CC -std=c99 -D_XOPEN_SOURCE=700 $strict -O2 ${SANITIZE-} -I. -o program "$top_srcdir/$source" "$@"
    assert_succeeds ./program
}

generate_headers() { assert_succeeds sh "$package/cycles-bake" --output=. SOURCE_DATE_EPOCH=1 "$@"; }

generate_headers --with-counter="$top_srcdir/tests/counters/scripted-clock.h"
run_program tests/clock.c -I"$top_srcdir/include"
run_program tests/clock.c -I"$top_srcdir/include" -O0 -DSCRIPT_KIND=CYCLES_KIND_OS

# The generated rate is not used: a wrong one changes nothing.
counter=$(get_macro CYCLES_COUNTER "$top_builddir/cycles.h")
[ "$(get_macro CYCLES_KIND "$top_builddir/cycles.h")" = CYCLES_KIND_FIXED ] && rate=--with-counter-hz=24MHz || rate=
for options in --with-counter=portable "--with-counter=$counter $rate" --with-counter=generic; do
    # shellcheck disable=SC2086
    generate_headers $options
    run_program tests/real-clock.c
done

case $(uname) in MINGW*) exit 0 ;; esac
before=$(date +%s)
run_program examples/events.c -pthread
[ "$(awk -F. -v from="$before" -v to="$(date +%s)" '$1 >= from - 1 && $1 <= to + 1' out | wc -l)" -eq 6 ] ||
    fail "the events are dated $(cat out)"

# With a narrow counter the current time is read from the OS, and the other calls do not compile.
generate_headers --with-counter="$top_srcdir/tests/stored/0.1.0-counter.h"
run_program tests/real-clock.c
# shellcheck disable=SC2086
assert_fails 'wide.counter.of.system.scope' $CC -w -I. -c "$top_srcdir/examples/events.c"

# assert_no_conversion: neither conversion compiles with the cycles.h in this directory.
assert_no_conversion() {
    for call in cycles_convert_to_ns cycles_convert_from_ns; do
        printf '#include "cycles_clock.h"\nint f(struct cycles_clock *state) { return !%s(state, 1); }\n' $call >convert.c
        # shellcheck disable=SC2086
        assert_fails 'wide,?.fixed.rate.counter' $CC -w -I. -c convert.c
    done
}
assert_no_conversion

# A core counter has no rate.
sed 's/CYCLES_KIND_FIXED/CYCLES_KIND_CORE/' "$top_srcdir/tests/counters/scripted-clock.h" >core.h
generate_headers --with-counter=./core.h
assert_no_conversion
