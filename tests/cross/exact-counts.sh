#!/bin/sh
# CYCLES_MEASURE on emulated boards with a counter of core cycles: its results, and its footprint.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

for row in $measure_boards Cortex-M0:microbit:cortexm-systick:16MHz; do
    generate_measure_headers "$row"
    assert_program_passes "$cross/exact-counts.c"
    compile_source "$clang" -fsyntax-only "$cross/exact-counts.c"
    [ "$target" = microbit ] || continue
    measure_footprint
    echo "flash_bytes=$flash_bytes"
    [ "$flash_bytes" -le 10000 ] || fail "$counter takes $flash_bytes bytes of flash; the limit is 10000"
    [ "$stack_bytes" -le 1000 ] || fail "$counter takes $stack_bytes bytes of stack; the limit is 1000"
done
