#!/bin/sh
# The files of each earlier release, in tests/stored, generate the values that they did then.
. "${top_srcdir:?}/tests/lib.sh"
case $($CC -dumpmachine) in x86_64*linux*) ;; *) echo 'SKIP: the files are of x86-64 Linux' && exit 77 ;; esac

# assert_generated COUNTER KIND SCOPE BITS RATE SOURCE RESOLUTION OVERHEAD CPU_HZ
assert_generated() {
    assert_no_match out 'how each counter behaves'
    for macro in COUNTER KIND SCOPE BITS TICKS_PER_SECOND RATE_SOURCE RESOLUTION OVERHEAD CPU_HZ; do
        case $macro in
        KIND | SCOPE) assert_macro CYCLES_$macro "CYCLES_${macro}_$1" ;;
        BITS) [ $(($(get_macro CYCLES_BITS))) = "$1" ] || fail "CYCLES_BITS is not $1" ;;
        *) assert_macro CYCLES_$macro "$1" ;;
        esac
        shift
    done
    cat >user.c <<'END'
#include "cycles_measure.h"
int main(void)
{
    struct cycles_wide wide = {0, 0};
    return cycles_init() || !cycles_extend(&wide) || cycles_to_ns(CYCLES_TICKS_PER_SECOND) != 1000000000 ||
           cycles_elapsed(UINT32_MAX, 1) != (CYCLES_BITS == 32 ? 2 : 0);
}
END
    $CC -o user user.c
    ./user
}

create_project CYCLES_CONFIG_HEADER CYCLES_MEASURE_HEADER
while read -r release rate_hz step overhead site_cpu_hz cache_cpu_hz; do
    stored=$top_srcdir/tests/stored/$release
    assert_succeeds ./configure CONFIG_SITE="$stored.site"
    assert_generated x86-tsc FIXED SYSTEM 64 "$rate_hz" measured "$step" "$overhead" "$site_cpu_hz"
    assert_succeeds ./configure CONFIG_SITE="$stored.site" --host=x86_64-board-linux-gnu --with-counter=gettimeofday
    assert_generated gettimeofday OS SYSTEM 64 1000000000 os 1000 0 "$site_cpu_hz"
    assert_fails 'perf-read .*sees no PMU' ./configure CONFIG_SITE="$stored.site" --with-counter=core

    cat "$stored.cache" >config.cache
    assert_succeeds ./configure -C
    assert_generated x86-tsc FIXED SYSTEM 64 "$rate_hz" measured "$step" "$overhead" "$cache_cpu_hz"
    assert_succeeds ./configure -C --with-counter="$stored-counter.h"
    assert_generated "$release-counter" FIXED SYSTEM 32 1000000 declared 1 0 "$cache_cpu_hz"

    assert_succeeds ./configure SOURCE_DATE_EPOCH=1 --with-counter="$stored-counter.h"
    assert_generated "$release-counter" FIXED SYSTEM 32 1000000 architecture '' '' ''
done <<'END'
0.1.0 2596096000 26 52 3900000000 4000000000
0.2.0 2445406000 25 73 3000000000 3020000000
END

# Each fragment that a counter file of those releases could include resolves with CYCLES_CONFIG_HEADER
# alone, and compiles. The flags supply what its counter file or its system would define.
create_project CYCLES_CONFIG_HEADER 'cp -R confdefs.cycles unpacked'
printf '#include "%s.h"\n' calibrate/quantile calibrate/rate calibrate/reference core/keep core/scale os/thread |
    cat "$top_srcdir/tests/stored/0.1.0-counter.h" - >probed.h
assert_succeeds ./configure --with-counter=./probed.h
assert_match out 'how each counter behaves'
while read -r flags names; do
    for name in $names; do
        printf '#include "base/compiler.h"\n#include "%s.h"\n' "$name" >fragment.c.in
        awk -f unpacked/build-aux/c-source.awk -f unpacked/build-aux/generate.awk unpacked fragment.c.in prefix=cycles >fragment.c
        assert_no_match fragment.c '#include "'
        # shellcheck disable=SC2046,SC2086 # the flags are words
        assert_succeeds $CC $(echo "$flags" | tr ';' ' ') -std=c99 -Werror=implicit-function-declaration -fsyntax-only \
            -I"$top_srcdir/tests/cross/mock" -DCYCLES_COUNTER='"stored"' fragment.c
    done
done <<'END'
-O0 core/keep core/scale core/unwrap calibrate/quantile calibrate/rate calibrate/reference
-O0 base/compiler base/keep base/rate base/reference base/registers base/scale base/statistics
-O0 base/traits base/unknown base/unwrap arch/arm arch/riscv arch/x86 arch/x86-declared
-O0 os/affinity os/clock os/code-pages os/mach os/monotonic os/perf os/perf-abi os/thread os/wall
-DCYCLES_REGISTER_="tick" arch/sparc
-Dcycles_read_pmc_(counter,value)=0 os/perf-page
-D__stdcall=;-D__declspec(attribute)= os/qpc
-D__stdcall=;-D__declspec(attribute)=;-DCYCLES_CLOCK_ os/windows-thread
-xc++;-w;-DCYCLES_KEEP_AT_(address)=(void)(address) base/keep-cxx
END
