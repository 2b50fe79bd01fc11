# shellcheck shell=sh
# What the kernel-*.sh and mock-*.sh tests share. Each sets host, a GNU triplet.
# shellcheck source=tests/lib.sh
. "${top_srcdir:?}/tests/lib.sh"
cross=$top_srcdir/tests/cross

# configure_counter COMMAND COUNTER ARGUMENT...: runs COMMAND for the host, in a directory of its own.
configure_counter() {
    require_tools "${host:?}-gcc" "$host-objdump" timeout
    generator=$1 counter=$2
    shift 2
    enter_directory "$counter-${host%%-*}"
    assert_succeeds "$generator" --host="$host" CC="$host-gcc" CFLAGS=-O1 --with-counter="$counter" "$@"
    assert_macro CYCLES_COUNTER "$counter"
}

# configure_package COUNTER ARGUMENT...: for a test that runs make. generate_headers is for the others.
configure_package() { configure_counter configure "$@"; }
generate_headers() { configure_counter run_cycles_bake "$@"; }

# compile_source OUTPUT ARGUMENT...: with the headers of the current directory.
compile_source() {
    # shellcheck disable=SC2086
    assert_succeeds "$host-gcc" -std=c99 -O2 $strict -pthread -I. -I"$top_srcdir/tests" -I"$top_srcdir/include" -o "$@"
}

# assert_instructions READ [FENCE]: cycles_now contains READ and no FENCE; cycles_begin has READ
# between two fences. The patterns match a line of the disassembly, after its address.
assert_instructions() {
    for call in now begin; do
        printf '#include "cycles.h"\n__attribute__((flatten)) uint64_t f(void) { return %s(); }\n' \
            "cycles_$call" >$call.c
        compile_source $call.o -c $call.c
        "$host-objdump" -dr --no-show-raw-insn $call.o | tr '\t' ' ' >$call.s
        assert_match $call.s ": +$1"
    done
    [ $# = 2 ] || return 0
    assert_no_match now.s ": +$2"
    [ "$(grep -Ec ": +$2" begin.s)" -ge 2 ] || { cat begin.s && fail "cycles_begin lacks two /$2/"; }
}

# select_kernel PATTERN: sets kernel to the last of Debian's netboot kernels that matches.
select_kernel() {
    # shellcheck disable=SC2231
    for kernel in /usr/lib/debian-installer/images/*/$1; do :; done
    [ -f "$kernel" ] || { echo "SKIP: there is no $kernel" && exit 77; }
}

# add_guest_programs DIRECTORY PROGRAM...: links the suite and these programs, as /DIRECTORY/NAME in the guest.
add_guest_programs() {
    directory=$work/root/$1
    shift
    mkdir -p "$directory"
    compile_source "$directory/suite" -static -s "$top_srcdir/tests/suite.c"
    for program; do
        case $program in
        cycles-info) assert_succeeds make cycles-info LDFLAGS='-static -s' && cp cycles-info "$directory" ;;
        perf) compile_source "$directory/perf" -static -s "$cross/guest-perf.c" "$cross/perf-other.c" ;;
        *) compile_source "$directory/$program" -static -s "$cross/guest-$program.c" ;;
        esac
    done
}

# With -icount "$icount_options", a guest's time is its count of instructions, 8 ns each, so that this machine's
# load changes nothing, and a sleep takes no time. QEMU 7.2 then hangs on MIPS, and with two 32-bit
# Arm CPUs.
# shellcheck disable=SC2034
icount_options=shift=3,sleep=off

# boot_guest EMULATOR ARGUMENT... <SCRIPT: runs a script of guest-init.c, and leaves the output of each
# command in a file named by its label. A QEMU that hangs may ignore SIGTERM.
boot_guest() {
    require_tools "$1" cpio
    cd "$work" || exit
    cat >root/script
    [ -f root/init ] || compile_source root/init -static -s "$cross/guest-init.c"
    chmod -R a+rX root
    (cd root && find . | cpio --quiet -o -H newc -R 0:0) >root.cpio
    shortcuts='cryptomgr.notests initcall_blacklist=init_kprobe_trace,slab_sysfs_init'
    timeout --foreground -s KILL "$hang_timeout_s" "$@" -m 256 -nographic -nic none -no-reboot \
        -kernel "$kernel" -initrd root.cpio -append "quiet panic=-1 $shortcuts" \
        </dev/null | tr -d '\r' | tee console
    assert_match console '^@ end$'
    awk '$1 == "@" { file = $2; next } file { print >file }' console
}

# assert_passed LABEL...: these commands of the guest exited with 0.
assert_passed() { for label; do assert_match "$label" '^# exit 0$'; done; }

# assert_aborted LABEL PATTERN: this one aborted with that message.
assert_aborted() { assert_match "$1" '^# signal 6$' && assert_match "$1" "$2"; }
