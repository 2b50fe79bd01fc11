/* Each kernel of the corpus under CYCLES_MEASURE, and then in a plain loop of 1 s of CPU time.
 * Prints the name; cycles and ns, each with its bound; the flags contended and uneven; the
 * milliseconds taken; and the plain loop's ns, with the range and the least of its ten parts. With
 * an argument, it omits the plain loop. */
#include "corpus.h"
#include "cycles_measure.h"

#include <math.h>

constexpr int part_count = 10;
constexpr double part_ns = 100e6;

static double time_plain_loop_ns(const struct kernel *kernel, uint64_t iteration_count)
{
    const uint64_t start_ns = cycles_get_thread_ns_();
    for (uint64_t i = 0; i < iteration_count; i++)
        kernel->run(kernel->size);
    return (double)(cycles_get_thread_ns_() - start_ns) / (double)iteration_count;
}

int main(int argc, char **)
{
    for (const struct kernel *kernel = kernels; kernel < kernels + kernel_count; kernel++) {
        struct cycles_bench bench = CYCLES_BENCH(kernel->name);
        double plain_ns = 0, min_ns = INFINITY, max_ns = 0;
        prepare_kernel(kernel);
        CYCLES_MEASURE(&bench)
            kernel->run(kernel->size);
        for (int part = 0; argc == 1 && part < part_count; part++) {
            const double ns = time_plain_loop_ns(kernel, (uint64_t)(part_ns / bench.ns) + 1);
            plain_ns += ns / part_count;
            min_ns = fmin(min_ns, ns);
            max_ns = fmax(max_ns, ns);
        }
        printf("corpus %s %.3f %.3f %.3f %.3f %d %d %.1f %.3f %.3f %.3f\n", kernel->name,
               bench.cycles, bench.cycles_error, bench.ns, bench.ns_error, bench.contended,
               bench.uneven, bench.elapsed_ns / 1e6, plain_ns, fmax(max_ns - min_ns, 0),
               fmin(min_ns, max_ns));
    }
    return 0;
}
