# A user's project. With TICTACTOE_GIT set it fetches the library, and otherwise finds it installed.
cmake_minimum_required(VERSION 3.25)
project(consumer CXX)

if(TICTACTOE_GIT)
  include(FetchContent)
  FetchContent_Declare(tictactoe GIT_REPOSITORY ${TICTACTOE_GIT} GIT_TAG ${TICTACTOE_GIT_TAG})
  FetchContent_MakeAvailable(tictactoe)
else()
  find_package(tictactoe 1.0 REQUIRED)
endif()

add_executable(caller ../../../client/examples/caller.cc)
target_link_libraries(caller PRIVATE tictactoe::client)
