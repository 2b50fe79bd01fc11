#!/bin/sh
# Every source of a rate meets one rule, and cycles-info --check tests every generated constant.
. "${top_srcdir:?}/tests/lib.sh"

assert_succeeds configure -C CFLAGS=-O0
assert_match out '^ +candidate +rate, Hz +step +overhead +precision +result'
assert_match out '^\* .* the most precise safe counter'
key=$(get_macro CYCLES_COUNTER | tr - _) measured_hz=$(get_macro CYCLES_CPU_HZ)
[ -z "$measured_hz" ] || assert_match out "core clock  $measured_hz Hz \\(measured\\); turbo may change it by 15%"
cp cycles.h first.h

enter_directory project
create_minimal_project CYCLES_CONFIG_HEADER CYCLES_SUMMARY
cp ../first.h .
grep -v cpu_hz ../config.cache | grep '^cycles_cv' >rest.site

# configure_with_cpu_hz SOURCE HZ: configures with that core clock, where 4 GHz was measured.
configure_with_cpu_hz() {
    case $1 in
    cycles_cv_*) set -- "$1=$2" SOURCE_DATE_EPOCH=1 ;;
    *) set -- "$1=$2" ;;
    esac
    ./configure CONFIG_SITE=./rest.site cycles_cv_cpu_hz=4000000000 "$@"
}
sources='--with-cpu-hz cycles_cv_user_cpu_hz'
[ -f /etc/cpucyclespersecond ] || sources="$sources cpucyclespersecond"
for source in $sources; do
    assert_fails "error: .?$source gives 4200 Hz, but that rate must lie between" configure_with_cpu_hz "$source" 4200
    assert_succeeds configure_with_cpu_hz "$source" 3000000000
    assert_match out "WARNING: .?$source gives 3000000000 Hz, but 4000000000 Hz was measured"
    assert_match out "core clock  3000000000 Hz \\(.?$source\\)"
done
assert_succeeds configure_with_cpu_hz --with-cpu-hz 3.6GHz
assert_no_match out WARNING
assert_fails 'gives 42000000000 Hz, but that rate' configure_with_cpu_hz --with-cpu-hz 42GHz
assert_fails 'cycles_cv_cpu_hz gives 4200 Hz, but that rate' ./configure CONFIG_SITE=./rest.site cycles_cv_cpu_hz=4200
if [ "$(get_macro CYCLES_KIND first.h)" = CYCLES_KIND_FIXED ]; then
    assert_fails 'with-counter-hz gives 2596 Hz, but that rate' ./configure CONFIG_SITE=./rest.site --with-counter-hz=2596
    assert_fails "${key}_hz gives 2596 Hz, but that rate" ./configure "cycles_cv_${key}_hz=2596" --with-counter="$(get_macro CYCLES_COUNTER first.h)"
fi

cd "$work"
# build_info SED_SCRIPT: builds cycles-info with a header that the script has edited.
build_info() {
    sed "$1" first.h >cycles.h
    touch -r first.h cycles.h
    rm -f tools/cycles-info/header-check.o "cycles-info$EXEEXT"
    assert_succeeds make "cycles-info$EXEEXT"
}
# assert_detected MACRO VALUE PATTERN [SED_SCRIPT]
assert_detected() {
    build_info "s/^\\(#define $1\\) .*/\\1 $2/; ${4-}"
    assert_fails "is not valid on this machine: .*$3" "./cycles-info$EXEEXT" --check
}
assert_detected CYCLES_RESOLUTION 987654 'another step: [0-9]+ ticks, not 987654'
assert_succeeds "./cycles-info$EXEEXT" --json
assert_match out '"baked": \{"holds": false, "fault": "has another step'
assert_detected CYCLES_OVERHEAD 987654 'another overhead: [0-9]+ ticks, not 987654'
# The overhead would be reported first.
if [ "$measured_hz" ]; then
    assert_detected CYCLES_CPU_HZ 4200 'another clock: [0-9]+ Hz, not 4200' '/^#define CYCLES_OVERHEAD /d'
fi

# A laptop's core clock may well move between two steps of a busy test run.
(cd project && assert_succeeds ./configure CONFIG_SITE=./rest.site --without-cpu-hz)
touch -r first.h project/cycles.h && mv project/cycles.h first.h
build_info ''
assert_succeeds "./cycles-info$EXEEXT" --check
if [ "$(get_macro CYCLES_KIND)" = CYCLES_KIND_FIXED ]; then
    assert_detected CYCLES_TICKS_PER_SECOND "UINT64_C($(($(get_macro CYCLES_TICKS_PER_SECOND) * 101 / 100)))" 'another rate'
    assert_succeeds "./cycles-info$EXEEXT"
    assert_match out 'is NOT valid'
fi

# Without the constants that vary with the machine's load, the header is valid.
assert_succeeds configure -C CFLAGS=-O0 --with-counter=portable
assert_succeeds make "cycles-info$EXEEXT"
assert_succeeds "./cycles-info$EXEEXT" --json
assert_match out '"baked": \{"holds": true, "fault": null'
