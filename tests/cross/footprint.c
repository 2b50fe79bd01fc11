/* The least firmware that measures and reports. It prints how much stack that took. */
#include "cycles_measure.h"
#include "start.h"
#include "write-text.h"

enum { FILL_BYTE = 0xA5, MARGIN_BYTES = 64 };

extern char stack[]; /* the lowest address of the stack, from start.c */

#ifdef CYCLES_IS_TICK_PENDING_
static volatile uint32_t period_count;
uint32_t cycles_get_systick_count(void) { return period_count; }
void handle_systick(void) { period_count++; }
#endif

__attribute__((noinline)) static const char *measure_and_report(void)
{
    struct cycles_bench bench = CYCLES_BENCH("sum");
    uint32_t sum = 0;
    CYCLES_MEASURE(&bench)
        for (uint32_t i = 0; i < 100; i++) {
            sum += i;
            CYCLES_KEEP(sum);
        }
    EXPECT(cycles_write_results(write_text, NULL, &bench, 1) == 0);
    EXPECT(cycles_known(bench.cycles));
    return NULL;
}

const char *run_suite(void)
{
    struct cycles_writer_ writer = cycles_create_writer_(write_text, NULL);
    volatile char *const top = (volatile char *)__builtin_frame_address(0);
    volatile char *address;
    const char *failure;
#ifdef CYCLES_IS_TICK_PENDING_
    CYCLES_SYST_RVR_ = 15999;
    CYCLES_SYST_CSR_ = CYCLES_SYST_ENABLE_ | CYCLES_SYST_TICKINT_ | CYCLES_SYST_CORE_CLOCK_;
#endif
    for (address = stack; address < top - MARGIN_BYTES; address++)
        *address = (char)FILL_BYTE;
    failure = measure_and_report();
    for (address = stack; *address == (char)FILL_BYTE;)
        address++;
    cycles_write_line_number_(&writer, "stack_bytes",
                              cycles_divide_to_double_((uint32_t)(top - address), 1));
    cycles_end_line_(&writer);
    return failure;
}
