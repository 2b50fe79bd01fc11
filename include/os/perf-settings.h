/* The Linux settings that give access to perf events, for error messages and cycles-info. */
#ifndef CYCLES_OS_PERF_SETTINGS_H_
#define CYCLES_OS_PERF_SETTINGS_H_

#define CYCLES_ALLOW_PERF_ "sysctl kernel.perf_event_paranoid=2"
#define CYCLES_ALLOW_KERNEL_PERF_ "sysctl kernel.perf_event_paranoid=1"
#define CYCLES_ALLOW_PMU_READS_ "sysctl kernel.perf_user_access=1"
#define CYCLES_DISABLE_WATCHDOG_ "sysctl kernel.nmi_watchdog=0"
#define CYCLES_RDPMC_FILES_ "/sys/bus/event_source/devices/cpu*/rdpmc"
#define CYCLES_NO_PMU_ "the kernel sees no PMU"

#endif
