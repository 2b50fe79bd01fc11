/* The real scheduler and statistics of cycles-bench, on scripted processes. */
#include "scripted-source.h"

static const struct scripted_side steady = {.cycles = 1000, .deviation = 0.001};

static const struct row *run_row(struct script plan) { return run_script(plan)->experiment.rows; }

static bool is_covered(const struct row *row, double change)
{
    return row->change_low <= change && change <= row->change_high;
}

static void test_student_quantiles(void)
{
    static const double table[][3] = {{0.05, 1, 12.706},
                                      {0.05, 2, 4.303},
                                      {0.01, 5, 4.032},
                                      {0.001, 30, 3.646},
                                      {0.05, 120, 1.980}};
    for (size_t i = 0; i < sizeof table / sizeof *table; i++)
        CHECK(fabs(compute_student_quantile(table[i][0], table[i][1]) / table[i][2] - 1) < 5e-4);
}

static void test_stratified_mean(void)
{
    double low[] = {11, 9, 10, 50, 1}, high[] = {27, 30, 33};
    const struct stratum strata[] = {{low, 5}, {high, 3}};
    const struct mean mean = compute_stratified_mean(strata, 2, 0.2);
    CHECK(fabs(mean.value - 20) < 1e-9 && mean.degrees_of_freedom == 4 &&
          fabs(mean.stratum_range - 0.5) < 1e-9);
    CHECK(fabs(mean.deviation - sqrt((0.04 + 0.02) / 4)) < 1e-9);
    CHECK(fabs(compute_stratified_mean(strata, 1, 0).value - 16.2) < 1e-9);
}

static void test_regressions_never_pass(void)
{
    int failed_count = 0;
    for (int trial = 0; trial < 200; trial++) {
        const enum exit_status status = run_gate(draw_regression(trial % 2 ? 0.5 : 0));
        CHECK(status != EXIT_PASSED);
        failed_count += trial % 2 == 0 && status == EXIT_SLOWER;
    }
    CHECK(failed_count >= 90);
}

static void test_moved_code_passes(void)
{
    int counts[EXIT_INCONCLUSIVE + 1] = {}, false_verdict_count = 0;
    for (int trial = 0; trial < 100; trial++) {
        counts[run_gate(draw_moved_code(0.3))]++;
        const struct experiment *const experiment = &run_script(draw_moved_code(0))->experiment;
        for (size_t i = 0; i < experiment->row_count; i++)
            false_verdict_count += !is_covered(&experiment->rows[i], 0);
    }
    CHECK(counts[EXIT_SLOWER] <= 1 && counts[EXIT_PASSED] >= 95 && false_verdict_count <= 2);
}

static void test_small_change(void)
{
    int slower_count = 0;
    for (int trial = 0; trial < 50; trial++) {
        const struct script *const script = run_script(plan_change(steady, 0.005));
        slower_count += script->experiment.rows->verdict == VERDICT_SLOWER;
        CHECK(script->elapsed_ns < 1e9);
    }
    CHECK(slower_count >= 49);
    CHECK(run_row(plan_change(steady, -0.005))->verdict == VERDICT_FASTER);
    const struct script *const script = run_script(plan_change(steady, 0));
    CHECK(script->experiment.rows->verdict == VERDICT_SAME && script->elapsed_ns < 1e9);
}

static void test_time_limits(void)
{
    struct script plan = plan_change((struct scripted_side){.cycles = 1000, .deviation = 0.08}, 0);
    const struct script *script = run_script(plan);
    CHECK(script->experiment.rows->reason == REASON_WIDE_INTERVAL && script->elapsed_ns < 2.1e9);
    CHECK(run_gate(plan) == EXIT_PASSED && script->elapsed_ns > 2.1e9 && script->elapsed_ns < 60e9);
    plan.time_ns = 1e9;
    CHECK(run_gate(plan) == EXIT_INCONCLUSIVE && script->elapsed_ns < 1.1e9);
    plan = plan_change((struct scripted_side){.cycles = 1000, .deviation = 0.4}, 0.015);
    CHECK(run_gate(plan) == EXIT_INCONCLUSIVE && script->elapsed_ns > 55e9 &&
          script->elapsed_ns < 61e9);
    plan = plan_change(steady, 0.05);
    plan.setup_ns = 15e9;
    CHECK(run_gate(plan) == EXIT_SLOWER && script->process_counts[0] <= 9);
    plan.layout_count = 1;
    CHECK(run_gate(plan) == EXIT_SLOWER && script->process_counts[0] <= 3);
}

