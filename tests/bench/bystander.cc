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

}  // namespace tictactoe::bench
