#!/bin/sh
# The measuring header on a simulated machine, with each kind of counter.
. "${top_srcdir:?}/tests/lib.sh"
export SOURCE_DATE_EPOCH=1

# generate_counter FLAGS OPTION...: generates the header of the simulated counter that the flags select.
generate_counter() {
    flags=$1
    shift
    assert_succeeds run_cycles_bake --with-counter="$top_srcdir/tests/counters/scripted.h" CPPFLAGS="$flags" "$@"
}

# run_program NAME ARGUMENT...
run_program() {
    name=$1
    shift
    # shellcheck disable=SC2086
    $CC -std=c99 $strict -O2 ${SANITIZE-} $flags -I. -I"$top_srcdir/include" -o program "$top_srcdir/tests/$name.c"
    assert_succeeds ./program "$@"
}

generate_counter '' --with-counter-hz=2.5GHz
run_program estimator
run_program timers
generate_counter -DSCRIPT_BITS=32 --with-counter-hz=2.5GHz
run_program estimator iteration_lengths median_bound few_slow_iterations pre_emption sleep unknown_results
run_program timers
generate_counter '-DSCRIPT_BITS=32 -DSCRIPT_KIND=CYCLES_KIND_CORE -DSCRIPT_SCOPE=CYCLES_SCOPE_CPU' --with-cpu-hz=3.6GHz
run_program estimator migration idle_cores iteration_lengths median_bound
run_program timers
generate_counter -DSCRIPT_SCOPE=CYCLES_SCOPE_CPU
run_program estimator migration idle_cores
for option in --with-cpu-hz=3GHz --without-counter-hz; do
    generate_counter -DSCRIPT_WITHOUT_CHAINS $option
    run_program estimator
done
