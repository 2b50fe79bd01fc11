#!/bin/sh
# arm64-pmc and perf-read on a real Linux kernel, with an emulated PMU.
# shellcheck source=tests/cross/guest.sh
. "${top_srcdir:?}/tests/cross/guest.sh"
select_kernel arm64/text/debian-installer/arm64/linux

# QEMU shows a 32-bit kernel no PMU, but this one runs 32-bit programs.
host=arm-linux-gnueabihf
generate_headers perf-read
add_guest_programs perf-read-32 perf

host=aarch64-linux-gnu
configure_package arm64-pmc
assert_instructions 'mrs x[0-9]+, pmccntr_el0' isb
add_guest_programs arm64-pmc perf cycles-info
generate_headers perf-read
assert_instructions 'R_AARCH64_CALL26 read$'
add_guest_programs perf-read perf

boot_guest qemu-system-aarch64 -M virt -cpu cortex-a57 -smp 2 -icount "$icount_options" <<END
sysctl perf_event_paranoid 3
denied-pmc /arm64-pmc/perf
denied-read /perf-read/perf
denied-info /arm64-pmc/cycles-info
denied-site /arm64-pmc/cycles-info --site

sysctl perf_event_paranoid 2
sysctl perf_user_access 0
closed-pmc /arm64-pmc/perf
closed-info /arm64-pmc/cycles-info
closed-site /arm64-pmc/cycles-info --site
suite-read /perf-read/suite
open-read /perf-read/perf
suite-read-32 /perf-read-32/suite
open-read-32 /perf-read-32/perf
migrate-read /perf-read/perf migrate

sysctl perf_user_access 1
suite-pmc /arm64-pmc/suite
open-pmc /arm64-pmc/perf
migrate-pmc /arm64-pmc/perf migrate
overflow-pmc /arm64-pmc/perf overflow
open-check /arm64-pmc/cycles-info --check
open-site /arm64-pmc/cycles-info --site

sysctl perf_event_paranoid 0
crowded-pmc /arm64-pmc/perf crowded
crowded-read /perf-read/perf crowded
evicted-pmc /arm64-pmc/perf evicted
evicted-read /perf-read/perf evicted

sysctl perf_event_mlock_kb 0
unlockable-pmc /arm64-pmc/perf unlockable
END

assert_passed suite-pmc suite-read open-pmc open-read closed-pmc migrate-pmc migrate-read
assert_passed suite-read-32 open-read-32 overflow-pmc open-check
assert_match open-pmc '^after 0: index 32, read by register'
for event_count in 1 2 3 4; do
    assert_match open-pmc "^after $event_count: index $event_count, read by register"
done
assert_match open-pmc '^after 5: index 5, read by system call'
assert_match closed-pmc '^after 0: index 0, read by system call'

for method in pmc read; do
    assert_aborted denied-$method "$method cannot be read: .*sysctl kernel.perf_event_paranoid=2"
    assert_aborted crowded-$method 'pinned events occupy every counter'
    assert_aborted evicted-$method 'pinned events occupy every counter'
    assert_match evicted-$method '^counted'
done
assert_aborted unlockable-pmc 'kernel.perf_event_mlock_kb'

assert_match denied-info 'is NOT valid'
assert_match denied-info '^  arm64-pmc .*sysctl kernel.perf_event_paranoid=2'
assert_match denied-info '^  perf-read .*sysctl kernel.perf_event_paranoid=2'
assert_match denied-info '^  arm64-pmccntr .*PMUSERENR_EL0'
assert_match closed-info '^  arm64-pmc .*sysctl kernel.perf_user_access=1'

# configure_from_site SITE ARGUMENT...: configures here, with what the guest measured.
configure_from_site() {
    site=$1
    shift
    CONFIG_SITE=$work/$site-site run_cycles_bake --host=$host CC=$host-gcc "$@"
}
enter_directory sites
assert_fails kernel.perf_event_paranoid=2 configure_from_site denied --with-counter=core
assert_fails kernel.perf_user_access=1 configure_from_site closed --with-counter=arm64-pmc
assert_succeeds configure_from_site closed --with-counter=core
assert_macro CYCLES_COUNTER perf-read
assert_succeeds configure_from_site open --with-counter=core
assert_macro CYCLES_COUNTER arm64-pmc
assert_succeeds configure_from_site open
assert_macro CYCLES_COUNTER arm64-vct
assert_macro CYCLES_TICKS_PER_SECOND 62500000
