#include <map>

#include "absl/strings/str_cat.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"
#include "tests/support/test_database.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr char kWrongSecret[] = "wrong-secret-0123456789";
constexpr char kTokenElsewhere[] = "token-elsewhere-0123456789";

constexpr char kWatchElsewhere[] = "watch-elsewhere-0123456789";

constexpr char kOk[] = "";
constexpr char kBad[] = "BAD_CREDENTIALS";
constexpr char kSeat[] = "NOT_YOUR_SEAT";
constexpr char kNo[] = "NOT_ALLOWED";

// Each request acts as X, who is ada, in game g, and CreateGame repeats that game. A new RPC fails
// the test until it has a row.
struct Row {
  std::string request;
  std::array<std::string, 7> answers;  // To each of kSecrets.
  // On an open server, to X's token and then to anyone else.
  std::array<std::string, 2> open_answers = {kOk, kOk};
};

constexpr const char* kSecrets[] = {kTokenOfX, kTokenOfO, kWatchToken, kReaderKey,
                                    kKeyOfAda, kKeyOfBob, kKeyOfCy};
const std::array<std::string, 7> kPlays = {kOk, kSeat, kSeat, kNo, kOk, kSeat, kNo};
const std::array<std::string, 7> kReads = {kOk, kOk, kOk, kOk, kOk, kOk, kNo};
const std::array<std::string, 7> kRuns = {kSeat, kSeat, kSeat, kNo, kSeat, kSeat, kNo};
const std::array<std::string, 7> kLists = {kBad, kBad, kBad, kOk, kOk, kNo, kNo};
const std::array<std::string, 2> kOnlyX = {kOk, kSeat};
const std::array<std::string, 2> kNobody = {kSeat, kSeat};

const std::map<std::string, Row> kTable = {
    {"CreateGame", {"", {kBad, kBad, kBad, kNo, kNo, kNo, kNo}}},
    {"Move", {"game_id: 'g' row: 0 col: 0 player: 1", kPlays, kOnlyX}},
    {"Play", {"moves { game_id: 'g' row: 0 col: 0 player: 1 }", kPlays, kOnlyX}},
    {"WatchGame", {"game_id: 'g'", kReads}},
    {"GetGame", {"game_id: 'g'", kReads}},
    {"ListMoves", {"game_id: 'g'", kReads}},
    {"Resign", {"game_id: 'g' player: 1", kPlays, kOnlyX}},
    {"SuggestMove", {"game_id: 'g'", kRuns, {kNo, kNo}}},
    {"ListGames", {"player: 'ada'", kLists}},
    {"DeleteGame", {"game_id: 'g'", kRuns}},
    {"EndGame", {"game_id: 'g' reason: END_REASON_FORFEIT player: 1", kRuns, kNobody}},
    {"TakeBack", {"game_id: 'g'", kRuns, kNobody}},
    {"WatchGames", {"player: 'ada'", kLists}},
    {"GetStandings", {"", {kBad, kBad, kBad, kOk, kOk, kOk, kOk}}},
    {"AwaitTurn", {"game_id: 'g' player: 1", kReads}},
    {"Offer", {"game_id: 'g' player: 1 kind: OFFER_KIND_DRAW", kPlays, kOnlyX}},
    {"AnswerOffer", {"game_id: 'g' player: 1 kind: OFFER_KIND_DRAW accept: true", kPlays, kOnlyX}},
    {"ReviewGame", {"game_id: 'g'", {kNo, kNo, kNo, kNo, kNo, kNo, kNo}, {kNo, kNo}}},
};

std::unique_ptr<google::protobuf::Message> NewMessage(const google::protobuf::Descriptor* type) {
  return std::unique_ptr<google::protobuf::Message>(
      google::protobuf::MessageFactory::generated_factory()->GetPrototype(type)->New());
}

// Each attempt is made over gRPC and again over HTTP. With PostgreSQL, games are made and deleted
// through one replica and used through another.
class AccessControl : public testing::TestWithParam<std::string> {
 protected:
  explicit AccessControl(GuardedServer::Keys keys = GuardedServer::kEachRole) : keys_(keys) {}

