#!/bin/sh
# CYCLES_KEEP and CYCLES_USE accept every type, and spill no value that has a register. Only compiled.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

# check_spills COMPILER FLAG...
check_spills() {
    require_tools "$1"
    for level in -O0 -O2; do
        assert_succeeds "$@" -Wall -Wextra -Wconversion -Wshadow -Werror -Wno-psabi -ffreestanding $level \
            -fomit-frame-pointer -fno-pic -fno-stack-protector -I"$top_srcdir/include" -S "$cross/keep.c"
    done
    # Saving registers is no spill. i386's arguments lie above its stack pointer, and are only read.
    awk '/^[a-z_0-9]+:/ { name = $1 } name ~ /^free/ && /^[ \t]+[a-z]/ && !/push|pop/ &&
        /%rsp|[[( ]sp[],)]|-[0-9]+\(%esp|,.*\(%esp\)$|sub.*%esp|call/ { print name $0 }' keep.s >spills
    assert_match keep.s '^free_double:'
    assert_no_match spills .
}

# check_both_languages GCC CLANG_TARGET FLAG...: as C and C++. A GCC of "-" lacks these flags.
check_both_languages() {
    gcc=$1 triple=$2
    shift 2
    for language in c c++; do
        check_spills clang-19 --target="$triple" -x $language "$@"
        case $gcc:$language in -:* | i686*:c++ | arm-*:c++ | riscv*:c++) ;; *) check_spills "$gcc" -x $language "$@" ;; esac
    done
}

require_tools g++ aarch64-linux-gnu-g++
check_both_languages gcc x86_64-linux-gnu
check_both_languages gcc x86_64-linux-gnu -mavx2
check_both_languages gcc x86_64-linux-gnu -march=sapphirerapids
check_spills clang-22 -x c -std=c23
check_spills clang-22 -x c++ -std=c++26 -march=sapphirerapids
check_spills gcc-12 -x c
check_spills g++-12 -x c++
check_spills g++ -x c++ -std=c++26
check_spills clang-14 -x c
check_spills clang-14 -x c++ -std=c++98 -march=skylake-avx512
check_spills g++ -x c++ -std=c++98
check_spills clang-19 -x c -fgnuc-version=0
check_both_languages i686-linux-gnu-gcc i686-linux-gnu
check_both_languages i686-linux-gnu-gcc i686-linux-gnu -msse2 -mfpmath=sse
check_both_languages aarch64-linux-gnu-gcc aarch64-linux-gnu
# Without NEON, gcc itself copies a long double through the stack, so this need only compile.
assert_succeeds aarch64-linux-gnu-gcc -march=armv8-a+nosimd -O2 -I"$top_srcdir/include" -S "$cross/keep.c"
check_both_languages aarch64-linux-gnu-gcc aarch64-linux-gnu -march=armv8.2-a+sve
check_both_languages arm-linux-gnueabihf-gcc armv7-linux-gnueabihf -mfpu=neon
check_both_languages arm-linux-gnueabihf-gcc arm-none-eabi -mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16 -mfloat-abi=hard
check_both_languages arm-linux-gnueabihf-gcc arm-none-eabi -mcpu=cortex-m0 -mthumb -mfloat-abi=soft
check_both_languages riscv64-linux-gnu-gcc riscv64-linux-gnu
check_both_languages riscv64-linux-gnu-gcc riscv32-none-elf -march=rv32imafc -mabi=ilp32f
check_both_languages - riscv64-linux-gnu -march=rv64gcv_zfh
