#!/bin/sh
# What the probe makes of other machines: a cross-built cycles-info, under qemu-user.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

measure_tsc

# run_probe: leaves what cycles-info --site prints in ./site. A trap must dump no core.
run_probe() {
    mkdir -p empty
    # shellcheck disable=SC3045 # every shell has ulimit -c
    (cd empty && ulimit -c "$(ulimit -H -c)" && run_emulated ../cycles-info --site) >site
    cat site
    [ -z "$(ls empty)" ] || fail "the probe left $(ls empty)"
}

probe_target() {
    configure_package "$@"
    build_info -O1
    run_probe
}

# assert_site_value NAME PATTERN
assert_site_value() { assert_match site "^cycles_cv_$1='($2)'"; }

# The rate of this counter is measured, and is the TSC's within 100 ppm.
assert_tsc_rate() {
    assert_site_value "$1_hz_source" measured
    off_hz=$(($(get_site_value "$1_hz" site) - tsc_hz))
    [ "${off_hz#-}" -lt $((tsc_hz / 10000)) ] || fail "the rate of $1 is out by $off_hz Hz"
}

# assert_declared_rate_ignored MHZ: the files under ./root declare this false rate, which is seen and not believed.
assert_declared_rate_ignored() {
    emulator="$emulator -L $PWD/root"
    run_probe
    assert_succeeds run_emulated ./cycles-info
    assert_match out "declares $1 MHz; the measurement wins"
}

# This CPU hides the invariant-TSC bit, and has no RDTSCP.
probe_target x86_64 x86-tsc
assert_site_value auto x86-tsc

# The probe's fence needs SSE2, and the unmeasured header's does not.
probe_target pentium2 x86-tsc
assert_site_value x86_tsc_verdict 'traps \(SIGILL\); .*without SSE2.*cycles_cv_x86_tsc_works=yes'
assert_site_value auto monotonic
assert_succeeds run_emulated ./cycles-info --check

probe_target riscv64 riscv-time
assert_site_value riscv_cycle_works yes
assert_site_value auto riscv-time
assert_site_value core riscv-cycle
mkdir -p root/proc/device-tree/cpus
printf '\000\230\226\200' >root/proc/device-tree/cpus/timebase-frequency
assert_declared_rate_ignored 10
assert_tsc_rate riscv_time

probe_target ppc64le ppc-tb
assert_tsc_rate ppc_tb
mkdir -p root/proc
printf 'clock\t\t: 3550.000000MHz\n\ntimebase\t: 512000000\n' >root/proc/cpuinfo
assert_declared_rate_ignored 512
# Nothing here can measure the core's clock, and the nominal frequency does not stand in for it.
assert_match out 'maximum +3550 '
assert_no_match site cpu_hz
assert_tsc_rate ppc_tb
printf 'timebase\t: 0\n' >root/proc/cpuinfo
run_probe
assert_tsc_rate ppc_tb

# With no reference loop, a counter of core cycles gives the clock. This one is the TSC.
probe_target sparc64 sparc-stick
off_hz=$(($(get_site_value cpu_hz site) - tsc_hz))
[ "${off_hz#-}" -lt $((tsc_hz / 50)) ] || fail "the core's clock is out by $off_hz Hz"

probe_target mips64el mips-cc
assert_site_value mips_cc_verdict 'does not advance.*'
assert_site_value mips_cc_works no
assert_site_value core none
assert_fails 'is not valid.*mips-cc: does not advance' run_emulated ./cycles-info --check

probe_target arm64 arm64-pmccntr
assert_site_value arm64_pmccntr_verdict 'is not accessible in user mode; a kernel module must set PMUSERENR.*'
assert_site_value arm64_pmccntr_works no

probe_target armv7 arm32-vct
assert_site_value arm32_vct_verdict 'traps \(SIGILL\).*'
assert_site_value auto monotonic
assert_fails 'is not valid.*arm32-vct: traps \(SIGILL\)' run_emulated ./cycles-info --check
