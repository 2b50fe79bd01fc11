#!/bin/sh
# cycles::bench from FetchContent, with no Autotools. tests/integration/packages.sh has find_package.
. "${top_srcdir:?}/tests/lib.sh"
# shellcheck source=tests/origins.sh
. "$top_srcdir/tests/origins.sh"
require_tools cmake ninja g++ gcc-12

tar czf cycles.tar.gz -C "$package/.." "${package##*/}"
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 4.4)
project(user ${LANGUAGE})
add_compile_options(-Werror -Wpadded)
set(CYCLES_COUNTER portable CACHE STRING "")
set(CYCLES_SYMBOL_PREFIX my CACHE STRING "")
include(FetchContent)
FetchContent_Declare(cycles URL "${PROJECT_SOURCE_DIR}/cycles.tar.gz")
FetchContent_MakeAvailable(cycles)
add_custom_target(version COMMAND cycles::bench --version)
END

# A project of C++ alone, with another symbol prefix and with flags that the tool would fail.
assert_succeeds without_autotools cmake -B build -G Ninja -DLANGUAGE=CXX
assert_succeeds ninja -C build
assert_match out 'no work to do'
assert_succeeds without_autotools ninja -C build version
assert_match out "^cycles-bench $(get_macro CYCLES_VERSION "$top_builddir/cycles.h")"
assert_succeeds ninja -C build version
assert_no_match out Building
assert_succeeds build/_deps/cycles-build/bench/cycles-bench --version

assert_succeeds cmake -B old -DLANGUAGE=C -DCMAKE_C_COMPILER=gcc-12
assert_succeeds cmake --build old
assert_fails 'cycles::bench needs C23, which .*gcc-12' cmake --build old --target version
