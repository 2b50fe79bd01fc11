#!/bin/sh
# The headers under every front end, standard and unusual mode, with every warning on.
# shellcheck disable=SC2086 # the compilers and their flags are lists of words
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"
require_tools gcc g++ gcc-12 g++-12 clang-14 clang-22 tcc pcc aarch64-linux-gnu-g++

# list_warnings COMPILER LANGUAGE: every warning option that this gcc lists, except those that fire
# on any program or on the system's headers.
list_warnings() {
    "$1" -Q --help=warnings,"$2" --help=warnings,common | awk '$1 ~ /^-W[a-z0-9+-]*[a-z0-9+]$/ { print $1 }' |
        grep -Ev '^-W(no-|system-headers|redundant-tags|traditional|abi$|error|fatal|chkp|hsa|analyzer|alloc-size|unsafe-loop|c\+\+[0-9a-z]*-compat)' |
        tr '\n' ' '
    echo -Wall -Wextra -Wformat=2
}
# -Wstrict-flex-arrays requires this -f option. Debian's cross compilers are GCC 12.
gcc16_c="$(list_warnings gcc c) -fstrict-flex-arrays=3" gcc16_cxx="$(list_warnings gcc c++) -fstrict-flex-arrays=3"
gcc12_c=$(list_warnings gcc-12 c) gcc12_cxx=$(list_warnings gcc-12 c++)
# The first fires on the program's own arrays, and only newer versions know it.
clang_all='-Weverything -Wno-unsafe-buffer-usage -Wno-unknown-warning-option'

# assert_compiles COMPILER STANDARD FLAG...: with the headers that the standard allows.
assert_compiles() {
    compiler=$1 standard=$2
    shift 2
    case $compiler:$standard in gcc:*++* | gcc-12:*++*) driver=g++${compiler#gcc} ;; clang-??:*++*) driver=clang++${compiler#clang} ;; *) driver=$compiler ;; esac
    case $compiler:$standard in
    *clang*) warnings=$clang_all ;;
    tcc:* | pcc:*) warnings=-Wall ;;
    gcc:*++*) warnings=$gcc16_cxx ;;
    gcc:*) warnings=$gcc16_c ;;
    *++*) warnings=$gcc12_cxx ;;
    *) warnings=$gcc12_c ;;
    esac
    case $standard in
    *89) ;;
    *++*) set -- -x c++ $measure "$@" ;;
    *) set -- $measure "$@" ;;
    esac
    assert_succeeds $driver -std="$standard" $warnings -Werror $clock -I. "$@" "$cross/modes.c"
}

assert_runs() {
    assert_compiles "$@" -o program
    assert_succeeds ./program
}

# repeat_for_levels COMMAND...
repeat_for_levels() {
    "$@" -O0
    "$@" -O2
}

rate_options='--with-counter-hz=19.2MHz --with-cpu-hz=1.4GHz'
generate_with_rates() { generate_headers "$1" "$2" $rate_options; }
measure=-DMEASURE clock=-DCLOCK

enter_directory native
assert_succeeds run_cycles_bake --with-cpu-hz=4GHz
for compiler in gcc clang-22 gcc-12 clang-14 clang-19; do
    # The older compilers optimize C++ for other targets, below and in keep.sh.
    case $compiler in gcc | clang-22) latest='c23 c++23 c++26' cxx_level=-O2 ;; *) latest='c2x c++2b' cxx_level=-O0 ;; esac
    for standard in c89 gnu89 c99 c11 gnu17 c++98 c++11 gnu++14 c++17 c++20 $latest; do
        assert_compiles $compiler $standard -fsyntax-only
    done
    # Code is generated and run in the oldest and the latest standard of each language.
    repeat_for_levels assert_runs $compiler c89
    assert_runs $compiler c99 -O0
    assert_runs $compiler "${latest%% *}" -O2
    assert_runs $compiler c++98 $cxx_level
    assert_runs $compiler "${latest##* }" -O0
    # The text itself is standard, and not only hidden.
    compile_source $compiler -std=c89 -fsyntax-only $clock "$cross/modes.c"
    compile_source $compiler -x c++ -std=c++98 -fsyntax-only $clock $measure "$cross/modes.c"
done
repeat_for_levels assert_runs tcc c99
repeat_for_levels assert_runs pcc c99

