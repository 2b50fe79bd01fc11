#!/bin/sh
# Each fragment under include/ compiles alone, and the generator inlines it once.
. "${top_srcdir:?}/tests/lib.sh"
assert_succeeds run_cycles_bake SOURCE_DATE_EPOCH=1 --with-counter=portable --with-cpu-hz=3GHz

for path in "$top_srcdir"/include/*/*.h; do
    fragment=${path#"$top_srcdir/include/"}
    guard=CYCLES_$(echo "$fragment" | tr 'a-z/.-' 'A-Z___')_
    assert_match "$path" "^#ifndef $guard\$"
    # The fragments of other counters and systems are compiled with those, in make check-cross.
    case $fragment in arch/* | os/perf* | os/mach.h | os/monotonic.h | os/qpc.h | os/windows* | base/keep-cxx.h) continue ;; esac
    printf '#include "cycles.h"\n#include "%s"\n#include "%s"\n' "$fragment" "$fragment" >alone.c
    # shellcheck disable=SC2086
    assert_succeeds $CC -std=c99 $strict -I. -I"$top_srcdir/include" -c alone.c
done

for header in cycles_*.h; do
    cat cycles.h "$header" | sed -n 's/^#define \(CYCLES_[A-Z0-9_]*_H_\)$/\1/p' | sort >guards
    assert_match guards "^CYCLES_$(echo "${header#cycles_}" | sed 's/\.h$//' | tr '[:lower:]' '[:upper:]')_"
    # An os/ fragment is repeated if its first copy is in a conditional branch.
    grep -v '^CYCLES_OS_' guards | uniq -d >duplicates
    assert_no_match duplicates .
    assert_no_match "$header" '#include "[a-z]+/'
done

# The optional headers share no name, in either order.
for sort_option in -f -r; do
    printf '#include "%s"\n' cycles_*.h | sort "$sort_option" >together.c
    # shellcheck disable=SC2086
    assert_succeeds $CC -std=c99 $strict -I. -c together.c
done
