/* A mock of Kalray's header and built-ins, for AArch64. PM0 starts on another event than cycles,
 * where it does not advance; the other monitors' settings must be left alone. */
#include <stdint.h>

enum { COS_SFR_PMC = 1, COS_SFR_PM0 };
enum { MOCK_PM0_EVENT = 0x3F, MOCK_OTHER_MONITORS = 0x7FFFF80 };

static uint64_t mock_pmc = MOCK_OTHER_MONITORS | MOCK_PM0_EVENT;

static inline uint64_t mock_get(int which)
{
    uint64_t count = 0;
    if (mock_pmc == MOCK_OTHER_MONITORS)
        __asm__ __volatile__("mrs %0, cntvct_el0" : "=r"(count));
    return which == COS_SFR_PMC ? mock_pmc : count;
}

static inline void mock_set(int which, uint64_t value)
{
    if (which == COS_SFR_PMC)
        mock_pmc = value;
}

#define __builtin_kvx_get mock_get
#define __builtin_kvx_set mock_set
