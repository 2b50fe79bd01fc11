/* SysTick on a 16 MHz Cortex-M0 that runs an instruction in 64 ns. */
#include "cycles_measure.h"
#include "start.h"

#define CSR (*(volatile uint32_t *)0xE000E010)
#define RVR (*(volatile uint32_t *)0xE000E014)
#define CVR (*(volatile uint32_t *)0xE000E018)

enum {
    ENABLE = 1,
    TICKINT = 2,
    CORE_CLOCK = 4,
    COUNTFLAG = 1 << 16,
    MAX_RELOAD = 0xFFFFFF,
    BUSY = 16
};

/* Two instructions, and so 2.048 ticks, an iteration. A call would add its own at -O0. */
#define SPIN(iterations)                                                        \
    __asm__ __volatile__(".syntax unified\nmovs r3, %0\n1: subs r3, #1; bne 1b" \
                         :                                                      \
                         : "l"(iterations)                                      \
                         : "r3", "cc")

static int is_near(uint64_t ticks, uint64_t iterations, uint64_t tolerance_ticks)
{
    return ticks + tolerance_ticks > iterations * 2048 / 1000 &&
           ticks < iterations * 2048 / 1000 + tolerance_ticks;
}

static void configure_systick(uint32_t reload, uint32_t mode)
{
    CSR = 0;
    RVR = reload;
    CVR = 0;
    CSR = mode;
}

static const char *test_busy_timer(void)
{
    static const uint32_t owners[][2] = {
        {15999, ENABLE | TICKINT | CORE_CLOCK}, /* a tick of 1 ms */
        {15999, ENABLE | CORE_CLOCK},           /* a delay loop that polls */
        {15999, TICKINT | CORE_CLOCK},          /* stopped for a moment, to be reloaded */
        {MAX_RELOAD,
         ENABLE | TICKINT | CORE_CLOCK}, /* tickless, and asleep for as long as can be */
    };
    struct cycles_bench bench = CYCLES_BENCH("another's timer");
    for (unsigned i = 0; i < sizeof owners / sizeof *owners; i++) {
        configure_systick(owners[i][0], owners[i][1]);
        EXPECT(cycles_init() == BUSY);
        EXPECT(RVR == owners[i][0] && (CSR & 7) == owners[i][1]);
    }
    configure_systick(15999, ENABLE | TICKINT | CORE_CLOCK);
    SPIN(10000);
    EXPECT(cycles_init() == BUSY);
    EXPECT(CSR & COUNTFLAG);

    CYCLES_MEASURE(&bench)
        SPIN(1000);
    EXPECT(!cycles_known(bench.cycles) && RVR == 15999);
    return NULL;
}

static const char *test_wraps(void)
{
    struct cycles_wide wide = {0, 0};
    uint64_t first, begin, end;
    configure_systick(123, 0);
    EXPECT(cycles_init() == 0);
    SPIN(8000000);
    begin = cycles_begin();
    EXPECT(cycles_init() == 0); /* a second call must not restart it */
    EXPECT(cycles_elapsed(begin, cycles_end()) < 1000);

    begin = cycles_begin();
    SPIN(500000);
    end = cycles_end();
    EXPECT(end < begin && is_near(cycles_elapsed(begin, end), 500000, 100));

    first = cycles_extend(&wide);
    for (int i = 0; i < 4; i++) {
        SPIN(5000000);
        end = cycles_extend(&wide);
    }
    EXPECT(is_near(end - first, 20000000, 1000));
    return NULL;
}

/* The second workload takes a quarter of a wrap, so that its samples span several. An iteration
 * includes the measuring loop's overhead, which Thumb-1, short of registers, makes long. */
static const char *test_measurement(void)
{
    enum { LOOP_TICKS = 16 };
    static const uint32_t lengths[] = {1000, 2000000};
    for (unsigned i = 0; i < 2; i++) {
        struct cycles_bench bench = CYCLES_BENCH("spin");
        const uint32_t iterations = lengths[i];
        CYCLES_MEASURE(&bench)
            SPIN(iterations);
        EXPECT(cycles_known(bench.cycles) && !bench.estimated);
        EXPECT(is_near((uint64_t)bench.cycles, iterations, LOOP_TICKS + iterations / 10000));
    }
    return NULL;
}

const char *run_suite(void)
{
    const char *failure;
    __asm__ __volatile__("cpsid i"); /* there is no handler for the owners' interrupts */
    failure = test_busy_timer();
    failure = failure ? failure : test_wraps();
    return failure ? failure : test_measurement();
}
