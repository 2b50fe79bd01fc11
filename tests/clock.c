/* Usage: clock [MILLIONS [SECONDS]]: tests cycles_clock.h on the clocks of
 * counters/scripted-clock.h. The monotonicity test makes MILLIONS million calls, and
 * the NTP test simulates SECONDS. */
#include "clock-cases/fixture.h"

#include "clock-cases/accuracy.h"
#include "clock-cases/deferred.h"
#include "clock-cases/duration.h"
#include "clock-cases/latency.h"
#include "clock-cases/source.h"

int main(int argc, char **argv)
{
    const long million_count = argc > 1 ? strtol(argv[1], NULL, 10) : 2;
    test_earlier_readings();
    test_wall_rate_is_learned();
    test_backlog_stays_in_order();
    test_recent_results_never_change();
    test_invalid_reading_changes_no_other();
    if (CYCLES_KIND == CYCLES_KIND_OS) /* the other calls do not use such a counter */
        return 0;

    test_any_rate_from_first_call();
    test_slews_and_steps();
    test_counter_jumps();
    test_counter_pauses();
    test_preemption_during_calibration();
    test_slow_os_clock();
    test_monotonicity(million_count);

    test_infrequent_call_reads_os_once();
    test_calibration_is_not_in_intervals();

    test_conversion_from_first_call();
    test_conversion_saturates();
    test_conversion_alone_follows_counter();
    test_conversion_without_a_rate();

    test_alternating_rate_is_demoted();
    test_infrequent_requests_on_alternating_rate();
    test_check_rejects_alternating_rate();
    test_check_accepts_one_jump();
    test_isolated_failures_do_not_demote();
    test_probation_doubles();
    test_valid_counter_is_never_demoted(argc > 2 ? strtol(argv[2], NULL, 10) : 10);
    test_override_is_sticky();
    test_unsynchronized_cpus();
    test_event_loop_after_forward_jump();
    return 0;
}
