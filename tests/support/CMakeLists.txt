add_library(tictactoe_test_main OBJECT main.cc visible_status.cc)
target_link_libraries(tictactoe_test_main PUBLIC GTest::gmock absl::synchronization absl::statusor)

add_library(tictactoe_test_support STATIC
  faulty_proxy.cc http_caller.cc process.cc pseudo_terminal.cc scratch_folder.cc
  server_process.cc test_database.cc)
target_link_libraries(tictactoe_test_support PUBLIC absl::strings Threads::Threads)
# The benchmark links an optimised copy instead, so this one must be an object of its own.
set_source_files_properties(http_caller.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_library(tictactoe_test_caller STATIC caller.cc)
target_link_libraries(tictactoe_test_caller PUBLIC tictactoe_proto absl::statusor)