static void test_rare_iterations_and_warmup(void)
{
    struct script plan = plan_change(steady, 0);
    plan.sides[1].rare_period_ns = 37e6;
    plan.sides[1].rare_effect = 1;
    const struct row *const row = run_row(plan);
    CHECK(row->verdict == VERDICT_SLOWER && is_covered(row, 1) && row->candidate->summary.uneven);
    for (int trial = 0; trial < 20; trial++) {
        plan = plan_change(steady, 0);
        plan.sides[1].cold_ns = 0.6e6;
        plan.sides[1].contended_pilot_count = (unsigned)trial % 3;
        CHECK(run_gate(plan) == EXIT_PASSED);
    }
}

/* A pilot at a second speed costs another pilot; a workload that slows down gets longer processes.
 */
static void test_disputed_pilot(void)
{
    struct script plan = plan_change(steady, 0.005);
    plan.sides[1].first_pilot_effect = 0.03;
    const struct script *const script = run_script(plan);
    const struct row *row = script->experiment.rows;
    CHECK(row->verdict == VERDICT_SLOWER && script->elapsed_ns < 1.3e9);
    CHECK(row->baseline->pilot_count == 1 && row->candidate->pilot_count == 2);
    plan = plan_change(steady, 0);
    plan.sides[1].late_effect = 0.08;
    CHECK(run_gate(plan) == EXIT_SLOWER);
    plan.sides[1].contended_pilot_count = 1;
    CHECK(run_gate(plan) == EXIT_SLOWER);
    /* Both sides slow down a little, alike. */
    plan = plan_change(
        (struct scripted_side){.cycles = 1000, .deviation = 0.001, .late_effect = 0.04}, 0.005);
    row = run_row(plan);
    CHECK(row->verdict == VERDICT_SLOWER && row->baseline->process_count == 40);
    CHECK(fabs(row->baseline->summary.cycles - 1030) < row->baseline->summary.cycles_error);
    /* Slow iterations that add less than a sibling's bursts may. */
    plan = plan_change(steady, 0);
    plan.sides[1].rare_period_ns = 37e6;
    plan.sides[1].rare_effect = 0.04;
    plan.threshold = 0.02;
    row = run_row(plan);
    CHECK(row->verdict == VERDICT_SLOWER && is_covered(row, 0.04));
}

static void test_busy_machine(void)
{
    struct script plan = plan_change(
        (struct scripted_side){.cycles = 1000, .deviation = 0.004, .contended_share = 0.85}, 0.005);
    int slower_count = 0;
    for (int trial = 0; trial < 20; trial++) {
        const struct script *const script = run_script(plan);
        slower_count += script->experiment.rows->verdict == VERDICT_SLOWER;
        CHECK(script->elapsed_ns < 10.5e9);
    }
    CHECK(slower_count >= 18);
    plan.time_ns = 2e9;
    CHECK(run_script(plan)->elapsed_ns < 2.5e9);
}

static void test_light_sibling(void)
{
    struct scripted_side side = steady;
    side.light_sibling_share = 0.1;
    for (int trial = 0; trial < 20; trial++) {
        const struct row *const row = run_row(plan_change(side, 0.005));
        CHECK(row->verdict == VERDICT_SLOWER && !row->candidate->other_core_count);
    }
}

/* Unrelated code has moved, and one layout of the candidate is slow by chance. */
static void test_one_slow_layout(void)
{
    struct script plan = plan_change(steady, 0);
    plan.sides[1].layout_effects[2] = 0.04;
    CHECK(run_row(plan)->verdict == VERDICT_SAME);
    plan.sides[1].layout_effects[2] = 0.12;
    plan.time_ns = 2e9;
    CHECK(run_gate(plan) == EXIT_INCONCLUSIVE);
    plan.sides[1].cycles *= 1.03;
    CHECK(run_gate(plan) == EXIT_SLOWER);
}

static void test_slow_minority(void)
{
    struct script plan = plan_change(steady, 0);
    int passed_count = 0;
    plan.sides[1].slow_share = 0.125;
    for (int trial = 0; trial < 100; trial++) {
        plan.sides[1].slow_effect = trial % 2 ? 9 : 0.5;
        plan.sides[0].contended_share = plan.sides[1].contended_share = trial % 4 < 2 ? 0.7 : 0;
        passed_count += run_gate(plan) == EXIT_PASSED;
    }
    CHECK(passed_count <= 4); /* 30 processes include no slow one in 2% of the trials. */
}

