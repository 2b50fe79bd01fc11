# Derives the arguments that tell cycles-bake how this project compiles and links. CMake itself
# expands the options, in a try_compile project whose build rules record them.

# A project of C++ alone has no C compiler, and cycles-bake accepts a C++ compiler.
if(CMAKE_CXX_COMPILER_LOADED AND NOT CMAKE_C_COMPILER_LOADED)
  set(language CXX)
  set(source_suffix cc)
else()
  set(language C)
  set(source_suffix c)
  enable_language(C)
endif()

# Sets result_variable to a directory property, without the items that refer to a target, since the
# try_compile project has none of this project's targets.
function(cycles_get_options result_variable property)
  get_directory_property(list_elements ${property})
  set(options "")
  set(item "")
  foreach(element IN LISTS list_elements)
    list(APPEND item "${element}")
    string(GENEX_STRIP "${item}" stripped_item)
    if(stripped_item MATCHES "\\$<") # a generator expression continues in the next element
      continue()
    elseif(NOT item MATCHES "\\$<TARGET_")
      list(APPEND options "${item}")
    elseif(options MATCHES "(^|;)(-i[a-z]+|-X[a-z]+|-[DILTUuz]|--param|-mllvm)$")
      list(POP_BACK options) # the item was this option's argument
    endif()
    set(item "")
  endforeach()
  set(${result_variable} "${options}" PARENT_SCOPE)
endfunction()

# Sets compiler_arguments to CC, CFLAGS, CPPFLAGS, LDFLAGS and LIBS as NAME=VALUE, with --host in a
# cross build; compiler_command to the value of CC; and is_cross_build.
function(cycles_get_compiler_arguments)
  set(is_cross_build ${CMAKE_CROSSCOMPILING})
  list(LENGTH CMAKE_OSX_ARCHITECTURES architecture_count)
  if(APPLE AND architecture_count GREATER 1)
    set(is_cross_build TRUE)
    set(CMAKE_OSX_ARCHITECTURES "")
  endif()

  foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS INCLUDE_DIRECTORIES LINK_OPTIONS)
    cycles_get_options(CYCLES_${property} ${property})
  endforeach()
  set(record_directory "${PROJECT_BINARY_DIR}/arguments")
  file(REMOVE_RECURSE "${record_directory}")
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/record-rules.cmake.in"
    "${record_directory}/rules.cmake" @ONLY)

  string(TOUPPER "${CMAKE_BUILD_TYPE}" build_type)
  set(CMAKE_TRY_COMPILE_CONFIGURATION "${CMAKE_BUILD_TYPE}")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE EXECUTABLE)
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES CMAKE_EXE_LINKER_FLAGS_${build_type}
    CMAKE_${language}_STANDARD_INCLUDE_DIRECTORIES)
  foreach(setting STANDARD STANDARD_REQUIRED EXTENSIONS) # the probe is C99, whatever the project is
    set(CMAKE_${language}_${setting} "")
  endforeach()
  try_compile(is_recorded SOURCE_FROM_CONTENT main.${source_suffix} "int main(void) { return 0; }"
    CMAKE_FLAGS "-DCMAKE_PROJECT_INCLUDE=${record_directory}/rules.cmake"
    OUTPUT_VARIABLE build_log NO_CACHE)

  if(XCODE) # which has its own build rules
    set(CC "'${CMAKE_${language}_COMPILER}' -isysroot '${_CMAKE_OSX_SYSROOT_PATH}'")
    set(CFLAGS "${CMAKE_${language}_FLAGS}")
    set(LDFLAGS "${CMAKE_EXE_LINKER_FLAGS}")
  elseif(is_recorded)
    foreach(variable CC CFLAGS LDFLAGS)
      file(READ "${record_directory}/${variable}" ${variable})
      string(REPLACE ";" "\\;" ${variable} "${${variable}}")
    endforeach()
  else()
    message(FATAL_ERROR "cycles: cannot expand the project's compiler options:\n${build_log}")
  endif()

  # Each is given, even if empty, since CMake has read the environment already.
  set(compiler_arguments "CC=${CC}" "CFLAGS=${CFLAGS}" CPPFLAGS= "LDFLAGS=${LDFLAGS}"
    "LIBS=${CMAKE_${language}_STANDARD_LIBRARIES}")
  if(is_cross_build)
    string(APPEND compiler_arguments ";--host=${CMAKE_SYSTEM_PROCESSOR}-${CMAKE_SYSTEM_NAME}")
  endif()
  set(compiler_command "${CC}")
  return(PROPAGATE compiler_arguments compiler_command is_cross_build)
endfunction()
