/* The report, on one screen. */
#include "info.h"

#include "report/stream.h"
#include "report/utf8.h"

enum { BIN_COUNT = 5, PLOT_COLUMNS = 40 };

static void print_mhz(const char *label, uint64_t hz, const char *source)
{
    if (hz)
        printf("  %-14s %-17.10g %s\n", label, (double)hz / 1e6, source);
    else
        printf("  %-14s unknown\n", label);
}

static void print_flag(const char *label, struct cpu_flag flag)
{
    if (flag.value == CPU_UNKNOWN)
        printf("  %-14s unknown\n", label);
    else
        printf("  %-14s %-17s %s\n", label, flag.value == CPU_YES ? "yes" : "no", flag.source);
}

static void print_header(const struct header_info *header)
{
    printf("Header: %s. A tick is %s.\n", header->counter, describe_tick(header->kind));
    if (header->rate_hz)
        printf("  rate %.10g MHz (%s)", (double)header->rate_hz / 1e6, header->rate_source);
    else
        printf("  no rate");
    if (header->cpu_hz)
        printf(", core clock %.10g MHz +- %d%%", (double)header->cpu_hz / 1e6,
               header->cpu_error_percent);
    if (*header->fault)
        printf("\n  It is NOT valid on this machine. %s: %s.\n", header->counter, header->fault);
    else
        printf(". It is valid on this machine.\n");
}

static void print_candidate(const struct probe_results *results, const struct candidate *candidate)
{
    const struct test_result *const test = &candidate->test;
    printf("  %-14s ", candidate->counter->name);
    if (test->fault) {
        puts(test->fault_text);
        return;
    }
    if (test->rate_hz)
        printf("%11.10g", (double)test->rate_hz / 1e6);
    else
        printf("%11s", candidate->counter->kind == CYCLES_KIND_CORE ? "core" : "unknown");
    printf(" %5.0f %8.0f %8.1f ns  %s\n", (double)test->step_ticks, (double)test->overhead_ticks,
           test->precision_ns, get_verdict(results, candidate));
    if (test->declared_hz && test->declared_hz != test->rate_hz)
        printf("  %-14s declares %.10g MHz; the measurement %s\n", "",
               (double)test->declared_hz / 1e6, test->rate_hz ? "wins" : "disagrees");
}

/* Equal bins span nine tenths of the samples; the last also has the remainder. */
static void print_costs(const struct candidate *candidate)
{
    const double *const costs_ns = candidate->test.cost_ns, min_ns = costs_ns[0];
    const double span_ns = costs_ns[COST_SAMPLES * 9 / 10] - min_ns;
    const double bin_ns = span_ns > 0.1 * (int)BIN_COUNT ? span_ns / (BIN_COUNT - 1) : 0.2;
    int sample = 0;
    printf("\nCost of a read of %s\n", candidate->counter->name);
    for (int bin = 0; bin < BIN_COUNT; bin++) {
        const int first = sample;
        while (sample < COST_SAMPLES &&
               (bin == BIN_COUNT - 1 || costs_ns[sample] < min_ns + (bin + 1) * bin_ns))
            sample++;
        printf("  %8.1f%c ns %3d%% ", min_ns + bin * bin_ns, bin == BIN_COUNT - 1 ? '+' : ' ',
               (sample - first) * 100 / COST_SAMPLES);
        for (int i = 0; i * COST_SAMPLES < (sample - first) * PLOT_COLUMNS; i++)
            putchar('#');
        putchar('\n');
    }
}

static void print_clocks(const struct report *report, const struct cpu_properties *cpu)
{
    puts("CPU clocks, MHz");
    print_mhz("maximum", cpu->max.hz, cpu->max.source);
    print_mhz("limit now", cpu->limit.hz, cpu->limit.source);
    if (cpu->base.hz)
        print_mhz("before turbo", cpu->base.hz, cpu->base.source);
    if (cpu->user.hz)
        print_mhz("user value", cpu->user.hz, cpu->user.source);
    if (report) {
        print_mhz("busy core", report->results.core_hz, "measured");
        if (report->selected && report->cycles_per_tick > 0)
            printf("  %-14s %-17.3g of %s\n", "cycles/tick", report->cycles_per_tick,
                   report->selected->counter->name);
        else
            printf("  %-14s unknown\n", "cycles/tick");
    }
    print_flag("scales", cpu->scaling);
    print_flag("boosts", cpu->turbo);
    print_flag("cores differ", cpu->heterogeneous);
    if (*cpu->governor || *cpu->driver) {
        struct cycles_writer_ writer = cycles_create_stream_writer_(stdout);
        printf("  %-14s ", "governor");
        cycles_write_printable_(&writer, *cpu->governor ? cpu->governor : "unknown");
        fputs(", under the driver ", stdout);
        cycles_write_printable_(&writer, *cpu->driver ? cpu->driver : "unknown");
        putchar('\n');
    }
}

void print_text(const struct report *report, const struct cpu_properties *cpu)
{
    const struct advice_list advice = collect_advice(report, cpu);
    if (report) {
        print_header(&report->header);
        printf("\n%-16s %11s %5s %8s %11s\n", "Candidates", "rate, MHz", "step", "overhead",
               "precision");
        for (int i = 0; i < report->results.count; i++)
            print_candidate(&report->results, report->ranked[i]);
        if (report->selected)
            print_costs(report->selected);
        putchar('\n');
    }
    print_clocks(report, cpu);
    for (int i = 0; i < advice.count; i++) {
        printf("%s  %s\n", i ? "" : "\nAdvice\n", advice.items[i].reason);
        if (advice.items[i].command)
            printf("      %s\n", advice.items[i].command);
    }
}
