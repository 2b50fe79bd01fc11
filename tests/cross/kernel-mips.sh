#!/bin/sh
# mips-cc on a real Linux kernel, which has no setting to deny it, and perf-read with no PMU.
host=mips64el-linux-gnuabi64
# shellcheck source=tests/cross/guest.sh
. "${top_srcdir:?}/tests/cross/guest.sh"
select_kernel 'mips64el/malta/vmlinuz-*'

configure_package mips-cc
assert_instructions 'rdhwr [a-z0-9]+,(hwr_cc|[$]2)$' sync
assert_match now.s 'rdhwr [a-z0-9]+,(hwr_ccres|[$]3)$'
add_guest_programs mips-cc mips cycles-info

boot_guest qemu-system-mips64el -M malta -cpu MIPS64R2-generic -vga none <<END
sysctl perf_event_paranoid 2
suite /mips-cc/suite
resolution /mips-cc/mips
site /mips-cc/cycles-info --site
END

assert_passed suite resolution
assert_match site "^cycles_cv_auto='(monotonic|gettimeofday)'"
assert_match site "^cycles_cv_perf_read_verdict='the kernel sees no PMU"

enter_directory sites
export CONFIG_SITE="$work/site"
assert_succeeds run_cycles_bake --host=$host CC=$host-gcc --with-counter=core
assert_macro CYCLES_COUNTER mips-cc