  GuardedServer& front() { return replica_ ? *replica_ : server_; }

  void Recreate(const std::string& request) {
    owner_.Open("DeleteGame", Proto<v1::DeleteGameRequest>("game_id: 'g'"))->Finish().IgnoreError();
    ASSERT_THAT(owner_.Create(request), Succeeds());
  }

  // Makes game g ready for the RPC's request, and gives that.
  std::unique_ptr<google::protobuf::Message> Prepare(
      const google::protobuf::MethodDescriptor& rpc) {
    const std::string game =
        keys_ == GuardedServer::kNone ? SeatedGame("g") : GameForEverySecret("g");
    Recreate(game);
    if (rpc.name() == "TakeBack") server_.As(kTokenOfX).Move(MoveOf("g", 0, 0, 1)).value();
    if (rpc.name() == "AnswerOffer")
      server_.As(kTokenOfO).Offer("game_id: 'g' player: 2 kind: OFFER_KIND_DRAW").value();
    auto request = NewMessage(rpc.input_type());
    ParseText(rpc.name() == "CreateGame" ? game : kTable.at(std::string{rpc.name()}).request,
              *request);
    return request;
  }

  // The error's message, or nothing.
  std::string ErrorOverHttp(const google::protobuf::MethodDescriptor& rpc,
                            const std::string& secret) {
    const std::string name = absl::StrCat(rpc.name()), request = Prepare(rpc)->SerializeAsString();
    const std::string header = secret.empty() ? "" : "Authorization: Bearer " + secret + "\r\n";
    HttpConnection connection(front().process);
    const HttpReply reply = connection.Ask(
        rpc.server_streaming() ? PostStream(name, request, header, "application/connect+proto")
                               : Post(name, request, header, "application/proto"));
    const Frame answer =
        rpc.server_streaming() ? connection.ReadFrame() : Frame{reply.status != 200, reply.body};
    heard_ += reply.head + answer.payload;
    const std::string field = "\"message\":\"";
    const std::string message =
        answer.ends ? answer.payload.substr(answer.payload.find(field) + field.size()) : "";
    return message.substr(0, message.find('"'));
  }

  // The reason, if it is refused. What the server says is added to `heard_`.
  std::string Attempt(const google::protobuf::MethodDescriptor& rpc, const std::string& secret) {
    const std::string error = Error(rpc, secret);
    if (!rpc.client_streaming()) {
      EXPECT_EQ(ErrorOverHttp(rpc, secret), error);
    }
    heard_ += error;
    return error.substr(0, error.find(':'));
  }

  std::string Error(const google::protobuf::MethodDescriptor& rpc, const std::string& secret) {
    const std::string name = absl::StrCat(rpc.name());
    const auto request = Prepare(rpc);
    const auto response = NewMessage(rpc.output_type());
    const std::unique_ptr<Stream> call = front().As(secret).Open(name, *request);
    if (call->Read(*response)) {
      heard_ += Text(*response);
      return name == "Play"
                 ? static_cast<v1::PlayResponse&>(*response).results(0).rejection().reason()
                 : kOk;
    }
    return std::string{call->Finish().message()};
  }

  const GuardedServer::Keys keys_;
  TestDatabase database_{GetParam()};
  std::vector<std::string> flags_{database_.flag(), kAnyHttpPort};
  GuardedServer server_{flags_, keys_};
  std::unique_ptr<GuardedServer> replica_ =
      GetParam() == "postgresql" ? std::make_unique<GuardedServer>(flags_, keys_) : nullptr;
  Caller owner_ = server_.As(kApiKey);
  std::string heard_;
};

INSTANTIATE_TEST_SUITE_P(, AccessControl, testing::ValuesIn(kAllStores), kNamedByParameter);

