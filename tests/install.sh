#!/bin/sh
# make install and uninstall of this build, and the installed package as a user's program meets it.
. "${top_srcdir:?}/tests/lib.sh"

root=$work/stage/opt/cycles
# run_make TARGET: with these directories, whichever this build was configured with.
run_make() (
    cd "$top_builddir"
    make "$1" DESTDIR="$work/stage" bindir=/opt/cycles/bin includedir=/opt/cycles/include \
        libdir=/opt/cycles/lib datadir=/opt/cycles/share mandir=/opt/cycles/share/man
)

assert_succeeds run_make install
for file in "bin/cycles-info$EXEEXT" include/cycles.h include/cycles_measure.h lib/pkgconfig/cycles.pc \
    lib/cmake/cycles/cycles-config.cmake share/aclocal/cycles.m4 share/man/man1/cycles-info.1 \
    share/man/man3/cycles.3; do
    [ -s "$root/$file" ] || fail "$file is not installed"
done

# shellcheck disable=SC2086
$CC -std=c99 $strict -O2 -I"$root/include" -o suite "$top_srcdir/tests/suite.c"
./suite
assert_succeeds "$root/bin/cycles-info$EXEEXT"
assert_match out "^Header: $(get_macro CYCLES_COUNTER "$root/include/cycles.h")"

assert_succeeds run_make uninstall
[ -z "$(find stage ! -type d -o -name 'cycles-*')" ] || fail "uninstall left $(find stage ! -type d)"
