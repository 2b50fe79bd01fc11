/* The counter's rate over five seconds, by the simplest method and none of the probe's code. */
#include "cycles.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

constexpr int SAMPLE_COUNT = 10'000;
constexpr unsigned WINDOW_S = 5;

static void read_clock_pair(double *count, double *seconds)
{
    uint64_t min_width = UINT64_MAX;
    for (int i = 0; i < SAMPLE_COUNT; i++) {
        struct timespec reading;
        const uint64_t begin = cycles_begin();
        clock_gettime(CLOCK_MONOTONIC_RAW, &reading);
        const uint64_t width = cycles_elapsed(begin, cycles_end());
        if (width >= min_width)
            continue;
        min_width = width;
        *count = (double)begin + (double)width / 2;
        *seconds = (double)reading.tv_sec + (double)reading.tv_nsec / 1e9;
    }
}

int main()
{
    double count[2] = {}, seconds[2] = {};
    read_clock_pair(&count[0], &seconds[0]);
    sleep(WINDOW_S);
    read_clock_pair(&count[1], &seconds[1]);
    printf("%.0f\n", (count[1] - count[0]) / (seconds[1] - seconds[0]));
    return 0;
}
