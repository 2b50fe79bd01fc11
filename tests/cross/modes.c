/* A user's program that no warning flag faults, in any dialect of C or C++. It has the profiling
 * hooks too. MEASURE and CLOCK bring in the optional headers. */
#ifdef WRAPPED
extern "C" {
#endif
#include "cycles.h"
#ifdef CLOCK
#include "cycles_clock.h"
#endif
#ifdef MEASURE
#include "cycles_measure.h"
#endif
#ifdef WRAPPED
}
#endif

static uint64_t timestamp;

#ifdef HOOKS
#ifdef __clang__
#pragma clang diagnostic ignored "-Wreserved-identifier"
#endif
#ifdef __cplusplus
extern "C" {
#endif
void __cyg_profile_func_enter(void *function, void *caller);
void __cyg_profile_func_exit(void *function, void *caller);

__attribute__((no_instrument_function)) void __cyg_profile_func_enter(void *function, void *caller)
{
    static struct cycles_wide wide;
    CYCLES_KEEP(function);
    CYCLES_KEEP(caller);
    timestamp = cycles_to_ns(cycles_elapsed(cycles_begin(), cycles_extend(&wide))) + cycles_now();
}

__attribute__((no_instrument_function)) void __cyg_profile_func_exit(void *function, void *caller)
{
    __cyg_profile_func_enter(function, caller);
}
#ifdef __cplusplus
}
#endif
#endif

static int check_reads(void)
{
    struct cycles_wide wide = {0, 0};
    uint64_t value = cycles_from_ns(1000000000), begin;
    const uint64_t fixed = 1;
    unsigned char byte = 1;
    uint64_t array[2] = {0, 0};
    uint64_t *pointer = array;
    if (cycles_init())
        return 0;
    begin = cycles_begin();
    CYCLES_KEEP(value);
    CYCLES_KEEP(fixed);
    CYCLES_KEEP(byte);
    CYCLES_KEEP(array);
    CYCLES_KEEP(pointer);
    CYCLES_KEEP(wide);
    CYCLES_USE(cycles_now());
    CYCLES_USE(array);
    CYCLES_USE(wide);
    timestamp += cycles_elapsed(begin, cycles_end()) + cycles_extend(&wide) + cycles_now();
#if defined(__LP64__) && defined(__linux__) /* elsewhere, old standards fault any UINT64_C */
    if (value != CYCLES_TICKS_PER_SECOND || cycles_estimate_core(value) < CYCLES_CPU_HZ / 1000)
        return 0;
#endif
    cycles_delay_ns(1000);
    return cycles_to_ns(value) == 1000000000;
}

#ifdef CLOCK
static int check_clock(void)
{
    static struct cycles_clock state;
    const uint64_t first_ns = cycles_monotonic_ns(&state);
    return cycles_monotonic_ns(&state) >= first_ns && cycles_unix_ns(&state) > 1000000000;
}
#endif

#ifdef MEASURE
static int check_measurement(void)
{
    struct cycles_bench bench = CYCLES_BENCH("square");
    struct cycles_timer timer = CYCLES_TIMER("unused");
    uint64_t value = 3;
    double real = 1;
    bench.budget_ns = 1000000;
    CYCLES_MEASURE(&bench) {
#ifdef CYCLES_UNTIMED
        CYCLES_UNTIMED value |= 1;
#endif
        value *= value;
        CYCLES_KEEP(value);
        CYCLES_KEEP(real);
    }
    CYCLES_KEEP(timer);
#if __STDC_HOSTED__
    if (cycles_print_table(stdout, &bench, 1) || cycles_print_timers(stdout, &timer, 1))
        return 0;
#endif
    return bench.passes > 0;
}
#endif

int main(void)
{
    int has_passed = check_reads();
#ifdef CLOCK
    has_passed &= check_clock();
#endif
#ifdef MEASURE
    has_passed &= check_measurement();
#endif
    return !has_passed || !timestamp;
}
