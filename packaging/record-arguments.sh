#!/bin/sh
# Usage: record-arguments.sh DIRECTORY NAME ARGUMENT...
#
# Writes the arguments to DIRECTORY/NAME, each quoted for the shell.
set -eu
file=$1/$2
shift 2
for argument; do
    printf " '%s'" "$(printf '%s\n' "$argument" | sed "s/'/'\\\\''/g")"
done >"$file"
