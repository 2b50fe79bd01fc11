#!/bin/sh
# Emulated boards. First, cycles_delay_ns against a second timer, where an instruction takes 64 ns.
# shellcheck source=bench/lib.sh
. "${top_srcdir:?}/bench/lib.sh"
# shellcheck source=tests/cross/lib.sh
. "$top_srcdir/tests/cross/lib.sh"

for row in $delay_boards; do
    generate_delay_headers "$row"
    build_program delay -DMAX_DELAY_US=10000000 "$cross/delay.c"
    run_emulated ./delay >delays 2>&1 || : # a missed target is reported below
    assert_match delays '^delay_us 10000000 '
    label="cycles_delay_ns, 10 us to 10 s, ${row%%:*}"
    target "$label: min lateness, ns" "$(awk '/^delay/ { print $8 }' delays | sort -g | head -n 1)" '>=' 0
    target "$label: max, polling iterations" "$(awk '/^delay/ { print $10 / $4 }' delays | sort -g | tail -n 1)" '<=' 2
    figure "$label: max, final iterations" "$(awk '/^delay/ { print $10 / $6 }' delays | sort -g | tail -n 1)"
    figure "$label: max, instructions" "$(awk '/^delay/ { print $10 / 64 }' delays | sort -g | tail -n 1)"
done

# CYCLES_MEASURE against a plain loop. The tolerance is 0.01% or 2 cycles, whichever is more.
for row in $measure_boards; do
    generate_measure_headers "$row"
    build_program counts -DMAX_CYCLES=100000000 "$cross/exact-counts.c"
    run_emulated ./counts >results 2>&1 || : # a missed target is reported below
    sed -n 's/^exact expected=\(.*\) cycles=\(.*\) bound=\([^ ]*\) .*/\1 \2 \3/p' results |
        awk '{ tolerance = $1 > 2e4 ? $1 * 1e-4 : 2; print ($2 > $1 ? $2 - $1 : $1 - $2) / tolerance, $3 / tolerance }' >ratios
    label="10^3 to 10^8 cycles, ${row%%:*}"
    target "$label: sizes with a result" "$(wc -l <ratios)" '>=' 6
    target "$label: max error / tolerance" "$(cut -d ' ' -f 1 ratios | sort -g | tail -n 1)" '<=' 1
    target "$label: max bound / tolerance" "$(cut -d ' ' -f 2 ratios | sort -g | tail -n 1)" '<=' 1
    target "$label: checks pass, coverage included" "$(grep -c '^passed' results)" '>=' 1

    # Each run starts at another phase of the tick, since an emulated run otherwise repeats exactly.
    build_program changes "$cross/small-change.c"
    run_emulated ./changes >log 2>&1
    for side in baseline unchanged changed; do sed -n "s/^$side: //p" log >"$side.txt"; done
    for pair in unchanged:same changed:slower; do
        "$top_builddir/cycles-bench" --fail-above=0.05% baseline.txt "${pair%:*}.txt" >verdicts 2>&1 || :
        target "${pair%:*} code, 10^3 to 10^6 cycles, ${row%%:*}: ${pair#*:}, of 12" \
            "$(grep -c "^spin/.* ${pair#*:} " verdicts)" '>=' 12
    done

    [ "$target" = microbit ] || continue
    measure_footprint >footprint.log
    target 'CYCLES_MEASURE and cycles_write_results, Cortex-M0: flash, bytes' "$flash_bytes" '<=' 10000
    target 'CYCLES_MEASURE and cycles_write_results, Cortex-M0: stack, bytes' "$stack_bytes" '<=' 1000
done
