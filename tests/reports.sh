#!/bin/sh
# The reports, byte for byte, and CYCLES_MEASURE around real workloads.
. "${top_srcdir:?}/tests/lib.sh"
export LC_ALL=C
assert_succeeds run_cycles_bake --with-counter=portable

# What is not ASCII shows as ~, a byte at a time.
cat >expected <<'END'
name  core cycles    +-      ns  cycles/byte  ratio  iterations  spread
base       400.50  0.75  125.00        6.258  1.000        1000  |  # .       |
Core cycles per iteration, estimated from COUNTER, which counts time.
+- is a 95% bound, and ratio is to the first row.
spread is a histogram of parts of the run, from 2% below to 9% above the mean.
name        core cycles    +-      ns  cycles/byte   ratio      +-      q1  median       q3  iterations  spread
base             400.50  0.75  125.00        6.258   1.000       -       -       -        -        1000  |  # .       |
=1+"x",?\?      1234567  2500       -            -    3083      12  600000  900000  1500000        1000  |  # .       |  contended; optimized away, or too short; uneven
ne~~ver run             -     -       -            -       -       -       -       -        -           0
~~~~~~??[m?        398.50  0.75       -     0.003040  0.9950  0.0037       -       -        -        1000  |  # .       |  no clock
Core cycles per iteration, estimated from COUNTER, which counts time.
+- is a 95% bound, and ratio is to the first row.
spread is a histogram of parts of the run, from 2% below to 9% above the mean.
{"counter": "COUNTER", "benchmarks": [
  {"name": "base", "cycles": 400.5000, "cycles_error": 0.750000, "ns": 125.0000, "per_byte": 6.25781, "ratio": 1.00000, "estimated": false, "contended": false, "too_short": false, "ratio_error": null, "uneven": false, "q1": null, "median": null, "q3": null, "ns_error": 0.250000, "iterations": 1000, "may_sleep": false, "unknown_reason": null, "bytes": 64.0000},
  {"name": "=1+\u0022x\u0022,\u000a\u005c\ufffd", "cycles": 1234567.2500, "cycles_error": 2500.0000, "ns": null, "per_byte": null, "ratio": 3082.5649, "estimated": false, "contended": true, "too_short": true, "ratio_error": 12.0148, "uneven": true, "q1": 600000.0000, "median": 900000.0000, "q3": 1500000.0000, "ns_error": null, "iterations": 1000, "may_sleep": false, "unknown_reason": null, "bytes": null},
  {"name": "ne~~ver run", "cycles": null, "cycles_error": null, "ns": null, "per_byte": null, "ratio": null, "estimated": false, "contended": false, "too_short": false, "ratio_error": null, "uneven": false, "q1": null, "median": null, "q3": null, "ns_error": null, "iterations": 0, "may_sleep": false, "unknown_reason": null, "bytes": null},
  {"name": "~~~~~~~~\u001b[m~~~", "cycles": 398.4975, "cycles_error": 0.750000, "ns": null, "per_byte": 0.00304029, "ratio": 0.995000, "estimated": false, "contended": false, "too_short": false, "ratio_error": 0.00373596, "uneven": false, "q1": null, "median": null, "q3": null, "ns_error": null, "iterations": 1000, "may_sleep": false, "unknown_reason": "no clock", "bytes": 131072.0000}
]}
name,cycles,cycles_error,ns,per_byte,ratio,estimated,contended,too_short,ratio_error,uneven,q1,median,q3,ns_error,iterations,may_sleep,unknown_reason,bytes
"base",400.5000,0.750000,125.0000,6.25781,1.00000,0,0,0,,0,,,,0.250000,1000,0,,64.0000
"'=1+""x"",
\~",1234567.2500,2500.0000,,,3082.5649,0,1,1,12.0148,1,600000.0000,900000.0000,1500000.0000,,1000,0,,
"ne~~ver run",,,,,,0,0,0,,0,,,,,0,0,,
"~~~~~~~~~[m~~~",398.4975,0.750000,,0.00304029,0.995000,0,0,0,0.00373596,0,,,,,1000,0,"no clock",131072.0000
phase  count  total ns  mean ns  share %
parse      2      3000   1500.0     75.0
emit       2      1000    500.0     25.0
           0         0        -      0.0
@cycles 1 result name=base cycles=400.5 cycles_error=0.75 ns=125 estimated=0 contended=0 too_short=0 uneven=0 ns_error=0.25 iterations=1000 passes=1000 may_sleep=0 bytes=64 counter=COUNTER index=0 count=2 ;
@cycles 1 result name==1+"x",%0a\%ff cycles=1234567.25 cycles_error=2500 estimated=0 contended=1 too_short=1 uneven=1 q1=600000 median=900000 q3=1500000 iterations=1000 passes=1000 may_sleep=0 bytes=0 counter=COUNTER index=1 count=2 ;
END
for flags in -O0 '-O2 -ffast-math'; do
    # shellcheck disable=SC2086
    $CC -std=c99 $strict $flags ${SANITIZE-} -I. -o reports "$top_srcdir/tests/reports.c"
    ./reports | tr -d '\r' | LC_ALL=C sed "s/[^ -~]/~/g; s/$(get_macro CYCLES_COUNTER)/COUNTER/; s/ compiler=[^ ]*//" | diff expected -
done
[ ! -c /dev/full ] || ! ./reports >/dev/full || fail 'a failed write went unreported'

case $(uname) in Linux) libs='-lm -lpthread' ;; *) libs= ;; esac
for level in -O0 -O2; do
    # shellcheck disable=SC2086
    $CC -std=c99 $strict $level ${SANITIZE:+$SANITIZE -DSANITIZED} -I. -o real "$top_srcdir/tests/real-workloads.c" $libs
    assert_succeeds ./real
done

# The same as another POSIX system would compile it.
[ "$(uname)" = Linux ] || exit 0
# shellcheck disable=SC2086
$CC -std=c99 $strict -O2 -U__linux__ -DTHREADS -I. -o real "$top_srcdir/tests/real-workloads.c" $libs
assert_succeeds ./real
