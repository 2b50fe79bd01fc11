/* The core cycles of cycles_record_value, as "name value" lines for profile.sh. */
#include "cycles_measure.h"
#include "cycles_profile.h"

/* A run on a contended core is repeated. */
constexpr int max_attempts = 6;

/* Values that are log-uniform up to 2^42, or all equal, which makes each record wait for the last.
 */
static void print_record_cost(const char *name, bool is_constant)
{
    static struct cycles_histogram histogram;
    static uint64_t values[1024];
    struct cycles_bench bench = CYCLES_BENCH(name);
    uint64_t state = 1;
    for (size_t i = 0; i < 1024; i++) {
        state = state * 6364136223846793005 + 1442695040888963407;
        values[i] = is_constant ? 1000 : state >> (22 + (state >> 16) % 42);
    }
    for (int attempt = 0; attempt < max_attempts && (!attempt || bench.contended); attempt++) {
        CYCLES_MEASURE(&bench) {
            for (size_t i = 0; i < 1024; i++) {
                cycles_record_value(&histogram, values[i]);
                CYCLES_KEEP(histogram);
            }
        }
    }
    printf("%s %.2f\n", name, bench.cycles / 1024);
}

int main()
{
    print_record_cost("record", false);
    print_record_cost("record_constant", true);
    printf("histogram_bytes %zu\n", sizeof(struct cycles_histogram));
}
