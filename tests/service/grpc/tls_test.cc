#include <gmock/gmock.h>

#include "tests/support/http_caller.h"
#include "tests/support/server_process.h"

namespace tictactoe::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Tls : public testing::Test {
 protected:
  Tls() {
    Issue("ca", "");
    Issue("other-ca", "");
    Issue("server", "ca");
    Issue("client", "ca");
    Issue("stranger", "other-ca");
  }

  std::string Pem(const std::string& name) const { return folder_.PathOf(name + ".pem"); }
  std::string Key(const std::string& name) const { return folder_.PathOf(name + ".key"); }
  std::vector<std::string> Identity(const std::string& name, const std::string& flag) const {
    return {"--tls-cert=" + Pem(name), "--tls-key=" + Key(name), flag};
  }

  void Issue(const std::string& name, const std::string& issuer,
             const std::string& host = "IP:127.0.0.1") {
    Command openssl{{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                     "ec_paramgen_curve:P-256", "-nodes", "-days", "2", "-subj", "/CN=" + name,
                     "-addext", "subjectAltName=" + host, "-out", Pem(name), "-keyout", Key(name)}};
    if (!issuer.empty()) {
      openssl.arguments.insert(openssl.arguments.end(),
                               {"-CA", Pem(issuer), "-CAkey", Key(issuer)});
    }
    const Finished run = RunToEnd(openssl);
    EXPECT_EQ(run.exit_status, 0) << run.errors;
  }

  // Plays a game through the CLI, and so through the library.
  static Finished Replay(const ServerProcess& server, std::vector<std::string> flags) {
    flags.insert(flags.begin(),
                 {BuiltProgram("tictactoe"), "replay", "-", "--server", server.address()});
    return RunToEnd({.arguments = flags, .input = "size 1\n0 0\nexpect winner 1\n"});
  }

  static void ExpectTlsComplaint(const Finished& run) {
    EXPECT_EQ(run.exit_status, 3);
    EXPECT_THAT(run.errors, ContainsRegex("TLS|--tls"));
  }

  ScratchFolder folder_;
};

TEST_F(Tls, ServesOnlyCallersThatTrustItsCertificate) {
  const ServerProcess server(Identity("server", "--store=memory"));
  EXPECT_EQ(Replay(server, {"--tls-ca", Pem("ca")}).exit_status, 0);
  ExpectTlsComplaint(Replay(server, {"--tls-ca", Pem("other-ca")}));
  ExpectTlsComplaint(Replay(server, {}));

  Issue("misnamed", "ca", "DNS:elsewhere.invalid");
  const ServerProcess misnamed(Identity("misnamed", "--store=memory"));
  ExpectTlsComplaint(Replay(misnamed, {"--tls-ca", Pem("ca")}));
}

TEST_F(Tls, MutualTlsNeedsACertificateFromTheClientCa) {
  const ServerProcess server(Identity("server", "--tls-client-ca=" + Pem("ca")));
  const std::string trust = "--tls-ca=" + Pem("ca");
  EXPECT_EQ(Replay(server, Identity("client", trust)).exit_status, 0);
  ExpectTlsComplaint(Replay(server, Identity("stranger", trust)));
  ExpectTlsComplaint(Replay(server, {trust}));
}

TEST_F(Tls, AppliesToHttpTooWithItsClientCa) {
  std::vector<std::string> flags = Identity("server", "--tls-client-ca=" + Pem("ca"));
  flags.emplace_back(kAnyHttpPort);
  const ServerProcess server(flags);
  const auto list_games = [&](const std::string& scheme, const std::string& as) {
    Command curl{{"curl", "-s", "--noproxy", "*", "--cacert", Pem("ca"), "--json", "{}",
                  scheme + server.http_address() + "/tictactoe.v1.GameService/ListGames"}};
    if (!as.empty())
      curl.arguments.insert(curl.arguments.end(), {"--cert", Pem(as), "--key", Key(as)});
    return RunToEnd(curl).output;
  };
  EXPECT_THAT(list_games("https://", "client"), HasSubstr("games"));
  EXPECT_EQ(list_games("https://", "stranger"), "");
  EXPECT_EQ(list_games("https://", ""), "");
  EXPECT_EQ(list_games("http://", ""), "");
}

TEST_F(Tls, TheServerSaysWhatIsWrongWithItsFiles) {
  const std::string certificate = "--tls-cert=" + Pem("server");
  const std::string key = "--tls-key=" + Key("server");
  EXPECT_THAT(ServerComplaint({certificate}), HasSubstr("--tls-key"));
  EXPECT_THAT(ServerComplaint({"--tls-client-ca=" + Pem("ca")}), HasSubstr("--tls-cert"));
  EXPECT_THAT(ServerComplaint({certificate, "--tls-key=" + Key("client")}),
              HasSubstr("not the key"));
  EXPECT_THAT(ServerComplaint({certificate, "--tls-key=" + Pem("server")}),
              HasSubstr("private key"));
  EXPECT_THAT(ServerComplaint({"--tls-cert=" + Key("server"), key}), HasSubstr("not a PEM cert"));
  EXPECT_THAT(ServerComplaint({certificate, "--tls-key=" + Key("absent")}),
              HasSubstr("No such file"));
  EXPECT_THAT(ServerComplaint({certificate, key, "--tls-client-ca=" + folder_.Write("empty", "")}),
              HasSubstr("it is empty"));
}

}  // namespace
}  // namespace tictactoe::test
