#!/bin/sh
# A faulty counter is rejected with its reason, and does not affect other candidates.
. "${top_srcdir:?}/tests/lib.sh"
require_posix
faulty=$top_srcdir/tests/counters/faulty.h
# shellcheck disable=SC3045 # where the shell lacks it, the limit stays as it is
ulimit -c unlimited 2>/dev/null || :

create_minimal_project CYCLES_CONFIG_HEADER CYCLES_SUMMARY
assert_succeeds ./configure --with-counter="$faulty" CPPFLAGS=-DFAULT=PRINTS
assert_macro CYCLES_COUNTER faulty
assert_match out '^\* faulty .* requested'
assert_no_match cycles.h 'CYCLES_CPU_HZ UINT64_C\(1\)'
[ "$(get_macro CYCLES_TICKS_PER_SECOND)" -gt 99990000 ] || fail 'the rate is too low'
[ "$(get_macro CYCLES_TICKS_PER_SECOND)" -lt 100010000 ] || fail 'the rate is too high'

# A failed configure leaves the last good header as it was.
cp cycles.h good.h
files=$(ls -A)
while read -r fault reason; do
    assert_fails "faulty cannot be used: $reason" ./configure --with-counter="$faulty" CPPFLAGS="-DFAULT=$fault"
    assert_match config.log "^cycles_cv_monotonic_works='?yes"
    [ "$(ls -A)" = "$files" ] || fail "left behind: $(ls -A)"
    cmp cycles.h good.h
done <<'END'
TRAPS traps \(SIGILL\)
HANGS hangs
DOES_NOT_ADVANCE does not advance
STEPS_BACK steps back
CHANGES_RATE changes its rate
DOES_NOT_LINK does not build
END

# A probe that does not build reports nothing about the counters.
enter_directory unbuilt
mkdir shadow
echo '#error broken' >shadow/poll.h
assert_fails 'the probe did not build' run_cycles_bake --output=failed CPPFLAGS=-Ishadow
assert_no_match out 'no counter|cannot be used'
# Its advice works, and again from the cache.
for _ in 1 2; do
    assert_succeeds configure -C CPPFLAGS=-Ishadow --with-counter=portable --prefix=/
    assert_succeeds make install DESTDIR="$PWD/stage"
    [ -s stage/include/cycles.h ] || fail 'the header is not installed'
    [ ! -f stage/bin/cycles-info ] || fail 'cycles-info was built without the probe'
done

# Cygwin and MSYS2 have no waitid.
enter_directory cygwin
assert_succeeds run_cycles_bake CPPFLAGS=-Dwaitid=absent
