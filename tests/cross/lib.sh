# shellcheck shell=sh disable=SC2034 # the tests use these variables
# What the cross tests share: the targets, and the checks that every counter goes through.
# shellcheck source=tests/lib.sh
[ "${package-}" ] || . "${top_srcdir:?run the tests with make check-cross}/tests/lib.sh"

cross=$top_srcdir/tests/cross
suite=$top_srcdir/tests/suite.c
require_tools timeout clang-19

# set_linux_target HOST EMULATOR [CLANG]: Debian's cross compiler and glibc.
set_linux_target() {
    host=$1 cc=$1-gcc emulator=$2 objdump=$1-objdump link=-static
    clang=${3-clang-19 --target=$1}
}

# set_freestanding_target HOST OBJDUMP CC...: no libc; programs start in start.c.
set_freestanding_target() {
    host=$1 objdump=$2
    shift 2
    cc="$* -ffreestanding" link='-static -nostdlib' start=$cross/start.c
    case $cc in clang*) require_tools ld.lld-19 && clang=$cc link="$link -fuse-ld=lld" ;; esac
}

# set_board SYSTEM ADDRESS OPTIONS: bare metal, with a clock that counts instructions, so that runs repeat.
set_board() {
    emulator="qemu-system-$1 $3 -display none -nic none -semihosting -kernel"
    link="$link -Wl,-Ttext=$2"
}

# Software floating point, from the only 32-bit Arm libgcc at hand.
use_arm_libgcc() {
    require_tools arm-linux-gnueabihf-gcc
    libs=$(arm-linux-gnueabihf-gcc -print-libgcc-file-name)
}

set_rv32_target() {
    set_freestanding_target "$1" riscv64-linux-gnu-objdump riscv64-linux-gnu-gcc -march="$2" -mabi=ilp32 \
        -fno-pie -mcmodel=medany "$3"
    clang="clang-19 --target=riscv32-none-elf -march=$2 -ffreestanding" link="$link -Wl,--no-relax"
}

