/* Each call in a loop, beside the bare instruction and the peers. Prints: name, ns, and the median
 * of its ratios to the bare instruction, timed just before it. It is in the common subset of C23
 * and C++ that each compiler in reads.sh accepts. */
#include "cycles_clock.h"
#include "cycles_measure.h"

#include <compcert_cycles.h>
#include <cpucycles.h>
#include <cycle.h>
#include <time.h>

enum { CALL_COUNT = 2000, ROUND_COUNT = 301 };

#define LOOP(name, call)                                          \
    __attribute__((noinline, aligned(64))) static void name(void) \
    {                                                             \
        for (int i = 0; i < CALL_COUNT; i++) {                    \
            uint64_t result = (uint64_t)(call);                   \
            CYCLES_KEEP(result);                                  \
        }                                                         \
    }

static uint64_t read_tsc(void) { return __builtin_ia32_rdtsc(); }
static uint64_t (*volatile pointer)(void) = read_tsc;
static struct cycles_wide wide;
static struct cycles_clock state;
static __thread struct cycles_clock thread_state;
static uint64_t reading;
static struct cycles_timer timer = CYCLES_TIMER("lap");

static inline uint64_t read_libc_ns(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

#define FENCE() __asm__ __volatile__("lfence" : : : "memory")
#define READ_FENCED_TSC()                              \
    __extension__({                                    \
        FENCE();                                       \
        const uint64_t count = __builtin_ia32_rdtsc(); \
        FENCE();                                       \
        count;                                         \
    })

LOOP(bare, __builtin_ia32_rdtsc())
LOOP(bare_fenced, READ_FENCED_TSC())
LOOP(function_pointer, pointer())
LOOP(libc, read_libc_ns())
LOOP(now, cycles_now())
LOOP(begin, cycles_begin())
LOOP(to_ns, cycles_to_ns(cycles_now()))
LOOP(from_ns, cycles_from_ns(cycles_now()))
LOOP(estimate_core, cycles_estimate_core(cycles_now()))
LOOP(extend, cycles_extend(&wide))
LOOP(monotonic_ns, cycles_monotonic_ns(&state))
LOOP(unix_ns, cycles_unix_ns(&state))
LOOP(unix_ns_thread, cycles_unix_ns(&thread_state))
LOOP(unix_ns_at, cycles_unix_ns_at(&state, reading + (uint64_t)i))
LOOP(convert_to_ns, cycles_convert_to_ns(&state, cycles_now()))
LOOP(convert_from_ns, cycles_convert_from_ns(&state, cycles_now()))
LOOP(timer_lap, cycles_timer_lap(&timer))
LOOP(drop_in_cpucycles, cpucycles())
LOOP(drop_in_getticks, getticks())
LOOP(drop_in_get_cycle, get_cycle())

#ifdef WITH_PAPI
#include <papi.h>
LOOP(papi_cycles, PAPI_get_real_cyc())
LOOP(papi_ns, PAPI_get_real_nsec())
#endif
#ifdef WITH_ABSEIL
void abseil_cycles(void);
void abseil_ns(void);
#endif

static double time_call_ns(void (*loop)(void))
{
    const uint64_t start_ns = cycles_clock_ns_(1);
    loop();
    return (double)(cycles_clock_ns_(1) - start_ns) / CALL_COUNT;
}

#define COMPARE(loop) compare_with_bare(#loop, loop, 5000000)
static void compare_with_bare(const char *name, void (*loop)(void), uint64_t warm_up_ns)
{
    double ns[ROUND_COUNT], ratios[ROUND_COUNT];
    for (const uint64_t start_ns = cycles_clock_ns_(1);
         cycles_clock_ns_(1) - start_ns < warm_up_ns;)
        loop();
    for (int i = 0; i < ROUND_COUNT; i++) {
        const double bare_ns = time_call_ns(bare);
        ns[i] = time_call_ns(loop);
        ratios[i] = ns[i] / bare_ns;
    }
    printf("%s %.2f %.3f\n", name, cycles_compute_quantile_(ns, ROUND_COUNT, 0.5),
           cycles_compute_quantile_(ratios, ROUND_COUNT, 0.5));
}

int main(void)
{
    uint64_t start_ns;
    cycles_timer_start(&timer);
    COMPARE(bare), COMPARE(now), COMPARE(function_pointer), COMPARE(extend);
    COMPARE(to_ns), COMPARE(from_ns), COMPARE(estimate_core), COMPARE(libc);
    reading = cycles_now();
    COMPARE(monotonic_ns), COMPARE(unix_ns), COMPARE(unix_ns_thread), COMPARE(unix_ns_at);
    compare_with_bare("convert_to_ns", convert_to_ns, 100000000), COMPARE(convert_from_ns);
    COMPARE(bare_fenced), COMPARE(begin), COMPARE(timer_lap);
    COMPARE(drop_in_cpucycles), COMPARE(drop_in_getticks), COMPARE(drop_in_get_cycle);
#ifdef WITH_PAPI
    if (PAPI_library_init(PAPI_VER_CURRENT) == PAPI_VER_CURRENT)
        COMPARE(papi_cycles), COMPARE(papi_ns);
#endif
#ifdef WITH_ABSEIL
    COMPARE(abseil_cycles);
    compare_with_bare("abseil_ns", abseil_ns, 1000000000); /* it calibrates for half a second */
#endif
    start_ns = cycles_clock_ns_(1);
    if (cycles_check())
        return 1;
    printf("check_us %.0f 0\n", (double)(cycles_clock_ns_(1) - start_ns) / 1e3);
    return 0;
}
