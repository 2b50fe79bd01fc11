#!/bin/sh
# Against mocks: the counters that no emulator here can run. This shows their logic, no more.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

mock=$cross/mock

assert_passes_with_mock() {
    echo "$counter, against a mock:"
    assert_program_passes "$@"
}

generate_headers armv6 arm32-1176 --with-counter-hz=100MHz
inspect_counter
assert_passes_with_mock "$suite" "$mock/arm1176.c"

generate_headers cortex-m3 cortexm-dwt
sed 's/(volatile uint32_t \*)\(0xE[0-9A-F]*\)/mock_register(\1)/' cycles.h >mocked.h
mv mocked.h cycles.h
assert_passes_with_mock -include "$mock/dwt.h" "$suite"

kalray="-U__aarch64__ -D__KVX__ -I$mock"
generate_headers cortex-a57 kvx-pm0 CPPFLAGS="$kalray"
compile_source "$cc" -O1 -c "$start"
cc="$cc $kalray" clang=$cc
check_dialects
assert_passes_with_mock "$suite"

# The mock has no sysctl, so the probe does not build.
apple="-U__linux__ -D__APPLE__ -I$mock"
configure_package x86_64 mach CPPFLAGS="$apple"
cc="$cc $apple" cxx="$cxx $apple" clang="$clang $apple"
check_dialects
assert_passes_with_mock "$suite"
assert_passes_with_mock "$cross/clock.c"
