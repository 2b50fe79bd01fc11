#!/bin/sh
# Usage: run.sh BUILD DIR OPTION...
#
# What CMakeLists.txt and meson.build share. Generates the headers into DIR/include, measuring only
# if the options have changed, and prints the libraries that the counter needs. The compiler runs
# in BUILD, as the project's own does.
set -eu
script_directory=$(cd "$(dirname "$0")" && pwd)
cd "$1"
output_directory=$2
shift 2
mkdir -p "$output_directory"
sh "$script_directory/generate.sh" "$output_directory/cycles-bake"
exec sh "$output_directory/cycles-bake" --output="$output_directory/include" --cache-file="$output_directory/cache" --libs "$@"
