tictactoe_test(e2e_test SOURCES api_test.cc caller.cc checked_load.cc durability_test.cc
                                matches_test.cc replicas_test.cc server_test.cc streams_test.cc
               LIBRARIES tictactoe_proto tictactoe_test_support)
add_dependencies(e2e_test tictactoe-server)
