/* xtensa-ccount: the cycle counter of an Xtensa core, as in the ESP32, in privileged code. */
#if !(defined(__XTENSA__) && !(defined(__linux__) && __STDC_HOSTED__))
#error "xtensa-ccount needs Xtensa, in privileged code"
#endif

#define CYCLES_KIND CYCLES_KIND_CORE
#define CYCLES_SCOPE CYCLES_SCOPE_CPU
#define CYCLES_BITS 32

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint32_t count;
    __asm__ __volatile__("rsr %0, ccount" : "=r"(count));
    return count;
}

/* MEMW waits for earlier loads and stores; ISYNC delays the fetch of what follows. */
CYCLES_INLINE_ void cycles_fence_(void) { __asm__ __volatile__("memw\n\tisync" : : : "memory"); }
