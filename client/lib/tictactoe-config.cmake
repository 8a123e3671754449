include(CMakeFindDependencyMacro)

find_dependency(absl CONFIG)
find_dependency(OpenSSL)
# Protobuf 22 and later need their own CMake package, which Debian 12 doesn't ship.
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_dependency(Protobuf MODULE)
endif()
find_dependency(gRPC CONFIG)

include("${CMAKE_CURRENT_LIST_DIR}/tictactoe-targets.cmake")
