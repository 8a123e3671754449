find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libedit REQUIRED IMPORTED_TARGET libedit)

add_executable(tictactoe
  command_line.cc completion.cc context.cc entrant_options.cc game_record.cc main.cc match_report.cc
  oldest_first.cc options.cc program_options.cc requests.cc
  commands/autoplay.cc commands/delete.cc commands/end.cc commands/engine.cc commands/export.cc
  commands/health.cc commands/hint.cc commands/import.cc commands/list.cc commands/match.cc
  commands/move.cc commands/new.cc commands/offer.cc commands/play.cc commands/replay.cc
  commands/resign.cc commands/review.cc commands/show.cc commands/standings.cc commands/undo.cc
  commands/watch.cc
  output/board.cc output/json.cc output/notation.cc output/progress_bar.cc output/review.cc
  output/terminal.cc output/wording.cc play/followed_game.cc play/game_feed.cc play/line_editor.cc
  play/parting_words.cc play/person.cc play/player_input.cc replay/file_options.cc
  replay/imported_id.cc replay/importer.cc replay/pipeline.cc replay/player_pool.cc
  replay/replay_report.cc replay/result_check.cc replay/script_files.cc replay/script_player.cc)
target_compile_definitions(tictactoe PRIVATE TICTACTOE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tictactoe PRIVATE tictactoe::client tictactoe_formats tictactoe_match
  absl::str_format absl::synchronization CLI11::CLI11 nlohmann_json::nlohmann_json
  OpenSSL::Crypto PkgConfig::libedit Threads::Threads)
