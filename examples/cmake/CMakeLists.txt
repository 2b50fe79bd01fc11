# Copy a release into this directory as cycles.tar.gz, and add its URL_HASH after URL. Or replace
# URL with GIT_REPOSITORY and GIT_TAG.
cmake_minimum_required(VERSION 4.4)
project(hello C)
add_executable(hello hello.c)

include(FetchContent)
FetchContent_Declare(cycles URL "${PROJECT_SOURCE_DIR}/cycles.tar.gz")
FetchContent_MakeAvailable(cycles)
target_link_libraries(hello PRIVATE cycles::cycles)
