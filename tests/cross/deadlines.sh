#!/bin/sh
# Delays, and a SysTick that has an owner, on emulated boards. tests/deadline.sh has the arithmetic.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

for row in $delay_boards; do
    generate_delay_headers "$row"
    assert_program_passes "$cross/delay.c"
done

for row in microbit:16MHz mps2:25MHz; do
    generate_headers "${row%:*}" cortexm-systick-shared --with-counter-hz="${row#*:}"
    check_dialects
    for level in -Os -O2; do
        assert_program_passes $level "$cross/systick-shared.c"
    done
done

# Without -icount, the timer follows the host's clock.
generate_headers mps2 cortexm-systick
emulator=$(echo "$emulator" | sed 's/-icount [^ ]*//')
assert_program_passes "$cross/systick-init.c"
