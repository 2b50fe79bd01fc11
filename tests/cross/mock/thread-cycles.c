/* A workload that sleeps, against a mock of QueryThreadCycleTime, which Wine lacks: the TSC, less
 * the ticks that the thread has spent in sleep_off_cpu(). */
#include "cycles_measure.h"

#include "../../check.h"

__declspec(dllimport) void Sleep(unsigned long ms);

static uint64_t slept_ticks;

static int count_cycles(void *thread, uint64_t *count)
{
    *count = __builtin_ia32_rdtsc() - slept_ticks;
    for (int i = 0; i < 16; i++) /* as long as a system call */
        (void)__builtin_ia32_rdtsc();
    return thread == GetCurrentThread();
}

/* The import table's entry. */
int (*__imp_QueryThreadCycleTime)(void *, uint64_t *) = count_cycles;

static void sleep_off_cpu(void)
{
    const uint64_t start = __builtin_ia32_rdtsc();
    Sleep(2);
    slept_ticks += __builtin_ia32_rdtsc() - start;
}

int main(void)
{
    struct cycles_bench bench = CYCLES_BENCH("sleeps");
    uint64_t x = 3;
    CYCLES_MEASURE(&bench) {
        for (int i = 0; i < 10000; i++) {
            x *= x;
            CYCLES_KEEP(x);
        }
        sleep_off_cpu();
    }
    cycles_print_table(stdout, &bench, 1);
    CHECK(bench.ns > 1e6 && bench.cycles > 20000 && bench.cycles < 2e6);
    puts("passed, against a mock");
    return 0;
}
