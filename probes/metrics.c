/* Computes reproducible metrics from noisy readings. */
#include "probe.h"

#include "base/statistics.h"

/* Returns the integer with the fewest significant digits within a relative tolerance of value. */
uint64_t round_within(double value, double tolerance)
{
    uint64_t unit = UINT64_C(1000000000000), rounded;
    do {
        rounded = (uint64_t)(value / (double)unit + 0.5) * unit;
        unit /= 10;
    } while (unit && cycles_get_distance_((double)rounded, value) > value * tolerance);
    return rounded;
}

/* Returns declared_hz if measured_hz confirms it. Otherwise returns measured_hz, rounded; or 0 if
 * the OS clock may have been slewed. error and slew are fractions. */
uint64_t select_rate_hz(double measured_hz, double error, double slew, uint64_t declared_hz)
{
    if (cycles_get_distance_((double)declared_hz, measured_hz) <= measured_hz * (error + slew))
        return declared_hz;
    return slew > 0 ? 0 : round_within(measured_hz, error);
}

static uint64_t compute_gcd(uint64_t left, uint64_t right)
{
    while (right) {
        const uint64_t remainder = left % right;
        left = right;
        right = remainder;
    }
    return left;
}

/* Returns the counter's step, given differences over intervals of many lengths. If the step is not
 * an integer (such as 24.45 ticks) their GCD is 1, but they form narrow clusters a step apart. */
uint64_t estimate_step(double *differences, unsigned count)
{
    uint64_t divisor = 0, cluster = 0;
    double gaps[16];
    unsigned cluster_count = 0;
    int is_dense = 0;
    cycles_sort_values_(differences, count);
    for (unsigned i = 2; i < count && cluster_count < 16; i++) {
        const uint64_t value = (uint64_t)differences[i];
        if (differences[i - 2] < differences[i]) /* an outlier */
            continue;
        divisor = compute_gcd(divisor, value);
        if (value - cluster <= 2)
            continue;
        is_dense |= value - cluster < 6;
        gaps[cluster_count++] = (double)(value - cluster);
        cluster = value;
    }
    if (divisor > 2 || is_dense || !cluster_count)
        return divisor ? divisor : 1;
    return (uint64_t)cycles_compute_quantile_(gaps, cluster_count, 0.5);
}

/* Stores the non-zero increments of readings, and returns their count. AMD's TSC adds 1 to a read
 * that would repeat, so an increment of 1 is ignored if a read takes several ticks. */
unsigned collect_increments(const uint64_t *readings, unsigned count, uint64_t mask,
                            double *increments)
{
    const uint64_t min_increment =
        ((readings[count - 1] - readings[0]) & mask) / count >= 3 ? 2 : 1;
    uint64_t last = readings[0];
    unsigned increment_count = 0;
    for (unsigned i = 1; i < count; i++) {
        if (((readings[i] - readings[i - 1]) & mask) < min_increment)
            continue;
        increments[increment_count++] = (double)((readings[i] - last) & mask);
        last = readings[i];
    }
    return increment_count;
}

/* Returns the first decile of increments, but at least step_ticks. */
uint64_t estimate_precision(double *increments, unsigned count, uint64_t step_ticks)
{
    const uint64_t decile_ticks = (uint64_t)cycles_compute_quantile_(increments, count, 0.1);
    return decile_ticks > step_ticks ? decile_ticks : step_ticks;
}
