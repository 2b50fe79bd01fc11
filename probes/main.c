/* The program that configure runs. One translation unit compiles fastest. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE 1
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif

#include "core-clock.c"
#include "cpus.c"
#include "fault.c"
#include "metrics.c"
#include "isolate.c"
#include "rank.c"
#include "results.c"
#include "counter-test.c"

int main(void)
{
    static struct probe_results results;
    run_probe(&results);
    print_site(&results, 0);
    return fflush(stdout) || ferror(stdout);
}
