/* The gate in 100 trials of each kind, with the real scheduler on scripted processes. Prints lines
 * for print_results in lib.sh. Under load, half of the processes are contended. */
#include "scripted-source.h"

constexpr int trial_count = 100;

int main(void)
{
    for (int is_busy = 0; is_busy < 2; is_busy++) {
        const char *const load = is_busy ? "busy" : "idle";
        int regression_counts[EXIT_INCONCLUSIVE + 1] = {}, moved_counts[EXIT_INCONCLUSIVE + 1] = {};
        for (int trial = 0; trial < trial_count; trial++) {
            regression_counts[run_gate(draw_regression(0.5 * is_busy))]++;
            moved_counts[run_gate(draw_moved_code(0.5 * is_busy))]++;
        }
        printf("scripted, %s: regressions that exit 0, of 100|%d|<=|0\n", load,
               regression_counts[EXIT_PASSED]);
        printf("scripted, %s: regressions that exit 1|%d%s\n", load, regression_counts[EXIT_SLOWER],
               is_busy ? "" : "|>=|90");
        printf("scripted, %s: tables of moved code that exit 1, of 100|%d|<=|1\n", load,
               moved_counts[EXIT_SLOWER]);
        printf("scripted, %s: tables of moved code that exit 0|%d%s\n", load,
               moved_counts[EXIT_PASSED], is_busy ? "" : "|>=|95");
    }
    return 0;
}
