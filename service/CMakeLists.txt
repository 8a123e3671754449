find_package(CLI11 CONFIG REQUIRED)

add_subdirectory(engine)
add_subdirectory(bot)
add_subdirectory(store)
add_subdirectory(sessions)
add_subdirectory(rpc)

add_executable(tictactoe-server flags.cc main.cc secret_files.cc)
target_link_libraries(tictactoe-server PRIVATE tictactoe_rpc tictactoe_described CLI11::CLI11 absl::synchronization absl::time)
set_source_files_properties(flags.cc PROPERTIES
  COMPILE_DEFINITIONS TICTACTOE_VERSION="${PROJECT_VERSION}")
