#include <deque>

#include "absl/strings/str_cat.h"
#include "tests/bench/games.h"
#include "tests/bench/load.h"
#include "tests/bench/sections.h"

namespace tictactoe::bench {
namespace {

constexpr int kMoves = 9;

// Watchers of one game, on one connection.
class Audience {
 public:
  Audience(const Subject& subject, const std::string& game_id, int size)
      : stub_(subject.Connect()) {
    v1::WatchGameRequest request;
    request.set_game_id(game_id);
    for (int i = 0; i < size; ++i) {
      Watcher& watcher = watchers_.emplace_back();
      watcher.stream = stub_->AsyncWatchGame(&watcher.context, request, &queue_, &watcher);
      Next();
      watcher.stream->Read(&watcher.news, &watcher);
      Next();
    }
  }

  void Listen() {
    for (Watcher& watcher : watchers_) watcher.stream->Read(&watcher.news, &watcher);
  }

  void AwaitMove(int number) {
    for (size_t i = 0; i < watchers_.size(); ++i) {
      Require(Next().news.status().move_count() == number, "a watcher missed a move");
    }
  }

 private:
  struct Watcher {
    grpc::ClientContext context;
    std::unique_ptr<grpc::ClientAsyncReader<v1::WatchGameResponse>> stream;
    v1::WatchGameResponse news;
  };

  Watcher& Next() {
    void* tag = nullptr;
    bool ok = false;
    Require(queue_.Next(&tag, &ok) && ok, "a watch broke");
    return *static_cast<Watcher*>(tag);
  }

  std::unique_ptr<Stub> stub_;
  grpc::CompletionQueue queue_;
  std::deque<Watcher> watchers_;
};

}  // namespace

void MeasureWatchers(Report& report) {
  for (const int watchers : {1, 100, 10'000}) {
    const Subject subject("memory");
    const std::unique_ptr<Stub> player = subject.Connect();
    v1::MoveRequest move;
    move.set_game_id(CreateGames(subject, 1, kSide, kWinLength)[0]);
    const double before = subject.ResidentBytes();
    Audience audience(subject, move.game_id(), watchers);
    for (int i = 0; i < kMoves; ++i) {
      move.set_row(i);
      move.set_col(0);
      move.set_player(1 + i % 2);
      audience.Listen();
      grpc::ClientContext context;
      v1::MoveResponse reply;
      const Stopwatch::time_point start = Stopwatch::now();
      Require(player->Move(&context, move, &reply).ok(), "a move failed");
      audience.AwaitMove(i + 1);
      report.Add(absl::StrCat("a move reaches all of ", watchers, " watchers: ms"),
                 1e3 * SecondsSince(start));
    }
    if (watchers == 10'000) {
      report.Add("an idle watcher: bytes", (subject.ResidentBytes() - before) / watchers);
    }
  }
}

}  // namespace tictactoe::bench
