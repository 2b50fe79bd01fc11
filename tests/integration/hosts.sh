#!/bin/sh
# cycles.m4 in unusual projects, under old and new Autoconf, and under other shells and awks.
. "${top_srcdir:?}/tests/lib.sh"
require_tools autoconf2.69 autoreconf libtoolize g++ clang++ bash dash gawk busybox
require_tsc

enter_directory old
AUTOCONF=autoconf2.69 create_project CYCLES_CONFIG_HEADER CYCLES_MEASURE_HEADER CYCLES_SUMMARY
assert_match configure 'Autoconf 2.69'
assert_succeeds env CONFIG_SHELL="$(command -v dash)" dash ./configure -C
assert_macro CYCLES_COUNTER x86-tsc
cp cycles.h first.h
cp cycles_measure.h first_measure.h
for awk in gawk 'gawk --posix' 'busybox awk'; do
    rm cycles.h cycles_measure.h
    assert_succeeds env CONFIG_SHELL="$(command -v bash)" AWK="$awk" bash ./configure -C --with-cpu-hz="$(get_macro CYCLES_CPU_HZ first.h)e0"
    cmp cycles.h first.h
    cmp cycles_measure.h first_measure.h
done
assert_succeeds env AWK='busybox awk' ./configure
assert_macro CYCLES_COUNTER x86-tsc

for flags in '-O2 -flto -Werror' '-fsanitize=address,undefined' '-std=c99 -pedantic-errors' --coverage; do
    assert_succeeds ./configure CFLAGS="$flags" LDFLAGS="$flags"
    assert_macro CYCLES_COUNTER x86-tsc
    assert_no_match out 'does not build'
done

enter_directory cxx
create_project AC_PROG_CXX 'AC_LANG([C++])' CYCLES_CONFIG_HEADER CYCLES_MEASURE_HEADER CYCLES_SUMMARY \
    'AC_COMPILE_IFELSE([AC_LANG_PROGRAM([template <class T> struct s {};])], [], [AC_MSG_ERROR([not C++])])'
for cxx in g++ clang++; do
    assert_succeeds ./configure CC=false CXX=$cxx CXXFLAGS='-std=c++11 -Werror'
    assert_macro CYCLES_COUNTER x86-tsc
    assert_no_match out 'does not build'
    # shellcheck disable=SC2086
    $cxx -x c++ -std=c++11 $strict -I. -o suite "$top_srcdir/tests/suite.c"
    ./suite
done

# A libtool library in a subdirectory of a sub-package, built out of tree.
enter_directory outer/inner/src
echo '#include "tick.h"
uint64_t stamp(void) { return tick_now(); }' >stamp.c
# shellcheck disable=SC2016
printf '%s\n' 'lib_LTLIBRARIES = libstamp.la' 'libstamp_la_SOURCES = stamp.c' \
    'libstamp_la_LIBADD = $(CYCLES_LIBS)' 'DISTCLEANFILES = tick.h' >Makefile.am
enter_directory outer/inner/m4
cp "$top_builddir/cycles.m4" .
cd ..
echo 'SUBDIRS = src
ACLOCAL_AMFLAGS = -I m4' >Makefile.am
printf '%s\n' 'AC_INIT([inner], [1])' 'AC_CONFIG_AUX_DIR([build-aux])' 'AC_CONFIG_MACRO_DIR([m4])' \
    'AM_INIT_AUTOMAKE([foreign -Wall])' AM_PROG_AR 'CYCLES_CONFIG_HEADER([src/tick.h], [tick])' LT_INIT \
    'AC_CONFIG_FILES([Makefile src/Makefile])' AC_OUTPUT >configure.ac
cd ..
echo 'SUBDIRS = inner' >Makefile.am
printf '%s\n' 'AC_INIT([outer], [1])' 'AM_INIT_AUTOMAKE([foreign -Wall])' 'AC_CONFIG_SUBDIRS([inner])' \
    'AC_CONFIG_FILES([Makefile])' AC_OUTPUT >configure.ac
assert_succeeds autoreconf -i -Wall
assert_no_match out 'warning|error'
enter_directory outer/build
assert_succeeds ../configure --with-counter=monotonic
assert_no_match out 'WARNING|directory'
assert_macro TICK_COUNTER monotonic inner/src/tick.h
assert_succeeds make distcheck
