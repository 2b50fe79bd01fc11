/* A simulated machine, in place of the counter, the OS and every loop that the sampler times, so
 * that tests of the estimator depend on no real one. A test may define SCRIPT_KIND and SCRIPT_BITS
 * for configure and the compiler alike. */
#ifndef SCRIPT_KIND
#define SCRIPT_KIND CYCLES_KIND_FIXED
#endif
#ifndef SCRIPT_BITS
#define SCRIPT_BITS 64
#endif
#ifndef SCRIPT_SCOPE
#define SCRIPT_SCOPE CYCLES_SCOPE_SYSTEM
#endif
#define CYCLES_KIND SCRIPT_KIND
#define CYCLES_SCOPE SCRIPT_SCOPE
#define CYCLES_BITS SCRIPT_BITS

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): in the order of its table */
struct script_core {
    const char *name;
    double ghz;
    unsigned latency;   /* of a multiplication */
    double width;       /* no-ops a cycle */
    double loop_cycles; /* an empty loop's iteration */
    int in_order;       /* the loop adds to a chain, instead of running beside it */
    int is_wide_smt;    /* x86 with AVX2 */
    double counter_mhz;
    unsigned step_ticks;
};

static struct script_machine {
    struct script_core core;
    void (*change)(void); /* called as time passes, to move the thread or wake a sibling */
    double ns, on_cpu_ns, queued_ns, cycles;
    double sibling;   /* how busy the core's other thread is, from 0 to 1 */
    double add_delay; /* what a busy one adds to the additions */
    double interrupt_every_ns, interrupt_ns, next_interrupt_ns;
    double slice_ns, next_slice_ns; /* other processes take 8 ms after each of these on the CPU */
    double unoptimized_cycles;
    double counter_stops_ns; /* if positive */
    unsigned clock_step_ns;  /* 0 if the OS clock is frozen */
    double thread_clock_slowdown;
    int cpu, has_coarse_thread_clock;
    int without_causes; /* of the time off the CPU */
    int thread_cycles;  /* the thread's clock counts these, as on Windows */
    long sleeps, faults;
} script;

static inline void script_wait(double ns)
{
    script.ns += ns;
    script.queued_ns += ns;
}

static inline void script_sleep(double ns)
{
    script.ns += ns;
    script.sleeps++;
}

/* Runs so many cycles, which a busy sibling stretches by up to the given fraction. */
static inline void script_run(double cycles, double stretch)
{
    double ns = cycles * (1 + stretch * script.sibling) / script.core.ghz;
    while (script.interrupt_ns > 0 && script.on_cpu_ns + ns > script.next_interrupt_ns) {
        ns += script.interrupt_ns;
        script.next_interrupt_ns += script.interrupt_every_ns;
    }
    script.cycles += ns * script.core.ghz;
    script.ns += ns;
    script.on_cpu_ns += ns;
    while (script.slice_ns > 0 && script.on_cpu_ns > script.next_slice_ns) {
        script_wait(8e6);
        script.next_slice_ns += script.slice_ns;
    }
    if (script.change)
        script.change();
}

static inline uint64_t cycles_now(void)
{
    script_run(36, 0);
    const int stopped = script.counter_stops_ns > 0 && script.ns > script.counter_stops_ns;
    const double ns = stopped ? script.counter_stops_ns : script.ns;
    if (CYCLES_KIND == CYCLES_KIND_CORE)
        return (uint64_t)(stopped ? 0 : script.cycles) & UINT64_MAX >> (64 - CYCLES_BITS);
    const uint64_t count = (uint64_t)(ns * script.core.counter_mhz / 1e3) +
                           (CYCLES_SCOPE == CYCLES_SCOPE_CPU ? (uint64_t)script.cpu * 1000000 : 0);
    return count / script.core.step_ticks * script.core.step_ticks &
           UINT64_MAX >> (64 - CYCLES_BITS);
}

#define CYCLES_CLOCK_ 1
static inline uint64_t cycles_clock_ns_(int unslewed)
{
    script_run(unslewed ? 90 : 80, 0);
    return script.clock_step_ns ? (uint64_t)script.ns / script.clock_step_ns * script.clock_step_ns
                                : 1;
}

#define CYCLES_OS_THREAD_H_
#define CYCLES_THREAD_TIME_IN_CYCLES_ script.thread_cycles
static inline int cycles_get_current_cpu_(void) { return script.cpu; }
static inline long cycles_get_thread_sleeps_(void)
{
    return script.without_causes ? -1 : script.sleeps;
}
static inline long cycles_get_thread_faults_(void) { return script.faults; }
static inline uint64_t cycles_get_thread_queued_ns_(void)
{
    return script.without_causes ? 0 : (uint64_t)script.queued_ns;
}
static inline uint64_t cycles_get_thread_time_(void)
{
    script_run(400, 0);
    if (script.has_coarse_thread_clock)
        return (uint64_t)script.on_cpu_ns / 10000000 * 10000000;
    return (uint64_t)(script.thread_cycles ? script.cycles
                                           : script.on_cpu_ns / (1 + script.thread_clock_slowdown));
}

static inline uint64_t cycles_get_thread_coarse_ns_(void)
{
    return (uint64_t)script.on_cpu_ns / 15625000 * 15625000;
}

#ifdef SCRIPT_WITHOUT_CHAINS
#define CYCLES_CHAIN_LENGTH_ 0
#else
#define CYCLES_CHAIN_LENGTH_ 128
#endif
static inline int cycles_may_be_wide_smt_core_(void) { return script.core.is_wide_smt; }
static inline void script_chain(uintptr_t iterations, double cycles, double stretch)
{
    const double loop = script.core.in_order ? script.core.loop_cycles : 0;
    script_run((128 * cycles + loop) * (double)iterations, stretch);
}
static inline void cycles_run_additions_(uintptr_t count)
{
    script_chain(count, 1, script.add_delay);
}
static inline void cycles_run_multiplications_(uintptr_t count)
{
    script_chain(count, script.core.latency, 0);
}
static inline void cycles_run_no_ops_(uintptr_t count)
{
    script_chain(count, 1 / script.core.width, 1);
}
static inline void cycles_run_branches_(uintptr_t count)
{
    script_run(script.core.loop_cycles * (double)count, 1);
}

/* The measuring loop takes a cycle an iteration, and more if it is not optimized. */
#define CYCLES_MEASURE_LOOP_H_
static inline unsigned long cycles_count_down_(unsigned long left)
{
    script_run(1 + script.unoptimized_cycles, 0);
    return left - 1;
}
static inline void cycles_run_empty_loop_(uintptr_t iterations)
{
    script_run((double)iterations * (1 + script.unoptimized_cycles), 0);
}
