/* The corpus for cycles-bench. An iteration makes CALL_COUNT calls of a compute-bound kernel, and
 * one of any other. Only the kernels that match the pattern in the first argument are set up. */
#include "corpus.h"
#include "cycles_measure.h"

#include <fnmatch.h>

#ifndef CALL_COUNT
#define CALL_COUNT 200
#endif

int main(int argc, char **argv)
{
    for (const struct kernel *kernel = kernels; kernel < kernels + kernel_count; kernel++) {
        const int call_count = kernel->is_compute_bound ? CALL_COUNT : 1;
        if (argc > 1 && fnmatch(argv[1], kernel->name, FNM_EXTMATCH))
            continue;
        prepare_kernel(kernel);
        CYCLES_BENCHMARK(0, "%s", kernel->name)
            for (int call = 0; call < call_count; call++)
                kernel->run(kernel->size);
    }
    return 0;
}
