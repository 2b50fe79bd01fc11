# shellcheck shell=sh
# What these tests share. Each builds the package as a user of another system would, and runs the
# tests of make check whose results that system can change.
# shellcheck source=tests/lib.sh
. "${top_srcdir:?run the tests with make check-systems}/tests/lib.sh"

mkdir bin
PATH=$work/bin:$PATH

# emulate_system UNAME_S UNAME_M TRIPLE EMULATOR: makes uname and cc those of another machine. That
# cc replaces each program with a script that runs it under EMULATOR.
emulate_system() {
    require_tools "$3-gcc" clang-22 "${4%% *}"
    mkdir programs
    cat >bin/uname <<END
#!/bin/sh
case \$* in -sm) echo $1 $2 ;; -m | -p) echo $2 ;; -r | -v) echo 1 ;; *) echo $1 ;; esac
END
    cat >bin/cc <<END
#!/bin/sh
triple='$3' emulator='$4' programs='$work/programs'
. '$top_srcdir/tests/systems/cc.sh'
END
    chmod +x bin/uname bin/cc
    export CC="$work/bin/cc"
}

# run_make_check NAME...: runs the unit tests and these shell tests, none of which may skip.
run_make_check() {
    enter_directory build
    compiler_checks=
    assert_succeeds configure
    assert_succeeds make
    make check shell_tests="$(printf 'tests/%s.sh ' "$@")" >out 2>&1 || { cat out test-suite.log && fail 'make check'; }
    grep '^PASS:' out
    assert_match out '^PASS: tests/probe-test'
    assert_no_match out '^SKIP'
}

# check_estimator [TEST...]: these tests of tests/estimator.c, or all, with this system's data model.
# The other kinds of counter in tests/estimator.sh select the same code on every system.
check_estimator() {
    enter_directory estimator
    assert_succeeds run_cycles_bake SOURCE_DATE_EPOCH=1 --with-counter="$top_srcdir/tests/counters/scripted.h" \
        --with-counter-hz=2.5GHz
    for name in estimator timers; do
        # shellcheck disable=SC2086
        assert_succeeds $CC -std=c99 $strict -O2 -I. -I"$top_srcdir/include" -o $name "$top_srcdir/tests/$name.c"
    done
    assert_succeeds ./estimator "$@"
    assert_succeeds ./timers
}
