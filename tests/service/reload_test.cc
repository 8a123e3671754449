// SIGHUP.

#include <atomic>
#include <csignal>
#include <thread>

#include "tests/support/certificates.h"
#include "tests/support/guarded_server.h"
#include "tests/support/http_caller.h"
#include "tests/support/status_matchers.h"

namespace tictactoe::test {
namespace {

using testing::HasSubstr;

class Reload : public testing::Test, protected Certificates {
 protected:
  Reload() {
    Issue("old-ca", "");
    Issue("new-ca", "");
    Issue("server", "old-ca");
    std::vector<std::string> flags =
        Identity("server", "--api-keys-file=" + SetKeys("stays\ngoes\ndemoted\nrenamed admin a"));
    flags.insert(flags.end(), {"--store=memory", kAnyHttpPort});
    server_ = std::make_unique<ServerProcess>(flags);
  }

  std::string SetKeys(const std::string& keys) const { return folder_.Write("keys", keys); }
  Caller As(const std::string& key,
            const std::vector<std::string>& cas = {"old-ca", "new-ca"}) const {
    CallerExtras extras;
    for (const std::string& ca : cas) extras.trusted_pem += ReadFile(Pem(ca));
    return Caller(server_->address(), key, extras);
  }
  bool HttpTrusts(const std::string& ca) const {
    return RunToEnd({{"curl", "-s", "--noproxy", "*", "--cacert", Pem(ca),
                      "https://" + server_->http_address() + "/healthz"}})
               .output == "serving\n";
  }

  // Returns what the server logs for it.
  std::string Hangup() const {
    const size_t before = server_->log().size();
    kill(server_->pid(), SIGHUP);
    EXPECT_TRUE(Eventually(
        [&] { return server_->log().find("files=\"tls\"", before) != std::string::npos; }));
    return server_->log().substr(before);
  }

  std::unique_ptr<ServerProcess> server_;
};

TEST_F(Reload, UnderLoadFailsNoCallOfAKeyThatStays) {
  std::atomic<int> games = 0;
  std::vector<std::jthread> load;
  for (const bool reconnects : {false, false, true, true}) {
    load.emplace_back([&, reconnects](const std::stop_token& stop) {
      const Caller lasting = As("stays");
      const std::unique_ptr<Stream> play = lasting.Open("Play");
      for (v1::PlayResponse played; !stop.stop_requested(); ++games) {
        const absl::StatusOr<v1::Game> game = (reconnects ? As("stays") : lasting).Create("");
        ASSERT_THAT(game, Succeeds());
        v1::PlayRequest request;
        *request.add_moves() = MoveOf(game->game_id(), 0, 0, 1);
        ASSERT_TRUE(play->Write(request) && play->Read(played) && played.results(0).has_status());
      }
    });
  }
  for (int round = 0; round < 10 && !HasFailure(); ++round) {
    const std::string ca = round % 2 == 0 ? "new-ca" : "old-ca",
                      other = round % 2 == 0 ? "old-ca" : "new-ca";
    Issue("server", ca);
    SetKeys(absl::StrCat("stays\nkey-", round));
    EXPECT_THAT(Hangup(), testing::Not(HasSubstr("failed")));
    EXPECT_THAT(As(absl::StrCat("key-", round), {ca}).Create(""), Succeeds());
    EXPECT_THAT(As(absl::StrCat("key-", round - 1)).Create(""), IsRefused("BAD_CREDENTIALS"));
    EXPECT_FALSE(As("stays", {other}).Healthy());
    EXPECT_TRUE(HttpTrusts(ca));
    EXPECT_TRUE(
        Eventually([&, before = games.load()] { return games > before + 8 || HasFailure(); }));
  }
}

TEST_F(Reload, EndsTheStreamsOfKeysThatAreGoneOrHaveOtherRights) {
  ASSERT_THAT(As("stays").Create(SeatedGame("g")), Succeeds());
  v1::WatchGameResponse news;
  v1::PlayResponse played;
  std::map<std::string, std::unique_ptr<Stream>> watches;
  for (const std::string secret : {"stays", "goes", "demoted", "renamed", kTokenOfX})
    ASSERT_TRUE((watches[secret] = As(secret).Watch("g"))->Read(news));
  const std::unique_ptr<Stream> play = As("goes").Open("Play");
  ASSERT_TRUE(play->Write(v1::PlayRequest()) && play->Read(played));

  SetKeys("stays\ndemoted reader\nrenamed admin b");
  Hangup();
  for (Stream* ended : {watches["goes"].get(), watches["demoted"].get(), play.get()})
    EXPECT_THAT(ended->Finish(), IsRefused("BAD_CREDENTIALS"));
  ASSERT_THAT(As("stays").Move(MoveOf("g", 0, 0, 1)), Succeeds());
  for (const std::string secret : {"stays", "renamed", kTokenOfX})
    EXPECT_TRUE(watches[secret]->Read(news)) << secret;
}

TEST_F(Reload, ABrokenFileChangesNothingAndHoldsUpNoOther) {
  for (const std::string keys : {"", "# none\n", "new\nhunter2 pilot"}) {
    SetKeys(keys);
    EXPECT_THAT(Hangup(), HasSubstr("level=error event=reload_failed files=\"keys\""));
    EXPECT_THAT(As("goes").Create(""), Succeeds());
    EXPECT_THAT(As("new").Create(""), IsRefused("BAD_CREDENTIALS"));
    EXPECT_THAT(As("").Create(""), IsRefused("BAD_CREDENTIALS"));
  }
  EXPECT_THAT(server_->log(), testing::Not(HasSubstr("hunter2")));

  SetKeys("new");
  Issue("server", "new-ca");
  const std::string whole = ReadFile(Pem("server")), chain = ReadFile(Pem("new-ca"));
  for (const std::string& certificate : {std::string(), whole + chain.substr(0, 200), chain}) {
    folder_.Write("server.pem", certificate);
    EXPECT_THAT(Hangup(), HasSubstr("event=reload_failed files=\"tls\""));
    EXPECT_THAT(As("new", {"old-ca"}).Create(""), Succeeds());
    EXPECT_TRUE(HttpTrusts("old-ca"));
  }
}

TEST(ReloadOfNothing, LeavesTheServerRunning) {
  ServerProcess server;
  kill(server.pid(), SIGHUP);
  EXPECT_TRUE(Caller(server.address()).Healthy());
  EXPECT_EQ(server.Stop(SIGTERM), 0);
}

}  // namespace
}  // namespace tictactoe::test
