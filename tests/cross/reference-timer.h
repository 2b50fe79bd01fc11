/* A 32-bit timer of the emulated board that is independent of the counter under test. */
#ifndef CYCLES_REFERENCE_TIMER_H
#define CYCLES_REFERENCE_TIMER_H

#include <stdint.h>

#if defined(__riscv) /* the virt machine's mtime */
#define REFERENCE_HZ 10000000
static inline void start_reference_timer(void) {}
static inline uint32_t read_reference_timer(void) { return *(volatile uint32_t *)0x200BFF8; }
#elif defined(__thumb2__) /* the MPS2 board's counter */
#define REFERENCE_HZ 25000000
static inline void start_reference_timer(void) {}
static inline uint32_t read_reference_timer(void) { return *(volatile uint32_t *)0x40028018; }
#else /* the nRF51's TIMER0 */
#define REFERENCE_HZ 16000000
static inline void start_reference_timer(void)
{
    *(volatile uint32_t *)0x40008508 = 3; /* BITMODE: 32 bits */
    *(volatile uint32_t *)0x40008510 = 0; /* PRESCALER */
    *(volatile uint32_t *)0x40008000 = 1; /* TASKS_START */
}

/* QEMU 7.2 drops a fraction of a tick at each capture, so only adjacent readings compare exactly.
 */
__attribute__((always_inline)) static inline uint32_t read_reference_timer(void)
{
    *(volatile uint32_t *)0x40008040 = 1;    /* TASKS_CAPTURE[0] */
    return *(volatile uint32_t *)0x40008540; /* CC[0] */
}
#endif

#endif
