# Coverage guides the fuzzer only through code that is built to report it.
foreach(library IN ITEMS tictactoe_formats tictactoe_engine tictactoe_sessions tictactoe_http)
  target_compile_options(${library} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
# Reporting it from an unoptimised engine would slow down every test that plays.
target_compile_options(tictactoe_engine PRIVATE -O1)

# A libFuzzer program, and a short seeded run of it as a test. More arguments are patterns of seeds.
function(tictactoe_fuzzer name library runs)
  add_executable(${name} ${name}.cc)
  target_compile_options(${name} PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name} PRIVATE ${library} -fsanitize=fuzzer)
  if(ARGN)
    # Given a folder, it would save its finds there, and each run would start from the last one's.
    file(GLOB seeds LIST_DIRECTORIES false ${ARGN})
    list(JOIN seeds , seed_list)
    set(seed_option -seed_inputs=${seed_list})
  endif()
  add_test(NAME ${name} COMMAND ${name} -seed=348 -runs=${runs} -max_len=600 ${seed_option})
  set_tests_properties(${name} PROPERTIES COST 60)  # Long tests start first.
endfunction()

tictactoe_fuzzer(script_fuzzer tictactoe_formats 5000 ${PROJECT_SOURCE_DIR}/client/examples/*
                 script_seeds/*)
tictactoe_fuzzer(session_fuzzer tictactoe_housekeeping 1500)
tictactoe_fuzzer(http_fuzzer tictactoe_http 8000 http_seeds/*)
