/* The cost of Tracy's zone, with no server connected. */
#include "zone-cost.h"

int main()
{
    run_threads(1, print_cost, &(struct cost_case){"tracy", tracy_loops.run_one_zone, 3200});
}
