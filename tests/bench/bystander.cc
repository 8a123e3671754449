#include "tests/bench/bystander.h"

#include <thread>

#include "tests/bench/subject.h"

namespace tictactoe::bench {

void PlayDuring(Report& report, const std::string& name, const test::GuardedServer& server,
                const std::function<void()>& flood) {
  const test::Caller owner = server.As(test::kApiKey);
  const auto game =
      owner.Create(test::SeatedGame("") + "rules { rows: 400 clock { per_move { seconds: 60 } } }");
  Require(game.ok(), "no game for the bystander");
  const test::Caller seats[] = {server.As(test::kTokenOfO), server.As(test::kTokenOfX)};
  double slowest = 0;
  std::jthread bystander([&](const std::stop_token& stop) {
    for (int number = 1; !stop.stop_requested(); ++number) {
      const Stopwatch::time_point start = Stopwatch::now();
      Require(seats[number % 2].Move(test::DrawnGameMove(game->game_id(), 400, number)).ok(),
              "the bystander's move was refused");
      slowest = std::max(slowest, SecondsSince(start));
    }
  });
  const Stopwatch::time_point start = Stopwatch::now();
  flood();
  report.Add(name + ": s", SecondsSince(start));
  bystander = {};
  report.Add(name + ": slowest Move ms", 1e3 * slowest);
}

std::vector<double> TimeRepliesOfBot(const test::Caller& owner) {
  constexpr int kReplies = 300;
  std::vector<double> times;
  v1::AwaitTurnRequest request;
  request.set_player(1);
  for (v1::AwaitTurnResponse turn; std::ssize(times) < kReplies;) {
    if (turn.game().status().next_player() != 1) {
      const auto game =
          owner.Create("rules { rows: 15 win_length: 5 } bots { player: 2 level: BOT_LEVEL_EASY }");
      request.set_game_id(game.value().game_id());
      turn = owner.Call<v1::AwaitTurnResponse>("AwaitTurn", request).value();
    }
    int row = 0;
    while (turn.board(row).find('.') == std::string::npos) ++row;
    const int col = static_cast<int>(turn.board(row).find('.'));
    const auto moved = owner.Move(test::MoveOf(request.game_id(), row, col, 1));
    const Stopwatch::time_point start = Stopwatch::now();
    turn = owner.Call<v1::AwaitTurnResponse>("AwaitTurn", request).value();
    if (moved.value().next_player() == 2) times.push_back(1e3 * SecondsSince(start));
  }
  return times;
}

}  // namespace tictactoe::bench
