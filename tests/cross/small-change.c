/* Three logs for bench/boards.sh, told apart by a prefix: a baseline, the same workloads again, and
 * the same with 0.1% more instructions. Each workload runs at three phases of the tick. */
#include "cycles_measure.h"
#include "start.h"

enum { SIZE_COUNT = 4, PHASE_COUNT = 3, BENCH_COUNT = SIZE_COUNT * PHASE_COUNT };

#ifdef __arm__
static volatile uint32_t period_count;
uint32_t cycles_get_systick_count(void) { return period_count; }
void handle_systick(void) { period_count++; }
#endif

/* context is the prefix of each line. */
static int write_text(void *context, const char *text, size_t size)
{
    static int is_within_line;
    for (size_t i = 0; i < size; i++) {
        const char character[2] = {text[i], '\0'};
        if (!is_within_line)
            print_text((const char *)context);
        print_text(character);
        is_within_line = text[i] != '\n';
    }
    return 0;
}

/* With the call and the loop around it, each takes about 1000 instructions. */
__attribute__((noinline)) static void run_block(void)
{
    __asm__ __volatile__(".rept 990; nop; .endr");
}
__attribute__((noinline)) static void run_longer_block(void)
{
    __asm__ __volatile__(".rept 991; nop; .endr");
}

__attribute__((noinline)) static void measure_blocks(struct cycles_bench *bench, void (*run)(void),
                                                     uint32_t block_count)
{
    CYCLES_MEASURE(bench)
        for (uint32_t i = 0; i < block_count; i++)
            run();
}

static void measure_side(char *prefix, void (*run)(void))
{
    static const char *const names[BENCH_COUNT] = {
        "spin/1e3/a", "spin/1e3/b", "spin/1e3/c", "spin/1e4/a", "spin/1e4/b", "spin/1e4/c",
        "spin/1e5/a", "spin/1e5/b", "spin/1e5/c", "spin/1e6/a", "spin/1e6/b", "spin/1e6/c"};
    static const uint32_t block_counts[SIZE_COUNT] = {1, 10, 100, 1000};
    static struct cycles_bench benches[BENCH_COUNT];
    for (int i = 0; i < BENCH_COUNT; i++) {
        benches[i].name = names[i];
        measure_blocks(&benches[i], run, block_counts[i / PHASE_COUNT]);
    }
    cycles_write_results(write_text, prefix, benches, BENCH_COUNT);
}

const char *run_suite(void)
{
#ifdef __arm__
    CYCLES_SYST_RVR_ = (uint32_t)(CYCLES_TICKS_PER_SECOND / 1000 - 1);
    CYCLES_SYST_CSR_ = CYCLES_SYST_ENABLE_ | CYCLES_SYST_TICKINT_ | CYCLES_SYST_CORE_CLOCK_;
#endif
    measure_side("baseline: ", run_block);
    measure_side("unchanged: ", run_block);
    measure_side("changed: ", run_longer_block);
    return NULL;
}
