# shellcheck shell=sh
# What mock-x86-pmc.sh and mock-riscv-pmc.sh share. Each sets host, and emulator to a qemu-user.
# shellcheck source=tests/cross/guest.sh
. "${top_srcdir:?}/tests/cross/guest.sh"
require_tools "${emulator:?}"
echo 'MOCK: no kernel or PMU is involved; mock-perf-kernel.c stands in for both'

wraps=-Wl$(printf ',--wrap=%s' syscall mmap mmap64 munmap read close glob glob64)

# compile_with_mock OUTPUT ARGUMENT...: compiles against the mock.
compile_with_mock() { compile_source "$@" "$wraps" -L"$work" -lmock; }

# run_emulated PROGRAM ARGUMENT...: with no core file, which qemu-user would write itself.
run_emulated() (
    # shellcheck disable=SC3045
    ulimit -c 0
    exec timeout -s KILL "$hang_timeout_s" "$emulator" -L "/usr/${host:?}" -E LD_LIBRARY_PATH="$work:." "$@"
)

# create_pmu ROOT NAME TYPE [FILE TEXT]...: makes a PMU's directory in a mock /sys.
create_pmu() {
    directory=$1/sys/bus/event_source/devices/$2
    mkdir -p "$directory/events"
    echo "$3" >"$directory/type"
    shift 3
    while [ $# -gt 0 ]; do
        echo "$2" >"$directory/$1"
        shift 2
    done
}

# check_against_mock SETTING: tests the configured counter. SETTING enables user access to its register.
check_against_mock() {
    compile_source "$work/libmock.so" -shared -fPIC "$cross/mock-perf-kernel.c"
    compile_with_mock suite "$top_srcdir/tests/suite.c"
    assert_succeeds run_emulated ./suite

    create_pmu intel cpu_core 4 cpus 0-7 events/cpu-cycles event=0x3c
    create_pmu intel cpu_atom 8 cpus 8-15 events/cpu-cycles event=0x3c
    create_pmu intel uncore_imc 9 cpumask 0
    create_pmu arm armv8_cortex_a53 10 cpus 0-3 events/cpu_cycles event=0x0011
    create_pmu arm armv8_cortex_a72 11 cpus 4-5 events/cpu_cycles event=0x0011
    for type in 4 5 6 7 8; do create_pmu five kind$type $type cpus $type; done
    compile_with_mock cases "$cross/mock-perf.c"
    for case in every_register_and_width index_0 no_capability lock_changes hybrid_intel \
        hybrid_arm hybrid_half_opens too_many_kinds cannot_exclude errors; do
        assert_succeeds run_emulated ./cases $case
    done
    assert_fails 'cannot be read: pinned events occupy every counter' run_emulated ./cases end_of_file
    assert_fails 'cannot be read: Bad file descriptor' run_emulated ./cases read_fails

    compile_with_mock libother.so -shared -fPIC -fvisibility=hidden "$cross/perf-other.c"
    compile_with_mock linked -fvisibility=hidden "$cross/mock-perf-modules.c" -Wl,--no-as-needed -L. -lother
    assert_succeeds run_emulated ./linked shared libother.so
    compile_with_mock exporting -rdynamic "$cross/mock-perf-modules.c"
    assert_succeeds run_emulated ./exporting shared libother.so
    assert_match out '^unloaded'
    compile_with_mock plain "$cross/mock-perf-modules.c"
    assert_succeeds run_emulated ./plain apart libother.so
    assert_match out '^unloaded'

    assert_succeeds make cycles-info LDFLAGS="$wraps" LIBS=../libmock.so
    assert_succeeds run_emulated ./cycles-info --site
    assert_match out "^cycles_cv_${counter%-pmc}_pmc_works='yes'"
    assert_no_match out "^cycles_cv_auto='(.*-pmc|.*-cycle|perf-read)'"
    assert_succeeds run_emulated -E MOCK_CLOSED=1 ./cycles-info
    assert_match out "^  $counter +is not accessible in user mode; .*$1"
    assert_succeeds run_emulated -E MOCK_USER_MODE_ONLY=1 ./cycles-info
    assert_match out 'sudo sysctl kernel.perf_event_paranoid=1'
    assert_no_match out 'paranoid=2'
}
