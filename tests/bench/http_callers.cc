#include <poll.h>

#include <future>
#include <list>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "tests/bench/tables.h"
#include "tests/support/http_caller.h"

namespace tictactoe::bench {
namespace {

class HttpLane {
 public:
  explicit HttpLane(const Subject& subject) : connection_(subject.server()) {}

  int socket() const { return connection_.descriptor(); }

  void Send(Run& run) {
    sent_at_ = Stopwatch::now();
    expected_ = tables_.NextMove(run, move_);
    connection_.Send(test::Post(
        "Move", absl::StrCat(R"({"gameId":")", move_.game_id(), R"(","row":)", move_.row(),
                             R"(,"col":)", move_.col(), R"(,"player":)", move_.player(),
                             R"(,"moveNumber":)", move_.move_number(), "}")));
  }

  // Gives the request's time in milliseconds.
  double Receive() {
    const std::string body = connection_.Read().body;
    const auto has = [&](const char* field, int value) {
      return absl::StrContains(body, absl::StrCat("\"", field, "\":", value, ","));
    };
    Require(has("moveCount", expected_.move_count) && has("winner", expected_.winner) &&
                has("nextPlayer", expected_.next_player()),
            body);
    return 1e3 * SecondsSince(sent_at_);
  }

 private:
  test::HttpConnection connection_;
  Tables tables_;
  v1::MoveRequest move_;
  Expected expected_;
  Stopwatch::time_point sent_at_;
};

class HttpCallers final : public Callers {
 public:
  HttpCallers(const Subject& subject, Run& run) : run_(run) {
    for (int i = 0; i < kLanes; ++i) halves_[i % 2].emplace_back(subject);
  }

  std::vector<double> Play() override {
    auto other = std::async(std::launch::async, [this] { return PlayOn(halves_[1]); });
    std::vector<double> request_ms = PlayOn(halves_[0]);
    std::ranges::copy(other.get(), std::back_inserter(request_ms));
    return request_ms;
  }

 private:
  std::vector<double> PlayOn(std::list<HttpLane>& lanes) {
    std::vector<pollfd> sockets;
    for (HttpLane& lane : lanes) {
      lane.Send(run_);
      sockets.push_back({lane.socket(), POLLIN});
    }
    std::vector<double> request_ms;
    for (size_t active = lanes.size(); active > 0;) {
      Require(poll(sockets.data(), sockets.size(), 10'000) > 0, "no reply came over HTTP");
      for (auto socket = sockets.begin(); HttpLane & lane : lanes) {
        pollfd& polled = *socket++;
        if (polled.revents == 0) continue;
        request_ms.push_back(lane.Receive());
        if (run_.GoesOn()) {
          lane.Send(run_);
        } else {
          polled.fd = -1;
          --active;
        }
      }
    }
    return request_ms;
  }

  Run& run_;
  std::array<std::list<HttpLane>, 2> halves_;
};

}  // namespace

std::unique_ptr<Callers> NewHttpCallers(const Subject& subject, Run& run) {
  return std::make_unique<HttpCallers>(subject, run);
}

}  // namespace tictactoe::bench
