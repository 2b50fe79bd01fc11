#!/bin/sh
# pkg-config and CMake, with the package installed from its tarball and from a git clone.
. "${top_srcdir:?}/tests/lib.sh"
# shellcheck source=tests/origins.sh
. "$top_srcdir/tests/origins.sh"
require_tools pkg-config cmake

make_tarball
tar tzf "$tarball" >shipped
assert_no_match shipped '/(cycles\.h|cycles_(measure|clock)\.h|cycles-compat/.*|candidates\.c|.*\.o)$'

prefix=$work/prefix
"$top_builddir/cycles-info" --site >"$work/site"
options="--prefix='$prefix' CONFIG_SITE='$work/site'"
cd "$release"
# As after a copy that does not preserve timestamps.
touch -t 200001010000 aclocal.m4 configure Makefile.in cycles-bake
assert_succeeds without_autotools sh -c "./configure $options && make install CFLAGS=-O0"

# A clone generates the same files, so what follows holds for both.
make_repository
enter_directory clone
git clone -q "$repository" .
assert_succeeds sh -c "./bootstrap && ./configure $options && make cycles-bake install-data DESTDIR='$work/stage'"
cmp cycles-bake "$prefix/bin/cycles-bake"
cmp cycles.m4 "$top_builddir/cycles.m4"
diff -r -x bin "$prefix" "$work/stage$prefix"

enter_directory user
cp "$top_srcdir/tests/suite.c" .
flags=$(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs cycles)
eval "$CC -o suite suite.c $flags"
./suite
cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 4.4)
project(user C)
find_package(cycles ${REQUESTED_VERSION} REQUIRED COMPONENTS bench)
add_custom_target(version ALL COMMAND cycles::bench --version)
add_executable(suite suite.c)
target_link_libraries(suite cycles::cycles)
add_executable(fftw fftw.c)
target_link_libraries(fftw cycles::compat)
END
printf '#include <cycle.h>\nint main(void) { return !getticks(); }\n' >fftw.c
assert_fails 'compatible' cmake -B newer -DCMAKE_PREFIX_PATH="$prefix" -DREQUESTED_VERSION=99
assert_fails 'compatible' cmake -B newer -DCMAKE_PREFIX_PATH="$prefix" -DREQUESTED_VERSION=0.0.1...0.0.9
mv "$prefix" "$prefix.moved"
assert_succeeds cmake -B build -DCMAKE_PREFIX_PATH="$prefix.moved" -DREQUESTED_VERSION=0.1
assert_succeeds cmake --build build
assert_match out '^cycles-bench [0-9]'
build/suite
build/fftw
assert_succeeds "$prefix.moved/bin/cycles-bake" --output=gen --with-counter=portable
assert_macro CYCLES_KIND CYCLES_KIND_OS gen/cycles.h
rm "$prefix.moved/bin/cycles-bench"
assert_fails 'only with a C23 compiler' cmake -B build
