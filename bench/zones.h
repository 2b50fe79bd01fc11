/* The timed loops of one build of zones.c. zone_count is a multiple of 1000. */
#ifndef CYCLES_BENCH_ZONES_H
#define CYCLES_BENCH_ZONES_H

#ifdef __cplusplus
extern "C" {
#endif
struct zone_loops {
    void (*run_one_zone)(int zone_count);
    void (*run_100_zones)(int zone_count);
    void (*run_1000_zones)(int zone_count);
};

extern const struct zone_loops c_loops, cxx_loops, shared_loops, plugin_loops, tracy_loops;
#ifdef __cplusplus
}
#endif

#endif
