#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "service/sessions/feed.h"
#include "service/sessions/housekeeper.h"
#include "service/sessions/session_table.h"
#include "service/sessions/standings.h"
#include "service/sessions/watch.h"
#include "service/store/store.h"

namespace tictactoe::service {

struct MoveToPlay {
  absl::string_view game_id;
  Move move;
  int number = 0;  // As in Game::Play.
};

using MoveResults = std::vector<absl::StatusOr<GameStatus>>;
using MoveResultsCallback = absl::AnyInvocable<void(MoveResults)>;

struct GamePage {
  std::vector<GameSummary> games;     // Newest first.
  std::optional<GameKey> next_below;  // As in Listing.
};

struct GameView {
  GameSummary summary;
  std::vector<std::string> board;  // Empty if the board is large.
  // Set only then, so that a waiting view holds no megabyte. It gives the board as of the summary,
  // on any thread, or GAME_NOT_FOUND if the game has been deleted since.
  std::function<absl::StatusOr<std::vector<std::string>>()> draw_large_board;
};

inline Time WallClock() { return std::chrono::floor<Duration>(std::chrono::system_clock::now()); }

inline Duration SteadyClock() {
  return std::chrono::floor<Duration>(std::chrono::steady_clock::now().time_since_epoch());
}

struct RefereeOptions {
  // Idle games leave memory above either of these.
  size_t max_games = 1'000'000;
  int64_t max_bytes = int64_t{1} << 30;
  // Deletes games with no move or ending for this long, unless a clock is running.
  std::optional<Duration> expire_after;
  std::function<Time()> now = WallClock;
  // A clock that never jumps, for expiry.
  std::function<Duration()> uptime = SteadyClock;
  // How long a feed with no news stays silent.
  std::chrono::milliseconds heartbeat{15'000};
};

// Everything that a caller can do with games. Thread-safe, and no method waits for I/O.
//
// Every answer, a refusal too, rests only on what the store has committed, and reflects every
// call that completed before it, on any replica. A move is timed as it is called, and the
// moves of one game take effect in that order. Arguments other than access checks are needed only
// until the method returns.
class Referee {
 public:
  explicit Referee(std::unique_ptr<Store> store, RefereeOptions options = {});
  // Completes the calls in flight. No Watch, Feed or count of standings may be left.
  ~Referee();

  // Sets the create_time. If the id exists, gives that game when it was created alike, and
  // GAME_ID_TAKEN when not. Token hashes are salted, so comparing those is up to the check.
  void Create(GameRecord record, const AccessCheck* access_check, Callback<GameSummary> done);

  void PlayMove(const MoveToPlay& command, const AccessCheck* access_check,
                Callback<GameStatus> done);
  // Gives a result for each command. Those of one game stay in order, and share a commit.
  void PlayBatch(absl::Span<const MoveToPlay> commands, const AccessCheck* access_check,
                 MoveResultsCallback done);
  // As in Game. The ending's time is set here.
  void TakeBack(GameRef game, int count, int number, Callback<GameStatus> done);
  void End(GameRef game, Ending ending, Callback<GameStatus> done);
  // Deletes a damaged game too.
  void Delete(GameRef game, StatusCallback done);

  // Null if the game isn't in memory; it may still be in the store. A record may be out of date.
  std::shared_ptr<const GameRecord> CachedRecord(absl::string_view id);
  // As in Store. It loads no game, so it is for callers who may turn out to be nobody.
  void LookUpSeats(absl::string_view id, Priority priority, Callback<Seats> done) {
    store_->LookUpSeats(std::string(id), priority, std::move(done));
  }
  // Leaves out damaged games, and those that no longer match by the time they are read. The games
  // that it loads don't stay in memory.
  void List(const ListQuery& query, Callback<GamePage> done);
  // As in Game::TurnOf.
  void ViewTurn(GameRef game, Player player, Callback<Turn> done);
  void View(GameRef game, Callback<GameView> done);
  void ListMoves(GameRef game, int after_move, int limit, Callback<MovePage> done);
  // See Watch for `wake`.
  void StartWatch(GameRef game, int after_move, absl::AnyInvocable<void()> wake,
                  Callback<std::unique_ptr<Watch>> done);

  // See Feed for `wake`. A cursor at FeedCursor::kEnd starts at the present.
  std::unique_ptr<Feed> StartFeed(FeedRequest request, absl::AnyInvocable<void()> wake);
  void CountStandings(StandingsQuery query, Callback<std::vector<Standing>> done) {
    scorekeeper_.Count(std::move(query), std::move(done));
  }

  absl::Status health() const { return store_->health(); }
  size_t games_in_memory() const { return store_->games_in_memory().value_or(sessions_.size()); }

 private:
  const RefereeOptions options_;
  std::unique_ptr<Store> store_;
  SessionTable sessions_;
  FeedPoller feeds_{sessions_};
  Scorekeeper scorekeeper_{*store_};
  std::optional<Housekeeper> housekeeper_;
};

}  // namespace tictactoe::service
