#!/bin/sh
# The cost of each call, with each compiler and counter that runs here.
# OS_COUNTERS='monotonic gettimeofday' adds a table for each of those counters.
. "${top_srcdir:?}/bench/lib.sh"

# install_headers COUNTER
install_headers() {
    enter_directory "$1"
    assert_succeeds configure --prefix=/ --with-counter="$1"
    assert_succeeds make install-data DESTDIR="$PWD"
    columns=
}

# add_column TITLE COMPILER FLAG...: skipped if COMPILER is not installed. A compile error is fatal.
add_column() {
    title=$1
    shift
    command -v "$1" >/dev/null || { figure "$title" "no $1" && return; }
    assert_succeeds "$@" -D_GNU_SOURCE -Iinclude -Iinclude/cycles-compat -o reads
    { echo "call ns $title" && ./reads; } >"$title"
    columns="$columns $title"
}

print_table() {
    echo "$1: ns in the first build, then the ratio to a bare rdtsc in each"
    # shellcheck disable=SC2086
    awk 'FILENAME == ARGV[1] { order[++rows] = $1; ns[$1] = $2 } { cells[$1] = cells[$1] sprintf(" %12s", $3) }
        END { for (i = 1; i <= rows; i++) if (order[i] != "check_us") printf "       %-18s %7s%s\n", order[i], ns[order[i]], cells[order[i]] }' $columns
}

get_cell() { awk -v name="$1" -v field="$2" '$1 == name { print $field }' "${3:-gcc-O2}"; }

install_headers x86-tsc
peers=
if echo '#include <papi.h>' | $CC -E - >/dev/null 2>&1; then
    peers='-DWITH_PAPI -lpapi'
fi
if pkg-config --exists absl_time absl_base; then
    assert_succeeds g++ -O2 -Iinclude -c "$bench/abseil.cc"
    peers="$peers -DWITH_ABSEIL abseil.o $(pkg-config --libs absl_time absl_base) -lstdc++"
fi
# shellcheck disable=SC2086
add_column gcc-O2 gcc -std=c23 -O2 "$bench/reads.c" $peers
add_column clang-O2 clang-22 -std=c23 -O2 "$bench/reads.c"
add_column g++-O2 g++ -O2 -x c++ "$bench/reads.c"
add_column i686-O2 i686-linux-gnu-gcc -std=c2x -O2 -static "$bench/reads.c"
add_column gcc-O0 gcc -std=c23 -O0 "$bench/reads.c"
print_table x86-tsc
target 'cycles_now over the bare instruction' "$(get_cell now 3)" '<=' 1.02
target 'cycles_to_ns(cycles_now()) over the bare instruction' "$(get_cell to_ns 3)" '<=' 1.05
target 'clock_gettime over cycles_to_ns(cycles_now())' "$(calc "$(get_cell libc 3) / $(get_cell to_ns 3)")" '>=' 2
for build in gcc-O2 g++-O2; do
    for call in monotonic_ns unix_ns unix_ns_thread convert_to_ns; do
        target "$call over the bare instruction, $build" "$(get_cell $call 3 $build)" '<=' 1.05
    done
done
figure 'cycles_check, in microseconds' "$(get_cell check_us 2)"

echo '#include "cycles.h"
uint64_t f(void) { return cycles_now(); }' >now.c
gcc -O2 -Iinclude -c now.c
target 'calls, branches and loads in cycles_now' "$(objdump -d --no-show-raw-insn now.o | grep -Ec '	(call|j)|\(' || :)" '<=' 0
echo 'uint64_t g(void) { return cycles_init() + cycles_to_ns(cycles_elapsed(cycles_begin(), cycles_end())); }' >>now.c
gcc -O2 -Iinclude -c now.c
target 'bytes of data, constructors and undefined symbols in the object' \
    "$({ size -A now.o | awk '/^\.(data|bss|rodata|init|ctors|t(bss|data))/ { print $2 }'; nm -u now.o | wc -l; } | awk '{ sum += $1 } END { print sum }')" '<=' 0

for counter in ${OS_COUNTERS-}; do
    install_headers "$counter"
    add_column gcc-O2 gcc -std=c23 -O2 "$bench/reads.c"
    add_column clang-O2 clang-22 -std=c23 -O2 "$bench/reads.c"
    add_column i686-O2 i686-linux-gnu-gcc -std=c2x -O2 -static "$bench/reads.c"
    add_column gcc-O0 gcc -std=c23 -O0 "$bench/reads.c"
    print_table "$counter" | grep -E '^[a-z]|  (call|now|to_ns|begin|unix_ns|unix_ns_at|libc|drop_in_cpucycles) '
done
