#!/bin/sh
# Each project of examples/, natively and for AArch64, from the tarball and from git. From one site
# file, all give the headers that the package's configure gives.
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"
# shellcheck source=tests/origins.sh
. "$top_srcdir/tests/origins.sh"
require_tools cmake meson ninja

make_tarball
make_repository

enter_directory sites
"$top_builddir/cycles-info" --site >native
select_target arm64
assert_succeeds configure_for_target --with-counter=portable
assert_succeeds make cycles-info CFLAGS=-O0 LDFLAGS=-static
run_emulated ./cycles-info --site >arm64
printf '%s\n' 'set(CMAKE_SYSTEM_NAME Linux)' 'set(CMAKE_SYSTEM_PROCESSOR aarch64)' \
    "set(CMAKE_C_COMPILER $cc)" >arm64.cmake
printf '%s\n' '[binaries]' "c = '$cc'" "strip = '$host-strip'" '[host_machine]' "system = 'linux'" \
    "cpu_family = 'aarch64'" "cpu = 'armv8'" "endian = 'little'" >arm64.ini

# Each builds its example, and sets program and headers.
build_with_project() {
    mkdir m4
    cp "$top_builddir/cycles.m4" m4
    assert_succeeds autoreconf -i
    assert_succeeds ./configure ${foreign:+--host="$host"} CONFIG_SITE="$site"
    [ -z "$foreign" ] || assert_macro CYCLES_COUNTER arm64-vct
    assert_succeeds make
    # The program has the project's default, generic. The headers that are compared have auto.
    assert_succeeds ./configure ${foreign:+--host="$host"} CONFIG_SITE="$site" --with-counter=auto
    program=./latency headers=.
}

build_with_make() {
    cp "$release/cycles-bake" .
    assert_succeeds without_autotools make CONFIG_SITE="$site"
    program=./hello headers=gen
}

build_with_cmake() {
    cp "$tarball" cycles.tar.gz
    source="& URL_HASH SHA256=$(sha256sum <"$tarball" | cut -d ' ' -f 1)"
    [ "$origin" = tarball ] || source="GIT_REPOSITORY $repository GIT_TAG main"
    sed -i "s|URL \".*\"|$source|" CMakeLists.txt
    assert_succeeds "$tools" cmake -B build -G Ninja -DCYCLES_SITE="$site" ${foreign:+--toolchain "$site.cmake"}
    assert_no_match out Warning
    assert_succeeds cmake --build build
    program=build/hello headers=build/_deps/cycles-build/generated/include
}

build_with_meson() {
    sed -i "s|^url.*|url = $repository|" subprojects/cycles.wrap
    [ "$origin" = git ] || cp -R "$release" subprojects/cycles
    assert_succeeds "$tools" meson setup build --force-fallback-for=cycles --fatal-meson-warnings \
        -Dcycles:site="$site" ${foreign:+--cross-file "$site.ini"}
    assert_succeeds ninja -C build
    program=build/hello headers=build/subprojects/cycles/generated/include
}

for machine in native arm64; do
    site=$work/sites/$machine foreign=${machine#native}
    [ -z "$foreign" ] || export CC="$cc"
    enter_directory "$machine"
    assert_succeeds configure ${foreign:+--host="$host"} CONFIG_SITE="$site"
    # The origin decides only how cycles-bake is obtained, which does not depend on the target.
    # tests/integration/packages.sh shows that both origins give the same macro and script.
    if [ "$foreign" ]; then rows='cmake:tarball meson:git'; else rows='cmake:git meson:tarball'; fi
    for row in project:tarball make:tarball $rows; do
        system=${row%:*} origin=${row#*:} tools=env
        [ "$origin" = git ] || tools=without_autotools
        enter_directory "$machine/$system-$origin"
        cp -R "$top_srcdir/examples/$system"/. .
        chmod -R u+w .
        # Meson takes CC for the build machine's compiler, and CMake has its toolchain file.
        case $system in cmake | meson) compiler=cc ;; *) compiler=$CC ;; esac
        [ "$foreign" ] || compiler=$CC
        CC=$compiler "build_with_$system"
        assert_succeeds ${foreign:+qemu-aarch64 -L /usr/aarch64-linux-gnu} "$program"
        assert_match out '[0-9]'
        names='cycles.h cycles_clock.h'
        [ "$system" = project ] || names="$names cycles_measure.h cycles-compat/cpucycles.h"
        for name in $names; do
            cmp "../$name" "$headers/$name"
        done
    done
done
assert_macro CYCLES_COUNTER "$(get_site_value auto "$site")" "$headers/cycles.h"