# Each pair of compiler, language and level occurs once.
for combination in 'gcc c99 -O2' 'gcc c++11 -O0' 'clang-22 c99 -O0' 'clang-22 c++11 -O2'; do
    assert_runs $combination -finstrument-functions -DHOOKS
done
for compiler in gcc clang-22; do
    repeat_for_levels assert_runs $compiler c99 -masm=intel -fno-asm -fgnu89-inline -fshort-enums -funsigned-char -ftrapv
    repeat_for_levels assert_runs $compiler c++11 -DWRAPPED -fno-exceptions -fno-rtti -fPIC -fvisibility=hidden -ffast-math
    assert_runs $compiler c99 -Og -fstack-protector-all -D_FORTIFY_SOURCE=2 -fcf-protection -fno-omit-frame-pointer
    assert_runs $compiler c99 -Os -fno-inline -fno-builtin -mcmodel=large
    assert_compiles $compiler c99 -O3 -march=sapphirerapids -pg -c
    # As in a kernel, or an interrupt handler.
    (measure='' clock='' && repeat_for_levels assert_compiles $compiler c11 -ffreestanding -mgeneral-regs-only -mno-red-zone -c)
done
# The pragma against this warning does not reach the link step.
assert_runs gcc c99 -O2 -flto -Wno-aggregate-return -fsingle-precision-constant -mfpmath=387
repeat_for_levels assert_runs clang-22 c99 -fgnuc-version=0 -ffreestanding
assert_compiles clang-22 c99 -x objective-c -fsyntax-only

# The counters that call a library.
for counter in monotonic gettimeofday perf-read x86-pmc; do
    rate_options=--with-cpu-hz=1.4GHz
    case $counter in *-*) rate_options="$rate_options --with-counter-hz=1.4GHz" ;; esac
    generate_with_rates x86_64 $counter
    for compiler in gcc clang-22; do
        assert_compiles $compiler c89 -O2 -c
        assert_compiles $compiler c++98 -O0 -c
    done
done
rate_options='--with-counter-hz=19.2MHz --with-cpu-hz=1.4GHz'

for row in i686:x86-tsc arm64:arm64-vct armv7:arm32-pmccntr riscv64:riscv-time ppc:ppc-tb \
    s390x:s390x-stckf mips64el:mips-cc sparc64:sparc-stick windows:qpc; do
    case $row in *qpc) rate_options=--with-cpu-hz=1.4GHz ;; esac
    generate_with_rates "${row%:*}" "${row#*:}"
    # The optional headers are optimized for each data model: LP64 above, ILP32 and LLP64 here.
    case $target in i686 | windows) level=-O2 ;; *) level=-O0 ;; esac
    repeat_for_levels assert_compiles "$cc" c89 -c
    assert_compiles "$cc" c99 $level -c
    assert_compiles "$clang" c89 -O2 -c
    assert_compiles "$clang" c++98 -O0 -c -nostdinc++
    [ "$target" != arm64 ] || repeat_for_levels assert_compiles aarch64-linux-gnu-g++ c++17 -c
done

# Systems whose headers are not here get those of bare metal. Clang for MSVC has no __GNUC__.
clock=
for row in x86_64:x86-tsc i686:x86-tsc aarch64:arm64-vct; do
    enter_directory "bare-${row%:*}"
    assert_succeeds run_cycles_bake --host="${row%:*}-none-elf" CC="clang-19 --target=${row%:*}-none-elf -ffreestanding -nostdlib" \
        --with-counter="${row#*:}" --with-counter-hz=24MHz --with-cpu-hz=3GHz
    for system in pc-windows-msvc apple-darwin unknown-freebsd unknown-openbsd linux-android; do
        # This clang crashes on any protected stack for OpenBSD on AArch64.
        compiler="clang-19 --target=${row%:*}-$system -ffreestanding -fno-stack-protector"
        # The optimizer runs once for each object format: COFF, Mach-O and ELF.
        case $system in *openbsd | *android) level=-O0 ;; *) level=-O2 ;; esac
        assert_compiles "$compiler" c11 $level -c
        assert_compiles "$compiler" c++17 -O0 -c
    done
done
cd "$work/bare-x86_64"
assert_compiles 'clang-19 --target=x86_64-linux-gnux32' c99 -ffreestanding -O2 -c
assert_fails 'configured for x86' clang-19 --target=arm64ec-pc-windows-msvc -ffreestanding -I. -fsyntax-only "$cross/modes.c"
