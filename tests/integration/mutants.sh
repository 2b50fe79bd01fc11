#!/bin/sh
# Each rule of CYCLES_MEASURE is broken in turn, and the named tests of tests/estimator.c must notice.
. "${top_srcdir:?}/tests/lib.sh"
require_tools timeout
assert_succeeds run_cycles_bake SOURCE_DATE_EPOCH=1 --with-counter="$top_srcdir/tests/counters/scripted.h"
mkdir measure

# build_tests [FLAG...]: with the headers in ./measure in place of the real ones.
build_tests() {
    $CC -w "$@" -I. -I"$top_srcdir/include" -o program "$top_srcdir/tests/estimator.c" || fail 'it does not compile'
}
build_tests
mv program original

# A line is FILE@EDIT@TESTS[@FLAGS]. In tuning.h, an edit is a constant and its new value.
survivors=
while IFS=@ read -r file edit test_names flags; do
    case $file in '' | '#'*) continue ;; esac
    # shellcheck disable=SC2086
    [ -f "$test_names.out" ] || ./original $test_names >"$test_names.out" || fail "$test_names fails with no rule broken"
    [ "$file" != tuning ] || edit="s/\\(define CYCLES_${edit% *}_\\) .*/\\1 ${edit#* }/"
    sed "$edit" "$top_srcdir/include/measure/$file.h" >"measure/$file.h"
    ! cmp -s "measure/$file.h" "$top_srcdir/include/measure/$file.h" || fail "$edit changes nothing"
    # shellcheck disable=SC2086
    build_tests $flags
    # shellcheck disable=SC2086
    if timeout 20 ./program $test_names >out 2>&1; then survivors="$survivors [$edit]"; else echo "$edit: $(tail -n 1 out)"; fi
    rm "measure/$file.h"
done <<'END'
# The run
tuning@OBSERVATION_NS 3e6@budget_and_duty_cycle
tuning@OBSERVATION_SHARE 0.1@budget_and_duty_cycle
tuning@GOAL_ERROR 9@few_slow_iterations
tuning@MIN_KEPT_BLOCKS 0@undetected_sibling
tuning@MISSED_CONTENTION_SHARE 0@undetected_sibling
tuning@MAX_BURST_RANGE 0@undetected_sibling
tuning@MAX_DROPPED_SAMPLES 1@migration@-DSCRIPT_SCOPE=CYCLES_SCOPE_CPU
controller@s/if (sum.has_moved/if (0/@migration@-DSCRIPT_SCOPE=CYCLES_SCOPE_CPU
controller@s/if (is_exempt)/if (0)/@warmup
controller@s/bench->passes == 2/0/@warmup
controller@s/min_warmup_ns > plan->warmup_ns/0/@warmup
controller@s/now_ns > controller->previous_ns/1/@unknown_results
controller@s/!cycles_measure_step_()/0/@unknown_results
completion@s/cycles < CYCLES_EMPTY_LOOP_CYCLES_/0/@iteration_lengths
completion@s/cycles_min_(mean, accumulator->min_median)/mean/@iteration_lengths
completion@s/if (observation->is_cold)/if (0)/@warmup
tuning@EMPTY_LOOP_SHARE 1e9@iteration_lengths
warmup@s/(\*is_faulting_in ||/(0 ||/@warmup
tuning@MIN_TREND 9@warmup
warmup@s/cycles_estimate_overhead_error_(&accumulator->kept)/0/@coarse_counter

# The sampler
tuning@ROUND_SAMPLES 2@budget_and_duty_cycle
tuning@SAMPLE_RESOLUTIONS 1@idle_cores
tuning@MIN_OFF_CPU_NS 1e12@pre_emption
interval@s/ - timer->overhead_ticks//@untimed_statements
interval@s/ - timer->overhead_ns//@untimed_statements
interval@s/ticks > 2 \* expected_ticks/0/@pre_emption_outside_an_interval
interval@s/timer->rate_hz \* ns . 2/0/@pre_emption_outside_an_interval
sampler@s/>= sampler->sample_ticks . 2/< 0/@vector_license
sampler@s/>= sampler->sample_ticks . 2/> -1e9/@vector_license
sampler@s/return sampler->timer.thread_clock.cpu != sampler->block.cpu/return 0/@hybrid_cores
thread-clock@s/is_nominal ? 1 : tick_ns/1/@faulty_thread_clocks
thread-clock@s/thread_clock->sleep_count != previous.sleep_count/1/@sleep
thread-clock@s/if (previous.rate_error > 0)/if (0)/@sleep_without_causes
tuning@THREAD_STEP_NS 1e15@faulty_thread_clocks

# The classifier
tuning@MAX_CHAIN_MISMATCH 1@smt_siblings
tuning@MIN_KIND_RATIO 0@short_block
tuning@MIN_KIND_RATIO 9@hybrid_cores
tuning@SMT_MIN_WIDTH 0@smt_siblings
tuning@SMT_MAX_LOOP_CYCLES 9@smt_siblings
tuning@SMT_SLOW_LOOP_WIDTH 0@idle_cores
classifier@s/loop_share = .*/loop_share = 0;/@idle_cores
classifier@s/no_op > fast_no_op/0 > fast_no_op/@smt_siblings
classifier@s/(is_wide_smt_core &&/(1 \&\&/@idle_cores
classifier@s/one->latency != other->latency/0/@hybrid_cores
classifier@s/one->is_contended != other->is_contended/0/@smt_siblings
classifier@s/one->is_unconfirmed != other->is_unconfirmed/0/@short_block
classifier@s/one->cpu != other->cpu/1/@short_block
classifier@s/(kept->is_contended ||/(1 ||/@short_block
classifier@s/return added_mismatch < 0/(void)0/@hybrid_cores
classifier@s/ one->no_op_cycles \* / 9 * /@hybrid_cores

# The estimator
accumulator@s/(before + after) . 2/after/@clock_drift
tuning@OUTLIER_SPREADS 1e9@jitter
tuning@MAX_DISTURBANCE_NS 0@pre_emption
accumulator@s/split.large_excess += excess/split.excess += excess/@rare_slow_iterations
tuning@MIN_SINGLE_RESOLUTIONS 0@coarse_counter
tuning@MIN_QUARTILE_ITERATIONS 0@quartiles
quartiles@s/counts.index. .= 2/counts[index] += 0/@quartiles
quartiles@s/index == 0 ||/0 ||/@quartiles
tuning@MAX_RECOVERY_RANGE 0@pre_emption
tuning@MAX_STEADY_RANGE 9@quartiles
tuning@SINGLE_BATCH_ERROR 0@iteration_lengths
tuning@INTERRUPTED_SAMPLE_NS 1e15@iteration_lengths
tuning@INTERVAL_ERROR_RESOLUTIONS 0@untimed_statements
estimator@s/|| score > CYCLES_SIGNIFICANT_ ||/||/@slow_iterations
estimator@s/share.error = excess.value;//@slow_iterations
estimator@s/if (estimate->is_contended)/if (0)/@smt_siblings

# Time off the CPU
tuning@RECURRENCE_RATIO 1e15@suspension
off-cpu@s/if (longer_ns >/if (0 >/@suspension
tuning@MIN_SUSPENSION_SAMPLES 0@sleep
tuning@MAX_PRE_EMPTION_RATIO 0@pre_emption_without_causes
tuning@MAX_PRE_EMPTED_SHARE 9@sleep_without_causes
completion@s/if (cycles_needs_control_(observation, sampler))/if (0)/@pre_emption_without_causes
END
[ -z "$survivors" ] || fail "no test needs these rules:$survivors"