# select_target NAME: sets the tools. Those that are empty do not exist for it.
select_target() {
    target=$1 clang='' cxx='' emulator='' libs='' start='' start_flags='' exe=''
    nanosecond='-icount shift=0,sleep=off'
    case $target in
    x86_64) set_linux_target x86_64-linux-gnu 'qemu-x86_64 -cpu qemu64' && cxx=g++ ;;
    musl) set_linux_target x86_64-linux-musl env '' && cc=musl-gcc objdump=objdump ;;
    i686) set_linux_target i686-linux-gnu qemu-i386 ;;
    pentium2) set_linux_target i686-linux-gnu 'qemu-i386 -cpu pentium2' ;;
    arm64) set_linux_target aarch64-linux-gnu qemu-aarch64 ;;
    armv7) set_linux_target arm-linux-gnueabihf qemu-arm ;;
    armv6)
        set_linux_target arm-linux-gnueabihf 'qemu-arm -cpu cortex-a15'
        cc="$cc -marm -march=armv6+fp" clang="$clang -marm -march=armv6"
        ;;
    armv6t2) set_linux_target arm-linux-gnueabihf '' '' && cc="$cc -mthumb -march=armv6t2+fp" ;;
    riscv64) set_linux_target riscv64-linux-gnu qemu-riscv64 ;;
    ppc) set_linux_target powerpc-linux-gnu qemu-ppc ;;
    ppc64le) set_linux_target powerpc64le-linux-gnu qemu-ppc64le ;;
    s390x) set_linux_target s390x-linux-gnu qemu-s390x ;;
    sparc64) set_linux_target sparc64-linux-gnu qemu-sparc64 ;;
    mips64el) set_linux_target mips64el-linux-gnuabi64 qemu-mips64el ;;
    alpha) set_linux_target alpha-linux-gnu qemu-alpha '' && link="$link -Wl,--no-relax" ;;
    hppa) set_linux_target hppa-linux-gnu qemu-hppa '' ;;
    windows) set_linux_target x86_64-w64-mingw32 wine && cxx=$host-g++ exe=.exe ;;
    sparc32) set_freestanding_target sparc-linux-gnu sparc64-linux-gnu-objdump sparc64-linux-gnu-gcc -m32 ;;
    riscv32) set_rv32_target riscv32-linux-gnu rv32imafdc -D__linux__ && emulator=qemu-riscv32 ;;
    loong64)
        set_freestanding_target loongarch64-linux-gnu '' clang-19 --target=loongarch64-linux-gnu -mno-lsx
        emulator=qemu-loongarch64
        ;;
    rv32imac) set_rv32_target riscv32-none-elf rv32imac -U__linux__ ;;
    riscv32-board)
        set_rv32_target riscv32-none-elf rv32imafdc -U__linux__
        set_board riscv32 0x80000000 '-M virt -bios none -icount shift=10,sleep=off'
        link="$link -Wl,-N,--build-id=none,--no-warn-rwx-segments"
        ;;
    riscv64-board)
        set_freestanding_target riscv64-none-elf riscv64-linux-gnu-objdump riscv64-linux-gnu-gcc -fno-pie \
            -mcmodel=medany -U__linux__ -nostdlib
        set_board riscv64 0x80000000 '-M virt -bios none -icount shift=10,sleep=off'
        link="$link -Wl,--no-relax,-N,--build-id=none,--no-warn-rwx-segments"
        ;;
    cortex-a57)
        set_freestanding_target aarch64-none-elf aarch64-linux-gnu-objdump clang-19 --target=aarch64-none-elf
        set_board aarch64 0x40200000 "-M virt -cpu cortex-a57 $nanosecond"
        link="$link -Wl,-N"
        ;;
    cortex-a15)
        set_freestanding_target arm-none-eabi arm-linux-gnueabihf-objdump clang-19 --target=armv7a-none-eabi \
            -mfloat-abi=soft
        set_board arm 0x40200000 "-M virt -cpu cortex-a15 $nanosecond" && use_arm_libgcc
        link="$link -Wl,-N"
        ;;
    cortex-m3)
        set_freestanding_target arm-none-eabi arm-linux-gnueabihf-objdump clang-19 --target=thumbv7m-none-eabi
        set_board arm 0x1000 "-M mps2-an385 $nanosecond" && use_arm_libgcc
        link="$link -Wl,-N,--section-start=.vectors=0"
        ;;
    microbit) # The stack lies at the foot of the 16 kB of RAM, so that an overflow faults.
        set_freestanding_target arm-none-eabi arm-none-eabi-objdump arm-none-eabi-gcc -mcpu=cortex-m0 -mthumb
        set_board arm 0x1000 '-M microbit -icount shift=6,sleep=off'
        clang='clang-19 --target=thumbv6m-none-eabi -ffreestanding' libs=-lgcc
        link="$link -Wl,--section-start=.vectors=0,-Tbss=0x20000000,-Tdata=0x20003000"
        start_flags='-DOWN_LIBGCC -DSTACK_BYTES=0x2000'
        ;;
    mps2) # A Cortex-M3 with its own libgcc.
        set_freestanding_target arm-none-eabi arm-none-eabi-objdump arm-none-eabi-gcc -mcpu=cortex-m3 -mthumb
        set_board arm 0x1000 '-M mps2-an385 -icount shift=6,sleep=off'
        clang='clang-19 --target=thumbv7m-none-eabi -ffreestanding' libs=-lgcc start_flags=-DOWN_LIBGCC
        link="$link -Wl,--section-start=.vectors=0,-Tbss=0x20000000,-Tdata=0x20100000"
        ;;
    lx106) # Its libgcc leaves floating point to the ESP8266's ROM, which QEMU lacks.
        set_freestanding_target xtensa-lx106-elf xtensa-lx106-elf-objdump xtensa-lx106-elf-gcc
        set_board xtensa 0x50001000 "-M sim -cpu lx106 $nanosecond"
        link="$link -Wl,-N,--section-start=.vectors=0x50000000,--no-warn-rwx-segments"
        start_flags='-DOWN_LIBGCC -mtext-section-literals'
        ;;
    *) fail "there is no target $target" ;;
    esac
    require_tools "${cc%% *}" ${objdump:+"$objdump"} ${cxx:+"$cxx"} ${emulator:+"${emulator%% *}"}
}

# Sets tsc_hz. Under qemu-user most counters are this machine's TSC, so that is their true rate.
measure_tsc() {
    require_tsc
    assert_succeeds "$top_builddir/cycles-info" --site
    tsc_hz=$(get_site_value x86_tsc_hz out)
}

# get_site_value NAME FILE: prints a cache value, which must be there.
get_site_value() { sed -n "s/^cycles_cv_$1='\\(.*\\)'.*/\\1/p" "$2" | grep . || fail "$2 does not define cycles_cv_$1"; }

configure_for_target() { configure --host="$host" CC="$cc" "$@"; }

# configure_counter COMMAND TARGET COUNTER OPTION...: runs COMMAND in a new directory.
configure_counter() {
    select_target "$2"
    generator=$1 counter=$(basename "$3" .h) choice=$3
    shift 3
    enter_directory "$target-$counter"
    assert_succeeds "$generator" --with-counter="$choice" "$@"
    assert_macro CYCLES_COUNTER "$counter"
}

# configure_package TARGET COUNTER OPTION...: for a test that runs make.
configure_package() { configure_counter configure_for_target "$@"; }

# generate_headers TARGET COUNTER OPTION...: for any other test.
generate_headers() { configure_counter generate_for_target "$@"; }
generate_for_target() { run_cycles_bake --host="$host" CC="$cc" "$@"; }

