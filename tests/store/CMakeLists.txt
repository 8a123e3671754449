tictactoe_test(store_test SOURCES conformance_test.cc opening_test.cc
               LIBRARIES tictactoe_store tictactoe_test_support)
