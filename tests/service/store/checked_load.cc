#include "tests/service/store/checked_load.h"

#include <list>
#include <map>
#include <mutex>
#include <random>

#include "absl/strings/str_cat.h"
#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

constexpr int kTables = 4;
constexpr int kMoves = 40;

// One thread's way to the servers.
class Dialer {
 public:
  Dialer(const std::vector<std::string>& servers, unsigned seed)
      : random(seed), servers_(servers), callers_(servers.begin(), servers.end()) {}

  // Repeats `call(caller)` until its outcome is known.
  template <typename Call>
  auto Insist(Call call) {
    decltype(call(callers_[0])) result;
    EXPECT_TRUE(Eventually([&] {
      const size_t server = random() % servers_.size();
      result = call(callers_[server]);
      const bool unknown = absl::IsUnavailable(StatusOf(result));
      // A new connection, so as not to wait out gRPC's backoff.
      if (unknown) callers_[server] = Caller(servers_[server]);
      return !unknown;
    }));
    return result;
  }

  std::mt19937 random;

 private:
  const std::vector<std::string>& servers_;
  std::vector<Caller> callers_;
};

// Move n goes in row n, and each racer has a column, so a move with the next number is legal.
// The clock puts each move's time in its answer, which a move played twice would not repeat.
class CheckedGame {
 public:
  CheckedGame(std::string id, Dialer& dialer) : id_(std::move(id)) {
    const std::string request = "game_id: '" + id_ +
                                "' rules { rows: 50 cols: 2 win_length: 50"
                                " clock { total { seconds: 3600 } } }";
    EXPECT_THAT(dialer.Insist([&](Caller& caller) { return caller.Create(request); }), Succeeds());
  }

  // The only player. Before each move it repeats the last one. Every fifth is a take-back.
  void PlayAlone(Dialer& dialer, std::atomic<int>& acknowledged) {
    for (int number = 1; number <= kMoves; ++number, ++acknowledged) {
      for (const int sent : {std::max(number - 1, 1), number}) {
        const auto status = dialer.Insist([&](Caller& caller) {
          return sent % 5 == 0
                     ? caller.TakeBack(absl::StrCat("game_id: '", id_, "' move_number: ", sent))
                     : caller.Move(Move(sent, 0));
        });
        ASSERT_THAT(status, Succeeds()) << id_;
        Acknowledge(0, *status);
      }
    }
  }

  void Race(int col, Dialer& dialer, std::atomic<int>& acknowledged) {
    while (true) {
      const int known = Acknowledged();
      const auto read = dialer.Insist([&](Caller& caller) { return caller.Get(id_); });
      ASSERT_THAT(read, Succeeds()) << id_;
      const int played = read->game().status().move_count();
      ASSERT_GE(played, known) << "a stale read of " << id_;
      if (played >= kMoves) return;

      const std::vector moves{Move(played + 1, col), Move(played + 2, col), Move(played + 3, col)};
      const auto response = dialer.Insist([&](Caller& caller) { return caller.Play(moves); });
      ASSERT_THAT(response, Succeeds()) << id_;
      for (const v1::MoveResult& result : response->results()) {
        EXPECT_EQ(result.has_status(), response->results(0).has_status()) << "a torn batch";
        if (result.has_status()) {
          Acknowledge(col, result.status());
          ++acknowledged;
        } else {
          EXPECT_EQ(result.rejection().reason(), "MOVE_NUMBER_CONFLICT") << id_;
        }
      }
    }
  }

  void Watch(Dialer& dialer) {
    const auto watch = [&](Caller& caller) {
      const std::unique_ptr<Stream> stream = caller.Watch(id_, static_cast<int>(watched_.size()));
      for (v1::WatchGameResponse news; stream->Read(news);) {
        for (const v1::PlayedMove& move : news.moves()) watched_.push_back(Text(move));
      }
      return stream->Finish();
    };
    EXPECT_THAT(dialer.Insist(watch), Succeeds()) << id_;
  }

  void End(Dialer& dialer) {
    const char* const kEndings[] = {"FORFEIT player: 1", "AGREED_DRAW", "ABORTED"};
    const size_t way = dialer.random() % 4;
    const auto status = dialer.Insist([&](Caller& caller) {
      if (way == std::size(kEndings)) return caller.Resign(id_, 1);
      return caller.End(
          absl::StrCat("game_id: '", id_, "' note: 'over' reason: END_REASON_", kEndings[way]));
    });
    ASSERT_THAT(status, Succeeds()) << id_;
    final_status_ = Text(*status);
  }

  void CheckHistory(Dialer& dialer) {
    const auto moves = dialer.Insist([&](Caller& caller) { return caller.AllMoves(id_); });
    ASSERT_THAT(moves, Succeeds()) << id_;
    ASSERT_EQ(moves->size(), answers_.size()) << id_;
    std::vector<std::string> history;
    for (const v1::PlayedMove& move : *moves) {
      history.push_back(Text(move));
      EXPECT_EQ(move.col(), answers_[move.move_number()].first) << id_;
    }
    EXPECT_EQ(watched_, history) << id_;
    const auto read = dialer.Insist([&](Caller& caller) { return caller.Get(id_); });
    EXPECT_EQ(Text(read.value().game().status()), final_status_) << id_;
  }

 private:
  v1::MoveRequest Move(int number, int col) const {
    return MoveOf(id_, number, col, 2 - number % 2, number);
  }

  void Acknowledge(int col, const v1::GameStatus& status) {
    const std::pair answer{col, Text(status)};
    const std::lock_guard lock(mutex_);
    EXPECT_EQ(answers_.emplace(status.move_count(), answer).first->second, answer) << id_;
  }

  int Acknowledged() {
    const std::lock_guard lock(mutex_);
    return answers_.empty() ? 0 : answers_.rbegin()->first;
  }

  const std::string id_;
  std::mutex mutex_;
  std::map<int, std::pair<int, std::string>> answers_;  // By move number: its column and answer.
  std::vector<std::string> watched_;
  std::string final_status_;
};

}  // namespace

CheckedLoad::CheckedLoad(std::vector<std::string> servers, unsigned seed)
    : servers_(std::move(servers)) {
  for (int table = 0; table < kTables; ++table) {
    tables_.emplace_back(&CheckedLoad::PlayGames, this, seed * kTables + table);
  }
}

CheckedLoad::~CheckedLoad() { stopping_ = true; }

void CheckedLoad::AwaitMoves(int count) const {
  const int goal = acknowledged_ + count;
  EXPECT_TRUE(Eventually([&] { return acknowledged_ >= goal || testing::Test::HasFailure(); }));
}

void CheckedLoad::PlayGames(unsigned seed) {
  SCOPED_TRACE("table seed " + std::to_string(seed));
  Dialer dialer(servers_, seed);
  Dialer rival_dialer(servers_, dialer.random());
  Dialer watcher_dialer(servers_, dialer.random());
  std::list<CheckedGame> games;
  while (!stopping_ && !testing::Test::HasFailure()) {
    CheckedGame& game =
        games.emplace_back(std::to_string(seed) + "-" + std::to_string(games.size()), dialer);
    const std::jthread watcher([&] { game.Watch(watcher_dialer); });
    if (dialer.random() % 2 == 0) {
      game.PlayAlone(dialer, acknowledged_);
    } else {
      const std::jthread rival([&] { game.Race(1, rival_dialer, acknowledged_); });
      game.Race(0, dialer, acknowledged_);
    }
    game.End(dialer);
  }
  for (CheckedGame& game : games) game.CheckHistory(dialer);
}

}  // namespace tictactoe::test
