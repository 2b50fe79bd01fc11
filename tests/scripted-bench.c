/* Usage: scripted-bench [NAME CYCLES]...: benchmarks of known cost on the machine of
 * counters/scripted.h, so that cycles-bench's results depend on no real one. A name's last number
 * is its size. Some names select a behaviour too. */
#include "check.h"
#include "cores.h"

#include "measure/run.h"
#include "report/stream.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

static double produced_cycles;

static void run_iteration(const char *name, double cycles, unsigned long number)
{
    if (!strcmp(name, "uneven"))
        cycles *= number % 64 ? 0.5 : 32.5;
    if (!strcmp(name, "rare")) /* at 40,000 cycles, every 40 ms */
        cycles *= number % 4000 ? 0.5 : 2000.5;
    if (!strcmp(name, "cold") && number < 600)
        cycles *= 1.25;
    if (!strcmp(name, "producer"))
        produced_cycles = cycles / 1000;
    if (!strcmp(name, "consumer"))
        cycles += produced_cycles;
    if (!strcmp(name, "sleeps")) {
        script_sleep(cycles);
        cycles = 20000;
    }
    script_run(cycles - 1, 0);
}

/* Returns 0 if the program is to end. */
static int measure(struct cycles_bench *bench, double cycles)
{
    const char *const name = bench->name;
    unsigned long number = 0;
    CYCLES_MEASURE(bench) {
        if (!strcmp(name, "prepared"))
            CYCLES_UNTIMED script_run(cycles, 0);
        run_iteration(name, strcmp(name, "prepared") != 0 ? cycles : 20000, ++number);
        if (!strcmp(name, "break"))
            break;
        if (!strcmp(name, "return"))
            return 0;
    }
    return 1;
}

int main(int argc, char **argv)
{
    const char *const log_path = getenv("ITERATION_LOG");
    FILE *const log = log_path ? fopen(log_path, "a") : NULL;
    boot_machine(getenv("E_CORES") && getpid() % 3 == 0 ? GRACEMONT : GOLDEN_COVE);
    script.core.ghz = 4;
    script.without_causes = getenv("WITHOUT_CAUSES") != NULL;
    /* Each process meets the timer's interrupt in another phase, unless it stands for a board. */
    if (!getenv("PRINT_RESULTS"))
        script.next_interrupt_ns = (double)(getpid() % 1000 * 387 % 1000) * 1e3;
    for (int i = 1; i + 1 < argc; i += 2) {
        const char *const name = argv[i], *const size = strrchr(name, '/');
        struct cycles_bench bench = CYCLES_BENCH(name);
        bench.bytes = size ? strtod(size + 1, NULL) : 0;
        printf("before %s\n", name);
        fflush(stdout);
        if (!strcmp(name, "crash"))
            raise(SIGSEGV);
        if (!strcmp(name, "fail"))
            exit(3);
        if (!strcmp(name, "clearenv"))
            *environ = NULL;
        while (!strcmp(name, "hang"))
            pause();
        if (!measure(&bench, strtod(argv[i + 1], NULL) * (script.core.latency == 3 ? 1 : 1.6)))
            break;
        if (log)
            fprintf(log, "%s %lu\n", name, (unsigned long)bench.passes);
        if (getenv("PRINT_RESULTS"))
            cycles_write_results(cycles_write_to_stream_, stdout, &bench, 1);
    }
    return log && fclose(log);
}
