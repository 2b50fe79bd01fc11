#!/bin/sh
# The POSIX clocks, with each libc, word size, byte order and width of time_t.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

# check_clock [FLAG...]: user.sh runs the suite optimized on each of these architectures.
check_clock() {
    assert_program_passes -O0 "$@" "$suite"
    assert_program_passes "$@" "$cross/clock.c"
}

for clock in monotonic gettimeofday; do
    for narrow in i686 ppc; do
        generate_headers $narrow $clock
        check_clock
        check_clock -D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64
        check_include_order time.h -D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64
    done

    generate_headers musl $clock
    check_clock
    check_dialects
    check_include_order time.h

    generate_headers x86_64 $clock
    check_dialects
    check_include_order time.h
done

generate_headers s390x monotonic
check_clock
# The header's own declaration of clock_gettime meets the libc's.
assert_program_passes -flto "$cross/clock.c"
