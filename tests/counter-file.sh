#!/bin/sh
# Users' counter files: any valid C is accepted, and an error names the rule that is broken.
. "${top_srcdir:?}/tests/lib.sh"
require_posix

awk '/^```/ { inside = $0 == "```h"; next } inside' "$top_srcdir/docs/new-counter.md" >example.h
cat >user.c <<'END'
#include "cycles.h"
int main(void) { return cycles_begin() > UINT32_MAX || cycles_elapsed(UINT32_MAX, 1) != 2 || cycles_init(); }
END
create_minimal_project CYCLES_CONFIG_HEADER

# configure_with LINE...: configures the manual's example with these lines added.
configure_with() {
    { sed "${edit-}" example.h && printf '%b\n' "$@"; } >own.h
    ./configure --with-counter=./own.h
}
assert_accepted() {
    assert_succeeds configure_with "$@"
    $CC -std=c99 -Wall -Werror -o user user.c
    ./user
}

assert_accepted 'static inline int __attribute__((cold)) cycles_init(void) { return 0; }' \
    '#if defined(CYCLES_CONFIGURE) // for the probe' '#include <stddef.h>' \
    'static const char *(cycles_doubt_)(void) { return NULL; }' '#endif'
assert_no_match cycles.h cycles_doubt_
assert_fails 'own cannot be used: says the file' configure_with '#if defined CYCLES_CONFIGURE && 1' \
    'static const char *\ncycles_refusal_\t(int error) { return "says the file"; }' '#endif'

export SOURCE_DATE_EPOCH=1
# Each case has one form of cycles_init on its first line, and one unrelated construct.
assert_accepted 'static inline int32_t cycles_init(void) { return 0; }' \
    '#ifdef ABSENT' 'static inline void cycles_fence_(void) {}' '#endif'
assert_accepted 'static inline const char *help(void) { return "call cycles_init(void)"; }' \
    '/* no cycles_fence_(void) here, nor' '#define CYCLES_BITS 64 */'
assert_accepted 'static inline int cycles_init\t(void) { return 0; }' \
    '#ifdef CYCLES_CONFIGURE' '#elif 1' 'static inline int cycles_spare_(void) { return 0; }' '#endif'
assert_match cycles.h cycles_spare_
edit='s|"os/monotonic.h"|<os/monotonic.h>|'
assert_accepted 'static inline int cycles_init(void) { return 0; };' \
    '# include"os/monotonic.h" /* again */'
[ "$(grep -c 'define CYCLES_CLOCK_ ' cycles.h)" = 1 ] || fail 'a fragment was inlined twice'
edit='/define CYCLES_BITS/d'
assert_accepted 'static inline int' 'cycles_init() { return 0; } // /*' \
    '#ifdef ABSENT' '#define CYCLES_BITS 64' '#else' '#define CYCLES_BITS (2 * 16)' '#endif'
# shellcheck disable=SC2086
assert_fails 'another width or kind' $CC -DABSENT -c user.c

edit=
assert_accepted '#define DEFINE(name) static inline int name(void) { return 0; }' 'DEFINE(cycles_init)' \
    '#ifdef CYCLES_CONFIGURE' '#include <absent/on/bare-metal.h>' '#if 0' '#define CYCLES_ARCHITECTURE_HZ_ 25' \
    '#else' '#define CYCLES_ARCHITECTURE_HZ_ 1000000' '#endif' '#endif'
assert_macro CYCLES_TICKS_PER_SECOND 1000000
assert_fails 'as a plain number' configure_with '#ifdef CYCLES_CONFIGURE' '#define CYCLES_ARCHITECTURE_HZ_ 25 * 1000' '#endif'
assert_fails 'unmatched #if' configure_with '#if 1'
assert_fails 'own cannot be used' configure_with 'static inline void cycles_init(void) {}'
assert_match out 'error'

while IFS='|' read -r edit message; do
    assert_fails "$message" configure_with
done <<'END'
s/inline uint64_t/inline uint32_t/|cycles_now_must_return_uint64_t
s/static inline uint64_t/uint64_t/|static.*cycles_now|cycles_now.*static
s/cycles_now/other/|cycles_now
/define CYCLES_BITS/d|own needs the line .#define CYCLES_BITS
s/BITS 32/BITS 65/|a number from 16 to 64
s/KIND_FIXED/KIND_FIXD/|own needs the line .#define CYCLES_KIND
s/SCOPE_SYSTEM/SCOPE_ALL/|needs CYCLES_SCOPE to be
END

edit=
mkdir bin
printf '#!/bin/sh\nexit 127\n' >bin/cksum
chmod +x bin/cksum
(PATH=$work/bin:$PATH && assert_fails 'needs cksum' configure_with)

# A counter in the package may have any number of hyphens in its name.
enter_directory hyphens
cp -R "$package" sources
chmod -R u+w sources
cp ../example.h sources/probes/counters/my-slow-timer.h
echo my-slow-timer >>sources/probes/counters/list
assert_succeeds sources/configure --disable-dependency-tracking --with-counter=my-slow-timer SOURCE_DATE_EPOCH=
assert_macro CYCLES_COUNTER my-slow-timer
assert_match config.log "^cycles_cv_my_slow_timer_works='?yes"
