#!/bin/sh
# Dumps of real machines: $CYCLES_MACHINES contains a sysroot for each, and expected.tsv.
. "${top_srcdir:?}/tests/lib.sh"
require_tools jq
[ -f "${CYCLES_MACHINES-}/expected.tsv" ] || { echo 'SKIP: CYCLES_MACHINES names no dumps' && exit 77; }

sed 1d "$CYCLES_MACHINES/expected.tsv" | cut -f 1,3-7 >expected
assert_match expected .
cut -f 1 expected | while read -r name; do
    "$top_builddir/cycles-info" --json --sysroot="$CYCLES_MACHINES/$name" | jq -r --arg name "$name" '
        def word(yes; no): if . == null then "unknown" elif . then yes else no end;
        .cpu | [$name, .max_hz // "unknown", .max_hz_source // "none", (.scaling | word("yes"; "no")),
                (.turbo | word("on"; "off")), (.heterogeneous | word("yes"; "no"))] | @tsv'
done >actual
diff expected actual
echo "$(wc -l <actual) machines match"
"$top_builddir/cycles-info" --json | jq -e '.candidates[0].works'
