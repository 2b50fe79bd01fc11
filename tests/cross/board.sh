#!/bin/sh
# Cross builds for an AArch64 board: with nothing known of it, and from its site file.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"

select_target arm64
build_machine=$($CC -dumpmachine)
unset CC # so that --host chooses the compiler
# The build machine's own rate, which must reach no header.
export cpucyclespersecond=1234567890

assert_nothing_measured() {
    for macro in CYCLES_RESOLUTION CYCLES_OVERHEAD CYCLES_CPU_HZ; do
        assert_macro $macro ''
    done
    assert_macro CYCLES_TICKS_PER_SECOND "$1"
}

# A compiler whose programs run here, as under binfmt_misc, and leave their names in ./ran.
cat >emulated-cc <<END
#!/bin/sh
$cc -static "\$@" || exit
output=a.out last=
for word; do
    case \$word in -c | -E | -v | -V | --version) exit ;; esac
    [ "\$last" != -o ] || output=\$word
    last=\$word
done
program=\$(mktemp "$work/program.XXXXXX") && mv "\$output" "\$program" || exit
printf '#!/bin/sh\necho "\$0" >>"%s"\nexec timeout $hang_timeout_s $emulator "%s"\n' "\$PWD/ran" "\$program" >"\$output"
chmod +x "\$output"
END
chmod +x emulated-cc

enter_directory looks-native
assert_succeeds configure CC="$work/emulated-cc"
assert_match out 'whether we are cross compiling\.\.\. no'
assert_match out 'WARNING: .*only emulates arm64.*the OS clock is used'
assert_match ran conftest
assert_no_match ran probe
assert_macro CYCLES_COUNTER monotonic
assert_nothing_measured 1000000000

enter_directory named
assert_succeeds configure --build="$build_machine" --host="$host" CC="$work/emulated-cc" \
    --with-counter=arm64-vct
[ ! -f ran ] || fail "a cross build ran $(cat ran)"
assert_nothing_measured ''
for flags in -O0 '-O2 -flto'; do
    compile_source "$cc $flags" -c -DEXPRESSION='cycles_elapsed(value, cycles_now())' "$cross/reads.c"
    for call in cycles_to_ns cycles_from_ns cycles_estimate_core; do
        assert_fails --with-counter-hz "$cc" -I. -c "${flags% *}" "${flags#* }" \
            -DEXPRESSION="$call(value)" "$cross/reads.c"
    done
done

enter_directory unnamed
assert_fails 'core needs measurements.*cross build' configure --host="$host" --with-counter=core
assert_match out 'one of: arm64-vct'
assert_succeeds configure --host="$host"
assert_match out 'WARNING: this is a cross build.*the OS clock is used'
assert_macro CYCLES_COUNTER monotonic
assert_nothing_measured 1000000000
build_info -O0
(unset cpucyclespersecond && run_emulated ./cycles-info --site) >"$work/board.site"
site=$work/board.site
cat "$site"

enter_directory from-site
assert_succeeds configure_for_target CONFIG_SITE="$site"
assert_no_match out 'nothing is measured'
assert_macro CYCLES_COUNTER "$(get_site_value auto "$site")"
assert_fails 'arm64-pmccntr cannot be used: .*kernel module' \
    configure_for_target CONFIG_SITE="$site" --with-counter=arm64-pmccntr
assert_succeeds configure_for_target CONFIG_SITE="$site" --with-counter=arm64-vct
for pair in TICKS_PER_SECOND:hz RATE_SOURCE:hz_source RESOLUTION:resolution OVERHEAD:overhead; do
    expected=$(get_site_value "arm64_vct_${pair#*:}" "$site")
    assert_macro "CYCLES_${pair%:*}" "$expected"
done
# An emulator may leave the core's clock unknown.
assert_macro CYCLES_CPU_HZ "$(get_site_value cpu_hz "$site" 2>/dev/null)"
build_info -O0
assert_succeeds run_emulated ./cycles-info --check
assert_program_passes -O0 "$suite"

enter_directory other-board
assert_succeeds configure_for_target CONFIG_SITE="$site" --with-counter=arm64-vct \
    --with-counter-hz=$(($(get_site_value arm64_vct_hz "$site") * 101 / 100))
build_info -O0
assert_fails 'is not valid.*another rate' run_emulated ./cycles-info --check

select_target riscv64
enter_directory other-architecture
assert_fails "architecture 'arm64', but this compiler is for riscv64" \
    configure_for_target CONFIG_SITE="$site"
[ ! -f cycles.h ] || fail 'a rejected site file left a header'

generate_headers x86_64 x86-tsc
assert_fails '#error "this header was configured for x86' aarch64-linux-gnu-gcc -fsyntax-only cycles.h
