# shellcheck shell=sh
# What the tests of cycles-bench share: the tool, and ./b, a program whose costs are scripted.
. "${top_srcdir:?}/tests/lib.sh"
[ -f "$top_builddir/cycles-bench" ] || { echo 'SKIP: cycles-bench is not for this system' && exit 77; }
mkdir bin 'temporary files'
ln -s "$top_builddir/cycles-bench" bin
export PATH="$work/bin:$PATH" TMPDIR="$work/temporary files"

build_scripted_program() {
    assert_succeeds run_cycles_bake SOURCE_DATE_EPOCH=1 --with-counter="$top_srcdir/tests/counters/scripted.h"
    # shellcheck disable=SC2086
    $CC -std=c99 -D_XOPEN_SOURCE=700 $strict -O1 -I. -I"$top_srcdir/include" -o b "$top_srcdir/tests/scripted-bench.c"
}

# assert_status STATUS ARGUMENT...: the tool's output is left in ./out, and its messages in ./err.
assert_status() {
    expected_status=$1 status=0
    shift
    echo "+ cycles-bench $*"
    cycles-bench "$@" >out 2>err || status=$?
    [ $status = "$expected_status" ] || { cat out err && fail "expected exit status $expected_status, got $status"; }
    [ -z "$(ls -A "$TMPDIR")" ] || fail "it left $(ls -A "$TMPDIR")"
}

# print_recipe PAGE: prints the shell blocks of that page of the manual.
print_recipe() { awk '/^```/ { inside = $0 == "```sh"; next } inside' "$top_srcdir/docs/$1"; }

# assert_error PATTERN ARGUMENT...
assert_error() {
    error_pattern=$1
    shift
    assert_status 2 "$@"
    assert_match err "$error_pattern"
    assert_no_match out .
}
