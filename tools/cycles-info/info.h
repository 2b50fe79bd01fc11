/* Internal interface of cycles-info. */
#ifndef CYCLES_INFO_H
#define CYCLES_INFO_H

#include "cpu/cpu.h"
#include "probe.h"

/* The cycles.h that this program was built with. A value is 0 if the header lacks it. */
struct header_info {
    const char *counter, *rate_source;
    uint64_t rate_hz, cpu_hz;
    int kind, cpu_error_percent;
    char fault[TEXT_SIZE]; /* why it is not valid on this machine; "" if it is */
};

struct report {
    struct header_info header;
    struct probe_results results;
    struct cpu_properties cpu;
    const struct candidate *ranked[MAX_CANDIDATES];
    /* The header's counter if it works here, else the best; or NULL. */
    const struct candidate *selected;
    double cycles_per_tick; /* of that counter; 0 if unknown */
};

struct advice {
    const char *reason;
    const char *command; /* NULL if there is nothing to paste */
};

enum { MAX_ADVICE = 12 };

struct advice_list {
    struct advice items[MAX_ADVICE];
    int count;
};

/* header-check.c: check_header also runs the probe, into results. */
void check_header(struct header_info *header, struct probe_results *results);
const char *describe_tick(int kind);

/* report.c: runs the probe and fills in report, whose member cpu has been read. */
void build_report(struct report *report);

/* advice.c: if report is NULL, the advice is only on cpu. */
struct advice_list collect_advice(const struct report *report, const struct cpu_properties *cpu);

/* text.c and json.c. If report is NULL, they print only cpu. */
void print_text(const struct report *report, const struct cpu_properties *cpu);
void print_json(const struct report *report, const struct cpu_properties *cpu);

#endif
