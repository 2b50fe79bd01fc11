/* A libFuzzer target: a saved file goes through the loader and then every format. An error ends
 * only that input, since the build defines exit as leave_input. */
#include "output.h"
#include "saved.h"
#include "scheduler.h"

#include <setjmp.h>
#include <stdlib.h>

static jmp_buf input_end;

[[noreturn]] void leave_input(int status);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

void leave_input(int status)
{
    if (status != EXIT_ERROR)
        abort();
    longjmp(input_end, 1); /* NOLINT(cert-err52-cpp,modernize-avoid-setjmp-longjmp) */
}

static void render_formats(struct experiment *experiment)
{
    static const char *const names[] = {"table", "markdown", "csv",    "json",
                                        "svg",   "cycles",   "github", "bencher"};
    FILE *const stream = fopen("rendered", "w");
    if (!stream)
        abort();
    round_results(experiment);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        find_format(names[i])->print(stream, experiment);
    fclose(stream);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static char path[] = "input.cycles";
    static struct experiment experiment;
    FILE *const file = fopen(path, "wb");
    if (!file || fwrite(data, 1, size, file) != size || fclose(file))
        abort();
    experiment = (struct experiment){.side_count = 1, .threshold = 0.02};
    if (setjmp(input_end)) /* NOLINT(cert-err52-cpp,modernize-avoid-setjmp-longjmp) */
        return 0;
    if (load_experiment(&experiment, path, false))
        render_formats(&experiment);
    experiment = (struct experiment){.side_count = 2, .threshold = 0.02};
    for (int side = 0; side < experiment.side_count; side++) {
        experiment.sides[side].attributes[ATTRIBUTE_COMMAND] = path;
        if (!load_side(&experiment, side, fopen(path, "rb"), path))
            return 0;
    }
    run_scheduler(&experiment, (struct result_source){}, get_time_limits(0, 2, true), 0);
    render_formats(&experiment);
    return 0;
}
