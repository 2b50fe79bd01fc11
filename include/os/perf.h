/* Perf events that count the calling thread's core cycles. */
#ifndef CYCLES_OS_PERF_H_
#define CYCLES_OS_PERF_H_

#include <errno.h>
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/compiler.h"
#include "os/perf-abi.h"
#include "os/perf-settings.h"

/* Strict C hides these. */
int cycles_snprintf_(char *text, size_t size, const char *format, ...) __asm__("snprintf");
long cycles_syscall_(long number, ...) __asm__("syscall");

/* A thread's events: one for each PMU, since each counts only on its own type of core. */
#define CYCLES_PERF_MAX_PMUS_ 4
struct cycles_perf_ {
    int event_count;
    int descriptor[CYCLES_PERF_MAX_PMUS_];
    void *page[CYCLES_PERF_MAX_PMUS_]; /* NULL if not mapped */
    int (*register_cleanup)(void); /* of the module that defines this: another may be unloaded */
};

CYCLES_INLINE_ int cycles_perf_register_cleanup_(void);

/* Weak, so that all source files and libraries count from one origin, and each module takes one
 * key. A plug-in shares it if the program exports this name, as with -rdynamic. */
__attribute__((weak, visibility("default"))) __thread struct cycles_perf_ cycles_perf_thread_ = {
    0, {0}, {NULL}, cycles_perf_register_cleanup_};
__attribute__((weak, visibility("hidden"))) pthread_once_t cycles_perf_once_ = PTHREAD_ONCE_INIT;
__attribute__((weak, visibility("hidden"))) pthread_key_t cycles_perf_key_;
__attribute__((weak, visibility("hidden"))) int cycles_perf_key_error_ = EINVAL;

CYCLES_INLINE_ const char *cycles_perf_describe_error_(int error)
{
    switch (error) {
    case EACCES:
    case EPERM:
        return "perf events are denied; as root, run: " CYCLES_ALLOW_PERF_
               " (a container must also allow perf_event_open)";
    case ENOENT:
    case ENODEV:
    case EOPNOTSUPP:
        return CYCLES_NO_PMU_ "; a virtual machine needs one from its host";
    case ENOSYS:
        return "there is no perf_event_open here; it needs CONFIG_PERF_EVENTS";
    case EBUSY:
        return "pinned events occupy every counter; as root, run: " CYCLES_DISABLE_WATCHDOG_;
    case ENOPROTOOPT:
        return "this PMU cannot exclude the kernel's cycles; as root, run: " CYCLES_ALLOW_KERNEL_PERF_;
    case ENOMEM:
        return "the event's page cannot be locked in memory; raise ulimit -l, or kernel.perf_event_mlock_kb";
    default:
        return strerror(error);
    }
}

__attribute__((noreturn, cold)) CYCLES_INLINE_ void cycles_perf_abort_(int error)
{
    fprintf(stderr, "%s cannot be read: %s\n", CYCLES_COUNTER, cycles_perf_describe_error_(error));
    abort();
}

CYCLES_INLINE_ void cycles_perf_close_(void *thread)
{
    struct cycles_perf_ *const perf = (struct cycles_perf_ *)thread;
    int i;
    for (i = 0; i < perf->event_count; i++) {
        if (perf->page[i])
            munmap(perf->page[i], sizeof(struct cycles_perf_page_));
        perf->page[i] = NULL;
        close(perf->descriptor[i]);
    }
    perf->event_count = 0;
}

/* A child inherits no pages, and its descriptors would count the parent. */
CYCLES_INLINE_ void cycles_perf_reset_child_(void)
{
    memset(cycles_perf_thread_.page, 0, sizeof cycles_perf_thread_.page);
    cycles_perf_close_(&cycles_perf_thread_);
}

CYCLES_INLINE_ void cycles_perf_create_key_(void)
{
    const int error = pthread_atfork(NULL, NULL, cycles_perf_reset_child_);
    cycles_perf_key_error_ =
        error ? error : pthread_key_create(&cycles_perf_key_, cycles_perf_close_);
}

/* Arranges to close the calling thread's events at its exit, and in a forked child. */
CYCLES_INLINE_ int cycles_perf_register_cleanup_(void)
{
    pthread_once(&cycles_perf_once_, cycles_perf_create_key_);
    if (cycles_perf_key_error_)
        return cycles_perf_key_error_ > 0 ? cycles_perf_key_error_ : 0;
    return pthread_setspecific(cycles_perf_key_, &cycles_perf_thread_);
}

/* After dlclose, a thread that ends must not call into this module. */
__attribute__((destructor)) CYCLES_NOINLINE_ void cycles_perf_delete_key_(void)
{
    if (!cycles_perf_key_error_)
        pthread_key_delete(cycles_perf_key_);
    cycles_perf_key_error_ = -1;
}

/* This thread, on any CPU, in no group, closed on exec. */
CYCLES_INLINE_ long cycles_perf_try_open_(struct cycles_perf_attr_ *attr, int user_mode_only)
{
    attr->exclude_kernel = attr->exclude_hv = attr->exclude_guest = user_mode_only != 0;
    return cycles_syscall_(SYS_perf_event_open, attr, 0L, -1L, -1L, 8L);
}

