/* loong64-time: the stable counter. One rate on every CPU, readable by any process. */
#if !(defined(__loongarch__) && defined(__LP64__))
#error "loong64-time needs 64-bit LoongArch"
#endif

#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_SCOPE CYCLES_SCOPE_SYSTEM
#define CYCLES_BITS 64

CYCLES_INLINE_ uint64_t cycles_now(void)
{
    uint64_t count;
    __asm__ __volatile__("rdtime.d %0, $zero" : "=r"(count));
    return count;
}

/* DBAR waits for earlier loads and stores; the manual orders this read against nothing. */
CYCLES_INLINE_ void cycles_fence_(void) { __asm__ __volatile__("dbar 0" : : : "memory"); }

#ifdef CYCLES_CONFIGURE
static uint64_t cycles_declared_hz_(void)
{
    uint32_t crystal_hz, ratio;
    __asm__("cpucfg %0, %1" : "=r"(crystal_hz) : "r"(4));
    __asm__("cpucfg %0, %1" : "=r"(ratio) : "r"(5));
    return ratio >> 16 ? (uint64_t)crystal_hz * (ratio & 0xFFFF) / (ratio >> 16) : 0;
}
#endif
