#!/bin/sh
# Usage: embed.sh
#
# Prints cycles.m4. It needs no Automake, so a clone can make cycles-bake with Autoconf alone.
set -eu
export LC_ALL=C
cd "$(dirname "$0")/.."
exec "${AWK:-awk}" -f build-aux/c-source.awk -f build-aux/embed.awk m4/cycles-*.m4
