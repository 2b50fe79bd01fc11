/* cycles_init of cortexm-systick succeeds each time that it starts the timer, however late the
 * emulator's first reload is. */
#include "cycles.h"
#include "start.h"

const char *run_suite(void)
{
    for (int i = 0; i < 200; i++) {
        *(volatile uint32_t *)0xE000E010 = 0; /* CSR */
        EXPECT(cycles_init() == 0);
    }
    return NULL;
}
