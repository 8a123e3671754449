tictactoe_test(sessions_test SOURCES housekeeping_test.cc referee_test.cc
               LIBRARIES tictactoe_sessions tictactoe_test_support)
