# For FetchContent and add_subdirectory: runs cycles-bake with the project's compiler and flags, and
# gives the targets cycles::cycles, cycles::compat and cycles::bench. To install, use ./configure.
cmake_minimum_required(VERSION 4.4)
project(cycles LANGUAGES NONE)

set(CYCLES_COUNTER auto CACHE STRING "auto, core, generic, portable, a counter's name, or the path of a counter file")
set(CYCLES_COUNTER_HZ "" CACHE STRING "The counter's rate, such as 24MHz; no leaves it undefined")
set(CYCLES_CPU_HZ "" CACHE STRING "The core's clock, such as 2.4GHz; no leaves it undefined")
set(CYCLES_SITE "$ENV{CONFIG_SITE}" CACHE STRING "What cycles-info --site printed on the target")
set(CYCLES_SYMBOL_PREFIX cycles CACHE STRING "The prefix that replaces cycles in every identifier")

# Resolves the path in variable against the top-level project, and reconfigures when that file changes.
function(cycles_track_file variable)
  get_filename_component(file "${${variable}}" ABSOLUTE BASE_DIR "${CMAKE_SOURCE_DIR}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  set(${variable} "${file}" PARENT_SCOPE)
endfunction()
if(CYCLES_COUNTER MATCHES /)
  cycles_track_file(CYCLES_COUNTER)
endif()
if(CYCLES_SITE)
  cycles_track_file(CYCLES_SITE)
endif()

find_program(CYCLES_SH sh NO_CMAKE_FIND_ROOT_PATH)
if(NOT CYCLES_SH)
  message(FATAL_ERROR "cycles needs a POSIX shell: put sh on the PATH, or set CYCLES_SH")
endif()

include(packaging/cycles-compiler.cmake)
cycles_get_compiler_arguments()
set(options "--with-counter=${CYCLES_COUNTER}" "--symbol-prefix=${CYCLES_SYMBOL_PREFIX}"
  --option-names=CYCLES_COUNTER,CYCLES_COUNTER_HZ,CYCLES_CPU_HZ,CYCLES_SITE)
if(NOT CYCLES_COUNTER_HZ STREQUAL "")
  list(APPEND options "--with-counter-hz=${CYCLES_COUNTER_HZ}")
endif()
if(NOT CYCLES_CPU_HZ STREQUAL "")
  list(APPEND options "--with-cpu-hz=${CYCLES_CPU_HZ}")
endif()

execute_process(COMMAND "${CYCLES_SH}" "${PROJECT_SOURCE_DIR}/tools/cycles-bake/run.sh"
  "${CMAKE_BINARY_DIR}" "${PROJECT_BINARY_DIR}/generated" ${compiler_arguments} ${options} "CONFIG_SITE=${CYCLES_SITE}"
  RESULT_VARIABLE status OUTPUT_VARIABLE libs ERROR_VARIABLE diagnostics)
string(REPLACE "\n" "\n " diagnostics " ${diagnostics}") # CMake keeps indented lines as they are
if(NOT status EQUAL 0)
  message(FATAL_ERROR "${diagnostics}")
elseif(NOT diagnostics STREQUAL " ")
  message(WARNING "${diagnostics}")
endif()

set(headers "${PROJECT_BINARY_DIR}/generated/include")
file(STRINGS "${headers}/cycles.h" counter REGEX "^#define [A-Z0-9_]*_COUNTER \"" LIMIT_COUNT 1)
string(REGEX REPLACE ".*\"(.*)\"" "\\1" counter "${counter}")
set(cycles_COUNTER "${counter}" CACHE INTERNAL "The counter that was chosen")
message(STATUS "cycles: the counter is ${counter}")

separate_arguments(libs UNIX_COMMAND "${libs}")
foreach(target cycles compat)
  add_library(cycles::${target} INTERFACE IMPORTED GLOBAL)
  set_target_properties(cycles::${target} PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${headers}" INTERFACE_LINK_LIBRARIES "${libs}")
  string(APPEND headers /cycles-compat)
endforeach()

include(packaging/cycles-bench.cmake)
