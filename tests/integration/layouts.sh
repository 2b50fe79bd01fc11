#!/bin/sh
# Where cycles-bench puts code and data, and what it verifies.
# shellcheck source=tests/compare-lib.sh
. "${top_srcdir:?}/tests/compare-lib.sh"
require_tsc
require_tools gcc clang-22 arm-linux-gnueabihf-gcc qemu-arm
export OFFSETS="$work/offsets" CPATH="$top_builddir"

for kind in object archive; do
    echo "int run_$kind(int x) { return x + 1; }" >$kind.c
    gcc -O2 -c $kind.c
done
ar rc 'libmy archive.a' archive.o
cat >harness.c <<'END'
#include <cycles_measure.h>
void measure(void (*run_workload)(void))
{
    struct cycles_bench bench = CYCLES_BENCH("calls");
    CYCLES_MEASURE(&bench)
        run_workload();
}
END
cat >main.c <<'END'
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#define GET_OFFSET(address) (int)((uintptr_t)(address) % 64 / 2 * 2)
void measure(void (*run_workload)(void));
int run_object(int), run_archive(int), run_source(int);
int run_source(int x) { return x + 1; }
static int data;
static void run_calls(void)
{
    for (int i = 0; i < 100; i++)
        data = run_source(run_object(run_archive(data))) & 1;
}
int main(void)
{
    FILE *const log = fopen(getenv("OFFSETS"), "a");
    measure(run_calls);
    fprintf(log, "%d %d %d,%d,%d\n", GET_OFFSET(run_source), GET_OFFSET(run_object), GET_OFFSET(run_archive),
            GET_OFFSET(log), GET_OFFSET(&data));
    return fclose(log);
}
END
# cycles_measure.h takes most of a build's time, so only one case compiles it in each layout.
gcc -O1 -shared -fPIC harness.c -o libharness.so

# assert_moved ARGUMENT...: each function took every offset, and the heap took four.
assert_moved() {
    : >offsets
    assert_status 0 --time=0.01 "$@"
    { [ "$(cut -d , -f 1 offsets | sort -nu | tr '\n' ,)" = '0 0 0,16 16 16,32 32 32,48 48 48,' ] &&
        [ "$(cut -d , -f 2 offsets | sort -u | wc -l)" = 4 ] && [ "$(cut -d , -f 3 offsets | sort -u | wc -l)" -ge 2 ]; } ||
        fail "$(sort -u offsets)"
    assert_match out 'over 4 code layouts of every function'
}
assert_moved --build 'gcc -Os -s -x c main.c harness.c -x none obj*.o -Xlinker "libmy archive.a"'
assert_moved --build 'clang-22 -O2 -Wall -Werror -Wl,--gc-sections main.c object.o -L . -l"my archive" ./libharness.so'
# shellcheck disable=SC2016
assert_moved --build-script 'library=$CYCLES_BUILD_DIRECTORY/libmine.so; gcc -O2 $CYCLES_CFLAGS -shared -fPIC object.c archive.c -o "$library" &&
    gcc -O2 $CYCLES_CFLAGS main.c "$library" ./libharness.so -o "$CYCLES_OUTPUT"'
# shellcheck disable=SC2016
assert_error 'does not compile with .CYCLES_CFLAGS' --build-script 'gcc main.c object.c archive.c ./libharness.so -o "$CYCLES_OUTPUT"'
assert_succeeds sh "$top_builddir/cycles-bake" --output=arm --host=arm-linux-gnueabihf CC=arm-linux-gnueabihf-gcc --with-counter=portable
arm-linux-gnueabihf-gcc -O1 -Iarm -shared -fPIC harness.c -o arm/libharness.so
assert_moved --build --runner='qemu-arm -L /usr/arm-linux-gnueabihf' 'arm-linux-gnueabihf-gcc -O2 main.c object.c archive.c arm/libharness.so'

# Prebuilt code that cannot move is named if it differs between the sides.
for constant in 1 2; do
    mkdir $constant
    echo "__attribute__((aligned(64))) int run_archive(int x) { return x + $constant; }" >$constant/archive.c
    gcc -O2 -c $constant/archive.c -o $constant/archive.o && ar rc $constant/libstatic.a $constant/archive.o
    gcc -O2 -shared -Wl,-soname,libshared.so $constant/archive.o -o $constant/libshared.so
done
compile='gcc -O2 main.c object.c ./libharness.so'
assert_status 0 --time=0.01 --build --name=1 --name=2 --name=3 "$compile -L1 -lstatic" "$compile 2/libstatic.a" \
    "$compile 2/libshared.so -Wl,-rpath,2"
assert_match out 'could not be moved: 1/libstatic.a, 2/libstatic.a\. Build it with --build-script'
assert_match out 'could not be moved: .*2/libshared.so'
assert_match out 'which moved [0-9]+ of [0-9]+ functions'
assert_status 0 --time=0.01 --build "$compile 1/libstatic.a" "$compile -O1 1/libstatic.a"
assert_no_match out 'could not be moved'

# Two sides must not load one library in place of their own.
for constant in 1 2; do $compile $constant/libshared.so -o $constant/program; done
export LD_LIBRARY_PATH="$work/1"
assert_error 'both load .*1/libshared.so, instead of ./2/libshared.so' --time=0.01 ./1/program ./2/program
# shellcheck disable=SC2016
script='gcc $CYCLES_CFLAGS -shared -fPIC archive.c -o 1/libshared.so && gcc $CYCLES_CFLAGS main.c object.c 1/libshared.so ./libharness.so -o "$CYCLES_OUTPUT"'
assert_error 'which the last build overwrote' --time=0.01 --build-script "$script" "$script"

# Each measuring process has code pages of its own, in libraries too. Run alone, it keeps the file's.
cat >pages.c <<'END'
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
void measure(void (*run_workload)(void));
static void do_nothing(void) {}
int main(int argc, char **argv)
{
    if (argc > 1 && mmap(0, 1 << 20, PROT_READ | PROT_EXEC, MAP_PRIVATE, open(argv[1], O_RDONLY), 0) == MAP_FAILED)
        abort();
    measure(do_nothing);
    return system("cat /proc/$PPID/smaps >smaps") != 0;
}
END
gcc -O2 -o pages pages.c ./libharness.so
# Prints the access of each file's code, and the share of it that is the process's own.
print_private_code() {
    awk '/^[0-9a-f]+-/ { code = $2 ~ /x/ && $5 ? $2 : "" } /^Size:/ { size = $2 }
        /^Anonymous:/ && code { print code, $2 / size }' smaps | sort -u
}
./pages
[ "$(print_private_code)" = 'r-xp 0' ] || fail "alone: $(print_private_code)"
assert_status 0 --time=0.01 'env ./pages'
[ "$(print_private_code)" = 'r-xp 1' ] || fail "under cycles-bench: $(print_private_code)"
# musl maps the gaps in a library as code, though they may lie past the end of its file.
assert_status 0 --time=0.01 ./pages -- pages.c
