/* Usage: many COUNT [LENGTH]: so many benchmarks, each a chain of LENGTH multiplications. */
#include "cycles_measure.h"

#include <stdlib.h>

int main(int argc, char **argv)
{
    const long length = argc > 2 ? strtol(argv[2], nullptr, 10) : 1;
    uint64_t value = 3;
    for (long index = argc > 1 ? strtol(argv[1], nullptr, 10) : 0; index; index--)
        CYCLES_BENCHMARK(index, "square/%ld", index)
            for (long i = 0; i < length; i++) {
                value *= value;
                CYCLES_KEEP(value);
            }
    return 0;
}
