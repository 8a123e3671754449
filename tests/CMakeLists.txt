find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(bench EXCLUDE_FROM_ALL)

# The code under test is optimised. Optimising the tests too would double their build time.
add_compile_options(-O0)

# One test program. Its cases carry its name as their CTest label.
function(tictactoe_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} tictactoe_test_main)
  gtest_discover_tests(${name} NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60 PROPERTIES LABELS ${name})
endfunction()

add_subdirectory(support)
add_subdirectory(service)
add_subdirectory(client)
add_subdirectory(adoption)
if(TICTACTOE_BUILD_FUZZERS)
  add_subdirectory(fuzz)
endif()
