#!/bin/sh
# examples/firmware: its gate passes, detects 0.1% more work, and fails if the board does not finish.
# shellcheck source=tests/lib.sh
. "${top_srcdir:?}/tests/lib.sh"
require_tools arm-none-eabi-gcc qemu-system-arm timeout

example=$top_srcdir/examples/firmware
PATH=$top_builddir:$package:$PATH

# edit_example FILE SED_SCRIPT: leaves a copy of the example in ./source, with one edit.
edit_example() {
    rm -rf source
    cp -R "$example" source
    chmod -R u+w source
    sed "$2" "$example/$1" >"source/$1"
    ! cmp -s "$example/$1" "source/$1" || fail "'$2' does not change $1"
}

# assert_status STATUS DIRECTORY OPTION...: runs the script of DIRECTORY, with its output in ./out.
assert_status() {
    expected_status=$1 script=$2/run.sh status=0
    shift 2
    sh "$script" "$@" >out 2>&1 || status=$?
    cat out
    [ "$status" = "$expected_status" ] || fail "expected exit status $expected_status, got $status"
}

assert_status 2 "$example"
assert_match out 'run with --record'
assert_status 0 "$example" --record
assert_no_match out 'warning: .*\[-W'
assert_match out '^crc32 .* same'
assert_match out '^fnv1a .* same'
assert_match baseline.txt 'counted by cortexm-systick-shared'
cp baseline.txt recorded.txt

edit_example main.c 's/MESSAGE_BYTES = 1000/MESSAGE_BYTES = 1001/'
assert_status 1 source
assert_match out '^crc32 .* slower'
assert_match out '^fnv1a .* slower'

# The manual's commands do the same without the script.
awk '/^```/ { inside = $0 == "```sh"; next } inside' "$top_srcdir/docs/boards.md" >recipe.sh
cp "$example/main.c" source
assert_fails 'crc32 is 0.10% slower' sh -ec 'cd source && . ../recipe.sh'

# A tick every 1000 cycles takes 1% of the core, and is not taken for a change.
edit_example board.c 's/TICK_HZ = 1000/TICK_HZ = 25000/'
assert_status 0 source --fail-above=10%
assert_no_match out 'slower|faster'

# Nor is another timer's interrupt every 600 cycles, which is subtracted to within 0.5%.
edit_example board.c 's/\[14\] = handle_systick/&, [23] = handle_timer/
    s/^void handle_reset(void);/static void handle_timer(void) { ((volatile uint32_t *)0x40000000)[3] = 1; } &/
    s/^    run_benchmarks();/volatile uint32_t *timer = (void *)0x40000000; timer[2] = 600; timer[0] = 9;\
        *(volatile uint32_t *)0xE000E100 = 1 << 8; &/'
assert_status 0 source --fail-above=0.5%
assert_no_match out 'slower|faster'

edit_example main.c 's/CYCLES_USE(compute_fnv1a.*/for (;;) CYCLES_USE(compute_fnv1a(message, 1));/'
assert_status 2 source --timeout=1
assert_match out ' hung: '

edit_example main.c 's/CYCLES_USE(compute_fnv1a.*/& reset_board();/'
assert_status 2 source
assert_match out 'measured nothing'

# A reset after the first of the two result lines.
edit_example board.c "s/^    return 0;/    if (size == 3 \\&\\& text[1] == ';') { reset_board(); } return 0;/"
assert_status 2 source
assert_match out 'truncated after 1 of 2'
assert_status 2 source --record
assert_succeeds cmp recorded.txt baseline.txt

# A result that is unknown is no baseline.
edit_example board.c '/^    SYSTICK_CONTROL =/d'
assert_status 2 source --record
assert_match out 'cycles_init failed'
assert_succeeds cmp recorded.txt baseline.txt

# With cortexm-systick, one iteration of over 2^24 cycles is detected wherever it ends in the period.
edit_example board.c '/^    SYSTICK_[A-Z]* =/d'
sed 's/cortexm-systick-shared/cortexm-systick/' "$example/run.sh" >source/run.sh
cat >source/main.c <<'END'
#include "board.h"
#include <cycles_measure.h>

enum { BENCH_COUNT = 4, SHORT_SPIN_COUNT = 100000, PERIOD_SPIN_COUNT = (10 << 24) / 32 };

void run_benchmarks(void)
{
    static struct cycles_bench benches[BENCH_COUNT] = {CYCLES_BENCH("a"), CYCLES_BENCH("b"),
                                                       CYCLES_BENCH("c"), CYCLES_BENCH("d")};
    for (uint32_t i = 0; i < BENCH_COUNT; i++) {
        uint32_t iteration_index = 0;
        CYCLES_MEASURE(&benches[i]) {
            /* A spin takes 3.2 cycles. */
            uint32_t spin_count =
                ++iteration_index == 12 ? PERIOD_SPIN_COUNT / 4 * (4 + i) + SHORT_SPIN_COUNT : SHORT_SPIN_COUNT;
            __asm__ __volatile__("1: subs %0, #1; bne 1b" : "+r"(spin_count) : : "cc");
        }
    }
    cycles_write_results(write_serial, NULL, benches, BENCH_COUNT);
}
END
assert_status 2 source --record
[ "$(grep -c 'unknown_reason=an%20iteration%20outlasts' build/serial.txt)" = 4 ] ||
    fail "expected 4 unknown results, got: $(cat build/serial.txt)"
