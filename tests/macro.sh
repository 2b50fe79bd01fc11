#!/bin/sh
# cycles.m4 in other projects' configure scripts.
. "${top_srcdir:?}/tests/lib.sh"
require_tools autoconf

# What the macro adds to configure, and the length of cycles.h.
enter_directory size
create_project AC_PROG_CC
bare_bytes=$(wc -c <configure)
create_project AC_PROG_CC CYCLES_CONFIG_HEADER
added_bytes=$(($(wc -c <configure) - bare_bytes))
[ $added_bytes -le 170000 ] || fail "CYCLES_CONFIG_HEADER adds $added_bytes bytes; the maximum is 170000"
assert_no_match configure '^@file include/(cycles_|clock/|compat/|measure/|profile/|report/)'
create_minimal_project CYCLES_CONFIG_HEADER
# A cached cycles_cv_target selects another architecture, and cycles_cv_*_libs skips its compilation.
while read -r architecture counter expected unexpected; do
    key=$(echo "$counter" | tr - _)
    assert_succeeds ./configure SOURCE_DATE_EPOCH=1 --with-counter="$counter" --with-counter-hz=24MHz --with-cpu-hz=3GHz \
        cycles_cv_target="$architecture $counter" "cycles_cv_${key}_libs=none" "cycles_cv_${key}_traits=known=1 fence_=1" \
        "cycles_cv_${key}_resolution=1" "cycles_cv_${key}_overhead=9" </dev/null
    line_count=$(wc -l <cycles.h)
    [ "$line_count" -lt 450 ] || fail "cycles.h for $counter has $line_count lines; the maximum is 449"
    assert_match cycles.h "$expected"
    assert_no_match cycles.h "$unexpected|SUBST_"
done <<'END'
x86 x86-tsc __AVX__ __ARM|__riscv
arm64 arm64-vct __ARM_FEATURE_SVE __AVX|__thumb|__riscv
arm32 arm32-vct __ARM_FEATURE_MVE __AVX|_SVE|__riscv
riscv64 riscv-time __riscv_flen __AVX|__ARM
END
assert_succeeds ./configure --with-counter=portable
for macro in __AVX__ __ARM_FEATURE_SVE __ARM_FEATURE_MVE __riscv_flen; do
    assert_match cycles.h $macro
done
create_project AC_PROG_CC CYCLES_CONFIG_HEADER CYCLES_CLOCK_HEADER
assert_match configure '^@file include/clock/'
assert_no_match configure '^@file include/(compat|measure|profile|report)/'

# The embedded probe has the tokens of its sources, and no comments.
enter_directory plain
# shellcheck disable=SC2016
create_project AC_PROG_CC CYCLES_CONFIG_HEADER CYCLES_MEASURE_HEADER CYCLES_CLOCK_HEADER CYCLES_PROFILE_HEADER \
    CYCLES_COMPAT_HEADERS 'cp -R confdefs.cycles unpacked' 'echo "chosen: $CYCLES_COUNTER [[$CYCLES_LIBS]]"'
assert_succeeds ./configure -C
assert_match out "^chosen: $(get_macro CYCLES_COUNTER) \[(-l[a-z]+)?\]"
print_tokens() { $CC -E -P -I"$1/probes" -I"$1/include" "$1/probes/main.c" | tr -d ' \t\r\n'; }
print_tokens unpacked >embedded.txt
assert_match embedded.txt run_probe
print_tokens "$top_srcdir" | cmp - embedded.txt
for file in unpacked/probes/*.[ch]; do
    assert_no_match "$file" '/\*'
done

# From the same measurements, both routes generate the same headers.
grep ^cycles_cv config.cache >../measured.site
enter_directory package-route
assert_succeeds configure CONFIG_SITE=../measured.site
for header in cycles*.h cycles-compat/*.h; do
    cmp "$header" "../plain/$header"
done

# Each header finds the counter's, wherever the two are, and under its prefix.
enter_directory paths/build
create_project 'CYCLES_CONFIG_HEADER([./src/../gen//t.h], [my])' 'CYCLES_COMPAT_HEADERS([gen/deep/compat/])' \
    'CYCLES_COMPAT_HEADERS([.])' 'CYCLES_COMPAT_HEADERS([../outside])' 'CYCLES_CLOCK_HEADER([general/c.h])' \
    'CYCLES_MEASURE_HEADER([../m.h])'
assert_succeeds ./configure --with-counter=portable --with-cpu-hz=1GHz
for header in gen/deep/compat/cpucycles.h cycle.h ../outside/compcert_cycles.h general/c.h ../m.h; do
    assert_no_match $header '(^|[^a-z_])(cycles|CYCLES)_(now|compat|KIND|CPU_HZ)'
    printf '#include "%s"\nint main(void) { return !my_now(); }\n' $header >user.c
    # shellcheck disable=SC2086
    $CC -std=c99 $strict -o user user.c
    ./user
done
assert_match general/c.h '^#include "\.\./gen/t\.h"$'

# The macro changes no variable but its own, and leaves no file but the header.
enter_directory side-effects
create_project AC_PROG_CC 'AC_DEFINE([malloc], [absent], [])' 'AC_DEFINE([main], [1], [])' \
    'AC_CACHE_CHECK([a value], [my_cv_a], [my_cv_a=1])' 'set -- one two' 'set >before' \
    CYCLES_CONFIG_HEADER 'set >after' 'echo "arguments: $*"' \
    'AC_LANG_CASE([C], [], [m4_fatal([the language changed])])'
assert_succeeds ./configure CFLAGS='-std=c99 -Wall -Wextra -Wpedantic -Werror -Wno-strict-prototypes' CONFIG_SHELL=/bin/sh
assert_match out '^arguments: one two$'
sed -n 's/^\([A-Za-z_][A-Za-z0-9_]*\)=.*/\1/p' after | grep -Ev '^(cycles_|CYCLES_|as_|ac_cv_|ac_config_commands|BASH|PIPESTATUS|LINENO|_$)' |
    while read -r name; do
        [ "$(grep "^$name=" before)" = "$(grep "^$name=" after)" ] || fail "$name changed"
    done
