/* See mock-perf.h. The counter's instruction traps, and a signal handler stands in for it. */
#define _GNU_SOURCE
#include "check.h"
#include "mock-perf.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/perf_event.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { MAX_DESCRIPTORS = 256, FIRST_PMU = 4, ARM_CPU_CYCLES = 0x11 };

struct mock mock = {.root = "none", .pmu = FIRST_PMU, .index = 4, .width = 48};

/* By descriptor. */
static struct event {
    int open, enabled, running;
    const int *thread;
    uint32_t pmu, index;
    uint64_t count, value; /* value is the register's, before it is cut to its width */
    struct perf_event_mmap_page *page;
} events[MAX_DESCRIPTORS], *events_end = events;

static __thread int this_thread;

static void update_page(struct event *event, int readable)
{
    struct perf_event_mmap_page *const page = event->page;
    if (!page)
        return;
    page->lock += 2;
    page->index = event->running && readable ? event->index : 0;
    page->offset = (int64_t)(event->count - (page->index ? event->value : 0));
    page->cap_user_rdpmc = readable && !mock.closed;
    page->pmc_width = (uint16_t)mock.width;
}

/* A register starts half its range below 0, and so with its sign bit set. */
static void schedule_event(struct event *event)
{
    event->running = event->enabled && event->pmu == mock.pmu && !mock.evicted;
    event->index = mock.index;
    for (const struct event *earlier = events; earlier < event; earlier++)
        event->index += earlier->thread == &this_thread && earlier->running;
    event->value = 1 - (UINT64_C(1) << (mock.width - 1));
    update_page(event, 1);
}

void mock_switch(void)
{
    for (struct event *event = events; event < events_end; event++)
        if (event->thread == &this_thread)
            schedule_event(event);
}

void mock_run(uint64_t cycles)
{
    for (struct event *event = events; event < events_end; event++)
        if (event->thread == &this_thread && event->running) {
            event->count += cycles;
            event->value += cycles;
        }
}

static void advance_with_clock(void)
{
    static uint64_t last_ns;
    struct timespec now;
    uint64_t now_ns;
    clock_gettime(CLOCK_MONOTONIC, &now);
    now_ns = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    if (last_ns && !mock.scripted)
        mock_run(now_ns - last_ns);
    last_ns = now_ns;
}

static uint64_t read_register(uint32_t number)
{
    void (*const interrupt)(void) = mock.interrupt;
    CHECK(!mock.closed);
    mock.register_reads++;
    mock.interrupt = NULL;
    if (interrupt)
        interrupt();
    advance_with_clock();
    for (const struct event *event = events; event < events_end; event++)
        if (event->thread == &this_thread && event->running && number + 1 == event->index)
            return event->value & UINT64_MAX >> (64 - mock.width);
    CHECK(interrupt);
    return 0xBAD;
}

#ifndef __riscv
/* QEMU 7.2 enters a handler with the stack misaligned. */
__attribute__((force_align_arg_pointer))
#endif
static void emulate_instruction(int number, siginfo_t *fault, void *context)
{
    mcontext_t *const cpu = &((ucontext_t *)context)->uc_mcontext;
#ifdef __riscv
    /* mock-riscv-pmc.sh assembles a read of a CSR as a write, which traps. */
    uint32_t code;
    memcpy(&code, fault->si_addr, sizeof code);
    CHECK(number == SIGILL && (code & 0xFE007FFF) == 0xC0001073);
    cpu->__gregs[code >> 15 & 31] = read_register(code >> 20 & 31);
    cpu->__gregs[REG_PC] += 4;
#else
    const void *code;
    uint64_t value;
    memcpy(&code, &cpu->gregs[REG_RIP], sizeof code);
    CHECK(number && fault && !memcmp(code, "\x0F\x33", 2));
    value = read_register((uint32_t)cpu->gregs[REG_RCX]);
    cpu->gregs[REG_RAX] = (greg_t)(value & UINT32_MAX);
    cpu->gregs[REG_RDX] = (greg_t)(value >> 32);
    cpu->gregs[REG_RIP] += 2;
#endif
}

static int fail_with(int error)
{
    errno = error;
    return -1;
}

static struct event *find_event(long descriptor)
{
    return descriptor >= 0 && descriptor < MAX_DESCRIPTORS && events[descriptor].open
               ? &events[descriptor]
               : NULL;
}

/* Types from 10 up are Arm's, which before Linux 6.6 take no type in a generic event. */
static uint32_t find_pmu(const struct perf_event_attr *attr)
{
    const uint32_t named = (uint32_t)(attr->config >> 32);
    if (attr->type != PERF_TYPE_HARDWARE)
        return attr->type >= 10 && attr->config == ARM_CPU_CYCLES ? attr->type : 0;
    if ((uint32_t)attr->config != PERF_COUNT_HW_CPU_CYCLES || named >= 10)
        return 0;
    return named ? named : FIRST_PMU;
}

