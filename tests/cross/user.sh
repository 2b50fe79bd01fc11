#!/bin/sh
# Each register counter that counts under qemu-user.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

measure_tsc

# check_counter TARGET COUNTER: the suite's cycles_check compares its rate with that of the underlying TSC.
check_counter() {
    generate_headers "$1" "$2" --with-counter-hz="$tsc_hz" --with-cpu-hz=3GHz
    inspect_counter
    assert_program_passes "$suite"
}

check_counter x86_64 x86-tsc
check_counter riscv64 riscv-time
check_optimized_measurement
check_counter riscv64 riscv-cycle
check_counter riscv32 riscv-time
check_optimized_measurement
check_conversions
check_counter riscv32 riscv-cycle
check_counter ppc ppc-tb
check_conversions
check_counter ppc64le ppc-tb
check_counter sparc64 sparc-tick
check_counter sparc64 sparc-stick
check_counter loong64 loong64-time
check_counter alpha alpha-rpcc
check_counter hppa hppa-cr16
check_conversions
assert_program_passes "$cross/missed-wraps.c"

check_counter i686 x86-tsc
check_optimized_measurement
check_conversions
select_target pentium2
assert_program_passes "$suite"

generate_headers arm64 arm64-vct
inspect_counter
check_optimized_measurement
assert_program_passes "$suite"

configure_package s390x s390x-stckf --with-cpu-hz=5.2GHz --prefix="$work/s390x"
assert_macro CYCLES_TICKS_PER_SECOND 4096000000
inspect_counter
assert_program_passes "$suite"
assert_succeeds make install-data
assert_program_passes -I"$work/s390x/include/cycles-compat" "$cross/top-bit.c"
