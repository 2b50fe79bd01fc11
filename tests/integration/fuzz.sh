#!/bin/sh
# A short, seeded run of libFuzzer on the cpuinfo and frequency parsers.
. "${top_srcdir:?}/tests/lib.sh"
require_tools clang-22
clang-22 -std=gnu23 -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GNU_SOURCE \
    -I"$top_srcdir/probes" -o fuzz "$top_srcdir/tests/cpu-fuzz.c" "$top_srcdir"/probes/cpu/*.c
assert_succeeds ./fuzz -seed=1 -runs=30000 -len_control=0 -max_len=256 -dict="$top_srcdir/tests/cpu-fuzz.dict"
assert_match out 'Done 30000 runs'
