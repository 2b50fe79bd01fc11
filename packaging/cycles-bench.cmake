# Defines cycles::bench. Nothing is checked or compiled until a target that depends on it is built,
# and the project's flags do not apply to it.
set(bench_directory "${PROJECT_BINARY_DIR}/bench")
if(is_cross_build OR WIN32)
  add_custom_target(cycles-bench
    COMMAND "${CMAKE_COMMAND}" -E echo
      "cycles::bench needs a native POSIX build, but the target is ${CMAKE_SYSTEM_NAME} ${CMAKE_SYSTEM_PROCESSOR}."
      "Install cycles on the build machine, and run its cycles-bench."
    COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
else()
  file(GLOB_RECURSE bench_sources tools/cycles-bench/*.[ch] include/*.h)
  add_custom_command(OUTPUT "${bench_directory}/cycles-bench" DEPENDS ${bench_sources}
    COMMAND "${CYCLES_SH}" "${CMAKE_CURRENT_LIST_DIR}/build-bench.sh" "${bench_directory}" "${compiler_command}"
    COMMENT "Building cycles-bench" VERBATIM)
  add_custom_target(cycles-bench DEPENDS "${bench_directory}/cycles-bench")
endif()
add_executable(cycles::bench IMPORTED GLOBAL)
set_target_properties(cycles::bench PROPERTIES IMPORTED_LOCATION "${bench_directory}/cycles-bench")
add_dependencies(cycles::bench cycles-bench)
