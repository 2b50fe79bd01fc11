# shellcheck shell=sh
# Shared by the shell tests. Each runs in an empty directory, NAME.dir, which is kept if it fails.
# make sets top_srcdir and top_builddir, both absolute, CC and EXEEXT.
set -eu
: "${top_srcdir:?run the tests with make check}" "${top_builddir:?}" "${CC:=cc}" "${EXEEXT=}"

# The tests choose their own flags and values, whatever this build was given.
unset CFLAGS CPPFLAGS CXXFLAGS LDFLAGS LIBS CONFIG_SITE SOURCE_DATE_EPOCH CONDA_BUILD cpucyclespersecond \
    MAKEFLAGS MFLAGS MAKELEVEL DESTDIR TESTS TEST_LOGS TEST_SUITE_LOG
export CC

# A copy of the distributed sources, which is never configured in place.
package=$top_builddir/tests/package.dir
# shellcheck disable=SC2034
strict='-Wall -Wextra -Wconversion -Wpedantic -Wshadow -Werror -DCYCLES_WARNINGS_'
# Ends an emulator that hangs. The slowest takes a twentieth of this, so load cannot reach it.
# shellcheck disable=SC2034
hang_timeout_s=600

: "${work:=$top_builddir/tests/${0##*tests/}}"
work=${work%.sh}.dir
remove_work() { [ ! -d "$work" ] || { chmod -R u+w "$work" && rm -rf "$work"; }; }
remove_work
mkdir -p "$work"
cd "$work"
trap 'case $? in 0 | 77) cd / && remove_work ;; esac' EXIT

# Programs for Windows have a suffix, and end their lines with a carriage return.
case $($CC -dumpmachine 2>/dev/null) in
*mingw* | *windows-gnu*) windows=yes && diff() { command diff --strip-trailing-cr "$@"; } ;;
*) windows= ;;
esac
strip_carriage_returns() { [ -z "$windows" ] || { tr -d '\r' <out >out.new && mv out.new out; }; }

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

# require_tools TOOL...: skips the test if one is missing. CI counts a skip as a failure.
require_tools() {
    for tool; do
        command -v "$tool" >/dev/null 2>&1 || { echo "SKIP: there is no $tool" && exit 77; }
    done
}

# For tests that use the POSIX clocks, or counters made from them.
require_posix() { [ -z "$windows" ] || { echo 'SKIP: this is not POSIX' && exit 77; }; }

# For tests whose expectations are those of x86-64 Linux with a usable TSC.
require_tsc() {
    [ "$(uname -sm)" = 'Linux x86_64' ] &&
        grep -qw tsc /sys/devices/system/clocksource/clocksource0/available_clocksource && return
    echo 'SKIP: this is not x86-64 Linux with a stable TSC'
    exit 77
}

# assert_match FILE PATTERN, assert_no_match FILE PATTERN: PATTERN is an extended regular expression.
assert_match() { grep -Eq -e "$2" "$1" || { cat "$1" && fail "$1 does not match /$2/"; }; }
assert_no_match() {
    [ -f "$1" ] || fail "there is no $1"
    ! grep -E -e "$2" "$1" || fail "$1 matches /$2/"
}

# assert_succeeds COMMAND..., assert_fails PATTERN COMMAND...: the output is left in ./out.
assert_succeeds() {
    echo "+ $*"
    "$@" >out 2>&1 || { cat out && fail "expected success: $*"; }
    strip_carriage_returns
}
assert_fails() {
    pattern=$1
    shift
    echo "+ $*"
    ! "$@" >out 2>&1 || { cat out && fail "expected failure: $*"; }
    strip_carriage_returns
    assert_match out "$pattern"
}

# enter_directory NAME: creates NAME under the test's directory, and changes to it.
enter_directory() { mkdir -p "$work/$1" && cd "$work/$1"; }

# The results of Autoconf's own compiler checks in this build, which the next two functions reuse.
# A test whose compiler may give other results empties this.
compiler_checks=$(grep -E '^(ac|am)_cv_(objext|c_compiler_gnu|prog_cc_(g|c11|c_o))=[a-z]*$' "$top_builddir/config.log" || :)

# Two ways to generate the headers in the current directory, from the same macro.
# shellcheck disable=SC2086 # the results are words
{
    # The package's configure, for a test that runs make. It always builds the probe, so it takes
    # three times as long as run_cycles_bake. The directory's path may contain any character.
    configure() {
        [ -h package ] || ln -s "$package" package
        env $compiler_checks package/configure --disable-dependency-tracking "$@"
    }

    # For a test that needs only the headers.
    run_cycles_bake() { env $compiler_checks sh "$package/cycles-bake" --output=. "$@"; }
}

# get_macro NAME [HEADER]: prints a macro's value, without quotes or UINT64_C.
get_macro() {
    sed -n "s/^#define $1  *//p" "${2:-cycles.h}" | sed 's| */\*.*||; s/UINT64_C//; s/[()"]//g'
}

# assert_macro NAME VALUE [HEADER]: an empty VALUE means that the macro is not defined.
assert_macro() {
    [ -f "${3:-cycles.h}" ] || fail "there is no ${3:-cycles.h}"
    [ "$(get_macro "$1" "${3:-}")" = "$2" ] || fail "$1 is '$(get_macro "$1" "${3:-}")', not '$2'"
}

# assert_tsc_rate HZ: cycles.h has the counter x86-tsc, with a rate within 5 ppm of HZ.
assert_tsc_rate() {
    assert_macro CYCLES_COUNTER x86-tsc
    error_hz=$(($(get_macro CYCLES_TICKS_PER_SECOND) - $1))
    [ "${error_hz#-}" -le $(($1 / 200000)) ] || fail "the rate differs from $1 Hz by $error_hz Hz"
}

# create_project LINE...: creates a project that uses cycles.m4, with these lines in its configure.ac.
create_project() {
    require_tools autoconf
    cp "$top_builddir/cycles.m4" aclocal.m4
    printf '%s\n' 'AC_INIT([project], [1])' "$@" AC_OUTPUT >configure.ac
    assert_succeeds "${AUTOCONF:-autoconf}" -f -Wall
    assert_no_match out .
}

# create_minimal_project LINE...: the same, for a test that runs ./configure many times. A mock of
# AC_PROG_CC gives this build's results, and so takes no time.
create_minimal_project() {
    gcc=$(sed -n 's/^ac_cv_c_compiler_gnu=yes$/yes/p' "$top_builddir/config.log")
    create_project "AC_DEFUN([AC_PROG_CC], [GCC=$gcc ac_objext=o ac_exeext=$EXEEXT CFLAGS=\${CFLAGS--O2}])" "$@"
}

# One Wine server lasts the whole test. It belongs to this prefix alone, and must not outlive it.
start_wine() {
    require_tools wineserver
    export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    unset DISPLAY WAYLAND_DISPLAY
    mkdir "$WINEPREFIX"
    wineserver -p60
    trap 'stop_wine $?' EXIT
}
stop_wine() {
    wineserver -k && wineserver -w
    case $1 in 0 | 77) cd / && remove_work ;; esac
}
