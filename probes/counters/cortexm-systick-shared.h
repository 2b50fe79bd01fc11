/* cortexm-systick-shared: a SysTick that an RTOS or HAL owns, in privileged code. No register is
 * written. The program defines cycles_get_systick_count. */
#if !(defined(__arm__) && __ARM_ARCH_PROFILE == 'M')
#error "cortexm-systick-shared needs a Cortex-M"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 32 /* so that the reading is continuous when the count of periods wraps */

#include "arch/systick.h"

#define CYCLES_IS_TICK_PENDING_ (*(volatile uint32_t *)0xE000ED04 >> 26 & 1) /* ICSR.PENDSTSET */

/* Returns the number of SysTick exceptions that the owner has handled, modulo 2^32, by a
 * volatile read. */
#ifdef __cplusplus
extern "C" uint32_t cycles_get_systick_count(void);
#else
uint32_t cycles_get_systick_count(void);
#endif

CYCLES_INLINE_ uint32_t cycles_get_systick_period_(void)
{
    return (CYCLES_SYST_RVR_ & CYCLES_SYST_MASK_) + 1;
}

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint32_t period_count, is_pending, value;
    do { /* the timer may reach 0, and its handler may run, between any two of these reads */
        period_count = cycles_get_systick_count();
        is_pending = CYCLES_IS_TICK_PENDING_;
        value = CYCLES_SYST_CVR_;
    } while (is_pending != CYCLES_IS_TICK_PENDING_ || period_count != cycles_get_systick_count());
    /* The exception becomes pending as the value reaches 0, so 0 is a period's first tick. */
    period_count += is_pending + (value != 0);
    return (uint32_t)(period_count * cycles_get_systick_period_() - value);
}

/* If the exception stays pending for a whole period, the owner loses a period, and the reading
 * steps back by it. A deadline restores that period. */
CYCLES_INLINE_ uint32_t cycles_restore_lost_period_(uint32_t ticks)
{
    const uint32_t restored_ticks = ticks + cycles_get_systick_period_();
    return restored_ticks < ticks ? restored_ticks : ticks;
}
#define CYCLES_CORRECT_INTERVAL_(ticks) cycles_restore_lost_period_((uint32_t)(ticks))

/* Returns 0, or ENODEV unless the timer runs from the core's clock with its exception enabled. */
CYCLES_INLINE_ int cycles_init(void)
{
    const uint32_t mode = CYCLES_SYST_ENABLE_ | CYCLES_SYST_TICKINT_ | CYCLES_SYST_CORE_CLOCK_;
    return cycles_get_systick_period_() > 1 && (CYCLES_SYST_CSR_ & mode) == mode ? 0 : 19;
}
