/* The report as JSON. An unknown value is null. */
#include "info.h"

#include "cycles.h"
#include "report/json.h"
#include "report/stream.h"

static void write_text(struct cycles_writer_ *writer, const char *key, const char *text)
{
    cycles_write_json_text_(writer, key, text && *text ? text : NULL);
}

static void write_number(struct cycles_writer_ *writer, const char *key, double value, int decimals,
                         int is_known)
{
    cycles_write_json_number_(writer, key, is_known ? value : cycles_get_nan_(), decimals);
}

static void write_hz(struct cycles_writer_ *writer, const char *key, uint64_t hz)
{
    write_number(writer, key, (double)hz, 0, hz != 0);
}

static void write_clock(struct cycles_writer_ *writer, const char *key, const char *source_key,
                        struct cpu_clock clock)
{
    write_hz(writer, key, clock.hz);
    write_text(writer, source_key, clock.source);
}

static void write_flag(struct cycles_writer_ *writer, const char *key, const char *source_key,
                       struct cpu_flag flag)
{
    if (flag.value == CPU_UNKNOWN)
        write_text(writer, key, NULL);
    else
        cycles_write_json_flag_(writer, key, flag.value == CPU_YES);
    write_text(writer, source_key, flag.source);
}

static void write_header(struct cycles_writer_ *writer, const struct header_info *header)
{
    cycles_open_json_(writer, "baked", '{');
    cycles_write_json_flag_(writer, "holds", !*header->fault);
    write_text(writer, "fault", header->fault);
    write_text(writer, "counter", header->counter);
    write_text(writer, "tick", describe_tick(header->kind));
    write_hz(writer, "rate_hz", header->rate_hz);
    write_text(writer, "rate_source", header->rate_source);
    write_hz(writer, "cpu_hz", header->cpu_hz);
    write_number(writer, "cpu_hz_error_percent", header->cpu_error_percent, 0, header->cpu_hz != 0);
    cycles_close_json_(writer, '}');
}

static void write_candidate(struct cycles_writer_ *writer, const struct probe_results *results,
                            const struct candidate *candidate)
{
    const struct counter *const counter = candidate->counter;
    const struct test_result *const test = &candidate->test;
    const int works = !test->fault;
    cycles_open_json_(writer, NULL, '{');
    cycles_write_json_flag_(writer, "works", works);
    cycles_write_json_flag_(writer, "safe", works && !get_unsafe_reason(candidate));
    write_text(writer, "name", counter->name);
    write_text(writer, "verdict", get_verdict(results, candidate));
    write_text(writer, "tick", counter->now ? describe_tick(counter->kind) : NULL);
    write_hz(writer, "rate_hz", works ? test->rate_hz : 0);
    write_hz(writer, "declared_hz", works ? test->declared_hz : 0);
    write_number(writer, "step_ticks", (double)test->step_ticks, 0, works);
    write_number(writer, "overhead_ticks", (double)test->overhead_ticks, 0, works);
    write_number(writer, "precision_ns", test->precision_ns, 1, works);
    write_number(writer, "read_ns", test->cost_ns[COST_SAMPLES / 2], 1, works);
    cycles_close_json_(writer, '}');
}

static void write_cpu(struct cycles_writer_ *writer, const struct report *report,
                      const struct cpu_properties *cpu)
{
    const double cycles_per_tick = report ? report->cycles_per_tick : 0;
    cycles_open_json_(writer, "cpu", '{');
    write_clock(writer, "max_hz", "max_hz_source", cpu->max);
    write_clock(writer, "limit_hz", "limit_hz_source", cpu->limit);
    write_clock(writer, "base_hz", "base_hz_source", cpu->base);
    write_clock(writer, "user_hz", "user_hz_source", cpu->user);
    write_hz(writer, "measured_hz", report ? report->results.core_hz : 0);
    write_number(writer, "cycles_per_tick", cycles_per_tick, 3, cycles_per_tick > 0);
    write_flag(writer, "scaling", "scaling_source", cpu->scaling);
    write_flag(writer, "turbo", "turbo_source", cpu->turbo);
    write_flag(writer, "heterogeneous", "heterogeneous_source", cpu->heterogeneous);
    write_text(writer, "governor", cpu->governor);
    write_text(writer, "driver", cpu->driver);
    cycles_close_json_(writer, '}');
}

static void write_advice(struct cycles_writer_ *writer, const struct report *report,
                         const struct cpu_properties *cpu)
{
    const struct advice_list advice = collect_advice(report, cpu);
    cycles_open_json_(writer, "advice", '[');
    for (int i = 0; i < advice.count; i++) {
        cycles_open_json_(writer, NULL, '{');
        write_text(writer, "why", advice.items[i].reason);
        write_text(writer, "command", advice.items[i].command);
        cycles_close_json_(writer, '}');
    }
    cycles_close_json_(writer, ']');
}

void print_json(const struct report *report, const struct cpu_properties *cpu)
{
    struct cycles_writer_ writer = cycles_create_stream_writer_(stdout);
    cycles_open_json_(&writer, NULL, '{');
    if (report) {
        write_text(&writer, "version", CYCLES_VERSION);
        write_header(&writer, &report->header);
        cycles_open_json_(&writer, "candidates", '[');
        for (int i = 0; i < report->results.count; i++)
            write_candidate(&writer, &report->results, report->ranked[i]);
        cycles_close_json_(&writer, ']');
        write_advice(&writer, report, cpu);
    }
    write_cpu(&writer, report, cpu);
    cycles_close_json_(&writer, '}');
    cycles_write_char_(&writer, '\n');
}
