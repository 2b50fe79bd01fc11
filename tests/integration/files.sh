#!/bin/sh
# configure with unusual directories, users, locales and file systems: a correct header, or a clear error.
. "${top_srcdir:?}/tests/lib.sh"
require_tsc
require_tools unshare localedef setpriv
unshare -Urm true || { echo 'SKIP: there are no user namespaces' && exit 77; }
# shellcheck disable=SC2086,SC2163 # the results are words
[ -z "$compiler_checks" ] || export $compiler_checks

enter_directory project
create_project CYCLES_CONFIG_HEADER CYCLES_SUMMARY
assert_succeeds ./configure
rate=$(get_macro CYCLES_TICKS_PER_SECOND)
assert_valid_header() { assert_tsc_rate "$rate" && rm cycles.h; }
assert_valid_header

# run_in_namespace SCRIPT: runs it with mounts of its own.
run_in_namespace() { unshare -Urm sh -ec "$1"; }
cpu=/sys/devices/system/cpu

assert_succeeds run_in_namespace 'mount -t tmpfs none /proc; mount -t tmpfs none /sys; ./configure'
assert_valid_header

# False frequency files never become the counter's rate.
printf 'cpu MHz\t: 9000.000\n' >cpuinfo
assert_succeeds run_in_namespace "mount --bind cpuinfo /proc/cpuinfo; mount -t tmpfs none $cpu; mkdir -p $cpu/cpu0/cpufreq
    echo 9000000 >$cpu/cpu0/cpufreq/cpuinfo_max_freq; ./configure"
[ "$(get_macro CYCLES_CPU_HZ)" != 9000000000 ] || fail 'the core clock was not measured'
assert_valid_header

# A TSC that the kernel has dropped is not safe, but can still be requested.
echo 'hyperv_clocksource_tsc_page hpet ' >sources
drop='mount --bind sources /sys/devices/system/clocksource/clocksource0/available_clocksource'
assert_succeeds run_in_namespace "$drop; ./configure"
assert_match out 'x86-tsc .*dropped it as unstable'
assert_macro CYCLES_COUNTER monotonic
echo 'hpet refined-jiffies jiffies tsc ' >sources
assert_succeeds run_in_namespace "$drop; ./configure"
assert_macro CYCLES_COUNTER monotonic
assert_succeeds run_in_namespace "$drop; ./configure --with-counter=x86-tsc"
assert_valid_header

# The user's frequency: the file comes before the variable, and neither goes into a cross build.
user_file="mkdir -p etc; mount --rbind /etc etc; mount -t tmpfs none /etc; ln -s '$PWD'/etc/* /etc
    rm -f /etc/cpucyclespersecond; printf '\\r\\n 1.5 ghz\\r\\n' >/etc/cpucyclespersecond"
assert_succeeds run_in_namespace "$user_file; ./configure cpucyclespersecond=2e9"
assert_macro CYCLES_CPU_HZ 1500000000
assert_succeeds run_in_namespace "$user_file; ./configure cpucyclespersecond=2e9 --host=x86_64-board-linux --with-counter=x86-tsc"
assert_macro CYCLES_CPU_HZ ''

# A disk that fills at each stage: there is a complete header or none, and an error says which.
mkdir small
outcomes=
for size in 200 300 400 450 500 550 600 650 700 800 2000; do
    rm -f cycles.h
    if run_in_namespace "mount -t tmpfs -o size=${size}k none small; cd small; trap 'cp cycles.h .. || :' EXIT; ../configure" >out 2>&1; then
        outcomes="$outcomes fits"
        [ "$(tail -n 1 cycles.h)" = '#endif' ] || fail "a truncated header at $size kB"
        assert_valid_header
    else
        outcomes="$outcomes full"
        assert_match out 'error'
        [ ! -f cycles.h ] || fail "a failed configure left a header at $size kB"
    fi
done
case $outcomes in *full*fits) ;; *) fail "the sizes missed the limit:$outcomes" ;; esac

# A cache from another model of CPU is discarded, but a change of frequency is no new CPU.
printf 'model name\t: A\ncpu MHz\t: 1000.000\n' >cpuinfo
cached='mount --bind cpuinfo /proc/cpuinfo; ./configure -C'
assert_succeeds run_in_namespace "$cached"
printf 'model name\t: A\ncpu MHz\t: 2000.000\n' >cpuinfo
assert_succeeds run_in_namespace "$cached"
assert_no_match out 'how each counter behaves'
printf 'model name\t: B\ncpu MHz\t: 2000.000\n' >cpuinfo
assert_succeeds run_in_namespace "$cached"
assert_match out 'how each counter behaves'
assert_valid_header

# cycles-bake names a noexec or full file system as the cause. Without measurements it needs no exec.
bake="sh '$package/cycles-bake' --quiet"
assert_fails "cannot execute the probe in 'small/gen', .* noexec" \
    run_in_namespace "mount -t tmpfs -o noexec none small; $bake --output=small/gen"
assert_succeeds run_in_namespace "mount -t tmpfs -o noexec none small; $bake --output=small/gen --with-counter=generic"
assert_no_match out .
for size in 4 64 600; do
    assert_fails "temporary files to the directory 'small/gen': No space left" \
        run_in_namespace "mount -t tmpfs -o size=${size}k none small; $bake --output=small/gen"
done
assert_succeeds run_in_namespace "mount -t tmpfs -o size=2052k none small; $bake --output=small/gen"
assert_fails "TMPDIR, 'small': No space left" \
    run_in_namespace "mount -t tmpfs -o size=8k none small; TMPDIR=small $bake --output=gen"

enter_directory locales
localedef -i de_DE -f UTF-8 ./de_DE.UTF-8
run_in_german_locale() { LOCPATH=$work/locales LC_ALL=de_DE.UTF-8 "$@"; }
[ "$(run_in_german_locale env printf %.1f 1)" = 1,0 ] || fail 'the locale has no decimal comma'
enter_directory project
assert_succeeds run_in_german_locale ./configure --with-cpu-hz=2.4GHz
assert_macro CYCLES_CPU_HZ 2400000000
assert_valid_header
$CC -I"$top_builddir" -o reports "$top_srcdir/tests/reports.c" -I"$top_srcdir/tests"
./reports >plain
run_in_german_locale ./reports | cmp - plain

enter_directory 'with space'
cp ../project/configure .
assert_succeeds ./configure
assert_valid_header

# The package: without privileges, from sources that cannot be written to, in a path with a space.
# The core clock varies with the machine's load, so the check omits it.
enter_directory 'package with space'
mkdir sources build
assert_succeeds run_in_namespace "mount --bind -o ro '$package' sources; cd build
    setpriv --bounding-set=-all --inh-caps=-all --no-new-privs sh -c '../sources/configure CFLAGS=-O0 --without-cpu-hz && make'"
cd build
assert_succeeds ./cycles-info --check
assert_valid_header
