tictactoe_test(formats_test SOURCES read_script_test.cc LIBRARIES tictactoe_formats)
target_compile_definitions(formats_test PRIVATE
                           TICTACTOE_EXAMPLES="${PROJECT_SOURCE_DIR}/client/examples")
