#!/bin/sh
# Options that are valid in CMake, but are not compiler arguments, reach cycles-bake expanded.
# shellcheck disable=SC2016 # generator expressions are not shell expansions
. "${top_srcdir:?}/tests/lib.sh"
require_tools cmake ninja

enter_directory 'my project'
mkdir 'my headers'
echo '#define FROM_INCLUDE_OPTION 1' >forced.h
echo '#define FROM_INCLUDE_DIRECTORY 2' >'my headers/board.h'
# The counter compiles only with every compile option, and links only with every link option.
cat >timer.h <<'END'
#include <board.h>
#define CYCLES_KIND CYCLES_KIND_FIXED
#define CYCLES_BITS 64
#ifdef FROM_OTHER_CONFIGURATION
#error "a false condition was ignored"
#endif
static inline uint64_t cycles_now(void)
{
    return FROM_INCLUDE_OPTION + FROM_INCLUDE_DIRECTORY + FROM_LANGUAGE + FROM_LIST + FROM_SHELL + sizeof QUOTED;
}
END
printf '#include <cycles.h>\nint main(void) { return cycles_now() != 20; }\n' >main.c
cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(user C)
set(CMAKE_C_STANDARD 90)
set(CMAKE_EXE_LINKER_FLAGS "LINKER:-z,now")
set(CMAKE_EXE_LINKER_FLAGS_RELEASE "LINKER:-z,relro")
add_link_options("LINKER:SHELL:-z noexecstack" "\$<\$<LINK_LANGUAGE:C>:LINKER:--gc-sections>")
add_compile_options(-include "\$<1:\${PROJECT_SOURCE_DIR}/forced.h>" \$<\$<COMPILE_LANGUAGE:C>:-DFROM_LANGUAGE=3>
  "\$<\$<CONFIG:Release>:-Wall;-DFROM_LIST=4>" "SHELL:-D FROM_SHELL=5" \$<\$<CONFIG:Debug>:-DFROM_OTHER_CONFIGURATION>
  -imacros \$<TARGET_PROPERTY:main,MACRO_FILE> -Dinline=__inline__)
add_compile_definitions("\$<1:QUOTED=\\"it's\\">")
include_directories("\$<BUILD_INTERFACE:\${PROJECT_SOURCE_DIR}/my headers>")
add_subdirectory("$package" cycles)
add_executable(main main.c)
set_target_properties(main PROPERTIES MACRO_FILE stddef.h)
target_link_libraries(main cycles::cycles)
END

for generator in 'Unix Makefiles' Ninja; do
    # The cross build measures nothing, so the counter need not advance.
    assert_succeeds cmake -B "$generator" -G "$generator" -DCMAKE_BUILD_TYPE=Release -DCMAKE_SYSTEM_NAME=Linux \
        -DCYCLES_COUNTER=./timer.h
    assert_succeeds cmake --build "$generator"
    assert_succeeds "$generator/main"
    for option in now relro noexecstack gc-sections; do
        assert_match "$generator/cycles/arguments/LDFLAGS" "[-,]$option'"
    done
done
assert_fails 'cycles::bench needs a native POSIX build' cmake --build Ninja --target cycles-bench

# The probe links with those options too.
assert_succeeds cmake -B native -G Ninja -DCMAKE_BUILD_TYPE=Release -DCYCLES_CPU_HZ=3GHz
assert_no_match out Warning
assert_match native/cycles/generated/include/cycles.h '^#define CYCLES_OVERHEAD'
