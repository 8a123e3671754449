#include "service/queries/reading.h"

namespace tictactoe::service {
namespace {

// One call has this many games in memory at most.
constexpr size_t kGamesLoadedAtOnce = 128;

// Nothing if the game's entries are needed and weren't read, or if a timeout may be due.
std::optional<GameStatus> StatusAsRead(const StoredGame& stored, const ServiceClock& clock) {
  if (stored.log.result) return stored.log.result->status;
  if (stored.log.more) return std::nullopt;
  Game game(stored.record->rules, stored.record->created());
  if (!ReplaySlice(stored.log, game).ok()) return std::nullopt;
  if (game.keeps_time()) {
    const ClockReading reading = clock.Read();
    game.SetOutages(reading.outages);
    if (!reading.CanJudge(game, reading.now) || game.deadline().value_or(reading.now) < reading.now)
      return std::nullopt;
  }
  return stored.log.offers.AddTo(game.status());
}

}  // namespace

Pending<GameSummary> AskSession(SessionTable& sessions, const std::string& id) {
  Pending<GameSummary> summary;
  const auto judge = [&sessions](GameTransaction& transaction) {
    sessions.damaged.Remove(transaction.record->id);  // If the game was damaged, it is mended.
    return SummaryOf(transaction);
  };
  sessions.Submit(
      {id}, NewRequest(Request::Kind::kRead, Priority::kBackground, judge, summary.callback()));
  return summary;
}

absl::StatusOr<std::vector<GameSummary>> Summarize(SessionTable& sessions,
                                                   absl::Span<const StoredGame> games) {
  std::vector<GameSummary> summaries;
  for (size_t first = 0; first < games.size(); first += kGamesLoadedAtOnce) {
    const absl::Span<const StoredGame> slice = games.subspan(first, kGamesLoadedAtOnce);
    std::vector<Pending<GameSummary>> answers;
    for (const StoredGame& game : slice) {
      const std::optional<GameStatus> status = StatusAsRead(game, sessions.clock);
      if (status && !sessions.damaged.Contains(game.record->id)) {
        answers.emplace_back().callback()(GameSummary{game.key, game.record, *status});
      } else {
        answers.push_back(AskSession(sessions, game.record->id));
      }
    }
    for (size_t i = 0; i < slice.size(); ++i) {
      absl::StatusOr<GameSummary> summary = answers[i].Wait();
      if (absl::IsNotFound(summary.status()) || IsDamage(summary.status())) continue;
      RETURN_IF_ERROR(summary.status());
      // Another key means that the game has gone, and its id has been reused.
      if (summary->key == slice[i].key) summaries.push_back(*std::move(summary));
    }
  }
  return summaries;
}

}  // namespace tictactoe::service
