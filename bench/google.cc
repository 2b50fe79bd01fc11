// The corpus under Google Benchmark. With CALL_COUNT, an iteration is as in kernels.c.
#include <benchmark/benchmark.h>

#include <span>

#include "corpus.h"

#ifndef CALL_COUNT
#define CALL_COUNT 1
#endif

static void time_kernel(benchmark::State &state, const kernel *timed)
{
    int call_count = 1;
    if (timed->is_compute_bound)
        call_count = CALL_COUNT;
    prepare_kernel(timed);
    while (state.KeepRunning())
        for (int call = 0; call < call_count; call++)
            timed->run(timed->size);
}

int main(int argc, char **argv)
{
    benchmark::Initialize(&argc, argv);
    for (const kernel &timed : std::span(kernels, kernel_count))
        benchmark::RegisterBenchmark(timed.name, time_kernel, &timed);
    benchmark::RunSpecifiedBenchmarks();
}
