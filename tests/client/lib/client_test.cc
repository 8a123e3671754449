#include "tictactoe/client.h"

#include <gmock/gmock.h>

#include <atomic>
#include <csignal>
#include <future>
#include <numeric>

#include "client/lib/server_pool.h"
#include "tests/support/eventually.h"
#include "tests/support/faulty_proxy.h"
#include "tests/support/server_process.h"

namespace tictactoe::test {
namespace {

using client_internal::Resend;
using testing::HasSubstr;

std::string DeadAddress() { return "127.0.0.1:" + std::to_string(FreePort()); }

template <typename Request>
Request ForGame() {
  Request request;
  request.set_game_id("game");
  return request;
}

// Move `index` of a game that fills a 10x10 board in reading order. X completes column 0 with 90.
v1::MoveRequest NthMove(int index, bool numbered = true) {
  auto move = ForGame<v1::MoveRequest>();
  move.set_row(index / 10);
  move.set_col(index % 10);
  move.set_player(index % 2 + 1);
  if (numbered) move.set_move_number(index + 1);
  return move;
}

v1::PlayRequest Batch(int first, int count, bool numbered = true) {
  v1::PlayRequest batch;
  for (int index = first; index < first + count; ++index) {
    *batch.add_moves() = NthMove(index, numbered);
  }
  return batch;
}

class ClientTest : public testing::Test {
 protected:
  void SetUp() override {
    auto request = ForGame<v1::CreateGameRequest>();
    request.mutable_rules()->set_rows(10);
    ASSERT_EQ(proxied_.CreateGame(request).status(), absl::OkStatus());
  }

  int MoveCount() {
    return direct_.GetGame(ForGame<v1::GetGameRequest>()).value().game().status().move_count();
  }

  // Makes the call, and breaks its connection once the game has that many moves.
  template <typename Call>
  auto LoseReply(int move_count, Call call) {
    proxy_.DropReplies();
    auto result = std::async(std::launch::async, call);
    EXPECT_TRUE(Eventually([&] { return MoveCount() == move_count; }));
    proxy_.Cut();
    return result.get();
  }

