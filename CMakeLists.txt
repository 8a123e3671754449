cmake_minimum_required(VERSION 3.25)
project(tictactoe VERSION 1.1.0 LANGUAGES CXX
        DESCRIPTION "A gRPC referee for tic-tac-toe and k-in-a-row games")

option(TICTACTOE_BUILD_TESTS "Build the tests" OFF)
option(TICTACTOE_BUILD_FUZZERS "With the tests, build the fuzzers (needs Clang and a sanitizer)" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(TICTACTOE_CCACHE ccache)
if(TICTACTOE_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let every checkout and preset share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${TICTACTOE_CCACHE})
endif()

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
# Protobuf 22 and later need their own CMake package, which Debian 12 doesn't ship.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(gRPC CONFIG REQUIRED)

add_subdirectory(proto)

# Set after proto/, because generated code is not ours to keep free of warnings.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<CXX_COMPILER_ID:Clang>:-Wthread-safety>)
include_directories(${PROJECT_SOURCE_DIR})

add_subdirectory(client/lib)
# A project that fetches this one gets the client library alone, and needs only its dependencies.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

find_package(ICU REQUIRED COMPONENTS uc)
add_subdirectory(client/formats)
add_subdirectory(client/players)
add_subdirectory(client/match)
add_subdirectory(client/cli)
add_subdirectory(service)
include(packaging/install.cmake)

if(TICTACTOE_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