static int open_event(const struct perf_event_attr *attr)
{
    const struct sigaction action = {.sa_sigaction = emulate_instruction, .sa_flags = SA_SIGINFO};
    const int excludes = attr->exclude_kernel || attr->exclude_hv || attr->exclude_guest;
    struct event *event;
    int descriptor;
    CHECK(attr->size == PERF_ATTR_SIZE_VER0 && attr->pinned && !attr->exclude_user);
    if (mock.open_error && mock.good_opens-- <= 0)
        return fail_with(mock.open_error);
    if (mock.kernel_error && !attr->exclude_kernel)
        return fail_with(mock.kernel_error);
    if (mock.exclusion_error && excludes)
        return fail_with(mock.exclusion_error);
    if (!find_pmu(attr))
        return fail_with(ENOENT);
    CHECK(attr->exclude_kernel || mock.exclusion_error);
    CHECK(sigaction(SIGILL, &action, NULL) == 0 && sigaction(SIGSEGV, &action, NULL) == 0);
    descriptor = open("/dev/null", O_RDONLY);
    CHECK(descriptor >= 0 && descriptor < MAX_DESCRIPTORS);
    event = &events[descriptor];
    events_end = event < events_end ? events_end : event + 1;
    *event = (struct event){.open = 1, .enabled = !attr->disabled, .thread = &this_thread};
    event->pmu = find_pmu(attr);
    schedule_event(event);
    mock.descriptors++;
    return descriptor;
}

long __wrap_syscall(long number, ...)
{
    va_list arguments;
    long result = 0;
    va_start(arguments, number);
    if (number == SYS_ioctl) {
        struct event *const event = find_event(va_arg(arguments, long));
        CHECK(event && va_arg(arguments, long) == PERF_EVENT_IOC_ENABLE);
        if (!event->enabled++)
            schedule_event(event);
    } else {
        const long this_thread_only[] = {0, -1, -1, PERF_FLAG_FD_CLOEXEC};
        CHECK_EQUAL(number, SYS_perf_event_open);
        result = open_event(va_arg(arguments, const struct perf_event_attr *));
        for (int i = 0; i < 4; i++)
            CHECK_EQUAL(va_arg(arguments, long), this_thread_only[i]);
    }
    va_end(arguments);
    return result;
}

/* RISC-V opens the register only after it has written the page, which so lags until a switch. */
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t at)
{
    struct event *const event = find_event(descriptor);
    CHECK(event && !address && protection == PROT_READ && flags == MAP_SHARED && !at);
    errno = mock.map_error;
    if (mock.map_error)
        return MAP_FAILED;
    event->page = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#ifdef __riscv
    update_page(event, 0);
#else
    update_page(event, 1);
#endif
    mock.pages++;
    return event->page;
}

int __wrap_munmap(void *page, size_t size)
{
    struct event *event = events;
    while (event < events_end && event->page != page)
        event++;
    CHECK(page && event < events_end);
    event->page = NULL;
    mock.pages--;
    return munmap(page, size);
}

ssize_t __wrap_read(int descriptor, void *buffer, size_t size)
{
    const struct event *const event = find_event(descriptor);
    if (!event)
        return read(descriptor, buffer, size);
    CHECK_EQUAL(size, sizeof event->count);
    mock.system_reads++;
    if (mock.read_error || mock.evicted)
        return mock.read_error ? fail_with(mock.read_error) : 0;
    advance_with_clock();
    memcpy(buffer, &event->count, size);
    return (ssize_t)size;
}

int __wrap_close(int descriptor)
{
    struct event *const event = find_event(descriptor);
    if (event) {
        event->open = event->enabled = event->running = 0;
        mock.descriptors--;
    }
    return close(descriptor);
}

int __wrap_glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *found)
{
    char path[256];
    snprintf(path, sizeof path, "%s%s", mock.root, pattern);
    return glob(path, flags, on_error, found);
}

/* The name that _FILE_OFFSET_BITS=64 gives them. */
/* NOLINTBEGIN(readability-redundant-parentheses): __typeof__ requires them */
extern __typeof__(__wrap_glob) __wrap_glob64 __attribute__((alias("__wrap_glob")));
extern __typeof__(__wrap_mmap) __wrap_mmap64 __attribute__((alias("__wrap_mmap")));
/* NOLINTEND(readability-redundant-parentheses) */

/* A child has none of the pages, and its descriptors follow the parent. */
static void handle_fork(void)
{
    for (struct event *event = events; event < events_end; event++) {
        event->thread = NULL;
        if (event->page)
            __wrap_munmap(event->page, sizeof *event->page);
    }
}

__attribute__((constructor)) static void start(void)
{
    mock.closed = getenv("MOCK_CLOSED") != NULL;
    if (getenv("MOCK_USER_MODE_ONLY")) {
        mock.exclusion_error = EINVAL;
        mock.kernel_error = EACCES;
    }
    CHECK(pthread_atfork(NULL, NULL, handle_fork) == 0);
}
