tictactoe_test(client_test SOURCES client_test.cc
               LIBRARIES tictactoe::client tictactoe_test_support)
add_dependencies(client_test tictactoe-server)
