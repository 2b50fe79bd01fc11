/* A file keeps its physical pages for as long as it is cached, so a page placement that slows a
 * workload slows it in every process, unless each process copies its code. */
#ifndef CYCLES_OS_CODE_PAGES_H_
#define CYCLES_OS_CODE_PAGES_H_

#include "base/compiler.h"

#if defined(__linux__) && __STDC_HOSTED__
#include <stdio.h>

/* <sys/mman.h> would take names from the program. */
int cycles_protect_(uintptr_t address, size_t size, int access) __asm__("mprotect");
int cycles_advise_(uintptr_t address, size_t size, int advice) __asm__("madvise");
#define CYCLES_READ_EXECUTE_ 5
#define CYCLES_WRITE_ 2
#define CYCLES_POPULATE_WRITE_ 23

/* Gives this process its own copy of the program's and its libraries' code, from Linux 5.14 on, and
 * passes each file's path to visit_file. A real write would disturb a sanitizer, and trap where
 * musl maps past the end of a file. Only the first call acts. */
CYCLES_NOINLINE_ void cycles_copy_code_pages_(void (*visit_file)(const char *path))
{
    static int is_copied;
    FILE *const maps = is_copied ? NULL : fopen("/proc/self/maps", "re");
    unsigned long start, end;
    char access[5], tail[1024];
    is_copied = 1;
    if (!maps)
        return;
    /* NOLINTNEXTLINE(cert-err34-c,bugprone-unchecked-string-to-number-conversion): the kernel's */
    while (fscanf(maps, "%lx-%lx %4s %*s %*s %1023[^\n]%*[^\n]", &start, &end, access, tail) == 4) {
        const char *path = tail; /* it follows the inode; <string.h> is slow to compile */
        while (*path && *path != '/')
            path++;
        if (access[0] != 'r' || access[1] != '-' || access[2] != 'x' || access[3] != 'p' ||
            *tail == '0' || !*path)
            continue;
        visit_file(path);
        if (cycles_protect_(start, end - start, CYCLES_READ_EXECUTE_ | CYCLES_WRITE_))
            continue;
        cycles_advise_(start, end - start, CYCLES_POPULATE_WRITE_);
        cycles_protect_(start, end - start, CYCLES_READ_EXECUTE_);
    }
    fclose(maps);
}
#else
CYCLES_INLINE_ void cycles_copy_code_pages_(void (*visit_file)(const char *path))
{
    (void)visit_file;
}
#endif

#endif
