#!/bin/sh
# cycles inside CMake and Meson projects: options, flags, a second configure, and what goes wrong.
. "${top_srcdir:?}/tests/lib.sh"
# shellcheck source=tests/origins.sh
. "$top_srcdir/tests/origins.sh"
require_tools cmake meson ninja g++ llvm-ar clang

# A compiler with a space in its path, which tells when the probe is built.
enter_directory 'my tools'
printf '#!/bin/sh\ncase "$*" in *candidates.c*) echo >>"%s" ;; esac\nexec %s "$@"\n' "$work/probes" "$CC" >cc
chmod +x cc
echo '#define BOARD_TICKS 5' >board.h
tools=$PWD
assert_probe_count() { [ "$(wc -l <"$work/probes")" -eq "$1" ] || fail "the probe was not built just $1 times"; }

enter_directory 'my project'
mkdir subprojects
cp -R "$package" subprojects/cycles
chmod -R u+w subprojects
cat >user.c <<'END'
#include <cpucycles.h>
#include <stdio.h>
int main(void) { return printf("%s %lld\n", cpucycles_implementation(), cpucycles()) < 0; }
END
cp user.c user.cc
cat >timer.h <<'END'
#include <board.h>
#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_BITS 64
static inline uint64_t cycles_now(void) { return BOARD_TICKS * FACTOR; }
END
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(user \${LANGUAGE})
include_directories("$tools")
add_compile_options(-Wall -Werror -DFACTOR=2 \$<\$<CONFIG:Debug>:-O0>)
add_subdirectory(subprojects/cycles)
add_executable(user user.c user.cc)
if(LANGUAGE STREQUAL C)
  set_source_files_properties(user.cc PROPERTIES HEADER_FILE_ONLY ON)
else()
  set_source_files_properties(user.c PROPERTIES HEADER_FILE_ONLY ON)
endif()
target_link_libraries(user cycles::compat)
END
cat >meson.build <<'END'
project('user', 'c')
subproject('cycles')
executable('user', 'user.c', dependencies: dependency('cycles-compat'))
END
printf '%s\n' '[binaries]' "c = ['$tools/cc']" >native.ini
printf '%s\n' '[host_machine]' "system = 'linux'" "cpu_family = 'x86_64'" "cpu = 'x86_64'" "endian = 'little'" |
    cat native.ini - >cross.ini
echo 'set(CMAKE_SYSTEM_NAME Linux)' >cross.cmake
ls -AR subprojects >../sources

# The first and a later configure of the directory $build, and the spelling of an option.
configure_with_cmake() { cmake -B "$build" -G Ninja -DLANGUAGE=C -DCMAKE_C_COMPILER="$tools/cc" "$@"; }
reconfigure_with_cmake() { cmake "$build" "$@"; }
configure_with_meson() { meson setup "$build" --native-file native.ini -Dc_args="['-I$tools', '-DFACTOR=2']" "$@"; }
reconfigure_with_meson() { meson setup --reconfigure "$build" "$@"; }
format_option() {
    if [ "$system" = meson ]; then echo "-Dcycles:$1=$2"; else echo "-DCYCLES_$(echo "$1" | tr '[:lower:]' '[:upper:]')=$2"; fi
}

for system in cmake meson; do
    build="$system build"
    header=$build/subprojects/cycles/generated/include/cycles.h
    : >"$work/probes"
    assert_succeeds configure_with_$system "$(format_option cpu_hz 3GHz)"
    assert_succeeds ninja -C "$build"
    assert_succeeds "$build/user"
    assert_match out "^$(get_macro CYCLES_COUNTER "$header") [1-9]"
    assert_succeeds reconfigure_with_$system
    assert_succeeds ninja -C "$build"
    assert_match out 'no work to do'
    assert_probe_count 1

    assert_fails "no counter called 'x86'" reconfigure_with_$system "$(format_option counter x86)"

    # A compiler whose programs run here is still a cross compiler, if the project says so.
    build="$system cross"
    header=$build/subprojects/cycles/generated/include/cycles.h
    if [ $system = cmake ]; then set -- --toolchain "$PWD/cross.cmake"; else set -- --cross-file cross.ini; fi
    assert_succeeds configure_with_$system "$@"
    assert_match out 'this is a cross build'
    assert_match out "Name a counter with $(format_option counter '' | sed 's/^-D//; s/=$//'):"
    assert_no_match out with-counter
    assert_macro CYCLES_KIND CYCLES_KIND_OS "$header"
    assert_macro CYCLES_CPU_HZ '' "$header"

    # A counter file, which needs the project's flags. An edit to it is noticed.
    assert_succeeds reconfigure_with_$system "$(format_option counter ./timer.h)" "$(format_option counter_hz 1MHz)" \
        "$(format_option cpu_hz 3MHz)" "$(format_option symbol_prefix my)"
    assert_macro MY_TICKS_PER_SECOND 1000000 "$header"
    assert_succeeds ninja -C "$build"
    assert_succeeds "$build/user"
    assert_match out '^timer 30$'
    sed -i 's/FACTOR;/FACTOR + 1;/' timer.h
    assert_succeeds ninja -C "$build"
    assert_succeeds "$build/user"
    assert_match out '^timer 33$'
    sed -i 's/ + 1;/;/' timer.h
    assert_probe_count 1
done
ls -AR subprojects >../after
diff ../sources ../after

assert_succeeds cmake -B c++ -G Ninja -DLANGUAGE=CXX -DCYCLES_CPU_HZ=3GHz
assert_no_match out 'The C compiler'
assert_succeeds ninja -C c++
assert_succeeds c++/user

# A clone has no cycles-bake.
rm subprojects/cycles/cycles-bake
for system in cmake meson; do
    build="$system clone"
    assert_fails 'making it needs Autoconf' without_autotools configure_with_$system
done

# For Apple's linker, the empty library is the one that LLVM's ar makes.
llvm-ar --format=darwin rcs expected.a
sh "$top_srcdir/build-aux/empty-archive.sh" clang --target=arm64-apple-macos >libcpucycles.a
cmp expected.a libcpucycles.a
