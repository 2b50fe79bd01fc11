#!/bin/sh
# arm32-vct and arm32-pmccntr on a real Linux kernel, with an emulated PMU.
host=arm-linux-gnueabihf
# shellcheck source=tests/cross/guest.sh
. "${top_srcdir:?}/tests/cross/guest.sh"
select_kernel armhf/text/debian-installer/armhf/vmlinuz

generate_headers arm32-vct --with-counter-hz=62.5MHz
assert_instructions 'mrrc 15, 1, [a-z0-9]+, [a-z0-9]+, cr14' isb
add_guest_programs arm32-vct
configure_package arm32-pmccntr --with-cpu-hz=1GHz
assert_instructions 'mrc 15, 0, [a-z0-9]+, cr9, cr13, \{0\}' isb
add_guest_programs arm32-pmccntr wrap cycles-info

compile_source pmu.o -c "$cross/guest-pmu.S"
assert_succeeds $host-objcopy -O binary pmu.o pmu
cat pmu "$kernel" >"$work/opened"

boot_board() { boot_guest qemu-system-arm -M virt,highmem=off -cpu cortex-a15 -icount "$icount_options"; }
boot_board <<END
suite-vct /arm32-vct/suite
denied-suite /arm32-pmccntr/suite
denied-info /arm32-pmccntr/cycles-info
END

kernel=$work/opened
boot_board <<END
suite-pmccntr /arm32-pmccntr/suite
wrap /arm32-pmccntr/wrap
site /arm32-pmccntr/cycles-info --site
END

assert_passed suite-vct suite-pmccntr wrap
assert_match denied-suite 'failed: cycles_init'
assert_match denied-info 'is NOT valid'
assert_match denied-info '^  arm32-pmccntr .*PMUSERENR'

enter_directory sites
export CONFIG_SITE="$work/site"
assert_succeeds run_cycles_bake --host=$host CC=$host-gcc --with-counter=core
assert_macro CYCLES_COUNTER arm32-pmccntr
assert_match "$CONFIG_SITE" "^cycles_cv_auto='arm32-vct'"
assert_match "$CONFIG_SITE" "^cycles_cv_arm32_vct_hz='62500000'"
assert_match "$CONFIG_SITE" "^cycles_cv_arm32_vct_hz_source='declared'"
