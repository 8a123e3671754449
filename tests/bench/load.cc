#include "tests/bench/load.h"

#include <array>
#include <atomic>
#include <thread>

#include "tests/bench/games.h"

namespace tictactoe::bench {
namespace {

constexpr int kLanes = 64;
constexpr int kGamesPerLane = 16;
constexpr size_t kLiveGames = kLanes * kGamesPerLane;
constexpr std::chrono::milliseconds kTurn{400};
constexpr int kMovesPerMessage = 64;

// A series of gRPC operations, one at a time, whose tag is the lane itself.
class Lane {
 public:
  virtual ~Lane() = default;
  // Takes the last operation's result, if any, and starts the next. False if there is no next.
  virtual bool Step(Stub& stub, grpc::CompletionQueue& queue) = 0;
};

// It must outlive the lanes that use it.
struct Connection {
  std::unique_ptr<Stub> stub;
  grpc::CompletionQueue queue;
};
using Connections = std::array<Connection, 2>;

// With a thread for each connection.
template <typename LaneType>
void RunLanes(std::vector<LaneType>& lanes, Connections& connections) {
  std::vector<std::jthread> threads;
  for (size_t first = 0; first < connections.size(); ++first) {
    threads.emplace_back([&, first] {
      auto& [stub, queue] = connections[first];
      int active = 0;
      for (size_t i = first; i < lanes.size(); i += connections.size()) {
        active += lanes[i].Step(*stub, queue);
      }
      void* tag = nullptr;
      for (bool ok = false; active > 0 && queue.Next(&tag, &ok);) {
        Require(ok, "a stream broke");
        active -= !static_cast<Lane*>(tag)->Step(*stub, queue);
      }
    });
  }
}

struct Creator final : Lane {
  bool Step(Stub& stub, grpc::CompletionQueue& queue) override {
    if (context) {
      Require(status.ok(), status.error_message());
      (*ids)[index] = response.game().game_id();
    }
    if ((index = (*next)++) >= ids->size()) return false;
    stub.AsyncCreateGame(&context.emplace(), *request, &queue)->Finish(&response, &status, this);
    return true;
  }

  const v1::CreateGameRequest* request = nullptr;
  std::vector<std::string>* ids = nullptr;
  std::atomic<size_t>* next = nullptr;
  size_t index = 0;
  std::optional<grpc::ClientContext> context;
  v1::CreateGameResponse response;
  grpc::Status status;
};

// What the lanes of one load share.
struct Run {
  Shape shape;
  bool floor;
  std::vector<std::string> ids;
  Stopwatch::time_point end;
  std::atomic<size_t> games_begun = 0;
};

class Player final : public Lane {
 public:
  bool Step(Stub& stub, grpc::CompletionQueue& queue) override {
    return run->shape == Shape::kUnary ? StepUnary(stub, queue) : StepPlay(stub, queue);
  }

  Run* run = nullptr;
  std::vector<double> request_ms;

 private:
  struct Table {
    size_t index = 0;  // Into the run's ids.
    const KnownGame* game = nullptr;
    int sent = 0;
  };
  struct Expected {
    int move_count;
    bool over;
    int winner;
  };

  bool StepUnary(Stub& stub, grpc::CompletionQueue& queue) {
    if (!expected_.empty()) {
      Require(status_.ok(), status_.error_message());
      Check(move_reply_.status(), expected_[0]);
      request_ms.push_back(1e3 * SecondsSince(sent_at_));
    }
    if (!Begin()) return false;
    Fill(move_);
    stub.AsyncMove(&context_.emplace(), move_, &queue)->Finish(&move_reply_, &status_, this);
    return true;
  }

  bool StepPlay(Stub& stub, grpc::CompletionQueue& queue) {
    if (!stream_) {
      stream_ = stub.AsyncPlay(&context_.emplace(), &queue, this);
    } else if (std::exchange(writing_, false)) {
      stream_->Read(&batch_reply_, this);
    } else {
      Require(batch_reply_.results_size() == std::ssize(expected_), "a result is missing");
      for (int i = 0; i < batch_reply_.results_size(); ++i) {
        Check(batch_reply_.results(i).status(), expected_[i]);
      }
      if (!expected_.empty()) request_ms.push_back(1e3 * SecondsSince(sent_at_));
      batch_reply_.Clear();
      if (!Begin()) return false;
      batch_.Clear();
      for (int i = 0; i < kMovesPerMessage; ++i) Fill(*batch_.add_moves());
      stream_->Write(batch_, this);
      writing_ = true;
    }
    return true;
  }

