#!/bin/sh
# Cache and site files.
. "${top_srcdir:?}/tests/lib.sh"
require_tsc

# A compiler that logs each call on a file of the probe.
cat >cc <<END
#!/bin/sh
case \$* in *confdefs.cycles*) echo "\$*" >>"$work/probed" ;; esac
exec $CC "\$@"
END
chmod +x cc
assert_uncompiled() {
    : >probed
    assert_succeeds "$@"
    assert_no_match probed .
}

# The package needs the probe for cycles-info with any counter, but not from a cache.
assert_succeeds configure -C CC=./cc
assert_match probed probe
cp cycles.h first.h
assert_uncompiled configure -C CC=./cc --with-counter=portable

create_minimal_project CYCLES_CONFIG_HEADER
assert_cached() { assert_uncompiled ./configure -C CC=./cc "$@"; }
assert_cached
assert_macro CYCLES_COUNTER x86-tsc
assert_match cycles.h '^#define CYCLES_RATE_SOURCE "(measured|declared)"'
cmp cycles.h first.h
touch -t 200001010000 cycles.h
assert_cached
[ -z "$(find cycles.h -newer cc)" ] || fail 'an unchanged header was written again'

assert_cached --with-counter=monotonic
assert_macro CYCLES_COUNTER monotonic
assert_macro CYCLES_TICKS_PER_SECOND 1000000000
assert_cached --with-counter-hz=1GHz --with-cpu-hz=2GHz
assert_match out 'WARNING: --with-counter-hz gives 1000000000 Hz, but [0-9]+ Hz was measured'
assert_macro CYCLES_TICKS_PER_SECOND 1000000000
assert_macro CYCLES_RATE_SOURCE user
assert_macro CYCLES_CPU_HZ 2000000000
assert_cached --with-counter=portable
assert_macro CYCLES_CPU_HZ ''
assert_cached
cmp cycles.h first.h

rm cycles.h
assert_succeeds ./config.status cycles.h
cmp cycles.h first.h

cp config.cache valid.cache
while read -r name value; do
    sed "/^cycles_cv_$name=/d" valid.cache >config.cache
    echo "cycles_cv_$name='$value'" >>config.cache
    assert_fails "cycles_cv_$name is invalid" ./configure -C CC=./cc
    cmp cycles.h first.h
done <<'END'
x86_tsc_hz
x86_tsc_hz 0
x86_tsc_hz 024000000
x86_tsc_hz 2445 410000
x86_tsc_hz 18446744073709551616
x86_tsc_overhead 1+1
x86_tsc_hz_source "; int x; "
auto x86-tsc monotonic
target x86 x86-ts
END

# A cache is discarded when its compiler changes, but not values from the command line or a site file.
enter_directory stale
create_minimal_project CYCLES_CONFIG_HEADER
# write_compiler FLAG: replaces ./cc, whose name stays the same.
write_compiler() { printf '#!/bin/sh\nexec %s %s "$@"\n' "$CC" "$1" >cc && chmod +x cc; }
# edit_cache NAME VALUE
edit_cache() {
    sed "/^cycles_cv_$1=/d" config.cache >edited
    [ -z "$2" ] || echo "cycles_cv_$1=\${cycles_cv_$1=$2}" >>edited
    mv edited config.cache
}
echo cycles_cv_x86_tsc_resolution=77 >partial.site
configure_cached() { assert_succeeds ./configure -C CC=./cc CONFIG_SITE=./partial.site cycles_cv_x86_tsc_overhead=88; }
write_compiler -DRELEASE=1
configure_cached
edit_cache x86_tsc_hz 123456789
configure_cached
assert_macro CYCLES_TICKS_PER_SECOND 123456789
write_compiler -DRELEASE=2
configure_cached
assert_match out 'the compiler or the CPU has changed'
assert_no_match cycles.h 123456789
assert_macro CYCLES_RESOLUTION 77
assert_macro CYCLES_OVERHEAD 88
configure_cached
assert_no_match out 'has changed|how each counter behaves'
assert_fails 'kvx-pm0 needs a Kalray compiler' ./configure -C CC=./cc --with-counter=kvx-pm0

# A cache without a fingerprint is kept, and so is a site file with another machine's.
edit_cache x86_tsc_hz 123456789
grep '^cycles_cv' config.cache >copied.site
edit_cache fingerprint ''
write_compiler -DRELEASE=3
configure_cached
assert_macro CYCLES_TICKS_PER_SECOND 123456789
rm config.cache
for _ in 1 2; do
    assert_succeeds ./configure -C CC=./cc CONFIG_SITE=./copied.site
    assert_macro CYCLES_TICKS_PER_SECOND 123456789
done

# A site file gives the header of a native build from the same measurements, with CRLF too.
enter_directory site
create_minimal_project CYCLES_CONFIG_HEADER
"$top_builddir/cycles-info" --site >board.site
export CONFIG_SITE=./board.site
assert_succeeds ./configure
assert_no_match out 'how each counter behaves'
assert_macro CYCLES_TICKS_PER_SECOND "$(sed -n "s/^cycles_cv_x86_tsc_hz='\(.*\)'/\1/p" board.site)"
mv cycles.h native.h
awk '{ print $0 "\r" }' board.site >crlf.site
CONFIG_SITE=./crlf.site
assert_succeeds ./configure --host=x86_64-board-linux-gnu
cmp cycles.h native.h

sed "s/^cycles_cv_architecture=.*/cycles_cv_architecture=arm64/" board.site >other.site
CONFIG_SITE=./other.site
assert_fails "architecture 'arm64', but this compiler is for x86" ./configure
sed -n "/^cycles_cv_x86_tsc_hz=/ s/...'\$//p" board.site >truncated.site
CONFIG_SITE=./truncated.site
assert_fails 'truncated.site' ./configure
for lines in 1 2 3 9 $(($(wc -l <board.site) - 1)); do
    sed "${lines}q" crlf.site >truncated.site
    ! awk -f "$top_srcdir/build-aux/site.awk" <truncated.site || fail "the first $lines lines pass for a complete file"
done
assert_fails 'site file ./truncated.site is incomplete' ./configure --host=x86_64-board-linux-gnu
printf '# What cyc' >truncated.site
assert_fails 'is incomplete' ./configure
echo 'cycles_cv_architecture=x86 cycles_cv_x86_tsc_hz=2000000000' >truncated.site
assert_succeeds ./configure --host=x86_64-board-linux-gnu --with-counter=x86-tsc
assert_macro CYCLES_TICKS_PER_SECOND 2000000000

# One value on the command line: the probe measures the rest, and does not label that one measured.
CONFIG_SITE=
assert_succeeds ./configure cycles_cv_x86_tsc_hz=123456789
assert_macro CYCLES_TICKS_PER_SECOND 123456789
assert_macro CYCLES_RATE_SOURCE cache
assert_match out 'WARNING: cycles_cv_x86_tsc_hz gives 123456789 Hz, but [0-9]+ Hz was measured'

# A user-defined counter's cache key depends on its text.
enter_directory own
create_minimal_project CYCLES_CONFIG_HEADER
sed 's/(FAULT)/(NONE)/' "$top_srcdir/tests/counters/faulty.h" >own.h
assert_succeeds ./configure -C --with-counter=./own.h
sed 's/(FAULT)/(DOES_NOT_ADVANCE)/' "$top_srcdir/tests/counters/faulty.h" >own.h
assert_fails 'does not advance' ./configure -C --with-counter=./own.h
