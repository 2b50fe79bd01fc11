/* cycles_clock.h against this machine's own clocks. The bounds allow for any load. */
#include "check.h"
#include "cycles_clock.h"

#include <time.h>
#ifndef _WIN32
#include <sys/wait.h>
#include <unistd.h>
#endif

enum { SEGMENT_NS = 2048000 };

static int is_between(uint64_t before_ns, uint64_t ns, uint64_t after_ns)
{
    return ns + SEGMENT_NS >= before_ns && ns <= after_ns + SEGMENT_NS;
}

static void compare_with_os(struct cycles_clock *state)
{
    const uint64_t start_ns = cycles_clock_ns_(0);
    for (uint64_t last_ns = 0; last_ns < start_ns + 30000000;) {
        const uint64_t before_ns = cycles_clock_ns_(0),
                       wall_before_ns = cycles_read_wall_clock_ns_();
        const uint64_t ns = cycles_monotonic_ns(state), wall_ns = (uint64_t)cycles_unix_ns(state);
        CHECK(is_between(before_ns, ns, cycles_clock_ns_(0)) && ns >= last_ns);
        CHECK(is_between(wall_before_ns, wall_ns, cycles_read_wall_clock_ns_()));
        last_ns = ns;
    }
}

#if CYCLES_SCOPE == CYCLES_SCOPE_SYSTEM && !CYCLES_NARROW_
/* Brackets an interval of the counter with the OS clock, inside and outside. */
static void test_earlier_readings(struct cycles_clock *state)
{
    static struct cycles_clock converter;
    const uint64_t wall_before_ns = cycles_read_wall_clock_ns_(), before_ns = cycles_clock_ns_(0);
    const uint64_t start = cycles_begin();
    const uint64_t start_ns = cycles_clock_ns_(0), wall_after_ns = cycles_read_wall_clock_ns_();
    compare_with_os(state);
    const uint64_t end_ns = cycles_clock_ns_(0), ticks = cycles_end() - start;
    const uint64_t after_ns = cycles_clock_ns_(0);
    CHECK(
        is_between(wall_before_ns, (uint64_t)cycles_unix_ns_at(&converter, start), wall_after_ns));
    CHECK(is_between(end_ns - start_ns, cycles_convert_to_ns(&converter, ticks),
                     after_ns - before_ns));
    CHECK(cycles_convert_from_ns(&converter, end_ns - start_ns - SEGMENT_NS) <= ticks);
    CHECK(cycles_convert_from_ns(&converter, after_ns - before_ns + SEGMENT_NS) >= ticks);
}
#endif

int main(void)
{
    static struct cycles_clock state;
    const time_t before_s = time(NULL), now_s = (time_t)(cycles_unix_ns(&state) / 1000000000);
    CHECK(before_s - 1 <= now_s && now_s <= time(NULL) + 1);
    compare_with_os(&state);
#if CYCLES_SCOPE == CYCLES_SCOPE_SYSTEM && !CYCLES_NARROW_
    test_earlier_readings(&state);
#endif
#ifndef _WIN32
    int status;
    const pid_t child = fork();
    compare_with_os(&state);
    if (child == 0)
        return 0;
    CHECK(waitpid(child, &status, 0) == child && status == 0);
#endif
    cycles_set_clock_source(&state, CYCLES_SOURCE_OS);
    compare_with_os(&state);
    CHECK_EQUAL(cycles_get_clock_source(&state), CYCLES_SOURCE_OS);
    puts("passed");
    return 0;
}