  bool Begin() {
    expected_.clear();
    sent_at_ = Stopwatch::now();
    return sent_at_ < run->end && run->games_begun + kLiveGames <= run->ids.size();
  }

  void Fill(v1::MoveRequest& move) {
    Table& table = tables_[turn_++ % kGamesPerLane];
    if (table.game == nullptr || table.sent == std::ssize(table.game->cells)) {
      const size_t index = run->games_begun++;
      table = {index, &KnownGames()[index % KnownGames().size()]};
    }
    move.set_game_id(run->ids[table.index]);
    move.set_row(table.game->cells[table.sent].first);
    move.set_col(table.game->cells[table.sent].second);
    move.set_player(1 + table.sent % 2);
    move.set_move_number(++table.sent);
    const bool over = !run->floor && table.sent == std::ssize(table.game->cells);
    expected_.push_back({table.sent, over, over ? table.game->winner : 0});
  }

  void Check(const v1::GameStatus& status, const Expected& expected) {
    Require(status.move_count() == expected.move_count && status.winner() == expected.winner &&
                status.next_player() == (expected.over ? 0 : 1 + expected.move_count % 2),
            "a reply is wrong");
  }

  std::array<Table, kGamesPerLane> tables_;
  size_t turn_ = 0;
  std::vector<Expected> expected_;
  Stopwatch::time_point sent_at_;
  std::optional<grpc::ClientContext> context_;
  grpc::Status status_;
  v1::MoveRequest move_;
  v1::MoveResponse move_reply_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::PlayRequest, v1::PlayResponse>> stream_;
  bool writing_ = false;
  v1::PlayRequest batch_;
  v1::PlayResponse batch_reply_;
};

}  // namespace

std::vector<std::string> CreateGames(const Subject& subject, int count, int side, int win_length) {
  std::vector<std::string> ids(count, "14-letter-name");
  if (subject.is_floor()) return ids;
  v1::CreateGameRequest request;
  request.mutable_rules()->set_rows(side);
  request.mutable_rules()->set_win_length(win_length);
  std::atomic<size_t> next = 0;
  Connections connections{{{subject.Connect()}, {subject.Connect()}}};
  std::vector<Creator> creators(256);
  for (Creator& creator : creators) {
    creator.request = &request;
    creator.ids = &ids;
    creator.next = &next;
  }
  RunLanes(creators, connections);
  return ids;
}

struct Load::State {
  const Subject& subject;
  Run run;
  Connections connections{{{subject.Connect()}, {subject.Connect()}}};
  std::vector<Player> players{kLanes};
  size_t games_last_turn = kLiveGames;
};

Load::Load(const Subject& subject, Shape shape)
    : state_(new State{subject, {shape, subject.is_floor()}}) {
  for (Player& player : state_->players) player.run = &state_->run;
  for (int turn = 0; turn < 2; ++turn) TakeTurn();
}

Load::~Load() = default;

LoadResult Load::TakeTurn() {
  auto& [subject, run, connections, players, games_last_turn] = *state_;
  const size_t begun = run.games_begun;
  if (const size_t wanted = begun + 2 * games_last_turn + 2 * kLiveGames; wanted > run.ids.size()) {
    const auto more =
        CreateGames(subject, static_cast<int>(wanted - run.ids.size()), kSide, kWinLength);
    run.ids.insert(run.ids.end(), more.begin(), more.end());
  }

  const double cpu_before = subject.CpuSeconds();
  const Stopwatch::time_point start = Stopwatch::now();
  run.end = start + kTurn;
  RunLanes(players, connections);
  const double elapsed = SecondsSince(start);
  const double cpu = subject.CpuSeconds() - cpu_before;
  games_last_turn = run.games_begun - begun;

  std::vector<double> request_ms;
  for (Player& player : players) {
    request_ms.insert(request_ms.end(), player.request_ms.begin(), player.request_ms.end());
    player.request_ms.clear();
  }
  const double moves =
      static_cast<double>(request_ms.size()) * (run.shape == Shape::kPlay ? kMovesPerMessage : 1);
  return {moves / elapsed, 1e6 * cpu / moves, request_ms};
}

}  // namespace tictactoe::bench
