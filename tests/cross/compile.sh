#!/bin/sh
# Counters and instruction sets that are only compiled here; and tcc, which is also run.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

require_tools tcc

for row in armv7:arm32-vct armv6:arm32-vct armv6t2:arm32-vct armv7:arm32-pmccntr \
    arm64:arm64-pmccntr mips64el:mips-cc rv32imac:riscv-cycle sparc32:sparc-tick \
    sparc32:sparc-stick; do
    generate_headers "${row%:*}" "${row#*:}" --with-counter-hz=19.2MHz --with-cpu-hz=1.4GHz
    inspect_counter
    case $target in armv7 | armv6 | rv32imac | sparc32) check_conversions ;; esac
    case $counter in arm32-vct) check_optimized_measurement ;; esac
done

for row in x86_64:x86-pmc i686:x86-pmc musl:x86-pmc arm64:arm64-pmc riscv64:riscv-pmc \
    x86_64:perf-read armv7:perf-read; do
    generate_headers "${row%:*}" "${row#*:}"
    check_dialects
    check_dialect c99 -c -O0 -DAFTER='<time.h>'
done

enter_directory tcc
compiler_checks=
assert_succeeds configure CC=tcc
assert_match out 'core clock .*\(measured\)'
# Turbo moves each of the two measurements, but not as far as it is from the nominal frequency.
"$top_builddir/cycles-info" --site >site
percent=$(($(get_macro CYCLES_CPU_HZ) * 100 / $(get_site_value cpu_hz site)))
[ $((percent > 80 && percent < 125)) = 1 ] || fail "tcc finds $percent% of the core's clock"
assert_succeeds make
assert_succeeds ./cycles-info --check
assert_succeeds tcc -Wall -Werror -I. "$suite" -o suite
assert_succeeds ./suite
cat out