  ServerProcess server_;
  FaultyProxy proxy_{server_.address()};
  Client direct_{{.servers = {server_.address()}}};
  Client proxied_{{.servers = {proxy_.address()}}};
};

TEST_F(ClientTest, MakesEachCall) {
  EXPECT_EQ(direct_.Health(), absl::OkStatus());
  EXPECT_EQ(direct_.Move(NthMove(0)).value().status().next_player(), 2);
  EXPECT_EQ(direct_.GetGame(ForGame<v1::GetGameRequest>()).value().board(0), "X.........");
  EXPECT_EQ(direct_.ListMoves(ForGame<v1::ListMovesRequest>()).value().moves_size(), 1);
  EXPECT_EQ(direct_.ListGames({}).value().games(0).game_id(), "game");
  const v1::Cell hint = direct_.SuggestMove(ForGame<v1::SuggestMoveRequest>()).value().cell();
  EXPECT_GT(hint.row() + hint.col(), 0);
  EXPECT_EQ(direct_.ReviewGame(ForGame<v1::ReviewGameRequest>()).value().moves_size(), 1);
  auto resign = ForGame<v1::ResignRequest>();
  resign.set_player(1);
  EXPECT_EQ(direct_.Resign(resign).value().status().winner(), 2);
}

TEST_F(ClientTest, PicksANewIdForEachGame) {
  const std::string id = direct_.CreateGame({}).value().game().game_id();
  EXPECT_THAT(id, testing::MatchesRegex("[A-Za-z0-9]{12}"));
  EXPECT_NE(direct_.CreateGame({}).value().game().game_id(), id);
}

TEST_F(ClientTest, ARefusalHasItsCodeAndReason) {
  const absl::Status refusal = direct_.Move(NthMove(100, /*numbered=*/false)).status();
  EXPECT_EQ(refusal.code(), absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(ReasonOf(refusal), "CELL_OFF_BOARD");
  EXPECT_EQ(ReasonOf(refusal), reasons::kCellOffBoard);
  EXPECT_TRUE(IsIllegalMove(refusal));
  EXPECT_EQ(ConnectFailureOf(refusal), ConnectFailure::kNone);
  EXPECT_EQ(ReasonOf(absl::OkStatus()), "");
  EXPECT_EQ(ReasonOf(absl::InvalidArgumentError("BOOK: No such file")), "");
}

TEST_F(ClientTest, ResendsANumberedMoveWhoseReplyWasLost) {
  const auto answer = LoseReply(1, [&] { return proxied_.Move(NthMove(0)); });
  EXPECT_EQ(answer.value().status().move_count(), 1);
}

TEST_F(ClientTest, NeverResendsAnUnnumberedMoveWhoseReplyWasLost) {
  const auto answer = LoseReply(1, [&] { return proxied_.Move(NthMove(0, /*numbered=*/false)); });
  EXPECT_FALSE(answer.ok());
  EXPECT_EQ(ReasonOf(answer.status()), "");  // A second copy would have been refused.
}

TEST_F(ClientTest, ResendsATakeBackOnlyIfItHasANumber) {
  ASSERT_TRUE(direct_.Play().Send(Batch(0, 4)).ok());
  auto request = ForGame<v1::TakeBackRequest>();
  EXPECT_FALSE(LoseReply(5, [&] { return proxied_.TakeBack(request); }).ok());
  ASSERT_EQ(proxied_.GetGame(ForGame<v1::GetGameRequest>())->game().status().taken_back(), 1);
  request.set_move_number(6);
  EXPECT_EQ(LoseReply(6, [&] { return proxied_.TakeBack(request); }).value().status().taken_back(),
            2);
}

TEST_F(ClientTest, ResendsAnEndingWhoseReplyWasLost) {
  auto request = ForGame<v1::EndGameRequest>();
  request.set_reason(v1::END_REASON_AGREED_DRAW);
  proxy_.DropReplies();
  auto ended = std::async(std::launch::async, [&] { return proxied_.EndGame(request); });
  EXPECT_TRUE(Eventually([&] {
    return direct_.GetGame(ForGame<v1::GetGameRequest>())->game().status().end_reason() != 0;
  }));
  proxy_.Cut();
  EXPECT_EQ(ended.get().value().status().state(), v1::GAME_STATE_DRAWN);
}

TEST_F(ClientTest, TheFeedResumesFromItsCursorAfterEachBreak) {
  std::vector<std::string> events;
  const auto on_update = [&](const v1::WatchGamesResponse& news) {
    for (const v1::Game& game : news.games())
      events.push_back(game.game_id() + (game.has_end_time() ? " ended" : " began"));
    if (news.games().empty()) return true;
    proxy_.Cut();
    auto resign = ForGame<v1::ResignRequest>();
    resign.set_player(1);
    v1::CreateGameRequest create;
    create.set_game_id("next");
    EXPECT_TRUE(events.size() == 1 ? direct_.Resign(resign).ok() : direct_.CreateGame(create).ok());
    return events.size() < 3;
  };
  EXPECT_EQ(proxied_.WatchGames({}, on_update), absl::OkStatus());
  EXPECT_THAT(events, testing::ElementsAre("game began", "game ended", "next began"));
}

TEST_F(ClientTest, ADeleteWhoseReplyWasLostSucceeds) {
  const auto request = ForGame<v1::DeleteGameRequest>();
  proxy_.DropReplies();
  auto deleted = std::async(std::launch::async, [&] { return proxied_.DeleteGame(request); });
  EXPECT_TRUE(Eventually([&] { return !direct_.GetGame(ForGame<v1::GetGameRequest>()).ok(); }));
  proxy_.Cut();
  EXPECT_EQ(deleted.get().status(), absl::OkStatus());
  EXPECT_EQ(ReasonOf(proxied_.DeleteGame(request).status()), "GAME_NOT_FOUND");
}

TEST_F(ClientTest, UnusableOptionsFailEveryCall) {
  const Client client({.servers = {server_.address()}, .token = "two\nlines"});
  EXPECT_EQ(client.CheckOptions().code(), absl::StatusCode::kInvalidArgument);
  EXPECT_EQ(client.Health(), client.CheckOptions());
  EXPECT_EQ(client.Play().Send(Batch(0, 1)).status(), client.CheckOptions());
}

TEST_F(ClientTest, PlayResendsANumberedBatch) {
  PlayStream stream = proxied_.Play();
  ASSERT_TRUE(stream.Send(Batch(0, 2)).ok());
  const auto answers = LoseReply(5, [&] { return stream.Send(Batch(2, 3)); });
  EXPECT_EQ(answers.value().results(0).status().move_count(), 3);
  EXPECT_EQ(answers.value().results(2).status().move_count(), 5);
}

TEST_F(ClientTest, PlayNeverResendsAnUnnumberedBatchAndStaysUsable) {
  PlayStream stream = proxied_.Play();
  EXPECT_FALSE(LoseReply(3, [&] { return stream.Send(Batch(0, 3, /*numbered=*/false)); }).ok());
  EXPECT_EQ(stream.Send(Batch(3, 1)).value().results(0).status().move_count(), 4);
}

TEST_F(ClientTest, PlayReportsAnErrorThatEndsTheStream) {
  EXPECT_EQ(ReasonOf(direct_.Play().Send(Batch(0, 1025)).status()), "INVALID_REQUEST");
}

TEST_F(ClientTest, FailsOverFromADeadServerEvenWithAnUnnumberedMove) {
  const Client client({.servers = {DeadAddress(), server_.address()}});
  EXPECT_EQ(client.Move(NthMove(0, /*numbered=*/false)).value().status().move_count(), 1);
}

TEST_F(ClientTest, FailsOverFromAHungServer) {
  const Client client({.servers = {proxy_.address(), server_.address()},
                       .attempt_timeout = absl::Milliseconds(500)});
  PlayStream stream = client.Play();
  ASSERT_TRUE(stream.Send(Batch(0, 1)).ok());
  proxy_.DropReplies();
  const Client copy = client;
  auto unary = std::async(std::launch::async, [&] { return copy.Move(NthMove(0)); });
  EXPECT_EQ(stream.Send(Batch(1, 1)).value().results(0).status().move_count(), 2);
  EXPECT_EQ(unary.get().value().status().move_count(), 1);
}

TEST_F(ClientTest, GivesUpOnAHungServerAtTheTimeout) {
  const Client client({.servers = {proxy_.address()}, .timeout = absl::Milliseconds(500)});
  ASSERT_TRUE(Eventually([&] { return client.Health().ok(); }));
  proxy_.DropReplies();
  EXPECT_EQ(client.Move(NthMove(0)).status().code(), absl::StatusCode::kDeadlineExceeded);
}

TEST_F(ClientTest, RidesOutARestartOnceTheServerHasAnswered) {
  ASSERT_EQ(MoveCount(), 0);
  server_.Stop(SIGKILL);
  EXPECT_FALSE(direct_.Health().ok());
  auto created = std::async(std::launch::async, [&] { return direct_.CreateGame({}); });
  EXPECT_EQ(created.wait_for(std::chrono::milliseconds(400)), std::future_status::timeout);
  server_.Start();
  EXPECT_EQ(created.get().status(), absl::OkStatus());
}

TEST(ClientWithoutServerTest, DoesNotWaitForAServerThatNeverAnswered) {
  const std::string address = DeadAddress();
  const Client client({.servers = {address}, .timeout = absl::InfiniteDuration()});
  const absl::Status status = client.CreateGame({}).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kUnavailable);
  EXPECT_EQ(status.message(), "can't connect to " + address);
  EXPECT_EQ(ConnectFailureOf(status), ConnectFailure::kUnreachable);
  EXPECT_EQ(ReasonOf(status), "");
  EXPECT_THAT(Client({.servers = {}}).Health().ToString(), HasSubstr("servers is empty"));
}

// Checking the options connects to nothing.
TEST(ClientWithoutServerTest, SendsATokenWithoutTlsOnlyToThisMachineUnlessTold) {
  for (const char* local :
       {"localhost:1", "LocalHost", "127.8.9.1:1", "[::1]:1", "unix:/run/s", "unix-abstract:s",
        "dns:///localhost:1", "ipv4:127.0.0.1:1,127.0.0.2:1"})
    EXPECT_EQ(Client({.servers = {local}, .token = "t"}).CheckOptions(), absl::OkStatus()) << local;
  for (const char* remote :
       {"games.invalid:1", "127.0.0.1.invalid:1", "localhost.invalid:1", "0.0.0.0:1", "[::2]:1",
        "localhost:1@games.invalid", "dns:///games.invalid", "dns://127.0.0.1/games.invalid",
        "ipv4:127.0.0.1:1,192.0.2.1:1"}) {
    SCOPED_TRACE(remote);
    const std::vector<std::string> servers = {"localhost:1", remote};
    EXPECT_THAT(Client({.servers = servers, .token = "t"}).CheckOptions().ToString(),
                testing::AllOf(HasSubstr("INVALID_ARGUMENT"), HasSubstr(remote)));
    EXPECT_TRUE(Client({.servers = servers}).CheckOptions().ok());
    EXPECT_TRUE(
        Client({.servers = servers, .token = "t", .tls = TlsOptions()}).CheckOptions().ok());
    EXPECT_TRUE(Client({.servers = servers, .token = "t", .plaintext = true}).CheckOptions().ok());
  }
}

TEST_F(ClientTest, AWatchSeesEachMoveOnceAcrossBrokenConnections) {
  std::vector<int> seen;
  std::atomic<size_t> seen_count = 0;
  int greetings = 0;
  auto watch = std::async(std::launch::async, [&] {
    return proxied_.WatchGame(ForGame<v1::WatchGameRequest>(), [&](const auto& update) {
      for (const v1::PlayedMove& move : update.moves()) seen.push_back(move.move_number());
      greetings += update.moves().empty() && update.status().winner() == 0 ? 1 : 0;
      seen_count = seen.size();
      return true;
    });
  });
  PlayStream stream = direct_.Play();
  for (int played = 0; played < 91; played += 13) {
    EXPECT_TRUE(stream.Send(Batch(played, 6)).ok());
    EXPECT_TRUE(Eventually([&] { return seen_count == played + 6U; }));
    if (played % 2 == 0) proxy_.DropReplies();
    EXPECT_TRUE(stream.Send(Batch(played + 6, 7)).ok());
    proxy_.Cut();
  }
  EXPECT_EQ(watch.get(), absl::OkStatus());
  std::vector<int> expected(91);
  std::iota(expected.begin(), expected.end(), 1);
  EXPECT_EQ(seen, expected);
  EXPECT_LE(greetings, 1);
}

TEST_F(ClientTest, AWatchStartsAfterItsCursorAndStopsWhenTold) {
  ASSERT_TRUE(direct_.Play().Send(Batch(0, 3)).ok());
  auto request = ForGame<v1::WatchGameRequest>();
  request.set_after_move(2);
  int first_seen = 0;
  const auto note_and_stop = [&](const v1::WatchGameResponse& update) {
    if (!update.moves().empty()) first_seen = update.moves(0).move_number();
    return first_seen == 0;
  };
  EXPECT_EQ(direct_.WatchGame(request, note_and_stop), absl::OkStatus());
  EXPECT_EQ(first_seen, 3);
  request.set_after_move(4);
  EXPECT_EQ(ReasonOf(direct_.WatchGame(request, note_and_stop)), "CURSOR_AHEAD");
}

TEST_F(ClientTest, AnotherThreadStopsAWatchThatIsIdleOrResuming) {
  for (const bool outage : {false, true}) {
    std::stop_source stop;
    std::atomic<bool> greeted = false;
    auto watch = std::async(std::launch::async, [&] {
      const auto note = [&](const auto&) { return greeted = true; };
      return direct_.WatchGame(ForGame<v1::WatchGameRequest>(), note, stop.get_token());
    });
    EXPECT_TRUE(Eventually([&] { return greeted.load(); }));
    if (outage) server_.Stop(SIGKILL);
    EXPECT_EQ(watch.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
    stop.request_stop();
    EXPECT_EQ(watch.get(), absl::OkStatus());
  }
}

TEST_F(ClientTest, AResumingWatchWaitsForRoom) {
  const ServerProcess full({"--store=memory", "--max-streams=1"});
  const Client other({.servers = {full.address()}});
  ASSERT_TRUE(other.CreateGame(ForGame<v1::CreateGameRequest>()).ok());
  std::optional<PlayStream> only_stream = other.Play();
  ASSERT_TRUE(only_stream->Send(Batch(0, 1)).ok());
  const auto request = ForGame<v1::WatchGameRequest>();
  EXPECT_EQ(ReasonOf(other.WatchGame(request, [](const auto&) { return false; })),
            "TOO_MANY_STREAMS");

  std::atomic<bool> greeted = false;
  auto watch = std::async(std::launch::async, [&] {
    return Client({.servers = {server_.address(), full.address()}})
        .WatchGame(request, [&](const auto&) { return !greeted.exchange(true); });
  });
  ASSERT_TRUE(Eventually([&] { return greeted.load(); }));
  server_.Stop(SIGKILL);
  EXPECT_EQ(watch.wait_for(std::chrono::seconds(1)), std::future_status::timeout);
  only_stream.reset();
  EXPECT_EQ(watch.get(), absl::OkStatus());
}

TEST_F(ClientTest, AWatchGivesUpAfterItsResumeTimeout) {
  const Client client({.servers = {server_.address()}, .resume_timeout = absl::Milliseconds(300)});
  const absl::Status status = client.WatchGame(ForGame<v1::WatchGameRequest>(), [&](const auto&) {
    server_.Stop(SIGKILL);
    return true;
  });
  EXPECT_EQ(status.code(), absl::StatusCode::kUnavailable);
}

v1::AwaitTurnRequest TurnOf(int player) {
  auto request = ForGame<v1::AwaitTurnRequest>();
  request.set_player(player);
  return request;
}

v1::OfferRequest DrawOffer(int player) {
  auto request = ForGame<v1::OfferRequest>();
  request.set_player(player);
  request.set_kind(v1::OFFER_KIND_DRAW);
  return request;
}

TEST_F(ClientTest, AwaitTurnOutlastsTheOtherTimeoutsAndARestart) {
  const ScratchFolder folder;
  ServerProcess durable({"--store=sqlite:" + folder.PathOf("games.db")});
  const Client other({.servers = {durable.address()}});
  ASSERT_TRUE(other.CreateGame(ForGame<v1::CreateGameRequest>()).ok());
  ASSERT_TRUE(other.Move(NthMove(0)).ok());
  const Client impatient({.servers = {durable.address()},
                          .timeout = absl::Milliseconds(100),
                          .attempt_timeout = absl::Milliseconds(100)});
  ASSERT_TRUE(Eventually([&] { return impatient.AwaitTurn(TurnOf(2)).ok(); }));

  auto turn = std::async(std::launch::async, [&] { return impatient.AwaitTurn(TurnOf(1)); });
  EXPECT_EQ(turn.wait_for(std::chrono::milliseconds(500)), std::future_status::timeout);
  durable.Stop(SIGKILL);
  EXPECT_EQ(turn.wait_for(std::chrono::milliseconds(500)), std::future_status::timeout);
  durable.Start();
  ASSERT_TRUE(other.Move(NthMove(1)).ok());
  EXPECT_THAT(turn.get().value().board(), testing::ElementsAre("XO.", "...", "..."));
}

TEST_F(ClientTest, AwaitTurnEndsAtAStopOrItsResumeTimeout) {
  ASSERT_TRUE(direct_.Move(NthMove(0)).ok());
  const Client client({.servers = {server_.address()},
                       .attempt_timeout = absl::Milliseconds(200),
                       .resume_timeout = absl::Milliseconds(200)});
  for (const bool outage : {false, true}) {
    std::stop_source stop;
    auto turn = std::async(std::launch::async,
                           [&] { return client.AwaitTurn(TurnOf(1), stop.get_token()); });
    EXPECT_EQ(turn.wait_for(std::chrono::milliseconds(500)), std::future_status::timeout);
    if (outage) {
      server_.Stop(SIGKILL);
    } else {
      stop.request_stop();
    }
    EXPECT_EQ(turn.get().status().code(),
              outage ? absl::StatusCode::kUnavailable : absl::StatusCode::kCancelled);
  }
}

TEST_F(ClientTest, ResendsAnOfferAndAnAnswerWhoseRepliesWereLost) {
  const auto status = [&] {
    return direct_.GetGame(ForGame<v1::GetGameRequest>()).value().game().status();
  };
  proxy_.DropReplies();
  auto offered = std::async(std::launch::async, [&] { return proxied_.Offer(DrawOffer(1)); });
  EXPECT_TRUE(Eventually([&] { return status().has_offer(); }));
  proxy_.Cut();
  EXPECT_EQ(offered.get().value().status().offer().player(), 1);

  auto accept = ForGame<v1::AnswerOfferRequest>();
  accept.set_player(2);
  accept.set_kind(v1::OFFER_KIND_DRAW);
  accept.set_accept(true);
  proxy_.DropReplies();
  auto answered = std::async(std::launch::async, [&] { return proxied_.AnswerOffer(accept); });
  EXPECT_TRUE(Eventually([&] { return !status().has_offer(); }));
  proxy_.Cut();
  EXPECT_EQ(answered.get().value().status().end_reason(), v1::END_REASON_AGREED_DRAW);
}

TEST_F(ClientTest, AResumedWatchStillTellsOfOffers) {
  std::atomic<int> updates = 0;
  auto watch = std::async(std::launch::async, [&] {
    return proxied_.WatchGame(ForGame<v1::WatchGameRequest>(), [&](const auto& update) {
      ++updates;
      return !update.status().has_offer();
    });
  });
  ASSERT_TRUE(Eventually([&] { return updates == 1; }));
  proxy_.Cut();
  ASSERT_TRUE(direct_.Offer(DrawOffer(1)).ok());
  EXPECT_EQ(watch.get(), absl::OkStatus());
  EXPECT_EQ(updates, 2);
}

// A real server can't be made to give these errors on cue.
TEST_F(ClientTest, ResendsOnlyWhereThatIsSafe) {
  client_internal::ServerPool pool({.servers = {server_.address()}});
  const auto attempts = [&](Resend resend, const absl::Status& first_answer) {
    int count = 0;
    const auto attempt = [&](const auto&, absl::Time) {
      return ++count == 1 ? first_answer : absl::OkStatus();
    };
    pool.Retry(resend, absl::Minutes(1), attempt).IgnoreError();
    return count;
  };
  const absl::Status overloaded =
      ErrorWithReason(absl::StatusCode::kResourceExhausted, "OVERLOADED", "later");
  const absl::Status store_down =
      ErrorWithReason(absl::StatusCode::kUnavailable, "STORE_UNAVAILABLE", "later");
  EXPECT_EQ(attempts(Resend::kAlways, overloaded), 2);
  EXPECT_EQ(attempts(Resend::kAlways, store_down), 2);
  EXPECT_EQ(attempts(Resend::kAlways, absl::CancelledError("")), 2);
  EXPECT_EQ(attempts(Resend::kAlways,
                     ErrorWithReason(absl::StatusCode::kResourceExhausted, "TOO_MANY_GAMES", "no")),
            1);
  EXPECT_EQ(attempts(Resend::kIfOverloaded, overloaded), 2);
  EXPECT_EQ(attempts(Resend::kIfOverloaded, store_down), 1);
  EXPECT_EQ(attempts(Resend::kNever, overloaded), 1);
}

}  // namespace
}  // namespace tictactoe::test
