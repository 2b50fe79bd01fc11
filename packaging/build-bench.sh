#!/bin/sh
# Usage: build-bench.sh DIRECTORY COMPILER
#
# Builds DIRECTORY/cycles-bench with no Automake. COMPILER is a C or C++ driver, quoted for the
# shell. The tool gets a cycles.h of its own, since the project's may have another symbol prefix.
set -eu
source_directory=$(cd "$(dirname "$0")/.." && pwd)
directory=$1 compiler=$2
mkdir -p "$directory"
cd "$directory"

compile_c23() { eval "$compiler"' -std=gnu23 -O2 "$@"'; }

if ! compile_c23 -c -x c "$source_directory/packaging/c23-features.c" 2>c23-features.log; then
    echo "cycles::bench needs C23, which$compiler lacks: see $directory/c23-features.log." >&2
    echo "Configure the project with GCC 16 or Clang 22." >&2
    exit 1
fi
libraries=$(sh "$source_directory/tools/cycles-bake/run.sh" . "$directory" --with-counter=portable \
    CC="$compiler" CFLAGS= CPPFLAGS= LDFLAGS= LIBS= CONFIG_SITE=)
# g++ applies -x to the next file only.
set --
for file in "$source_directory"/tools/cycles-bench/*.c; do set -- "$@" -x c "$file"; done
# shellcheck disable=SC2086 # the libraries are words
compile_c23 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -Iinclude -I"$source_directory/include" \
    "$@" $libraries -lm -o cycles-bench
