/* A mock of the ARM1176's performance monitor: a SIGILL handler stands in for its two registers.
 * It starts stopped, divided by 64 and with overflows pending. Undivided, it counts at 100 MHz. */
#define _GNU_SOURCE
#include "../../check.h"

#include <signal.h>
#include <time.h>
#include <ucontext.h>

#define READ_CONTROL 0xEE1F0F1CU
#define WRITE_CONTROL 0xEE0F0F1CU
#define READ_COUNT 0xEE1F0F3CU
enum { ENABLE = 1, RESETS = 6, DIVIDE = 8, OVERFLOWS = 0x700, EVENTS = 0x0FF07000 };

static unsigned long control = DIVIDE | OVERFLOWS | EVENTS;

static uint32_t get_count(void)
{
    struct timespec now;
    uint64_t ns;
    clock_gettime(CLOCK_MONOTONIC_RAW, &now);
    ns = (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
    return control & ENABLE ? (uint32_t)(ns / (control & DIVIDE ? 640 : 10)) : 0;
}

static void emulate_instruction(int number, siginfo_t *fault, void *context)
{
    mcontext_t *const machine = &((ucontext_t *)context)->uc_mcontext;
    const uint32_t instruction = *(const uint32_t *)fault->si_addr, form = instruction & ~0xF000U;
    unsigned long *const operand = &machine->arm_r0 + (instruction >> 12 & 15);
    (void)number;
    if (form == WRITE_CONTROL) {
        /* Another user's counts, overflows and events must be left alone. */
        CHECK_EQUAL(*operand & (RESETS | OVERFLOWS | EVENTS), EVENTS);
        control = *operand | OVERFLOWS;
    } else {
        CHECK(form == READ_CONTROL || form == READ_COUNT);
        *operand = form == READ_COUNT ? get_count() : control;
    }
    machine->arm_pc += 4;
}

__attribute__((constructor)) static void install(void)
{
    const struct sigaction action = {.sa_sigaction = emulate_instruction, .sa_flags = SA_SIGINFO};
    CHECK(sigaction(SIGILL, &action, NULL) == 0);
}
