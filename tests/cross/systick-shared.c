/* cortexm-systick-shared, with a SysTick that this program owns as an RTOS would. The core and the
 * reference timer have the same rate. */
#include "cycles.h"
#include "reference-timer.h"
#include "start.h"

#define CSR (*(volatile uint32_t *)0xE000E010)
#define RVR (*(volatile uint32_t *)0xE000E014)
#define CVR (*(volatile uint32_t *)0xE000E018)
#define ICSR (*(volatile uint32_t *)0xE000ED04)
#define SHPR3 (*(volatile uint32_t *)0xE000ED20)

enum { ENABLE = 1, TICKINT = 2, CORE_CLOCK = 4, RUNNING = 7, NO_DEVICE = 19 };
enum { PENDSTCLR = 1 << 25, PENDSTSET = 1 << 26, PENDSVSET = 1 << 28 };
/* Two reads and the handler fit in MAX_GAP_TICKS, and a miscounted period does not. */
enum { MAX_GAP_TICKS = 400, MIN_RELOAD = 999, PHASE_COUNT = 150 };

static volatile uint32_t period_count;
static volatile uint32_t handler_reading;
static const char *volatile handler_failure;

uint32_t cycles_get_systick_count(void) { return period_count; }

void handle_systick(void)
{
    period_count++;
    handler_reading = (uint32_t)cycles_now();
}

static void mask_interrupts(void) { __asm__ __volatile__("cpsid i" : : : "memory"); }
static void unmask_interrupts(void) { __asm__ __volatile__("cpsie i; isb" : : : "memory"); }

static void start_timer(uint32_t reload, uint32_t mode)
{
    CSR = 0;
    ICSR = PENDSTCLR;
    period_count = UINT32_MAX - 2;
    RVR = reload;
    CVR = 0;
    CSR = mode;
}

static void spin(uint32_t iteration_count)
{
    for (; iteration_count; iteration_count--)
        CYCLES_KEEP(iteration_count);
}

/* Reads the counter across the end of the current period, in steps that are all small. */
static const char *check_period_boundary(uint32_t phase)
{
    uint64_t last_reading;
    uint32_t total_ticks = 0;
    while (CVR > MAX_GAP_TICKS || CVR < MAX_GAP_TICKS / 2)
        spin(CVR > 4 * MAX_GAP_TICKS ? CVR / 16 : 0);
    spin(phase % 16);
    if (phase & 16)
        __asm__ __volatile__("nop");
    last_reading = cycles_now();
    while (total_ticks < MAX_GAP_TICKS + MAX_GAP_TICKS / 4) {
        const uint64_t reading = cycles_now();
        EXPECT(cycles_elapsed(last_reading, reading) < MAX_GAP_TICKS);
        total_ticks += (uint32_t)cycles_elapsed(last_reading, reading);
        last_reading = reading;
    }
    return NULL;
}

static const char *test_in_thread(uint32_t phase)
{
    const char *const failure = check_period_boundary(phase);
    EXPECT(cycles_elapsed(handler_reading, cycles_now()) < UINT64_C(2) * MAX_GAP_TICKS);
    return failure;
}

static const char *test_masked(uint32_t phase)
{
    const char *failure;
    uint64_t reading;
    while (CVR < MAX_GAP_TICKS + MAX_GAP_TICKS / 4) /* so that only one period ends while masked */
        continue;
    mask_interrupts();
    failure = check_period_boundary(phase);
    EXPECT(ICSR & PENDSTSET);
    reading = cycles_now();
    unmask_interrupts();
    EXPECT(cycles_elapsed(reading, handler_reading) < MAX_GAP_TICKS);
    return failure;
}

static volatile uint32_t handler_phase;

/* It has a higher priority than SysTick, which therefore stays pending. */
void handle_pendsv(void)
{
    handler_failure = check_period_boundary(handler_phase);
    if (!(ICSR & PENDSTSET))
        handler_failure = "SysTick is pending in the PendSV handler";
}

static const char *test_in_handler(uint32_t phase)
{
    while (CVR < MAX_GAP_TICKS + MAX_GAP_TICKS / 2)
        continue;
    handler_phase = phase;
    handler_failure = "the PendSV handler ran";
    ICSR = PENDSVSET;
    __asm__ __volatile__("dsb; isb" : : : "memory");
    return handler_failure;
}

/* Over many periods and the wrap of period_count, the counter agrees with the reference timer. */
static const char *test_rate(uint32_t reload)
{
    const uint32_t reference_start = read_reference_timer();
    const uint64_t begin = cycles_begin();
    uint32_t ticks;
    spin(reload * 2);
    ticks = (uint32_t)cycles_elapsed(begin, cycles_end());
    EXPECT(read_reference_timer() - reference_start - ticks < MAX_GAP_TICKS);
    EXPECT(period_count < UINT32_MAX / 2);
    return NULL;
}

/* The owner loses periods while interrupts are masked, and a delay must not. */
static const char *test_masked_delay(uint32_t reload)
{
    const uint32_t delay_ticks = reload * 3 + reload / 2;
    const uint64_t delay_ns = cycles_to_ns(delay_ticks);
    uint32_t ticks;
    mask_interrupts();
    ticks = read_reference_timer();
    cycles_delay_ns(delay_ns);
    ticks = read_reference_timer() - ticks;
    unmask_interrupts();
    EXPECT(ticks >= delay_ticks && ticks < delay_ticks + MAX_GAP_TICKS);
    return NULL;
}

static const char *test_reload(uint32_t reload)
{
    const char *(*const tests[])(uint32_t) = {test_in_thread, test_masked, test_in_handler};
    const uint32_t phase_count = reload < 100000 ? PHASE_COUNT : 1;
    const char *failure;
    start_timer(reload, RUNNING);
    EXPECT(cycles_init() == 0);
    failure = test_rate(reload);
    for (uint32_t i = 0; i < 3 * phase_count && !failure; i++)
        failure = tests[i % 3](i / 3);
    failure = failure ? failure : test_masked_delay(reload < 100000 ? reload : 100000);
    EXPECT(RVR == reload && (CSR & RUNNING) == RUNNING);
    return failure;
}

const char *run_suite(void)
{
    static const uint32_t reloads[] = {MIN_RELOAD, 1023, 15999, 24999, 0xFFFFFF};
    const char *failure = NULL;
    start_reference_timer();
    SHPR3 = UINT32_C(0xC0) << 24; /* SysTick has the lowest priority, and PendSV the highest */
    EXPECT(cycles_init() == NO_DEVICE && (CSR & ENABLE) == 0);
    start_timer(MIN_RELOAD, 0); /* a value of 0 is the first tick of a period */
    EXPECT(cycles_now() == (uint32_t)(period_count * (MIN_RELOAD + 1)));
    start_timer(MIN_RELOAD, ENABLE | CORE_CLOCK);
    EXPECT(cycles_init() == NO_DEVICE);
    start_timer(MIN_RELOAD, ENABLE | TICKINT);
    EXPECT(CSR & CORE_CLOCK /* the board has no reference clock */ || cycles_init() == NO_DEVICE);
    for (unsigned i = 0; i < sizeof reloads / sizeof *reloads && !failure; i++)
        failure = test_reload(reloads[i]);
    return failure;
}
