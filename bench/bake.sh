#!/bin/sh
# What it costs a project of another build system to take cycles.
. "${top_srcdir:?}/bench/lib.sh"
build_stopwatch
cp "$package/cycles-bake" .
enter_directory bare
create_project AC_PROG_CC
cd "$work"

./stopwatch 11 'cd bare && ./configure' 'rm -rf gen && sh cycles-bake --output=gen' \
    'sh cycles-bake --output=cached --cache-file=cache' >timings
read -r bare_ms _ bake_ms _ cached_ms _ <timings
figure 'a bare AC_PROG_CC configure, in ms' "$bare_ms"
target 'cycles-bake, from an empty directory, in bare configures' "$(calc "$bake_ms / $bare_ms")" '<=' 2.5
figure 'cycles-bake with a cache, in bare configures' "$(calc "$cached_ms / $bare_ms")"

# The lines that a build file would not have without cycles.
for file in make/Makefile cmake/CMakeLists.txt meson/meson.build; do
    lines=$(grep -v '^#' "$top_srcdir/examples/$file" | grep -Ec 'cycles|FetchContent|-Igen')
    target "lines for cycles in examples/$file" "$lines" '<=' 4
done