TEST_P(AccessControl, EveryRpcAgainstEverySecretAndNoneLeaks) {
  ASSERT_THAT(owner_.Create(SeatedGame("elsewhere", kTokenElsewhere, kTokenOfO) +
                            "players: ['cy', 'ada'] watch_token: '" + kWatchElsewhere + "'"),
              Succeeds());
  const auto* service = v1::MoveRequest::descriptor()->file()->service(0);
  for (int i = 0; i < service->method_count(); ++i) {
    const auto& rpc = *service->method(i);
    SCOPED_TRACE(std::string{rpc.name()});
    const Row& row = kTable.at(std::string{rpc.name()});
    EXPECT_EQ(Attempt(rpc, ""), kBad);
    EXPECT_EQ(Attempt(rpc, kWrongSecret), kBad);
    EXPECT_EQ(Attempt(rpc, kApiKey), kOk);
    for (size_t k = 0; k < std::size(kSecrets); ++k)
      EXPECT_EQ(Attempt(rpc, kSecrets[k]), row.answers[k]) << kSecrets[k];
    EXPECT_EQ(Attempt(rpc, kTokenElsewhere), kBad);
    EXPECT_EQ(Attempt(rpc, kWatchElsewhere), kBad);
  }
  EXPECT_TRUE(front().As("").Healthy());

  if (GetParam() != "memory") heard_ += database_.Sql("SELECT * FROM tictactoe_games");
  if (GetParam() == "postgresql") {
    database_.Crash();
    const absl::Status outage = front().As(kWrongSecret).Get("g").status();
    EXPECT_THAT(outage, IsRefused("STORE_UNAVAILABLE"));
    ASSERT_TRUE(Eventually([&] { return absl::StrContains(front().process.log(), "store_down"); }));
  }
  heard_ += front().Metrics() + front().process.log() + server_.process.log();
  EXPECT_THAT(heard_, HasSubstr("tictactoe_refusals_total{reason=\"NOT_YOUR_SEAT\"}"));
  EXPECT_THAT(heard_, HasSubstr("event=refused"));
  for (const char* secret :
       {kApiKey, kTokenElsewhere, kWatchElsewhere, kWrongSecret, TestDatabase::kPassword}) {
    EXPECT_THAT(heard_, Not(HasSubstr(secret)));
  }
  for (const char* secret : kSecrets) EXPECT_THAT(heard_, Not(HasSubstr(secret)));
}

class AccessOnAnOpenServer : public AccessControl {
 protected:
  AccessOnAnOpenServer() : AccessControl(GuardedServer::kNone) {}
};

INSTANTIATE_TEST_SUITE_P(, AccessOnAnOpenServer, testing::ValuesIn(kAllStores), kNamedByParameter);

TEST_P(AccessOnAnOpenServer, SeatTokensGuardTheirGameAgainstEveryRpcAndEverySecret) {
  ASSERT_THAT(owner_.Create(SeatedGame("elsewhere", kTokenElsewhere, kTokenOfO)), Succeeds());
  const auto* service = v1::MoveRequest::descriptor()->file()->service(0);
  for (int i = 0; i < service->method_count(); ++i) {
    const auto& rpc = *service->method(i);
    SCOPED_TRACE(std::string{rpc.name()});
    const auto& [to_x, to_others] = kTable.at(std::string{rpc.name()}).open_answers;
    EXPECT_EQ(Attempt(rpc, kTokenOfX), to_x);
    for (const char* secret : {"", kTokenOfO, kWrongSecret, kTokenElsewhere, "x"})
      EXPECT_EQ(Attempt(rpc, secret), to_others) << secret;
  }
  heard_ += front().Metrics() + front().process.log();
  for (const char* secret : {kTokenOfX, kTokenOfO, kWrongSecret, kTokenElsewhere})
    EXPECT_THAT(heard_, Not(HasSubstr(secret)));
}

