#include "tests/bench/load.h"

#include <random>
#include <thread>

#include "tests/bench/tables.h"

namespace tictactoe::bench {
namespace {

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

// A lane of a load. Its `Step` times each request between Begin and Done.
class Player : public Lane {
 public:
  Run* run = nullptr;
  std::vector<double> request_ms;

 protected:
  bool Begin() {
    sent_at_ = Stopwatch::now();
    return in_flight_ = run->GoesOn();
  }
  // Returns whether there was a request.
  bool Done() {
    if (in_flight_) request_ms.push_back(1e3 * SecondsSince(sent_at_));
    Require(status_.ok(), status_.error_message());
    return std::exchange(in_flight_, false);
  }

  std::optional<grpc::ClientContext> context_;
  grpc::Status status_;

 private:
  Stopwatch::time_point sent_at_;
  bool in_flight_ = false;
};

class UnaryPlayer final : public Player {
 public:
  bool Step(Stub& stub, grpc::CompletionQueue& queue) override {
    if (Done()) expected_.Check(reply_.status());
    if (!Begin()) return false;
    expected_ = tables_.NextMove(*run, move_);
    stub.AsyncMove(&context_.emplace(), move_, &queue)->Finish(&reply_, &status_, this);
    return true;
  }

 private:
  Tables tables_;
  Expected expected_;
  v1::MoveRequest move_;
  v1::MoveResponse reply_;
};

class WholeGamePlayer final : public Player {
 public:
  bool Step(Stub& stub, grpc::CompletionQueue& queue) override {
    if (Done()) expected_.Check(table_.sent == 0 ? created_.game().status() : reply_.status());
    if (!Begin()) return false;
    if (table_.needs_game()) {
      table_ = {&KnownSmallGames()[random_() % KnownSmallGames().size()]};
      expected_ = {};
      create_.mutable_rules()->set_turn_order(v1::TURN_ORDER_PLAYER_ONE_FIRST);
      stub.AsyncCreateGame(&context_.emplace(), create_, &queue)->Finish(&created_, &status_, this);
    } else {
      move_.set_game_id(created_.game().game_id());
      expected_ = table_.NextMove(move_);
      stub.AsyncMove(&context_.emplace(), move_, &queue)->Finish(&reply_, &status_, this);
    }
    return true;
  }

 private:
  static inline unsigned lanes_made = 0;

  std::minstd_rand random_{++lanes_made};
  Table table_;
  Expected expected_;
  v1::CreateGameRequest create_;
  v1::CreateGameResponse created_;
  v1::MoveRequest move_;
  v1::MoveResponse reply_;
};

class StreamPlayer final : public Player {
 public:
  bool Step(Stub& stub, grpc::CompletionQueue& queue) override {
    if (!stream_) {
      stream_ = stub.AsyncPlay(&context_.emplace(), &queue, this);
    } else if (std::exchange(writing_, false)) {
      stream_->Read(&reply_, this);
    } else {
      if (Done()) {
        Require(reply_.results_size() == kMovesPerMessage, "a result is missing");
        for (int i = 0; i < kMovesPerMessage; ++i) expected_[i].Check(reply_.results(i).status());
      }
      if (!Begin()) return false;
      batch_.Clear();
      for (Expected& expected : expected_) expected = tables_.NextMove(*run, *batch_.add_moves());
      stream_->Write(batch_, this);
      writing_ = true;
    }
    return true;
  }

 private:
  Tables tables_;
  std::array<Expected, kMovesPerMessage> expected_;
  std::unique_ptr<grpc::ClientAsyncReaderWriter<v1::PlayRequest, v1::PlayResponse>> stream_;
  bool writing_ = false;
  v1::PlayRequest batch_;
  v1::PlayResponse reply_;
};

template <typename PlayerType>
class GrpcCallers final : public Callers {
 public:
  GrpcCallers(const Subject& subject, Run& run)
      : connections_{{{subject.Connect()}, {subject.Connect()}}} {
    for (Player& player : players_) player.run = &run;
  }

  std::vector<double> Play() override {
    RunLanes(players_, connections_);
    std::vector<double> request_ms;
    for (Player& player : players_)
      std::ranges::copy(std::exchange(player.request_ms, {}), std::back_inserter(request_ms));
    return request_ms;
  }

 private:
  Connections connections_;
  std::vector<PlayerType> players_{kLanes};
};

std::unique_ptr<Callers> NewCallers(Shape shape, const Subject& subject, Run& run) {
  if (shape == Shape::kHttp) return NewHttpCallers(subject, run);
  if (shape == Shape::kUnary) return std::make_unique<GrpcCallers<UnaryPlayer>>(subject, run);
  if (shape == Shape::kPlay) return std::make_unique<GrpcCallers<StreamPlayer>>(subject, run);
  return std::make_unique<GrpcCallers<WholeGamePlayer>>(subject, run);
}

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
  Shape shape;
  Run run{subject.is_floor()};
  std::unique_ptr<Callers> callers = NewCallers(shape, subject, run);
  size_t games_last_turn = kLiveGames;
};

Load::Load(const Subject& subject, Shape shape) : state_(new State{subject, shape}) {
  for (int turn = 0; turn < 2; ++turn) TakeTurn();
}

Load::~Load() = default;

LoadResult Load::TakeTurn() {
  auto& [subject, shape, run, callers, games_last_turn] = *state_;
  const size_t begun = run.games_begun;
  if (const size_t wanted = begun + 2 * games_last_turn + 2 * kLiveGames; wanted > run.ids.size()) {
    const auto more =
        CreateGames(subject, static_cast<int>(wanted - run.ids.size()), kSide, kWinLength);
    run.ids.insert(run.ids.end(), more.begin(), more.end());
  }

  const double cpu_before = subject.CpuSeconds();
  const Stopwatch::time_point start = Stopwatch::now();
  run.end = start + kTurn;
  const std::vector<double> request_ms = callers->Play();
  const double elapsed = SecondsSince(start);
  const double cpu = subject.CpuSeconds() - cpu_before;
  games_last_turn = run.games_begun - begun;

  const double moves =
      static_cast<double>(request_ms.size()) * (shape == Shape::kPlay ? kMovesPerMessage : 1);
  return {moves / elapsed, 1e6 * cpu / moves, request_ms};
}

}  // namespace tictactoe::bench
