// Creates a game, plays it while watching, and handles a refusal. Link tictactoe::client.

#include <tictactoe/client.h>

#include <cstdlib>
#include <iostream>
#include <thread>

namespace v1 = tictactoe::v1;

int Fail(const absl::Status& status) {
  std::cerr << status << "\n";
  return EXIT_FAILURE;
}

int main() {
  const char* server = std::getenv("TICTACTOE_SERVER");
  const tictactoe::Client client({.servers = {server ? server : "127.0.0.1:50051"}});
  const auto created = client.CreateGame({});
  if (!created.ok()) return Fail(created.status());

  v1::WatchGameRequest watch;
  watch.set_game_id(created->game().game_id());
  const auto print = [](const v1::WatchGameResponse& news) {
    for (const v1::PlayedMove& move : news.moves()) {
      std::cout << "move " << move.move_number() << ": " << move.row() << " " << move.col() << "\n";
    }
    if (news.status().end_reason()) std::cout << "winner: " << news.status().winner() << "\n";
    return true;
  };
  absl::Status watched;
  std::jthread watcher(
      [&](const std::stop_token& stop) { watched = client.WatchGame(watch, print, stop); });

  int played = 0;
  for (const auto& [row, col] : {std::pair{0, 0}, {0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}}) {
    v1::MoveRequest move;
    move.set_game_id(watch.game_id());
    move.set_row(row);
    move.set_col(col);
    move.set_player(1 + played % 2);
    move.set_move_number(played + 1);  // With its number, the library can safely retry it.
    const auto reply = client.Move(move);
    if (reply.ok()) {
      played = reply->status().move_count();
    } else if (tictactoe::ReasonOf(reply.status()) == tictactoe::reasons::kCellOccupied) {
      std::cerr << "that cell is taken\n";
    } else {
      return Fail(reply.status());
    }
  }
  watcher.join();
  return watched.ok() ? EXIT_SUCCESS : Fail(watched);
}
