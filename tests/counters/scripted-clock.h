/* A scripted counter and OS clocks, for the tests of cycles_clock.h. */
#ifndef SCRIPT_KIND
#define SCRIPT_KIND CYCLES_KIND_FIXED
#endif
#define CYCLES_KIND SCRIPT_KIND
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS 64

/* A clock's advance for each nanosecond, and the fraction that it carries, in units of 2^-32.
 * Floating point would be many times slower under an emulator. */
struct script_rate {
    uint64_t whole;
    uint32_t fraction, carry;
};

static struct script_clocks {
    uint64_t monotonic_ns, wall_offset_ns, count; /* the current values */
    struct script_rate os_rate, counter_rates[2];
    uint64_t os_step_ns;
    uint64_t alternation_ns; /* if nonzero, the rate is halved in every other period this long */
    int is_paused;
    unsigned long os_call_count, counter_read_count;
    void (*os_hook)(void); /* runs within each OS call */
} script;

static inline void script_set_rate(struct script_rate *rate, double value)
{
    rate->whole = (uint64_t)value;
    rate->fraction = (uint32_t)((value - (double)rate->whole) * 0x1p32);
}

static inline void script_set_counter_ghz(double ghz)
{
    script_set_rate(&script.counter_rates[0], ghz);
    script_set_rate(&script.counter_rates[1], ghz / 2);
}

/* slew is the relative rate error of the OS clocks. */
static inline void script_set_slew(double slew) { script_set_rate(&script.os_rate, 1 + slew); }

static inline uint64_t script_apply_rate(struct script_rate *rate, uint64_t ns)
{
    const uint64_t low = (ns & UINT32_MAX) * rate->fraction + rate->carry;
    rate->carry = (uint32_t)low;
    return ns * rate->whole + (ns >> 32) * rate->fraction + (low >> 32);
}

static inline void script_advance(uint64_t ns)
{
    const int is_halved = script.alternation_ns && script.monotonic_ns / script.alternation_ns % 2;
    script.monotonic_ns += script_apply_rate(&script.os_rate, ns);
    script.count += script.is_paused ? 0 : script_apply_rate(&script.counter_rates[is_halved], ns);
}

static inline uint64_t cycles_now(void)
{
    script_advance(10);
    script.counter_read_count++;
    return script.count;
}

static inline uint64_t script_read_os_ns(uint64_t offset_ns)
{
    script_advance(20);
    const uint64_t ns = script.monotonic_ns + offset_ns;
    script_advance(10);
    script.os_call_count++;
    if (script.os_hook)
        script.os_hook();
    return script.os_step_ns == 1 ? ns : ns - ns % script.os_step_ns;
}

#define CYCLES_CLOCK_ 1
#define CYCLES_OS_WALL_H_
static inline uint64_t cycles_clock_ns_(int unslewed)
{
    (void)unslewed;
    return script_read_os_ns(0);
}
static inline uint64_t cycles_read_wall_clock_ns_(void)
{
    return script_read_os_ns(script.wall_offset_ns);
}
