/* Usage: profile cost PLUGIN | memory ENTRIES | accuracy. Prints "name value" lines for profile.sh.
 */
#include "cycles_profile.h"

#include <dlfcn.h>

#include "zone-cost.h"

CYCLES_DEFINE_PROFILER;

static int print_costs(const char *plugin_path)
{
    void *const plugin = dlopen(plugin_path, RTLD_NOW);
    const struct zone_loops *const loops = plugin ? dlsym(plugin, "plugin_loops") : nullptr;
    if (!loops)
        return 1;
    const struct cost_case cases[] = {{"c", c_loops.run_one_zone, 3200},
                                      {"cxx", cxx_loops.run_one_zone, 3200},
                                      {"shared", shared_loops.run_one_zone, 3200},
                                      {"plugin", loops->run_one_zone, 3200},
                                      {"rotation", c_loops.run_1000_zones, 32'000},
                                      {"plugin_rotation", loops->run_1000_zones, 32'000}};
    /* A shared host can keep the core's other hardware thread busy for seconds. */
    for (int round = 0; round < 7; round++) {
        for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
            run_threads(1, print_cost, &cases[i]);
        run_threads(2, print_cost, &(struct cost_case){"threads", c_loops.run_one_zone, 32'000});
    }
    return 0;
}

/* Prints a field of /proc/self/status, in units of 10^6 bytes. */
static void print_memory(const char *name, const char *field)
{
    FILE *const status = fopen("/proc/self/status", "r");
    char line[256];
    if (!status)
        exit(1);
    while (fgets(line, sizeof line, status))
        if (!strncmp(line, field, strlen(field)))
            printf("%s %.2f\n", name, strtod(line + strlen(field), nullptr) * 1024 / 1e6);
    fclose(status);
}

static void enter_zones(int thread_entry_count, const char *name)
{
    c_loops.run_100_zones(thread_entry_count);
    if (pthread_barrier_wait(&barrier))
        print_memory(name, "VmRSS:");
    pthread_barrier_wait(&barrier);
}

static void *print_resident_memory(void *entry_count)
{
    enter_zones(1'000'000 / max_thread_count, "early_mb");
    enter_zones((int)(*(const double *)entry_count / max_thread_count), "late_mb");
    return nullptr;
}

/* Spins for at least duration_ticks, and returns the ticks that passed. */
static double spin_for(uint64_t duration_ticks)
{
    const uint64_t start = cycles_now();
    uint64_t ticks = 0;
    while (ticks < duration_ticks)
        ticks = cycles_now() - start;
    return (double)ticks;
}

/* Prints each zone's expected total and self time, and then the profile. The expected times are
 * those of the spins, at the rate that the OS clock gives over the whole run. */
static int print_known_tree()
{
    const double start_ns = get_time_ns();
    const uint64_t start = cycles_now(), unit_ticks = cycles_from_ns(10'000);
    double outer = 0, middle = 0, leaf = 0;
    for (int i = 0; i < 5000; i++) {
        CYCLES_ZONE("outer");
        outer += spin_for(unit_ticks);
        CYCLES_ZONE("middle");
        middle += spin_for(2 * unit_ticks);
        CYCLES_ZONE("leaf");
        leaf += spin_for(unit_ticks);
    }
    const double tick_ns = (get_time_ns() - start_ns) / (double)(cycles_now() - start);
    printf("outer %.0f %.0f\nmiddle %.0f %.0f\nleaf %.0f %.0f\n", (outer + middle + leaf) * tick_ns,
           outer * tick_ns, (middle + leaf) * tick_ns, middle * tick_ns, leaf * tick_ns,
           leaf * tick_ns);
    return cycles_print_profile_json(stdout) != 0;
}

int main(int argc, char **argv)
{
    if (argc == 3 && !strcmp(argv[1], "cost"))
        return print_costs(argv[2]);
    if (argc == 3 && !strcmp(argv[1], "memory")) {
        run_threads(max_thread_count, print_resident_memory, &(double){strtod(argv[2], nullptr)});
        print_memory("peak_mb", "VmHWM:");
        return 0;
    }
    return argc == 2 && !strcmp(argv[1], "accuracy") ? print_known_tree() : 2;
}
