#!/bin/sh
# --explain, under the real Callgrind, and --runner for a cross build.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
require_tsc
require_tools valgrind jq aarch64-linux-gnu-gcc qemu-aarch64

cat >main.c <<'END'
#include <cycles_measure.h>
/* Each takes 3 instructions for each count, and 2 more. */
#define DEFINE_LOOP(name, count, instruction) \
    __asm__(".type " #name ", @function\n" #name ": mov $" count ", %ecx\n1: " instruction "\ndec %ecx\njnz 1b\nret\n.size " #name ", . - " #name); \
    void name(void);
DEFINE_LOOP(run_fixed, "100", "add %rax, %rax")
DEFINE_LOOP(run_changed, COUNT, INSTRUCTION)
int main(void)
{
    CYCLES_BENCHMARK(0, "loops") {
        run_fixed();
        run_changed();
    }
    CYCLES_BENCHMARK(0, "unselected")
        run_fixed();
    return 0;
}
END
build() { $CC -O2 -I"$top_builddir" -DCOUNT="\"$2\"" -DINSTRUCTION="\"$3\"" -o "$1" main.c; }
build baseline 1000 'add %rax, %rax'
build longer 1001 'add %rax, %rax'
build slower 1000 'pause'

assert_status 0 --explain --time=0.05 --filter=loops --format=json --output=run.cycles ./baseline 'A=1 ./longer'
jq -e '.benchmarks[0] | .instructions - .base_instructions == 3 and .base_instructions < 3320 and .functions[:2] ==
    [{name: "run_changed", base_instructions: 3002, instructions: 3005}, {name: "run_fixed", base_instructions: 302, instructions: 302}]
    and (.functions | length == 3)' out
assert_status 0 run.cycles
assert_match out '^loops, per iteration: 33[01][0-9] instructions \([0-9.]+ per cycle\) -> '
assert_match out '^run_changed +3002 +3005 +3$'
assert_no_match out identical
assert_status 0 --explain --time=0.5 --filter=loops ./baseline ./slower
assert_match out 'instruction counts are identical, but the time is not'

# This AVX-512 instruction runs only under Valgrind, which sets LD_PRELOAD.
cat >unknown.c <<'END'
#include <cycles_measure.h>
#include <stdlib.h>
int main(void)
{
    if (getenv("LD_PRELOAD"))
        __asm__ __volatile__("vpxord %zmm0, %zmm0, %zmm0");
    CYCLES_BENCHMARK(0, "nothing")
        continue;
    return 0;
}
END
$CC -O2 -I"$top_builddir" -o unknown unknown.c
assert_error 'uses an instruction that Valgrind lacks' --explain --time=0.01 ./unknown
assert_fails 'needs Valgrind' env PATH="$work/bin" cycles-bench --explain ./baseline

enter_directory cross
assert_succeeds sh "$top_builddir/cycles-bake" --output=include --host=aarch64-linux-gnu CC=aarch64-linux-gnu-gcc --with-counter=generic
assert_status 0 --build --runner=qemu-aarch64 --time=0.02 --filter=fnv1a/16 "aarch64-linux-gnu-gcc -static -Iinclude '$top_srcdir/examples/sweep.c'"
assert_match out '^fnv1a/16 '
assert_match out 'Averaged over 4'
