#!/bin/sh
# Translation units with different generated headers and -m flags link into one program, whether
# they include their header or import a C++ module that exports templates which use it.
# shellcheck disable=SC2086 # the compilers and their flags are lists of words
# shellcheck source=tests/cross/lib.sh
. "${top_srcdir:?}/tests/cross/lib.sh"
require_tools g++ clang++-22

generate_headers x86_64 x86-tsc --with-counter-hz=2GHz --with-cpu-hz=3GHz
generate_headers x86_64 monotonic --with-cpu-hz=3GHz
enter_directory program

# The unit for AVX2 is linked first, so a function that both units shared would be its copy. Only
# its conversion runs, and the emulated CPU has no AVX.
for_avx2="-I$work/x86_64-x86-tsc -mavx2"
for_baseline="-I$work/x86_64-monotonic"
cat >module.cc <<'END'
module;
#include <cycles_measure.h>
export module NAME;
export template <class T> unsigned long convert(T ns) { CYCLES_KEEP(ns); return cycles_from_ns(ns); }
export template <class Function> bool measure(Function function)
{
    cycles_bench bench = CYCLES_BENCH("call");
    bench.budget_ns = 1e6;
    CYCLES_MEASURE(&bench) CYCLES_USE(function());
    return bench.passes > 0;
}
END
cat >importer.cc <<'END'
import NAME;
unsigned long convert_NAME() { return convert(1000UL); }
bool measure_NAME() { return measure([] { return 1.5; }); }
END
cat >main.cc <<'END'
unsigned long convert_avx2(), convert_baseline();
bool measure_baseline();
int main() { return convert_avx2() != 2000 || convert_baseline() != 1000 || !measure_baseline(); }
END
for unit in avx2 baseline; do
    sed s/NAME/$unit/ module.cc >$unit-module.cc
    sed s/NAME/$unit/ importer.cc >$unit-importer.cc
    cat $unit-module.cc $unit-importer.cc | sed '/^module;/d; /^export module/d; /^import/d; s/^export \(template <[^>]*>\)/\1 static/' >$unit-includer.cc
done

# link_and_run COMPILER OBJECT...
link_and_run() {
    assert_succeeds "$@" main.cc -o program
    assert_succeeds qemu-x86_64 -cpu qemu64 ./program
}

for driver in g++ clang++-22; do
    for level in -O0 -O2; do
        for unit in avx2 baseline; do
            if [ $unit = avx2 ]; then flags=$for_avx2; else flags=$for_baseline; fi
            set -- $driver -std=c++23 $level -Wall -Wextra -Werror $flags -c
            assert_succeeds "$@" $unit-includer.cc
            if [ $driver = g++ ]; then
                assert_succeeds "$@" -fmodules $unit-module.cc $unit-importer.cc
            else
                assert_succeeds "$@" -x c++-module -fmodule-output=$unit.pcm $unit-module.cc
                assert_succeeds "$@" -fprebuilt-module-path=. $unit-importer.cc
            fi
        done
        link_and_run $driver avx2-includer.o baseline-includer.o
        link_and_run $driver avx2-module.o avx2-importer.o baseline-module.o baseline-importer.o
    done
done
