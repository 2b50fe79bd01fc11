/* Prints each report for fixed values and awkward names, in the user's locale. */
#include "cycles_measure.h"

#include <locale.h>

static int write_to_stdout(void *context, const char *text, size_t size)
{
    return context || fwrite(text, 1, size, stdout) != size;
}

int main(void)
{
    struct cycles_bench benches[] = {
        CYCLES_BENCH("base"), CYCLES_BENCH("=1+\"x\",\n\\\xff"), CYCLES_BENCH("ne\xcc\x81ver run"),
        CYCLES_BENCH("\xe6\x9a\x97\xe5\x8f\xb7\xc2\x9b\x1b[m\xe2\x80\xa8")};
    struct cycles_timer timers[] = {CYCLES_TIMER("parse"), CYCLES_TIMER("emit"),
                                    CYCLES_TIMER(NULL)};
    setlocale(LC_ALL, "");
    for (int i = 0; i < 4; i++)
        cycles_reset_record_(&benches[i]);
    for (int i = 0; i < 4; i++) {
        benches[i].cycles = i == 1 ? 1234567.25 : i ? 398.4975 : 400.5;
        benches[i].cycles_error = i == 1 ? 2500 : 0.75;
        benches[i].ns = i ? cycles_get_nan_() : 125;
        benches[i].ns_error = i ? cycles_get_nan_() : 0.25;
        benches[i].passes = benches[i].iterations = i == 2 ? 0 : 1000;
        benches[i].unknown_reason = i == 3 ? "no clock" : NULL;
        benches[i].contended = benches[i].too_short = benches[i].uneven = i == 1;
        benches[i].spread[2] = i == 2 ? 0 : 20;
        benches[i].spread[4] = i != 2;
    }
    for (int i = 0; i < 2; i++) {
        timers[i].count = 2;
        timers[i].total = i ? 1000 : 3000;
    }
    benches[0].bytes = 64;
    benches[3].bytes = 131072;
    benches[1].q1 = 600000;
    benches[1].median = 900000;
    benches[1].q3 = 1500000;
    return cycles_print_table(stdout, benches, 1) | cycles_print_table(stdout, benches, 4) |
           cycles_print_json(stdout, benches, 4) | cycles_print_csv(stdout, benches, 4) |
           cycles_print_timers(stdout, timers, 3) |
           cycles_write_results(write_to_stdout, NULL, benches, 2) | cycles_flush_stream_(stdout);
}
