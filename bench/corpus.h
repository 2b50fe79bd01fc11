/* The corpus: real kernels, most from the distribution's libraries. */
#ifndef CYCLES_BENCH_CORPUS_H
#define CYCLES_BENCH_CORPUS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct kernel {
    const char *name;
    void (*run)(size_t size); /* one iteration */
    size_t size;
    void (*prepare)(size_t size); /* may be null */
    bool is_compute_bound;        /* and short, so that an iteration may hold 200 calls */
};

extern const struct kernel kernels[];
extern const size_t kernel_count;

/* Makes the inputs of kernel. Exits on failure. */
void prepare_kernel(const struct kernel *kernel);

#ifdef __cplusplus
}
#endif

#endif
