add_library(tictactoe_test_main STATIC main.cc)
target_link_libraries(tictactoe_test_main PUBLIC GTest::gmock absl::synchronization absl::statusor)

add_library(tictactoe_test_support STATIC process.cc scratch_folder.cc)
target_link_libraries(tictactoe_test_support PUBLIC absl::strings Threads::Threads)

# For tests that run the real server.
add_library(tictactoe_test_server STATIC server_process.cc)
target_link_libraries(tictactoe_test_server PUBLIC tictactoe_test_support)
