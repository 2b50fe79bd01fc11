#!/bin/sh
# cycles_profile.h under ThreadSanitizer, in strict dialects, and on other systems.
# shellcheck disable=SC2086 # the compilers and their flags are lists of words
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"
require_tools gcc g++ clang-22 clang++-22 python3 tcc
sources=$top_srcdir/tests/profile-cases

enter_directory native
cp "$top_builddir"/cycles.h "$top_builddir"/cycles_*.h .
compile_source gcc -O1 -g -fsanitize=thread -pthread "$sources/threads.c" -o program
assert_succeeds env TSAN_OPTIONS=atexit_sleep_ms=0 ./program

gcc_warnings='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wcast-qual -Wredundant-decls -Wpadded
    -Waggregate-return -Wmissing-declarations -Wundef -Wunused-macros'
for compiler in "gcc -std=c99 $gcc_warnings -Wc++-compat" "gcc -std=c23 $gcc_warnings" \
    "g++ -x c++ -std=c++98 $gcc_warnings -Wold-style-cast -Weffc++" \
    "g++ -x c++ -std=c++23 $gcc_warnings -Wzero-as-null-pointer-constant -Wuseless-cast" \
    'clang-22 -std=c99 -Weverything -Wno-unsafe-buffer-usage' \
    'clang++-22 -x c++ -std=c++98 -Weverything -Wno-unsafe-buffer-usage' \
    'clang++-22 -x c++ -std=c++23 -Weverything -Wno-unsafe-buffer-usage -Wno-c++98-compat'; do
    assert_succeeds $compiler -Werror -I. -pthread "$sources/names.c" -o program
    assert_succeeds ./program
done
compile_source g++ -x c++ -std=c++98 -O2 -c "$sources/names.c"
for format in json trace; do
    ./program $format >report.json
    assert_succeeds python3 -c 'import json
rows = next(iter(json.load(open("report.json", encoding="utf-8")).values()))
assert {row["name"] for row in rows} == {"\"}, {\\ %s%n", "line\n\x1b[2J", "caf\xe9 \ufffd", ""}'
done

printf '#include "cycles_profile.h"\nvoid f(const char *name) { CYCLES_ZONE(name); }\n' >variable.cc
for compiler in g++ clang++-22; do
    compile_source $compiler -std=c++23 -pthread "$sources/scopes.cc" -o program
    assert_succeeds ./program
    assert_fails constant $compiler -I. -c variable.cc
    assert_fails error $compiler -std=c++98 -I. -c variable.cc
done
assert_succeeds tcc -I. -c "$sources/freestanding.c"

# 32 bits, big-endian, and another C library.
for row in i686:x86-tsc s390x:s390x-stckf musl:x86-tsc; do
    generate_headers "${row%:*}" "${row#*:}"
    build_program test -D_XOPEN_SOURCE=700 -pthread "$sources/threads.c"
    assert_succeeds run_emulated ./test
done

# The histogram on an x86 CPU without LZCNT, on Windows and on a board. The last two have no zones.
enter_directory native
require_tools qemu-x86_64
compile_source gcc -O2 "$top_srcdir/tests/histogram-test.c" -o program
assert_succeeds qemu-x86_64 -cpu Nehalem ./program
for row in windows:qpc cortex-m3:cortexm-dwt; do
    generate_headers "${row%:*}" "${row#*:}"
    compile_source "$cc" -c "$sources/freestanding.c"
    assert_fails 'zones need a POSIX system' $cc -I. -c "$sources/library.c"
    compile_source "$cc" -DCYCLES_DISABLE_ZONES -c "$sources/library.c"
done
assert_program_passes "$sources/freestanding.c"
