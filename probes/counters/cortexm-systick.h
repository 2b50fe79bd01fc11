/* cortexm-systick: a Cortex-M's system timer, run freely from the core's clock, in privileged code.
 * It wraps every 2^24 cycles: a third of a second at 48 MHz. */
#if !(defined(__arm__) && __ARM_ARCH_PROFILE == 'M')
#error "cortexm-systick needs a Cortex-M"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 24

#include "arch/systick.h"

CYCLES_INLINE_ uint64_t cycles_now(void) { return ~CYCLES_SYST_CVR_ & CYCLES_SYST_MASK_; }

/* COUNTFLAG: whether the timer has wrapped since CSR was last read. */
#define CYCLES_TAKE_WRAP_FLAG_() (int)(CYCLES_SYST_CSR_ >> 16 & 1)

/* Returns 1 if the timer's value changes within max_read_count reads. */
CYCLES_INLINE_ int cycles_poll_systick_(uint32_t max_read_count)
{
    const uint32_t first_value = CYCLES_SYST_CVR_;
    while (CYCLES_SYST_CVR_ == first_value && --max_read_count)
        continue;
    return max_read_count != 0;
}

/* Starts the timer, unless it is already configured. Returns 0; EBUSY, with nothing changed, if it
 * has another owner, such as an RTOS; or ENODEV if this chip has no SysTick that counts. */
CYCLES_INLINE_ int cycles_init(void)
{
    const uint32_t running = CYCLES_SYST_ENABLE_ | CYCLES_SYST_CORE_CLOCK_;
    const int is_full_period = (CYCLES_SYST_RVR_ & CYCLES_SYST_MASK_) == CYCLES_SYST_MASK_;
    uint32_t mode;
    /* A read of CSR clears COUNTFLAG, which an RTOS may use, so it comes last. A timer on the
     * slower reference clock advances within 256 reads. */
    if (!is_full_period && cycles_poll_systick_(256))
        return 16;
    mode = CYCLES_SYST_CSR_ & (running | CYCLES_SYST_TICKINT_);
    if (!(mode & (CYCLES_SYST_ENABLE_ | CYCLES_SYST_TICKINT_))) {
        CYCLES_SYST_RVR_ = CYCLES_SYST_MASK_;
        CYCLES_SYST_CVR_ = 0;
        CYCLES_SYST_CSR_ = running;
        cycles_fence_();
    } else if (mode != running || !is_full_period) {
        return 16;
    }
    /* An absent timer's CSR reads as 0, and a real one advances at once. QEMU reloads its timer on
     * another host thread, which may not run for milliseconds: 2^26 reads take it seconds. */
    return (CYCLES_SYST_CSR_ & running) == running && cycles_poll_systick_(UINT32_C(1) << 26) ? 0
                                                                                              : 19;
}
