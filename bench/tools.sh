#!/bin/sh
# The time that configure, the compiler and cycles-info take.
. "${top_srcdir:?}/bench/lib.sh"
info=$top_builddir/cycles-info
build_stopwatch

# time_commands RUNS COMMAND...: sets ms1, ms2, ms3, kb2 and added_ms.
time_commands() {
    "$work/stopwatch" "$@" >timings
    read -r ms1 _ ms2 kb2 ms3 _ <timings
    added_ms=$(sed 's/.* //' timings)
}

enter_directory bare
create_project AC_PROG_CC
enter_directory macro
create_project AC_PROG_CC CYCLES_CONFIG_HEADER
cd "$work"
for directory in bare macro; do
    (cd $directory && ./configure -q -C)
done
time_commands 11 'cd bare && ./configure' 'cd macro && ./configure' "'$info'"
figure 'a bare AC_PROG_CC configure, in ms' "$ms1"
target 'what probing adds, in bare configures' "$(calc "$added_ms / $ms1")" '<=' 1.5
target "cycles-info's full report, in bare configures" "$(calc "$ms3 / $ms1")" '<=' 1
time_commands 21 'cd bare && ./configure -C' 'cd macro && ./configure -C' 'cd bare && ./configure'
target 'what the macro adds when cached, in bare configures' "$(calc "$added_ms / $ms3")" '<=' 0.15

for header in x86intrin cycles cycles_measure; do
    printf '#include <%s.h>\nint f(void) { return 0; }\n' $header >$header.c
done
compile="$CC -O2 -I'$top_builddir' -c"
time_commands 21 "$compile x86intrin.c" "$compile cycles.c" "$compile cycles_measure.c"
target 'compiling with <x86intrin.h> over compiling with cycles.h' "$(calc "$ms1 / $ms2")" '>=' 10
target 'compiling with <x86intrin.h> over compiling with cycles_measure.h' "$(calc "$ms1 / $ms3")" '>=' 8

for cpus in 256 2560; do
    root=cpus$cpus/sys/devices/system/cpu
    seq -f "$root/cpu%g/cpufreq" 0 $((cpus - 1)) >directories
    xargs mkdir -p cpus$cpus/proc <directories
    echo "0-$((cpus - 1))" >$root/online
    while read -r directory; do
        for setting in cpuinfo_max_freq=3700000 scaling_max_freq=3700000 scaling_min_freq=400000 scaling_governor=schedutil scaling_driver=acpi-cpufreq; do
            echo "${setting#*=}" >"$directory/${setting%=*}"
        done
        printf 'processor\t: 0\nmodel name\t: Example\ncpu MHz\t\t: 2100.000\nflags\t\t: %1500s\n\n' fpu
    done <directories >cpus$cpus/proc/cpuinfo
done
time_commands 21 "exec '$info' --json --sysroot=cpus256" "exec '$info' --json --sysroot=cpus2560"
target 'reading 2560 CPUs over reading 256' "$(calc "$ms2 / $ms1")" '<=' 12
target 'megabytes to read 2560 CPUs' "$(calc "$kb2 / 1000")" '<=' 10
