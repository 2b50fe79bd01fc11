/* Empty zones, in C or C++: ours, or Tracy's with WITH_TRACY. LOOPS names the exported table.
 * ONE_ZONE omits the loops that are slow to compile. */
#ifdef WITH_TRACY
#include <tracy/Tracy.hpp>
#define ZONE ZoneScopedN
#else
#include "cycles_profile.h"
#define ZONE CYCLES_ZONE
#endif

#include "zones.h"

#ifndef LOOPS
#define LOOPS c_loops
#endif

/* clang-format off */
#define ZONES_1(name) { ZONE(name); }
#define ZONES_10(name) ZONES_1(name "0") ZONES_1(name "1") ZONES_1(name "2") ZONES_1(name "3") \
    ZONES_1(name "4") ZONES_1(name "5") ZONES_1(name "6") ZONES_1(name "7") ZONES_1(name "8") \
    ZONES_1(name "9")
#define ZONES_100(name) ZONES_10(name "0") ZONES_10(name "1") ZONES_10(name "2") \
    ZONES_10(name "3") ZONES_10(name "4") ZONES_10(name "5") ZONES_10(name "6") \
    ZONES_10(name "7") ZONES_10(name "8") ZONES_10(name "9")
#define ZONES_500(a, b, c, d, e) ZONES_100(a) ZONES_100(b) ZONES_100(c) ZONES_100(d) ZONES_100(e)
/* clang-format on */

/* A call, so that no thread-local address is computed outside the loop. */
[[gnu::noinline]] static void enter_zone() { ZONE("one"); }

static void run_one_zone(int zone_count)
{
    for (int i = 0; i < zone_count; i++)
        enter_zone();
}

#ifndef ONE_ZONE
static void run_100_zones(int zone_count)
{
    for (int i = 0; i < zone_count; i += 100) {
        ZONES_100("")
    }
}

static void run_1000_zones(int zone_count)
{
    for (int i = 0; i < zone_count; i += 1000) {
        ZONES_500("0", "1", "2", "3", "4")
        ZONES_500("5", "6", "7", "8", "9")
    }
}

const struct zone_loops LOOPS = {run_one_zone, run_100_zones, run_1000_zones};
#else
const struct zone_loops LOOPS = {run_one_zone, nullptr, nullptr};
#endif
