add_library(tictactoe_store STATIC memory_store.cc)
target_link_libraries(tictactoe_store
  PUBLIC tictactoe_engine absl::any_invocable absl::btree absl::inlined_vector Threads::Threads)
