#!/bin/sh
# The perf structures agree with the kernel's, in both byte orders and both word sizes.
# shellcheck source=tests/cross/guest.sh
. "${top_srcdir:?}/tests/cross/guest.sh"

for target in aarch64:aarch64 i686:i386 s390x:s390x powerpc:ppc; do
    host=${target%:*}-linux-gnu emulator=qemu-${target#*:}
    require_tools "$host-gcc" "$emulator" timeout
    compile_source abi -static -I"$top_srcdir/include" "$cross/perf-abi.c"
    assert_succeeds timeout -s KILL "$hang_timeout_s" "$emulator" ./abi
done
