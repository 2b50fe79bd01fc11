#!/bin/sh
# The zones of cycles_profile.h, and nested phase timers: on scripted clocks, and on this machine's.
# shellcheck disable=SC2086 # the compiler and its flags are lists of words
. "${top_srcdir:?}/tests/lib.sh"
require_posix
sources=$top_srcdir/tests/profile-cases

# build OUTPUT ARGUMENT...
build() { $CC -std=c99 -D_XOPEN_SOURCE=700 $strict -O1 -pthread ${SANITIZE-} -I. -o "$@"; }
run_program() { build program "$@" && assert_succeeds ./program; }
generate_headers() { assert_succeeds sh "$package/cycles-bake" --output=. SOURCE_DATE_EPOCH=1 "$@"; }

# The generated rate is false, and must not matter.
enter_directory scripted
generate_headers --with-counter="$top_srcdir/tests/counters/scripted-clock.h" --with-counter-hz=1GHz
run_program "$sources/scripted.c"
run_program -I"$top_srcdir/include" "$top_srcdir/tests/timer-nesting.c"

# A narrow counter cannot serve, so zones read the OS clock.
enter_directory narrow
generate_headers --with-counter="$top_srcdir/tests/stored/0.1.0-counter.h"
run_program "$sources/threads.c"

enter_directory native
cp "$top_builddir"/cycles.h "$top_builddir"/cycles_*.h .
run_program "$sources/threads.c"
run_program "$sources/allocation.c"

# The manual's server: its periodic reports hold every request, and show the slow lookups.
awk '/^## / { inside = /tail latency/ } /^```/ { file = inside && $0 != "```" ? "server." substr($0, 4) : ""; next }
    file { print >file }' "$top_srcdir/docs/profiling.md"
assert_succeeds env PATH="$package:$PATH" sh -e server.sh
assert_macro CYCLES_TICKS_PER_SECOND '' gen/cycles.h
awk '$1 == "request" { request_count += $2 } $1 == "lookup" && $NF >= 2900 { is_slow = 1 }
    $1 == "clients:" { latency_ns = $4 }
    END { exit !(request_count == 4000 && is_slow && latency_ns >= 2900000) }' out ||
    fail "expected 4000 requests and a tail of 3 ms, got: $(cat out)"
assert_match trace.json '"name": "request".*"dur": [0-9]{4}'
rm trace.json

build program "$top_srcdir/examples/profile.c"
assert_succeeds ./program trace.json
assert_match out '^  sort +4000 '
assert_match trace.json '"name": "request".*"open": true'

build program.o -c "$sources/names.c" -DMEASURE_LAST
run_program "$sources/names.c" -DMEASURE_FIRST
assert_match out '^"\}, \{\\ %s%n +1 '
assert_match out '^  line\?\?\[2J +1 '
for format in json trace; do
    assert_succeeds ./program $format
    assert_match out '"name": "\\u0022\}, \{\\u005c %s%n"'
    assert_match out '"name": "line\\u000a\\u001b\[2J"'
    assert_match out '"name": "caf.* \\ufffd"'
done
if [ -w /dev/full ]; then
    for format in table json trace; do
        ! ./program $format >/dev/full || fail "a failed write of the $format returned 0"
    done
fi

# Disabled zones leave no code, and need no profiler.
run_program "$sources/names.c" -DCYCLES_DISABLE_ZONES
assert_match out 'Zones are disabled'
build disabled.s -S -DCYCLES_DISABLE_ZONES "$sources/library.c"
assert_no_match disabled.s 'cycles_(enter|exit|profiler|zone_site)'

# A name that can change between calls does not compile.
printf '#include "cycles_profile.h"\nvoid f(const char *name) { CYCLES_ZONE(name); }\n' >variable.c
assert_fails constant build variable.o -c variable.c

# Libraries share the program's profiler, whether or not they define one too. One that has the only
# profiler can be unloaded before its threads exit.
build_library() { build "$@" -shared -fPIC -fvisibility=hidden "$sources/library.c"; }
case $(uname) in Darwin) exit 0 ;; Linux) libraries=-ldl ;; *) libraries= ;; esac
build_library first.so -DNAME='"first"'
build_library other.so -DNAME='"other"' -DDEFINES_PROFILER
build loader -DDEFINES_PROFILER -rdynamic -fvisibility=hidden "$sources/loader.c" $libraries
# The second definition is deliberate.
assert_succeeds env ASAN_OPTIONS=detect_odr_violation=0 ./loader ./first.so ./other.so
build loader "$sources/loader.c" $libraries
build_library large.so -DDEFINES_PROFILER -DCYCLES_USE_DYNAMIC_TLS
assert_succeeds env ASAN_OPTIONS=detect_leaks=0 ./loader ./other.so ./large.so
