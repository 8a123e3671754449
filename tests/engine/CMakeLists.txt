tictactoe_test(engine_test SOURCES clock_test.cc game_test.cc win_detection_test.cc
               LIBRARIES tictactoe_engine rapidcheck)
