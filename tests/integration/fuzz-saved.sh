#!/bin/sh
# The parser of saved results, and the formats behind it, under libFuzzer with a fixed seed.
. "${top_srcdir:?}/tests/lib.sh"
require_tools clang-22

for source in "$top_srcdir"/tools/cycles-bench/*.c; do
    case ${source##*/} in
    main.c | options.c | program.c | build.c | explain.c | layout.c) ;;
    *) set -- "$@" "$source" ;;
    esac
done
clang-22 -std=c23 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE -Dexit=leave_input \
    -I"$top_builddir" -I"$top_srcdir/include" -I"$top_srcdir/tools/cycles-bench" -o fuzzer "$top_srcdir/tests/saved-fuzz.c" "$@" -lm
mkdir corpus
cp "$top_srcdir/tests/stored/0.3.0.cycles" corpus
sed 's/ sides=2/ sides=1 baseline=x/; /side=1/d; s/a%20b/y\/64/; s/records=[0-9]*/records=6/' corpus/0.3.0.cycles >corpus/variants
echo '@cycles 1 result name=a cycles=10 cycles_error=1 bytes=4 index=0 count=1 ;' >corpus/log
# An error leaves the input's file open, so the runs stay below the limit of descriptors.
# shellcheck disable=SC3045
ulimit -n "$(ulimit -Hn)"
assert_succeeds env ASAN_OPTIONS=detect_leaks=0 ./fuzzer -seed=1 -runs=8000 -close_fd_mask=2 -rss_limit_mb=0 -detect_leaks=0 corpus
assert_match out 'Done 8000 runs'