TEST_P(AccessOnAnOpenServer, ASecretThatFitsNothingCountsAsNone) {
  const Caller stranger = front().As(kWrongSecret);
  EXPECT_THAT(stranger.Move(MoveOf("g", 0, 0, 1)), IsRefused("GAME_NOT_FOUND"));
  Recreate("game_id: 'g'");
  EXPECT_THAT(stranger.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  Recreate(SeatedGame("g"));
  EXPECT_THAT(stranger.Move(MoveOf("g", 0, 0, 1)), IsRefused(kSeat));
  // Once the game is over, a hint is refused as in any other.
  ASSERT_THAT(front().As(kTokenOfX).Resign("g", 1), Succeeds());
  EXPECT_THAT(stranger.Open("SuggestMove", Proto<v1::SuggestMoveRequest>("game_id: 'g'"))->Finish(),
              IsRefused("GAME_OVER"));
}

TEST_P(AccessControl, TokensFollowTheGameThatHasTheIdNow) {
  const Caller x = front().As(kTokenOfX);
  Recreate(SeatedGame("g"));
  ASSERT_THAT(x.Get("g"), Succeeds());
  Recreate(SeatedGame("g", kTokenOfO, kTokenOfX));
  EXPECT_THAT(x.Move(MoveOf("g", 0, 0, 1)), IsRefused(kSeat));
  Recreate(SeatedGame("g"));
  EXPECT_THAT(x.Move(MoveOf("g", 0, 0, 1)), Succeeds());
  Recreate("game_id: 'g'");
  EXPECT_THAT(x.Play({MoveOf("g", 0, 0, 1)}), IsRefused(kBad));
  EXPECT_EQ(owner_.Get("g")->game().status().move_count(), 0);
}

TEST_P(AccessControl, APlayerKeyFollowsTheGameThatHasTheIdNowAndLearnsOfNoOther) {
  const Caller ada = front().As(kKeyOfAda);
  Recreate("game_id: 'g' players: ['ada', 'bob']");
  ASSERT_THAT(ada.Get("g"), Succeeds());
  Recreate("game_id: 'g' players: ['cy', 'bob']");
  const absl::Status stranger = ada.Get("g").status();
  EXPECT_THAT(stranger, IsRefused(kNo));
  EXPECT_EQ(ada.Get("absent").status(), stranger);
  EXPECT_EQ(ada.Get("no such id").status(), stranger);
  EXPECT_EQ(ada.Play({MoveOf("g", 0, 0, 1)}).status(), stranger);
  EXPECT_EQ(ada.Open("ListGames", v1::ListGamesRequest())->Finish(), stranger);
  EXPECT_EQ(ada.Open("WatchGames", v1::WatchGamesRequest())->Finish(), stranger);
}

TEST(Seats, PlayNeverEndsWithARefusalOnceItHasPlayedAMove) {
  const TestDatabase database("postgresql");
  const GuardedServer server({database.flag()});
  for (const char* id : {"deleted", "kept"})
    ASSERT_THAT(server.As(kApiKey).Create(SeatedGame(id)), Succeeds());
  // The server still has its copy, which lets the token in.
  database.Sql("DELETE FROM tictactoe_games WHERE game_id = 'deleted'");
  const auto response =
      server.As(kTokenOfX).Play({MoveOf("deleted", 0, 0, 1), MoveOf("kept", 0, 0, 1)});
  ASSERT_THAT(response, Succeeds());
  EXPECT_EQ(response->results(0).rejection().reason(), kBad);
  EXPECT_EQ(response->results(1).status().move_count(), 1);
}

TEST(Seats, CredentialsComeBeforeEveryOtherRefusal) {
  const GuardedServer server;
  ASSERT_THAT(server.As(kApiKey).Create(SeatedGame("g")), Succeeds());
  const Caller x = server.As(kTokenOfX);
  EXPECT_EQ(x.Get("absent").status(), server.As(kWrongSecret).Get("g").status());
  EXPECT_THAT(x.Get("no such id"), IsRefused(kBad));
  const auto malformed_as_o = Proto<v1::MoveRequest>("game_id: 'g' player: 2");
  EXPECT_THAT(x.Move(malformed_as_o), IsRefused(kSeat));
  EXPECT_EQ(x.Play({malformed_as_o})->results(0).rejection().reason(), kSeat);
  EXPECT_THAT(x.Move(Proto<v1::MoveRequest>("game_id: 'g'")), IsRefused("INVALID_REQUEST"));
  EXPECT_THAT(server.As("# ours").Get("g"), IsRefused(kBad));
}

TEST(Seats, CredentialsComeFirstInAGameThatIsNotInMemory) {
  const TestDatabase database("sqlite");
  const GuardedServer server({database.flag(), "--cache-size=1"});
  ASSERT_THAT(server.As(kApiKey).Create(SeatedGame("g")), Succeeds());
  ASSERT_TRUE(server.Shows("tictactoe_games_in_memory 0"));
  const auto as = [](const char* player) {
    return Proto<v1::MoveRequest>(absl::StrCat("game_id: 'g' player: ", player));
  };
  const v1::PlayResponse response =
      server.As(kTokenOfX).Play({as("2"), as("1"), MoveOf("g", 0, 0, 1)}).value();
  EXPECT_EQ(response.results(0).rejection().reason(), kSeat);
  EXPECT_EQ(response.results(1).rejection().reason(), "INVALID_REQUEST");
  EXPECT_EQ(response.results(2).status().move_count(), 1);
}

TEST(Seats, PlayJudgesEachMoveAndAStrangeGameEndsIt) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  ASSERT_THAT(owner.Create(SeatedGame("g")), Succeeds());
  ASSERT_THAT(owner.Create(SeatedGame("h", kTokenOfO, kTokenOfX)), Succeeds());
  ASSERT_THAT(owner.Create("game_id: 'unseated'"), Succeeds());
  const Caller x = server.As(kTokenOfX);
  EXPECT_THAT(x.Play({MoveOf("g", 2, 2, 1), MoveOf("unseated", 0, 0, 1)}), IsRefused(kBad));
  const v1::PlayResponse response =
      x.Play({MoveOf("g", 0, 0, 1), MoveOf("g", 0, 1, 2), MoveOf("h", 0, 0, 2)}).value();
  EXPECT_EQ(response.results(0).status().move_count(), 1);
  EXPECT_EQ(response.results(1).rejection().reason(), kSeat);
  EXPECT_EQ(response.results(2).rejection().reason(), "NOT_YOUR_TURN");
}

