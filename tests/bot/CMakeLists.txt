tictactoe_test(bot_test SOURCES large_boards_test.cc small_boards_test.cc
               LIBRARIES tictactoe_bot rapidcheck)