# The boards of delay.c, as CORE:TARGET:COUNTER:RATE. Each runs an instruction in 64 ns.
delay_boards='Cortex-M0:microbit:cortexm-systick:16MHz Cortex-M3:mps2:cortexm-systick:25MHz
RV32:riscv32-board:riscv-mcycle:1GHz'

# generate_delay_headers ROW: ROW is one of delay_boards.
generate_delay_headers() {
    # shellcheck disable=SC2046 # the fields are words
    set -- $(echo "$1" | tr : ' ')
    generate_headers "$2" "$3" --with-counter-hz="$4"
    emulator=$(echo "$emulator" | sed 's/shift=[0-9]*/shift=6/')
}

# The boards of exact-counts.c, as CORE:TARGET:COUNTER:RATE.
measure_boards='Cortex-M0:microbit:cortexm-systick-shared:16MHz Cortex-M3:mps2:cortexm-systick-shared:25MHz
RV32:riscv32-board:riscv-mcycle:16MHz'

# generate_measure_headers ROW: ROW is like those of measure_boards. On RV32, an instruction is a cycle.
generate_measure_headers() {
    generate_delay_headers "$1"
    [ "$counter" != riscv-mcycle ] || emulator=$(echo "$emulator" | sed 's/shift=[0-9]*/shift=0/')
}

# Sets flash_bytes and stack_bytes, of footprint.c with its start-up code and libgcc.
measure_footprint() {
    assert_program_passes -Os -ffunction-sections -fdata-sections -Wl,--gc-sections,-u,_start "$cross/footprint.c"
    stack_bytes=$(sed -n 's/.* stack_bytes=\([0-9]*\) .*/\1/p' out)
    flash_bytes=$("$host-size" test | awk 'NR == 2 { print $1 + $2 }')
}

# shellcheck disable=SC2086 # the tools and their flags are lists of words
{
    # compile_source COMPILER ARGUMENT...
    compile_source() {
        compiler=$1
        shift
        assert_succeeds $compiler $strict -I. "$@"
    }

    # build_program PROGRAM ARGUMENT...
    build_program() {
        program=$1$exe
        shift
        [ -z "$start" ] || [ -f start.o ] || compile_source "$cc" -O1 $start_flags -c "$start"
        compile_source "$cc" -std=c99 -O2 $link ${start:+start.o} "$@" $libs -o "$program"
    }

    # build_info LEVEL
    build_info() { assert_succeeds make "cycles-info$exe" CFLAGS="$1 $strict" LDFLAGS="$link"; }

    # run_emulated PROGRAM ARGUMENT...
    run_emulated() {
        program=$1$exe
        shift
        timeout -k 5 "$hang_timeout_s" $emulator "$program" "$@" </dev/null
    }
}

# assert_program_passes ARGUMENT...: builds a program, and runs it.
assert_program_passes() {
    build_program test "$@"
    assert_succeeds run_emulated ./test
    assert_match out passed
    cat out
}

# disassemble_expression EXPRESSION FLAG...: leaves its instructions in ./code, one a line and without padding.
disassemble_expression() {
    expression=$1
    shift
    set -- "$@" -DEXPRESSION="$expression" -D"$(echo "$counter" | tr a-z- A-Z_)" "$cross/reads.c"
    if [ "$objdump" ]; then
        compile_source "$cc" -c -o code.o "$@"
        "$objdump" -dr --no-show-raw-insn code.o >listing
        sed -n 's/^ *[0-9a-f]*:[[:space:]]//p' listing >instructions
    else # Debian 12's binutils know no LoongArch
        compile_source "$cc" -S -o listing "$@"
        grep '^[[:space:]][a-z]' listing >instructions
    fi
    tr '\t' ' ' <instructions | sed 's/  */ /g; s/^ //; s/ $//' | grep -Ev '^(u?nopr?|\.)' >code
}