/* The event is pinned: it is never multiplexed, so it is exact or else fails to read. */
CYCLES_INLINE_ int cycles_perf_open_(struct cycles_perf_ *perf, uint64_t type, uint64_t config)
{
    struct cycles_perf_attr_ attr;
    long descriptor;
    uint64_t count;
    if (perf->event_count == CYCLES_PERF_MAX_PMUS_)
        return E2BIG;
    memset(&attr, 0, sizeof attr);
    attr.type = (uint32_t)type;
    attr.size = sizeof attr;
    attr.config = config;
    attr.pinned = 1;
#ifdef CYCLES_PERF_CONFIG1_
    attr.config1 = CYCLES_PERF_CONFIG1_;
    attr.disabled = 1;
#endif
    descriptor = cycles_perf_try_open_(&attr, 1);
    if (descriptor < 0 && (errno == EINVAL || errno == EOPNOTSUPP)) {
        /* Some PMUs cannot filter by mode: RISC-V's without Sscofpmf, and older Arm's. */
        descriptor = cycles_perf_try_open_(&attr, 0);
        if (descriptor < 0 && errno == EACCES)
            return ENOPROTOOPT;
    }
    if (descriptor < 0)
        return errno;
    perf->descriptor[perf->event_count++] = (int)descriptor;
#ifdef CYCLES_PERF_CONFIG1_
    {
        void *const page =
            mmap(NULL, sizeof(struct cycles_perf_page_), PROT_READ, MAP_SHARED, (int)descriptor, 0);
        if (page == MAP_FAILED)
            return errno == EPERM ? ENOMEM : errno;
        perf->page[perf->event_count - 1] = page;
        /* PERF_EVENT_IOC_ENABLE. On RISC-V a page shows the register only from the next start. */
        if (cycles_syscall_(SYS_ioctl, descriptor, 0x2400L, 0L))
            return errno;
    }
#endif
    return read((int)descriptor, &count, sizeof count) == sizeof count ? 0 : EBUSY;
}

/* Returns the number, after any "event=", in the file name beside cpus_file; 0 if none. */
CYCLES_INLINE_ uint64_t cycles_perf_read_number_(const char *cpus_file, const char *name)
{
    char text[512];
    uint64_t number = 0;
    FILE *file;
    cycles_snprintf_(text, sizeof text, "%.*s%s", (int)strlen(cpus_file) - 4, cpus_file, name);
    file = fopen(text, "re");
    if (!file)
        return 0;
    if (fgets(text, sizeof text, file))
        number = strtoul(text + (strncmp(text, "event=", 6) ? 0 : 6), NULL, 0);
    fclose(file);
    return number;
}

/* Arm's PMUs name their own cycle event. Others take the generic one, with their type above it. */
CYCLES_INLINE_ int cycles_perf_open_pmu_(struct cycles_perf_ *perf, const char *cpus_file)
{
    const uint64_t type = cycles_perf_read_number_(cpus_file, "type");
    const uint64_t event = cycles_perf_read_number_(cpus_file, "events/cpu_cycles");
    return event ? cycles_perf_open_(perf, type, event) : cycles_perf_open_(perf, 0, type << 32);
}

/* Opens the calling thread's events, which close when it ends. Returns 0, or an errno value. */
__attribute__((cold)) CYCLES_INLINE_ int cycles_init(void)
{
    struct cycles_perf_ *const perf = &cycles_perf_thread_;
    const int caller_errno = errno;
    glob_t pmus;
    size_t i;
    int error = 0;
    if (perf->event_count)
        return 0;
    memset(&pmus, 0, sizeof pmus);
    if (glob("/sys/bus/event_source/devices/*/cpus", 0, NULL, &pmus) || pmus.gl_pathc == 1)
        error = cycles_perf_open_(perf, 0, 0);
    else
        for (i = 0; i < pmus.gl_pathc && !error; i++)
            error = cycles_perf_open_pmu_(perf, pmus.gl_pathv[i]);
    globfree(&pmus);
    if (!error)
        error = perf->register_cleanup();
    if (error)
        cycles_perf_close_(perf);
    errno = caller_errno;
    return error;
}

CYCLES_INLINE_ const struct cycles_perf_ *cycles_perf_get_events_(void)
{
    const int error = __builtin_expect(cycles_perf_thread_.event_count, 1) ? 0 : cycles_init();
    if (error)
        cycles_perf_abort_(error);
    return &cycles_perf_thread_;
}

CYCLES_INLINE_ uint64_t cycles_perf_read_(const struct cycles_perf_ *perf)
{
    uint64_t total = 0;
    int i;
    for (i = 0; i < perf->event_count; i++) {
        uint64_t count;
        const ssize_t read_bytes = read(perf->descriptor[i], &count, sizeof count);
        if (read_bytes != sizeof count)
            cycles_perf_abort_(read_bytes < 0 ? errno : EBUSY);
        total += count;
    }
    return total;
}

#endif
