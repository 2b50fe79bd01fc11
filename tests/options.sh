#!/bin/sh
# The options, as people type them.
. "${top_srcdir:?}/tests/lib.sh"
cr=$(printf '\r')

# Both parsers of rates, on one table.
mkdir -p sysroot/etc
grep -v '^#' "$top_srcdir/tests/rates.tsv" >cases
assert_match cases GHz
while IFS= read -r line; do
    expected=${line%%[!0-9]*}
    # shellcheck disable=SC2059 # the table uses printf's escapes
    printf -- "${line#"$expected"?}" >sysroot/etc/cpucyclespersecond
    set -- awk -f "$top_srcdir/build-aux/rate.awk" -- "$(cat sysroot/etc/cpucyclespersecond)"
    if [ "$expected" = 0 ]; then
        assert_fails '^(is|has) ' "$@"
        expected=null
    else
        assert_succeeds "$@"
        assert_match out "^$expected\$"
    fi
    assert_succeeds "$top_builddir/cycles-info$EXEEXT" --json --sysroot=sysroot </dev/null
    assert_match out "\"user_hz\": $expected,"
done <cases

create_minimal_project CYCLES_CONFIG_HEADER
choices='Give a whole number of hertz'
assert_fails "with-counter-hz: '0' is zero" ./configure --with-counter-hz=0
assert_match out "$choices"
assert_fails "with-counter-hz: '-1' is not a positive number" ./configure --with-counter-hz=-1
assert_fails "with-counter-hz: 'yes' is .* no value" ./configure --with-counter-hz
assert_fails "with-cpu-hz: '18446744073709551616' is too large" ./configure --with-cpu-hz=18446744073709551616

choices='choices are auto, core, generic, portable, .* (monotonic|qpc)'
assert_fails "no counter called 'tsc'" ./configure --with-counter=tsc
assert_match out "$choices"
assert_fails 'kvx-pm0 needs a Kalray compiler, which is not what this compiler builds for' ./configure --with-counter=kvx-pm0
assert_match out "$choices"
assert_fails 'needs a value' ./configure --with-counter
assert_fails "$choices" ./configure --without-counter
assert_fails "cannot read the counter file './absent.h'" ./configure --with-counter=./absent.h
assert_fails 'ticks in nanoseconds' ./configure --with-counter=portable --with-counter-hz=24MHz
[ ! -f cycles.h ] || fail 'a failed configure wrote a header'

if [ "$windows" ]; then typed=QPC name=qpc; else typed=GetTimeOfDay name=gettimeofday; fi
assert_succeeds ./configure --with-counter=" $typed$cr" --with-cpu-hz=2.4GHz cpucyclespersecond=1e9
assert_macro CYCLES_COUNTER $name
assert_macro CYCLES_CPU_HZ 2400000000
[ "$windows" ] || assert_macro CYCLES_RESOLUTION 1000

if [ ! -f /etc/cpucyclespersecond ]; then
    assert_succeeds ./configure cpucyclespersecond=1234567890
    assert_macro CYCLES_CPU_HZ 1234567890
    assert_fails "cpucyclespersecond: 'fast'" ./configure cpucyclespersecond=fast
fi

assert_succeeds ./configure --without-cpu-hz
assert_macro CYCLES_CPU_HZ ''
assert_succeeds ./configure --without-counter-hz
for macro in TICKS_PER_SECOND RATE_SOURCE RESOLUTION OVERHEAD CPU_HZ; do
    assert_macro CYCLES_$macro ''
done

# A user's file: with a byte order mark and CRLF, and with a name that has special characters of C and the shell.
export SOURCE_DATE_EPOCH=1
# shellcheck disable=SC2016
body='static inline uint64_t cycles_now(void) { return 7; } /* \\ "it'"'"'s" $HOME `x` @CC@ & */'
printf '%s\n' '#define CYCLES_KIND CYCLES_KIND_FIXED' '  #  define CYCLES_BITS 24 /* wide */' "$body" >clean.h
# shellcheck disable=SC2016
special_name='./it'"'"'s "a" $b*.h'
{ printf '\357\273\277' && sed "s/\$/$cr/" clean.h; } >"$special_name"
assert_succeeds ./configure --with-counter=./clean.h --with-counter-hz=32.768kHz
grep -F -e "$body" cycles.h
sed 's/clean/it_s__a___b_/' cycles.h >expected.h
assert_succeeds ./configure --with-counter="$special_name" --with-counter-hz=32.768kHz
cmp cycles.h expected.h
