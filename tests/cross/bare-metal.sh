#!/bin/sh
# Boards with no OS and no libc, under qemu-system.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

# Autoconf's own checks must pass with these compilers too.
compiler_checks=

inspect_board_counter() {
    assert_no_match out turbo
    assert_no_match cycles.h turbo
    inspect_counter
}

# check_counter TARGET COUNTER OPTION...
check_counter() {
    generate_headers "$@"
    inspect_board_counter
}

# check_installation TARGET COUNTER OPTION...: the same, once for each toolchain, and the headers
# install, though nothing links.
check_installation() {
    configure_package "$@" --prefix=/usr
    inspect_board_counter
    assert_succeeds make install DESTDIR="$PWD/root"
    assert_succeeds cmp cycles.h root/usr/include/cycles.h
    assert_succeeds cmp cycles_measure.h root/usr/include/cycles_measure.h
    find . >files
    assert_no_match files 'cycles-info$'
}

for row in cortex-a57:arm64-pmccntr cortex-a15:arm32-pmccntr; do
    check_counter "${row%:*}" "${row#*:}" --with-counter-hz=1GHz
    assert_program_passes "$suite"
    assert_program_passes "$cross/wrap.c"
done

for name in riscv-time riscv-cycle riscv-mcycle; do
    check_counter riscv32-board $name
    assert_program_passes "$suite"
    assert_program_passes "$cross/carry.c"
done
assert_program_passes "$cross/mcycle.c"
compile_source "$cc" -march=rv32imac -c "$suite" # with no Zicsr, as many makefiles have it
# The three share one retry loop, and this counter's carry is the quickest to reach.
enter_directory riscv32-board-riscv-time
for level in -O0 -O1 -O3; do
    assert_program_passes $level "$cross/carry.c"
done
assert_program_passes -O3 -flto "$cross/carry.c"

check_installation riscv64-board riscv-mcycle
assert_program_passes "$suite"
assert_program_passes "$cross/mcycle.c"

check_installation microbit cortexm-systick --with-counter-hz=16MHz --with-cpu-hz=16MHz
check_conversions
check_optimized_measurement
assert_program_passes "$suite"
for level in -Os -O2; do
    assert_program_passes $level "$cross/systick.c"
done

check_installation lx106 xtensa-ccount --with-counter-hz=40MHz
compile_source "$cc" -c "$suite"
for level in -O0 -O2; do
    assert_program_passes $level "$cross/ccount.c"
done

check_installation cortex-m3 "$top_srcdir/examples/board-timer.h" --with-counter-hz=25MHz --with-cpu-hz=72MHz
check_conversions
assert_program_passes "$suite"
assert_program_passes "$cross/wrap.c"

check_counter cortex-m3 cortexm-dwt
assert_program_passes "$cross/dwt-still.c"

enter_directory unnamed
for choice in auto core portable; do
    assert_fails "$choice needs an operating system" configure_for_target --with-counter=$choice
    assert_match out 'the path of a counter file, or one of: .*cortexm-dwt'
    assert_no_match out arm32-1176
done
