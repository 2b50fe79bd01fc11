/* The minimal start-up code that runs run_suite with no libc: on Linux, or on bare metal with
 * semihosting. */
#include "start.h"

#define TEXT(name) ".text\n.globl " name "\n" name ":\n"

#ifndef STACK_BYTES
#define STACK_BYTES 0x40000
#endif
#define QUOTE(text) #text
#define END_OF_STACK(bytes) "stack + " QUOTE(bytes)
#define TOP END_OF_STACK(STACK_BYTES)

__attribute__((aligned(16))) char stack[STACK_BYTES];
void start(void);

/* call_host(first, second, third, number) is a system call, or a semihosting call. */
long call_host(uintptr_t first, const void *second, size_t third, long number);

#if defined(__loongarch__)
__asm__(TEXT("_start") "b start\n" TEXT("call_host") "move $a7, $a3; syscall 0; ret");
#elif defined(__riscv) && defined(__linux__)
__asm__(TEXT("_start") "j start\n" TEXT("call_host") "mv a7, a3; ecall; ret");
#elif defined(__riscv)
/* This comes first in the image, where the machine starts. It turns the FPU on. */
__asm__(TEXT("_start") "la sp, " TOP "; li t0, 0x2000; csrs mstatus, t0; j start\n"
                       ".option push; .option norvc; .balign 16");
__asm__(TEXT("call_host") "slli x0, x0, 31; ebreak; srai x0, x0, 7; ret; .option pop");
#elif defined(__aarch64__)
__asm__(TEXT("_start") "ldr x0, =" TOP "; mov sp, x0\n"
                       "mov x0, 0x300000; msr cpacr_el1, x0; isb; b start");
__asm__(TEXT("call_host") "hlt 0xF000; ret");
#elif defined(__XTENSA__)
__asm__(".section .vectors, \"ax\"\nj _start");
__asm__(".text\n.literal_position\n.align 4\n" TEXT("_start") "movi a1, " TOP
                                                              "; j start\n.align 4");
__asm__(
    TEXT("call_host") "mov a6, a5; mov a5, a4; mov a4, a3; mov a3, a2; mov a2, a6; simcall; ret");
#elif __ARM_ARCH_PROFILE == 'M'
__asm__(".section .vectors, \"a\"\n.globl _start\n_start: .word " TOP ", start\n"
        ".fill 12, 4, 0\n.weak handle_pendsv, handle_systick\n.word handle_pendsv, handle_systick");
__asm__(".thumb_func\n" TEXT("call_host") "bkpt 0xAB; bx lr");
#elif defined(__arm__)
__asm__(TEXT("_start") "ldr sp, =" TOP "; b start; .ltorg");
__asm__(TEXT("call_host") "push {lr}; svc 0x123456; pop {pc}");
#endif

#if defined(__linux__) || defined(__XTENSA__)
#ifdef __linux__
enum { WRITE = 64, EXIT = 93 };
#else
enum { WRITE = 4, EXIT = 1 };
#endif

void print_text(const char *text)
{
    for (; *text; text++)
        call_host(1, text, 1, WRITE);
}

static void exit_program(uintptr_t status) { call_host(status, NULL, 0, EXIT); }
#else
enum { WRITE0 = 4, EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };

void print_text(const char *text) { call_host(WRITE0, text, 0, 0); }

static void exit_program(uintptr_t status)
{
    const uintptr_t block[2] = {APPLICATION_EXIT, status};
    call_host(EXIT_EXTENDED, block, 0, 0);
}
#endif

void start(void)
{
    const char *const failure = run_suite();
    print_text(failure ? "failed: " : "passed");
    print_text(failure ? failure : "");
    print_text("\n");
    exit_program(failure != NULL);
}

/* Compilers call what follows even in freestanding code. */
void *memset(void *to, int byte, size_t size)
{
    while (size--)
        ((volatile char *)to)[size] = (char)byte;
    return to;
}

void *memcpy(void *to, const void *from, size_t size)
{
    while (size--)
        ((volatile char *)to)[size] = ((const char *)from)[size];
    return to;
}

/* The rest is for targets that borrow the libgcc of another ABI. */
#if !defined(__LP64__) && !defined(OWN_LIBGCC)
uint64_t __fixunsdfdi(double real)
{
    const uint32_t high = (uint32_t)(real / 0x1p32);
    return (uint64_t)high << 32 | (uint32_t)(real - high * 0x1p32);
}

#ifdef __arm__
uint64_t __aeabi_d2ulz(double real) { return __fixunsdfdi(real); }
void __aeabi_memclr8(void *to, size_t size) { memset(to, 0, size); }
void __aeabi_memcpy8(void *to, const void *from, size_t size) { memcpy(to, from, size); }
#else
int __clzdi2(uint64_t value)
{
    volatile int count = 64; /* or the compiler turns the loop into a call of this function */
    for (; value; value >>= 1)
        count--;
    return count;
}

double __floatundidf(uint64_t whole) { return (uint32_t)(whole >> 32) * 0x1p32 + (uint32_t)whole; }
#endif
#endif
