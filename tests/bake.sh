#!/bin/sh
# cycles-bake, as a file that is copied into a project.
. "${top_srcdir:?}/tests/lib.sh"

enter_directory 'my project'
cp "$package/cycles-bake" .
run_bake() { sh cycles-bake "$@"; }
# assert_files DIRECTORY FILE...: DIRECTORY contains exactly these files.
assert_files() {
    directory=$1
    shift
    found=$(cd "$directory" && find . ! -type d -o -name '.cycles*' | LC_ALL=C sort | tr '\n' ' ')
    [ "$found" = "${*:+$* }" ] || fail "$directory contains $found"
}
assert_headers() {
    assert_files "$1" ./cycles-compat/compcert_cycles.h ./cycles-compat/cpucycles.h ./cycles-compat/cycle.h \
        ./cycles.h ./cycles_clock.h ./cycles_measure.h ./cycles_profile.h
}

# Two concurrent runs, from an empty directory.
run_bake --output='gen 1' >first 2>&1 &
assert_succeeds run_bake --output 'gen 1' --cache-file=cache CFLAGS='-MMD -MP'
wait $!
assert_match out 'how each counter behaves'
assert_headers 'gen 1'
[ "$(echo *)" = 'cache cycles-bake first gen 1 out' ] || fail "it left $(echo *)"
# shellcheck disable=SC2086
$CC -std=c99 $strict -I'gen 1' -o suite "$top_srcdir/tests/suite.c"
./suite

# A cache skips the probe, and an unchanged header is not rewritten.
assert_succeeds run_bake --output='gen 1' --cache-file=cache
touch -t 200001010000 'gen 1'/*.h 'gen 1'/*/*.h
assert_succeeds run_bake --output='gen 1' --cache-file=cache
assert_no_match out 'how each counter behaves'
[ -z "$(find 'gen 1' -type f -newer cycles-bake)" ] || fail 'an unchanged header was written'

# The package's configure generates the same from the same measurements. A site file overrides a cache.
grep '^cycles_cv' cache >'a board.site'
(enter_directory package && cp ../my*/*.site site && assert_succeeds configure CONFIG_SITE=./site)
assert_succeeds run_bake --output=same --cache-file=cache CONFIG_SITE='a board.site'
for header in same/*.h same/*/*.h; do
    cmp "$header" "../package/${header#same/}"
done
echo cycles_cv_cpu_hz=1230000000 >>'a board.site'
assert_succeeds run_bake --output=same --cache-file=cache CONFIG_SITE='a board.site'
assert_macro CYCLES_CPU_HZ 1230000000 same/cycles.h

# A cache that outlives its compiler: the name stays, but the new one targets an unknown architecture.
case $($CC -dumpmachine) in x86_64*linux*)
    # shellcheck disable=SC2016
    printf '#!/bin/sh\nexec %s $target_flags "$@"\n' "$CC" >compiler
    chmod +x compiler
    assert_succeeds run_bake --output=stale --cache-file=stale.cache --with-counter=generic CC=./compiler
    assert_macro CYCLES_COUNTER x86-tsc stale/cycles.h
    assert_succeeds env target_flags=-D__arm64ec__ sh cycles-bake --output=stale \
        --cache-file=stale.cache --with-counter=generic CC=./compiler
    assert_macro CYCLES_COUNTER monotonic stale/cycles.h
    ;;
esac

# The compiler and its flags are as in a makefile, and all paths start from the caller's directory.
mkdir 'my tools'
printf '#!/bin/sh\nexec %s "$@"\n' "$CC" >'my tools/cc'
chmod +x 'my tools/cc'
echo '#define BOARD_BITS 24' >'my tools/board.h'
cat >'my tools/timer.h' <<'END'
#include <board.h>
#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_BITS BOARD_BITS
static inline uint64_t cycles_now(void) { return sizeof NAME; }
END
assert_succeeds run_bake --output=. --host=board --libs --symbol-prefix=my --with-counter='my tools/timer.h' \
    --with-counter-hz=1MHz --with-cpu-hz=8MHz CC='my tools/cc' CFLAGS="-Werror -Wall -I'my tools'" CPPFLAGS='-DNAME=\"a\ b\"'
assert_match out '^( *-l[a-z]+)*$'
[ "$(wc -l <out)" -eq 1 ] || fail "--libs printed more: $(cat out)"
printf '#include <cpucycles.h>\nint main(void) { return cpucycles() != 32 || MY_MASK_ != 0xFFFFFF; }\n' >user.c
$CC -Icycles-compat -I'my tools' -DNAME='"a b"' -o user user.c
./user

# Bad input: one message, and the headers stay as they were.
assert_rejected() {
    pattern=$1
    shift
    assert_fails "$pattern" run_bake --quiet "$@"
    [ "$(grep -c '^cycles-bake: error' out)" = 1 ] || fail "not one message: $(cat out)"
}
assert_rejected 'with --output=DIR'
assert_rejected '--output needs a value' --output
assert_rejected "no option '--prefix=/usr'" --output=new --prefix=/usr
assert_rejected "no option '--with-countr'" --output=new --with-countr=portable
assert_rejected "no option 'portable'" --output=new portable
assert_rejected "'my-lib' is not a C identifier" --output=new --symbol-prefix=my-lib
[ ! -d new ] || fail 'a bad option made the directory'
assert_rejected "cannot write to the directory 'user.c/gen'" --output=user.c/gen
assert_rejected "cannot read the site file 'absent'" --output=new CONFIG_SITE=absent
assert_rejected 'user.c is not a cache' --output=new --cache-file=user.c
assert_rejected 'cannot write .*absent/cache' --output=new --cache-file=absent/cache
assert_files new
assert_rejected 'compiler no-such-cc does not work' --output=new CC=no-such-cc
assert_rejected 'compiler true does not work' --output=new CC=true
assert_rejected 'does not work with these flags' --output=new CFLAGS='-include absent.h'
assert_match out 'absent\.h'
assert_match out 'more in .*/new/config\.log'
assert_rejected 'cannot link a program' --output=new LIBS=-labsent
assert_match out absent
# As MSVC's cl, which takes __asm__ for a function's name.
assert_rejected 'has no GNU inline assembly' --output=new CC="$CC -D__asm__=unknown"
assert_files new ./config.log
assert_rejected 'needs four names' --output=new --option-names=A,B,C
names=--option-names=MY_COUNTER,MY_HZ,MY_CPU_HZ,MY_SITE
assert_rejected "MY_HZ: '0' is zero" --output=new $names --with-counter-hz=0
assert_rejected 'MY_CPU_HZ gives 42 Hz' --output=new $names --with-counter=generic --with-cpu-hz=42
assert_rejected 'MY_COUNTER=core needs measurements, but CONDA_BUILD' --output=new $names --with-counter=core CONDA_BUILD=1
assert_match out 'as MY_SITE'
assert_no_match out 'with-counter|CONFIG_SITE'
assert_succeeds run_bake --output=new --with-counter=portable
assert_headers new

cp -R new before
echo "another project's" >new/config.log
assert_rejected "no counter called 'x86'" --output=new --with-counter=x86
assert_match new/config.log "^another project's"
rm new/config.log new/cycles-bake.log
diff -r before new

# Its help, and its manual, name the same options.
assert_succeeds run_bake --help
awk -F '[ ,=]' '{ for (i = 1; i <= NF; i++) print $i }' out | sed -n 's/^--//p' | grep -v '^site' >options
assert_match options symbol-prefix
while read -r option; do
    assert_match "$top_srcdir/man/cycles-bake.1" "Fl -$option( |\$)"
done <options
