/* What the CPU, the hypervisor and the kernel report about the time-stamp counter. */
#ifndef CYCLES_ARCH_X86_DECLARED_H_
#define CYCLES_ARCH_X86_DECLARED_H_

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct cycles_leaf_ {
    uint32_t eax, ebx, ecx, edx;
};

static struct cycles_leaf_ cycles_run_cpuid_(uint32_t leaf)
{
    struct cycles_leaf_ out;
    __asm__ __volatile__("cpuid"
                         : "=a"(out.eax), "=b"(out.ebx), "=c"(out.ecx), "=d"(out.edx)
                         : "a"(leaf), "c"(0));
    return out;
}

/* A leaf past the end of its range returns another leaf's data. */
static struct cycles_leaf_ cycles_read_leaf_(uint32_t leaf)
{
    const struct cycles_leaf_ zero = {0, 0, 0, 0};
    return cycles_run_cpuid_(leaf & 0xC0000000U).eax >= leaf ? cycles_run_cpuid_(leaf) : zero;
}

static int cycles_is_virtual_(void) { return cycles_run_cpuid_(1).ecx >> 31 != 0; }

#if defined(__unix__) && !defined(__linux__) && !defined(__CYGWIN__)
/* The BSD kernel's rate, before any slewing. Each BSD has one of these names. */
static uint64_t cycles_read_kernel_hz_(void)
{
    char text[32] = "";
    /* NOLINTNEXTLINE(cert-env33-c): the command is a constant */
    FILE *const output = popen("PATH=$PATH:/sbin; for name in machdep.tsc_freq machdep.tscfreq "
                               "hw.tsc_frequency; do sysctl -n $name; done 2>/dev/null",
                               "r");
    if (!output)
        return 0;
    if (!fgets(text, sizeof text, output))
        *text = 0;
    pclose(output);
    return strtoull(text, NULL, 10);
}
#else
static uint64_t cycles_read_kernel_hz_(void) { return 0; }
#endif

static uint64_t cycles_read_cpuid_hz_(void)
{
    const struct cycles_leaf_ crystal = cycles_read_leaf_(0x15);
    const uint64_t guest_khz = cycles_is_virtual_() ? cycles_read_leaf_(0x40000010).eax : 0;
    if (guest_khz || !crystal.eax)
        return guest_khz * 1000;
    return (uint64_t)crystal.ecx * crystal.ebx / crystal.eax;
}

static uint64_t cycles_declared_hz_(void)
{
    const uint64_t kernel_hz = cycles_read_kernel_hz_();
    return kernel_hz ? kernel_hz : cycles_read_cpuid_hz_();
}

/* Once Linux distrusts the TSC, it leaves it out of its list or puts it last. Hypervisors often
 * hide the invariant bit. */
static const char *cycles_doubt_(void)
{
    char list[256] = " ";
    FILE *const file =
        fopen("/sys/devices/system/clocksource/clocksource0/available_clocksource", "r");
    const int listed = file && fgets(list + 1, sizeof list - 1, file);
    if (file)
        fclose(file);
    if (listed) {
        const char *const tsc = strstr(list, " tsc "), *const jiffies = strstr(list, "jiffies");
        return tsc && (!jiffies || tsc < jiffies) ? NULL : "the kernel has dropped it as unstable";
    }
    if (cycles_read_leaf_(0x80000007).edx >> 8 & 1 || cycles_is_virtual_())
        return NULL;
    return "the CPU does not declare its rate invariant";
}

#endif
