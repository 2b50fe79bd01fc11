/* The perf counters against a mock kernel, whose counts are exact. Each case has a process. */
#define _GNU_SOURCE
#include "check.h"
#include "cycles.h"
#include "mock-perf.h"

#include <signal.h>
#include <sys/wait.h>

#ifdef __riscv
static const uint32_t indices[] = {1, 4, 5, 6, 7};
#else
static const uint32_t indices[] = {1, 4, 0x40000002};
#endif

/* Advances the mock by cycles, and checks the total count before and after. */
static void advance_and_check(uint64_t cycles)
{
    static uint64_t total;
    CHECK_EQUAL(cycles_now(), total);
    mock_run(cycles);
    total += cycles;
    CHECK_EQUAL(cycles_now(), total);
}

/* cycles_init must return error and leak nothing; a read must abort with expected_text. */
static void check_init_error(int error, const char *expected_text)
{
    char message[512] = "";
    int channel[2], status;
    CHECK_EQUAL(cycles_init(), error);
    CHECK(mock.descriptors == 0 && mock.pages == 0);
    CHECK(pipe(channel) == 0);
    if (fork() == 0) {
        dup2(channel[1], STDERR_FILENO);
        cycles_now();
        _exit(0);
    }
    close(channel[1]);
    CHECK(wait(&status) > 0 && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
    CHECK(read(channel[0], message, sizeof message - 1) > 0);
    CHECK(strstr(message, CYCLES_COUNTER " cannot be read: ") && strstr(message, expected_text));
    close(channel[0]);
}

static void check_register_read(void)
{
    errno = EDOM;
    CHECK_EQUAL(cycles_init(), 0);
    CHECK_EQUAL(errno, EDOM);
    mock.system_reads = 0;
    advance_and_check(1000);
    CHECK_EQUAL(mock.system_reads, 0);
}

static void test_every_register_and_width(void)
{
    check_register_read();
    for (size_t i = 0; i < sizeof indices / sizeof *indices; i++)
        for (mock.width = 32; mock.width <= 64; mock.width += 8) {
            mock.index = indices[i];
            mock_switch();
            advance_and_check(5);
            advance_and_check((UINT64_C(1) << (mock.width - 1)) - 7); /* to -1 */
            advance_and_check(1);
            advance_and_check(1000); /* the overflow's interrupt is late */
        }
    CHECK_EQUAL(mock.system_reads, 0);
}

static void check_system_call_fallback(void)
{
    const int register_reads = mock.register_reads;
    mock_switch();
    advance_and_check(77);
    CHECK_EQUAL(mock.register_reads, register_reads);
}

static void test_index_0(void)
{
    advance_and_check(1000);
    mock.index = 0;
    check_system_call_fallback();
#ifdef __riscv
    mock.index = 20; /* a register that the header has no instruction for */
    check_system_call_fallback();
#endif
    mock.index = 4;
    mock_switch();
    check_register_read();
}

static void test_no_capability(void)
{
    mock.closed = 1;
    advance_and_check(1000);
    check_system_call_fallback();
}

static void change_register(void)
{
    mock.index = 1;
    mock_switch();
}

static void test_lock_changes(void)
{
    void (*const interrupts[])(void) = {mock_switch, change_register};
    for (int i = 0; i < 2; i++) {
        advance_and_check(1000);
        mock.register_reads = 0;
        mock.interrupt = interrupts[i];
        advance_and_check(0);
        CHECK_EQUAL(mock.register_reads, 3);
    }
}

static uint32_t other_pmu;

static void migrate_thread(void)
{
    const uint32_t pmu = mock.pmu;
    mock.pmu = other_pmu;
    other_pmu = pmu;
    mock_switch();
}

static void check_hybrid(const char *root, uint32_t first, uint32_t second)
{
    mock.root = root;
    mock.pmu = first;
    other_pmu = second;
    check_register_read();
    CHECK_EQUAL(mock.descriptors, 2);
    for (int i = 0; i < 4; i++) {
        migrate_thread();
        advance_and_check(300);
        mock.interrupt = migrate_thread;
        advance_and_check(20);
        migrate_thread();
    }
    CHECK_EQUAL(mock.system_reads, 0);
    mock.index = 0;
    check_system_call_fallback();
}

static void test_hybrid_intel(void) { check_hybrid("intel", 4, 8); }
static void test_hybrid_arm(void) { check_hybrid("arm", 10, 11); }

static void test_hybrid_half_opens(void)
{
    mock.root = "intel";
    mock.open_error = EMFILE;
    mock.good_opens = 1;
    check_init_error(EMFILE, strerror(EMFILE));
}

static void test_too_many_kinds(void)
{
    mock.root = "five";
    check_init_error(E2BIG, strerror(E2BIG));
}

static void test_cannot_exclude(void)
{
    mock.exclusion_error = EOPNOTSUPP;
    mock.kernel_error = EACCES;
    check_init_error(ENOPROTOOPT, "kernel.perf_event_paranoid=1");
    mock.exclusion_error = EINVAL;
    check_init_error(ENOPROTOOPT, "kernel.perf_event_paranoid=1");
    mock.kernel_error = 0;
    check_register_read();
}

static void test_errors(void)
{
    static const struct {
        int error;
        const char *expected_text;
    } causes[] = {{EACCES, "kernel.perf_event_paranoid=2"},
                  {EPERM, "a container must"},
                  {ENOENT, "no PMU"},
                  {ENODEV, "no PMU"},
                  {EOPNOTSUPP, "no PMU"},
                  {ENOSYS, "CONFIG_PERF_EVENTS"},
                  {EBUSY, "kernel.nmi_watchdog=0"},
                  {EINVAL, "Invalid argument"},
                  {EMFILE, "Too many open files"}};
    for (size_t i = 0; i < sizeof causes / sizeof *causes; i++) {
        mock.open_error = causes[i].error;
        check_init_error(causes[i].error, causes[i].expected_text);
    }
    mock.open_error = 0;
    mock.map_error = EPERM;
    check_init_error(ENOMEM, "kernel.perf_event_mlock_kb");
    mock.map_error = 0;
    mock.evicted = 1;
    check_init_error(EBUSY, "pinned events occupy every counter");
    mock.evicted = 0;
    check_register_read();
}

/* These two end in an abort. */
static void test_end_of_file(void)
{
    advance_and_check(1000);
    mock.evicted = 1;
    check_system_call_fallback();
}

static void test_read_fails(void)
{
    advance_and_check(1000);
    mock.index = 0;
    mock.read_error = EBADF;
    check_system_call_fallback();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {{"every_register_and_width", test_every_register_and_width},
                 {"index_0", test_index_0},
                 {"no_capability", test_no_capability},
                 {"lock_changes", test_lock_changes},
                 {"hybrid_intel", test_hybrid_intel},
                 {"hybrid_arm", test_hybrid_arm},
                 {"hybrid_half_opens", test_hybrid_half_opens},
                 {"too_many_kinds", test_too_many_kinds},
                 {"cannot_exclude", test_cannot_exclude},
                 {"errors", test_errors},
                 {"end_of_file", test_end_of_file},
                 {"read_fails", test_read_fails}};
    mock.scripted = 1;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        if (argc == 2 && !strcmp(argv[1], cases[i].name)) {
            cases[i].run();
            return 0;
        }
    return 2;
}
