/* The registers of a Cortex-M's system timer, which counts down. */
#ifndef CYCLES_ARCH_SYSTICK_H_
#define CYCLES_ARCH_SYSTICK_H_

#include "base/compiler.h"

#define CYCLES_SYST_CSR_ (*(volatile uint32_t *)0xE000E010)
#define CYCLES_SYST_RVR_ (*(volatile uint32_t *)0xE000E014)
#define CYCLES_SYST_CVR_ (*(volatile uint32_t *)0xE000E018)
#define CYCLES_SYST_MASK_ UINT32_C(0xFFFFFF)
#define CYCLES_SYST_ENABLE_ 1U
#define CYCLES_SYST_TICKINT_ 2U
#define CYCLES_SYST_CORE_CLOCK_ 4U

/* The read is a load, so earlier accesses must finish too. */
CYCLES_INLINE_ void cycles_fence_(void) { __asm__ __volatile__("dsb\n\tisb" : : : "memory"); }

#endif