TEST(Seats, CreatingChecksTheTokens) {
  const GuardedServer server;
  const Caller owner = server.As(kApiKey);
  EXPECT_EQ(owner.Create(SeatedGame("g"))->rules().turn_order(), v1::TURN_ORDER_PLAYER_ONE_FIRST);
  EXPECT_THAT(owner.Create(SeatedGame("g", kTokenOfO, kTokenOfX)), IsRefused("GAME_ID_TAKEN"));
  EXPECT_THAT(owner.Create("game_id: 'g' rules { turn_order: TURN_ORDER_PLAYER_ONE_FIRST }"),
              IsRefused("GAME_ID_TAKEN"));
  for (const std::string& bad : std::vector<std::string>{
           kTokenOfX, kApiKey, "too-short", "has a space in the middle", std::string(129, 'a')}) {
    EXPECT_THAT(owner.Create(SeatedGame("h", kTokenOfX, bad)), IsRefused("INVALID_REQUEST"));
  }
  EXPECT_THAT(owner.Create("seat_tokens: 'only-one-0123456789'"), IsRefused("INVALID_REQUEST"));
  ASSERT_THAT(owner.Create(GameForEverySecret("all")), Succeeds());
  EXPECT_THAT(owner.Create(GameForEverySecret("all")), Succeeds());
  EXPECT_THAT(owner.Create(SeatedGame("all") + "players: ['ada', 'bob']"),
              IsRefused("GAME_ID_TAKEN"));
  for (const std::string bad : {kTokenOfO, kReaderKey, "too-short"}) {
    EXPECT_THAT(owner.Create(SeatedGame("h") + "watch_token: '" + bad + "'"),
                IsRefused("INVALID_REQUEST"));
  }
  const ServerProcess open;
  EXPECT_THAT(Caller(open.address()).Create(absl::StrCat("watch_token: '", kWatchToken, "'")),
              IsRefused("SEAT_TOKENS_NEED_API_KEYS"));
}

}  // namespace
}  // namespace tictactoe::test
