#!/bin/sh
# The recipes that gate a branch with cycles-bench. Each regression is so large that no load hides it.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
require_tsc
require_tools gcc git cmake make valgrind
export CPATH="$top_builddir"
commit_all() { git add . && git -c user.name=test -c user.email=test@localhost commit -qm "$1"; }

# assert_gate STATUS COMMAND...
assert_gate() {
    expected_status=$1 status=0
    shift
    "$@" >../out 2>../err || status=$?
    [ $status = "$expected_status" ] || { cat ../out ../err && fail "expected exit status $expected_status, got $status: $*"; }
    [ "$(ls -A "$TMPDIR")$(git worktree list | sed 1d)" = '' ] || fail "it left a temporary directory or a worktree: $*"
}

# The benchmark's loop is in a prebuilt library, so that no build compiles cycles_measure.h.
cat >harness.c <<'END'
#include <cycles_measure.h>
void measure(unsigned (*function)(unsigned))
{
    unsigned x = 3;
    CYCLES_BENCHMARK(0, "foo")
        x = function(x);
}
END
gcc -O1 -shared -fPIC harness.c -o libharness.so
export LIBRARY_PATH="$work" LD_LIBRARY_PATH="$work"

# The project's header is in a submodule, which git clones from a path only if that is allowed.
export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=protocol.file.allow GIT_CONFIG_VALUE_0=always
enter_directory headers
git init -q -b main
echo 'unsigned foo(unsigned x);' >foo.h
commit_all header

enter_directory project
git init -q -b main
git submodule --quiet add "$work/headers" include
cat >Makefile <<'END'
bench: ; $(CC) $(CFLAGS) -Iinclude bench.c foo.c -lharness -o $@
clean: ; rm -f bench
END
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 4.4)
project(foo C)
add_library(foo SHARED foo.c)
target_include_directories(foo PUBLIC include)
add_executable(bench bench.c)
target_link_libraries(bench foo harness)
END
echo 'unsigned foo(unsigned x) { for (int i = 0; i < 500; i++) x = x * x + 1; return x; }' >foo.c
cat >bench.c <<'END'
#include <foo.h>
void measure(unsigned (*function)(unsigned));
int main(void) { measure(foo); }
END
echo 'bench.c export-ignore' >.gitattributes
cp "$top_srcdir/examples/compare-branch.sh" .
commit_all base
git update-ref refs/remotes/origin/main HEAD
git checkout -qb slower
sed s/500/5000/ foo.c >edited && mv edited foo.c
commit_all slower

# shellcheck disable=SC2016
build_command='gcc -O2 -I"$tree"/include "${tree}"/bench.c "$tree"/foo.c -lharness'
assert_gate 0 sh compare-branch.sh slower "$build_command" --fail-above=200%
assert_gate 2 sh compare-branch.sh main 'gcc -O2 -Iinclude bench.c foo.c'
assert_match ../err 'does not use .tree'
git clone -q --depth=1 --no-single-branch "file://$PWD" ../shallow
(cd ../shallow && assert_gate 2 sh compare-branch.sh origin/main "$build_command")
assert_match ../err 'no merge base with origin/main: fetch'

# The manual's recipe for a CMake project with a shared library.
print_recipe gating.md >../gate.sh
assert_gate 1 sh ../gate.sh --output=../report.md --explain
assert_match ../err 'foo is [0-9.]+% slower, which is over 2%'
assert_match ../report.md '^\| foo .* slower '
assert_match ../out 'over 4 code layouts of every function'
assert_match ../out '^foo +[0-9]{4} +[0-9]{5} +[0-9]{5}$'
assert_no_match ../out 'Built target'

# The manual's command for make.
assert_gate 1 sh compare-branch.sh main "$(sed -n '/^    cp -R /,/^$/p' "$top_srcdir/docs/gating.md")"

# This base is broken, so the first build fails.
echo 'broken(' >>CMakeLists.txt
commit_all broken
git update-ref refs/remotes/origin/main HEAD
assert_gate 2 sh ../gate.sh
assert_match ../err 'did not build'