# Sets read and fence to the patterns of the counter's instructions.
expect_instructions() {
    case $target:$counter in
    i686:x86-tsc | pentium2:x86-tsc) read=rdtsc fence=cpuid ;;
    *:x86-tsc) read=rdtsc fence=lfence ;;
    *:arm64-vct) read='mrs x[0-9]+, cntvct_el0' fence=isb ;;
    *:arm64-pmccntr) read='mrs x[0-9]+, pmccntr_el0' fence=isb ;;
    *:arm32-vct) read='mrrc 15, 1, r[0-9]+, r[0-9]+, cr14' fence='isb|0xf57ff06f' ;;
    *:arm32-pmccntr) read='mrc 15, 0, r[0-9]+, cr9, cr13, \{0\}' fence='isb|0xf57ff06f' ;;
    *:arm32-1176)
        read='mrc 15, 0, r[0-9]+, cr15, cr12, \{1\}' fence='mcr 15, 0, r[0-9]+, cr7, cr5, \{4\}'
        ;;
    *:cortexm-dwt | *:board-timer) read='ldr r[0-9]+, \[r' fence='dsb sy;isb' ;;
    *:cortexm-systick) read='ldr r[0-9]+, \[r' fence='dsb sy;isb' ;;
    *:xtensa-ccount) read='rsr\.ccount' fence='memw;isync' ;;
    *:riscv-mcycle) read='csrr [a-z0-9]+,mcycle;|0xb0002[0-9a-f]{3}' fence=fence ;;
    *:riscv-time) read='rdtime ' fence=fence ;;
    *:riscv-cycle) read='rdcycle ' fence=fence ;;
    *:ppc-tb) read='mftb ' fence=isync ;;
    *:s390x-stckf) read=stckf fence='br %r0' ;;
    *:sparc-tick) read='rd %tick' fence='membar #Sync' ;;
    *:sparc-stick) read='rd %(stick|sys_tick|asr24)' fence='membar #Sync' ;;
    *:mips-cc) read='rdhwr [a-z0-9]+,([$]2|hwr_cc;)' fence=sync ;;
    *:loong64-time) read='rdtime\.d' fence='dbar 0' ;;
    *:alpha-rpcc) read=rpcc fence='mb;trapb' ;;
    *:hppa-cr16) read='mfctl itmr' fence=sync ;;
    *) fail "the instructions of $counter are unknown" ;;
    esac
}

# cycles_now is the instruction alone, no longer than one written by hand; begin and end fence both sides.
check_instructions() {
    expect_instructions
    disassemble_expression 'by_hand()' -O2
    max_count=$(wc -l <code)
    disassemble_expression 'cycles_now()' -O2
    tr '\n' ';' <code >line
    assert_match line "$read"
    assert_no_match line "$fence"
    echo "$counter on $target: $(wc -l <code) instructions; by hand, $max_count"
    [ "$(wc -l <code)" -le "$max_count" ] || fail "cycles_now is longer than a hand-written read"
    for call in 'cycles_begin()' 'cycles_end()'; do
        disassemble_expression "$call" -O2
        tr '\n' ';' <code >line
        assert_match line "($fence).*$read.*($fence)"
    done
}

# Conversions neither divide nor call for floating point. The rate and core clock must be configured.
check_conversions() {
    division='div|mod|(df|sf)[23ds]|[ds]i[ds]f|aeabi_(d|f|u?l2)'
    for level in -O0 -O2; do
        disassemble_expression 'cycles_to_ns(value) ^ cycles_from_ns(value) ^ cycles_estimate_core(value)' $level
        assert_no_match listing "$division"
    done
    disassemble_expression 'CYCLES_CPU_HZ / value' -O2
    assert_match listing "$division"
}

# check_dialect STANDARD FLAG...: the headers are clean with each compiler that has this standard.
check_dialect() {
    standard=$1
    shift
    set -- -std="$standard" -O2 "$@" "$cross/dialect.c"
    case $standard:$cxx in
    c++26:?*) gnu='' && set -- -x c++ -nostdinc++ "$@" ;; # Debian's cross compilers are GCC 12
    c++*:) gnu='' && set -- -x c++ -nostdinc++ "$@" ;; # this machine's C++ library would not fit
    c++*) gnu=$cxx && set -- -x c++ "$@" ;;
    *) gnu=$cc ;;
    esac
    [ -z "$gnu" ] || compile_source "$gnu" "$@"
    [ -z "$clang" ] || [ "$clang" = "$gnu" ] || compile_source "$clang" "$@"
}

# check_assembly FLAG...: code is generated by the compilers that build no program for this target.
check_assembly() {
    if [ "$clang$cxx" ]; then check_dialect c++11 -c "$@"; else check_dialect c2x -c "$@"; fi
}

# Every counter gets the oldest and the latest standards; compilers.sh has those in between.
check_dialects() {
    for each in c99 c2x ${cxx:+c++20} c++26; do
        check_dialect "$each" -fsyntax-only
    done
    check_assembly -O0
    check_assembly -O2 -DCOUNTER_ONLY
}

# The optimizer takes a second for cycles_measure.h, so it runs once for each instruction set that
# has its own reference loops or register constraints.
check_optimized_measurement() { check_assembly -O2; }

# check_include_order HEADER [FLAG...]: the headers go before a system header, and after it.
check_include_order() {
    header=$1
    shift
    for order in BEFORE AFTER; do
        check_dialect c99 -fsyntax-only -D$order="<$header>" "$@"
        check_dialect c++11 -fsyntax-only -D$order="<$header>" "$@"
    done
}

# The checks of a register counter that do not run it.
inspect_counter() {
    check_instructions
    check_dialects
}
