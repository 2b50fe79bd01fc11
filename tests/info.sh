#!/bin/sh
# cycles-info's report, options and advice.
. "${top_srcdir:?}/tests/lib.sh"
info=$top_builddir/cycles-info$EXEEXT
[ -f "$info" ] || { echo 'SKIP: cycles-info does not build for this system' && exit 77; }

assert_succeeds "$info"
for heading in '^Header: .* A tick is a ' '^Candidates ' '^Cost of a read' ' ns .*%.*#' '^CPU clocks' 'busy core' 'cycles/tick'; do
    assert_match out "$heading"
done
[ "$(wc -l <out)" -le 45 ] || fail 'the report is longer than a screen'
assert_succeeds "$info" --json
# tests/rates.sh checks "holds", with a valid header and with invalid ones.
assert_match out "\"counter\": \"$(get_macro CYCLES_COUNTER "$top_builddir/cycles.h")\""
assert_match out '"name": "(monotonic|mach|qpc)"'
assert_succeeds "$info" --help
assert_match out '^Usage:'
assert_succeeds "$info" --version
assert_match out "^cycles-info $(get_macro CYCLES_VERSION "$top_builddir/cycles.h")\$"

assert_fails 'unknown option' "$info" --chekc
assert_fails '^cycles-info: -xy: unknown option' "$info" --json -xy
assert_fails '^cycles-info: extra: unknown option' "$info" extra --json
assert_fails 'only one of' "$info" --check --json
assert_fails 'absent: ' "$info" --json --sysroot=absent
assert_fails 'needs a directory' "$info" --json --sysroot
assert_fails 'cannot be combined with' "$info" --site --sysroot=.
if [ -c /dev/full ]; then
    # shellcheck disable=SC2016
    assert_fails 'cannot write' sh -c '"$0" --site >/dev/full' "$info"
fi

mkdir root
assert_succeeds "$info" --json --sysroot root
assert_match out '^\{"cpu": \{"max_hz": null.*"scaling": null.*"turbo": null.*"heterogeneous": null'

cpu=root/sys/devices/system/cpu
mkdir -p $cpu/cpu0/cpufreq $cpu/cpu1/cpufreq $cpu/intel_pstate
echo 0-1 >$cpu/online
echo 0 >$cpu/intel_pstate/no_turbo
for number in 0 1; do
    echo $((5200000 - number * 1300000)) | tee $cpu/cpu$number/cpufreq/scaling_max_freq >$cpu/cpu$number/cpufreq/cpuinfo_max_freq
    echo 400000 >$cpu/cpu$number/cpufreq/scaling_min_freq
    echo schedutil >$cpu/cpu$number/cpufreq/scaling_governor
    printf 'a"b\\c\001\377\n' >$cpu/cpu$number/cpufreq/scaling_driver
done
assert_succeeds "$info" --json --sysroot=root
assert_match out '"max_hz": 5200000000, .*"scaling": true, .*"turbo": true, .*"heterogeneous": true'
assert_match out '"driver": "a\\u0022b\\u005cc\\u0001\\ufffd"'
assert_succeeds "$info" --sysroot=root
assert_match out 'maximum +5200 +sysfs:cpuinfo_max_freq'
assert_match out 'echo performance \| sudo tee'
assert_match out 'echo 1 \| sudo tee .*no_turbo'
assert_match out 'taskset'
echo 1 >$cpu/intel_pstate/no_turbo
assert_succeeds "$info" --sysroot=root
assert_no_match out 'sudo tee .*no_turbo'