[ -z "$(find . -name 'conf*' ! -name 'config*')" ] || fail "left behind: $(ls)"

# Two libraries' headers, with different counters, in one source file.
enter_directory two/a
create_project 'CYCLES_CONFIG_HEADER([include/liba/clock.h], [liba])' 'CYCLES_MEASURE_HEADER([bench/measure.h])' \
    'CYCLES_CONFIG_HEADER([again.h], [Again])'
assert_succeeds ./configure
assert_no_match include/liba/clock.h '(cycles|CYCLES)_[a-zA-Z]'
enter_directory two/b
create_project 'CYCLES_CONFIG_HEADER([b.h], [libb])' 'CYCLES_MEASURE_HEADER([b-measure.h])'
assert_succeeds ./configure --with-counter=portable
cat >both.c <<'END'
#include "../a/again.h"
#include "../a/bench/measure.h"
#include "b-measure.h"
int main(void)
{
    struct liba_bench a = LIBA_BENCH("a");
    struct libb_bench b = LIBB_BENCH("b");
    uint64_t x = Again_now();
    a.budget_ns = b.budget_ns = 1e6;
    LIBA_MEASURE(&a) LIBA_KEEP(x);
    LIBB_MEASURE(&b) LIBB_KEEP(x);
    return !a.passes || !b.passes || a.cycles_error < 0 || libb_to_ns(5) != 5 || AGAIN_BITS != LIBA_BITS;
}
END
# shellcheck disable=SC2086
$CC -std=c99 $strict -o both both.c
./both

# It runs where it is reached, with the flags of that moment, and not where it is not.
enter_directory optional
# shellcheck disable=SC2016
create_project 'AC_DEFUN([MINE], [AC_PROG_CC' 'CFLAGS="$CFLAGS -DFAULT=NONE"' \
    'AS_IF([test "$branch" = a], [CYCLES_CONFIG_HEADER([a.h], [a])])])' MINE \
    'if test "$branch" = b; then' 'CYCLES_CONFIG_HEADER([b.h], [b])' 'fi' CYCLES_SUMMARY
assert_succeeds ./configure --with-counter=no-such
assert_no_match out counter
assert_succeeds ./configure branch=b --with-counter="$top_srcdir/tests/counters/faulty.h"
assert_macro B_COUNTER faulty b.h
[ ! -f a.h ] || fail 'a header was written for the branch not taken'
assert_succeeds ./configure branch=a --with-counter="$top_srcdir/tests/counters/faulty.h"
assert_macro A_COUNTER faulty a.h

enter_directory bad
cp "$top_builddir/cycles.m4" aclocal.m4
# shellcheck disable=SC2016
for prefix in 9lives my-lib 'a b' '$x'; do
    printf 'AC_INIT([g], [1])\nCYCLES_CONFIG_HEADER([c.h], [%s])\n' "$prefix" >configure.ac
    assert_fails 'is not a C identifier' autoconf -f
done
for macro in MEASURE_HEADER COMPAT_HEADERS; do
    printf 'AC_INIT([g], [1])\nCYCLES_%s\n' $macro >configure.ac
    assert_fails 'must follow CYCLES_CONFIG_HEADER' autoconf -f
done

# config.status would take these for other names.
# shellcheck disable=SC2016
for call in 'CONFIG_HEADER([my dir/t.h])' 'CONFIG_HEADER([a:b.h])' 'CONFIG_HEADER([$dir/t.h])' \
    'CONFIG_HEADER([gen/])' "MEASURE_HEADER([it's.h])" 'CLOCK_HEADER([*.h])' 'COMPAT_HEADERS([my dir])'; do
    printf 'AC_INIT([g], [1])\nCYCLES_CONFIG_HEADER\nCYCLES_%s\n' "$call" >configure.ac
    assert_fails "CYCLES_${call%%\(*}: cannot write to" autoconf -f
done
