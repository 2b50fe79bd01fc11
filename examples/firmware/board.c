/* What a vendor's HAL or an RTOS provides: start-up code, a 1 kHz tick and a UART. */
#include "board.h"

#include <cycles.h>

#define SYSTICK_CONTROL (*(volatile uint32_t *)0xE000E010)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xE000E014)
#define SYSTICK_VALUE (*(volatile uint32_t *)0xE000E018)
#define RESET_CONTROL (*(volatile uint32_t *)0xE000ED0C)
#define UART_DATA (*(volatile uint32_t *)0x40004000)
#define UART_STATE (*(volatile uint32_t *)0x40004004)
#define UART_CONTROL (*(volatile uint32_t *)0x40004008)
#define UART_DIVISOR (*(volatile uint32_t *)0x40004010)

enum { CORE_HZ = 25000000, TICK_HZ = 1000, BAUD_RATE = 115200 };
enum { SYSTICK_ENABLE = 1, SYSTICK_INTERRUPT = 2, SYSTICK_CORE_CLOCK = 4 };
enum { UART_TX_ENABLE = 1, UART_TX_FULL = 1, RESET_REQUEST = 0x05FA0004 };

extern char data_start[], data_end[], data_image[], bss_start[], bss_end[];

static volatile uint32_t tick_count;

static void handle_systick(void) { tick_count++; }

/* The counter cortexm-systick-shared needs this function. */
uint32_t cycles_get_systick_count(void) { return tick_count; }

int write_serial(void *context, const char *text, size_t size)
{
    (void)context;
    for (size_t i = 0; i < size; i++) {
        UART_DATA = (unsigned char)text[i];
        while (UART_STATE & UART_TX_FULL)
            continue;
    }
    return 0;
}

void reset_board(void)
{
    RESET_CONTROL = RESET_REQUEST;
    for (;;)
        continue;
}

void handle_reset(void);
void handle_reset(void)
{
    for (size_t i = 0; i < (uintptr_t)data_end - (uintptr_t)data_start; i++)
        data_start[i] = data_image[i];
    for (size_t i = 0; i < (uintptr_t)bss_end - (uintptr_t)bss_start; i++)
        bss_start[i] = 0;
    UART_DIVISOR = CORE_HZ / BAUD_RATE;
    UART_CONTROL = UART_TX_ENABLE;
    SYSTICK_RELOAD = CORE_HZ / TICK_HZ - 1;
    SYSTICK_VALUE = 0;
    SYSTICK_CONTROL = SYSTICK_ENABLE | SYSTICK_INTERRUPT | SYSTICK_CORE_CLOCK;
    run_benchmarks();
    reset_board(); /* which ends the emulation */
}

/* Exceptions 1 to 15: reset, NMI, HardFault and SysTick have handlers. */
__attribute__((section(".vectors"), used)) static void (*const vectors[])(void) = {
    handle_reset, reset_board, reset_board, [14] = handle_systick};
