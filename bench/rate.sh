#!/bin/sh
# The generated rate, in RUNS runs of configure, idle and under load.
. "${top_srcdir:?}/bench/lib.sh"

run_count=${RUNS:-5}
create_project CYCLES_CONFIG_HEADER
for load in 0 8; do
    busy $load
    for _ in $(seq "$run_count"); do
        ./configure >/dev/null
        echo "$(get_macro CYCLES_COUNTER) $(get_macro CYCLES_TICKS_PER_SECOND)"
    done >rates$load
done
busy 0
$CC -std=gnu23 -O2 -D_GNU_SOURCE -I. -o reference-rate "$bench/reference-rate.c"
expected_hz=$(./reference-rate)

figure "generated: $(head -n 1 rates0) Hz; over five seconds:" "$expected_hz"
for load in 0 8; do
    target "worst error of the generated rate in ppm, beside $load busy processes" \
        "$(awk -v expected_hz="$expected_hz" '{ error = ($2 / expected_hz - 1) * 1e6; error = error < 0 ? -error : error; if (error > worst) worst = error } END { print worst + 0 }' rates$load)" '<=' 0.2
    target "runs of $run_count with the same counter and rate, beside $load busy processes" "$(grep -cx "$(head -n 1 rates0)" rates$load)" '>=' "$run_count"
done
