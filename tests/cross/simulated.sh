#!/bin/sh
# cycles_clock.h on 32-bit, big-endian, AArch64 and musl targets, with simulated and emulated counters.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

echo 'int main(void) { return 0; }' >empty.c
for name in i686 ppc arm64; do
    generate_headers $name "$top_srcdir/tests/counters/scripted-clock.h"
    build_program clock -I"$top_srcdir/include" "$top_srcdir/tests/clock.c"
    # Most x86-64 kernels run i686 programs, many times faster than the emulator.
    if [ $name = i686 ] && build_program empty ../empty.c && ./empty; then emulator=; fi
    assert_succeeds run_emulated ./clock 0
done

for row in i686:x86-tsc ppc:ppc-tb s390x:s390x-stckf riscv64:riscv-time arm64:arm64-vct musl:x86-tsc; do
    generate_headers "${row%:*}" "${row#*:}"
    assert_program_passes -D_XOPEN_SOURCE=700 "$top_srcdir/tests/real-clock.c"
done
select_target ppc && enter_directory ppc-ppc-tb
assert_program_passes -D_XOPEN_SOURCE=700 -D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64 "$top_srcdir/tests/real-clock.c"

generate_headers cortex-m3 cortexm-dwt
for call in 'cycles_monotonic_ns(state)' 'cycles_unix_ns(state)' 'cycles_unix_ns_at(state, 0)'; do
    printf '#include "cycles_clock.h"\nint f(struct cycles_clock *state) { return !%s; }\n' "$call" >bare.c
    # shellcheck disable=SC2086
    assert_fails 'bare metal has no OS clock' $cc -c bare.c
done