static void test_hybrid_cores(void)
{
    struct scripted_side side = steady;
    side.efficiency_share = 0.3;
    for (int trial = 0; trial < 20; trial++) {
        const struct row *const row = run_row(plan_change(side, 0.05));
        CHECK(row->verdict == VERDICT_SLOWER && fabs(row->change - 0.05) < 0.003);
        CHECK(row->candidate->other_core_count + row->baseline->other_core_count > 0 &&
              !row->candidate->is_on_slower_core);
    }
    struct script plan = plan_change(steady, 0);
    plan.sides[0].efficiency_share = 1;
    plan.time_ns = 1e9;
    CHECK(run_gate(plan) == EXIT_INCONCLUSIVE && run_row(plan)->reason == REASON_DIFFERENT_CORES);
}

static void test_doubts(void)
{
    struct script plan = plan_change(steady, 0.5);
    plan.is_unverified = true;
    CHECK(run_gate(plan) == EXIT_INCONCLUSIVE && run_row(plan)->reason == REASON_LAYOUT);
    plan.sides[1].cycles = 3000;
    CHECK(run_gate(plan) == EXIT_SLOWER);
    plan.sides[1].cycles = 1000;
    CHECK(run_gate(plan) == EXIT_PASSED);
    plan = plan_change(steady, -0.999);
    plan.sides[1].is_too_short = true;
    plan.ignored_cycles = 5;
    CHECK(run_gate(plan) == EXIT_INCONCLUSIVE && run_row(plan)->reason == REASON_OPTIMIZED_AWAY);
    plan = plan_change(steady, 0);
    plan.sides[1].may_sleep = true;
    CHECK(run_gate(plan) == EXIT_INCONCLUSIVE && run_row(plan)->reason == REASON_MAY_SLEEP);
    plan.sides[1].cycles = 1100;
    CHECK(run_gate(plan) == EXIT_SLOWER);
}

static void test_sleep_and_overhead(void)
{
    struct script plan = plan_change(steady, 0);
    plan.sides[1].sleep_ns = 1000 / core_ghz;
    const struct row *const row = run_row(plan);
    CHECK(row->is_by_time && is_covered(row, 1) && row->verdict == VERDICT_SLOWER);
    /* Beside an untimed statement, the timer's overhead is known only to some cycles. */
    plan = plan_change(steady, 0.01);
    plan.sides[1].overhead_error = 0.015;
    CHECK(run_row(plan)->verdict != VERDICT_SLOWER);
    plan = plan_change((struct scripted_side){.cycles = 10, .deviation = 0.001}, 0.1);
    plan.ignored_cycles = 1.5;
    CHECK(run_gate(plan) == EXIT_PASSED);
    plan.ignored_cycles = 0.5;
    CHECK(run_gate(plan) == EXIT_SLOWER);
}

static void test_one_side(void)
{
    struct script plan = {.sides = {steady}, .side_count = 1, .layout_count = max_layouts};
    plan.sides[0].layout_effects[3] = 0.08;
    const struct cycles_bench *summary = &run_row(plan)->candidate->summary;
    CHECK(fabs(summary->cycles - 1020) < 1 && summary->cycles_error > 60 &&
          summary->cycles_error < 66);
    plan.sides[0] = steady;
    plan.sides[0].contended_share = 0.5;
    summary = &run_row(plan)->candidate->summary;
    CHECK(fabs(summary->cycles - 1000) < summary->cycles_error && summary->cycles_error < 6 &&
          !summary->contended);
    plan.sides[0].contended_share = 1;
    summary = &run_row(plan)->candidate->summary;
    CHECK(fabs(summary->cycles - 1000) < summary->cycles_error && summary->contended);
}

int main(void)
{
    test_student_quantiles();
    test_stratified_mean();
    test_regressions_never_pass();
    test_moved_code_passes();
    test_small_change();
    test_time_limits();
    test_rare_iterations_and_warmup();
    test_disputed_pilot();
    test_busy_machine();
    test_light_sibling();
    test_one_slow_layout();
    test_slow_minority();
    test_hybrid_cores();
    test_doubts();
    test_sleep_and_overhead();
    test_one_side();
    return 0;
}
