/* Suggests changes to this machine's settings. It applies none. */
#include "info.h"

#include "os/perf-settings.h"

#include <string.h>

#define CPU_DIRECTORY "/sys/devices/system/cpu/"

#define PMU_RISK \
    " to users with a perf event. It gives them a cycle-exact timer, which helps side-channel attacks."

/* A counter's fault text names the setting that fixes it. This table adds that setting's cost. */
static const struct {
    const char *setting;
    struct advice advice;
} remedies[] = {
    {CYCLES_ALLOW_KERNEL_PERF_,
     {"Allow perf events that count in the kernel too. Any user can then profile the kernel's work for them.",
      "sudo " CYCLES_ALLOW_KERNEL_PERF_}},
    {CYCLES_ALLOW_PERF_,
     {"Allow perf events. Any user can then count and sample their own processes, and reach the kernel's perf code.",
      "sudo " CYCLES_ALLOW_PERF_}},
    {CYCLES_ALLOW_PMU_READS_, {"Open the PMU" PMU_RISK, "sudo " CYCLES_ALLOW_PMU_READS_}},
    {CYCLES_RDPMC_FILES_, {"Open RDPMC" PMU_RISK, "echo 1 | sudo tee " CYCLES_RDPMC_FILES_}},
    {CYCLES_DISABLE_WATCHDOG_,
     {"Free the counter that the watchdog uses. Hard lock-ups then go unreported.",
      "sudo " CYCLES_DISABLE_WATCHDOG_}},
    {CYCLES_NO_PMU_,
     {"There is no PMU to count core cycles. CYCLES_MEASURE, in cycles_measure.h, estimates them.",
      NULL}},
};

static int is_named_by_fault(const struct probe_results *results, const char *setting)
{
    for (int i = 0; i < results->count; i++)
        if (strstr(results->candidates[i].test.fault_text, setting))
            return 1;
    return 0;
}

static void append_advice(struct advice_list *list, const char *reason, const char *command)
{
    const struct advice advice = {reason, command};
    list->items[list->count++] = advice;
}

static void advise_on_counters(struct advice_list *list, const struct report *report)
{
    if (*report->header.fault)
        append_advice(
            list,
            "The generated header is not valid here. Build it again on this machine, or for it from a site file.",
            "cycles-info --site > this.site");
    for (size_t i = 0; i < sizeof remedies / sizeof *remedies; i++)
        if (is_named_by_fault(&report->results, remedies[i].setting))
            list->items[list->count++] = remedies[i].advice;
    if (select_best(&report->results, GOAL_CORE) && report->header.kind != CYCLES_KIND_CORE)
        append_advice(list, "Real core cycles can be counted here.",
                      "./configure --with-counter=core");
}

static void advise_on_clocks(struct advice_list *list, const struct cpu_properties *cpu)
{
    static const char *const turbo_commands[] = {
        [CPU_NO_TURBO_FILE] = "echo 1 | sudo tee " CPU_DIRECTORY "intel_pstate/no_turbo",
        [CPU_BOOST_FILE] = "echo 0 | sudo tee " CPU_DIRECTORY "cpufreq/boost"};
    if (cpu->scaling.value == CPU_YES && strcmp(cpu->governor, "performance") != 0)
        append_advice(list, "The clock scales with load. Keep it high, at a cost in power.",
                      "echo performance | sudo tee " CPU_DIRECTORY "cpu*/cpufreq/scaling_governor");
    else if (cpu->scaling.value == CPU_YES)
        append_advice(
            list,
            "The clock scales even under this governor. Raise its minimum, at a cost in power.",
            "for p in " CPU_DIRECTORY
            "cpu[0-9]*/cpufreq; do sudo tee $p/scaling_min_freq < $p/scaling_max_freq; done");
    if (cpu->turbo.value == CPU_YES)
        append_advice(
            list,
            cpu->turbo_switch
                ? "Turbo changes the clock with heat and load. Turn it off, at a cost in speed."
                : "The core runs above its stated maximum, and no setting here stops it: compare cycles, not time.",
            turbo_commands[cpu->turbo_switch]);
    if (cpu->heterogeneous.value == CPU_YES)
        append_advice(list,
                      "The cores differ. Pin a benchmark to one of them; lscpu -e lists them.",
                      "taskset -c 0 ./benchmark");
}

struct advice_list collect_advice(const struct report *report, const struct cpu_properties *cpu)
{
    struct advice_list list = {.count = 0};
    if (report)
        advise_on_counters(&list, report);
    advise_on_clocks(&list, cpu);
    return list;
}
