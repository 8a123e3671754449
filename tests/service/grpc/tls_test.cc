#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/certificates.h"
#include "tests/support/eventually.h"
#include "tests/support/http_caller.h"
#include "tests/support/server_process.h"

namespace tictactoe::test {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

class Tls : public testing::Test, protected Certificates {
 protected:
  Tls() {
    Issue("ca", "");
    Issue("other-ca", "");
    Issue("server", "ca");
    Issue("client", "ca");
    Issue("stranger", "other-ca");
  }

  // Plays a game through the CLI, and so through the library.
  static Finished Replay(const ServerProcess& server, std::vector<std::string> flags,
                         std::vector<std::string> environment = {}) {
    flags.insert(flags.begin(),
                 {BuiltProgram("tictactoe"), "replay", "-", "--server", server.address()});
    return RunToEnd({.arguments = flags,
                     .environment = std::move(environment),
                     .input = "size 1\n0 0\nexpect winner 1\n"});
  }

  static void ExpectTlsComplaint(const Finished& run) {
    EXPECT_EQ(run.exit_status, 3);
    EXPECT_THAT(run.errors, ContainsRegex("TLS|--tls"));
  }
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

TEST_F(Tls, TheSystemsAuthoritiesAreThoseOfSslCertFile) {
  const ServerProcess server(Identity("server", "--store=memory"));
  EXPECT_EQ(Replay(server, {"--tls"}, {"SSL_CERT_FILE=" + Pem("ca")}).exit_status, 0);
  ExpectTlsComplaint(Replay(server, {"--tls"}, {"SSL_CERT_FILE=" + Pem("other-ca")}));
  EXPECT_EQ(Replay(server, {"--tls-ca", Pem("ca")}, {"SSL_CERT_FILE=" + Pem("absent")}).exit_status,
            0);
}

TEST_F(Tls, SighupReplacesTheClientCa) {
  const ServerProcess server(
      Identity("server", "--tls-client-ca=" + folder_.Write("clients", ReadFile(Pem("ca")))));
  folder_.Write("clients", ReadFile(Pem("other-ca")));
  kill(server.pid(), SIGHUP);
  ASSERT_TRUE(Eventually([&] { return server.log().find("event=reloaded") != std::string::npos; }));
  EXPECT_EQ(Replay(server, Identity("stranger", "--tls-ca=" + Pem("ca"))).exit_status, 0);
  ExpectTlsComplaint(Replay(server, Identity("client", "--tls-ca=" + Pem("ca"))));
}

TEST_F(Tls, TheImagesHealthCheckWorksWithItAndWithout) {
  const auto check = [](const ServerProcess& server, const std::string& certificate = "") {
    return RunToEnd(
               {{HEALTH_CHECK},
                {"TICTACTOE_LISTEN=" + server.address(), "TICTACTOE_HEALTH_CERT=" + certificate}})
        .exit_status;
  };
  EXPECT_EQ(check(ServerProcess()), 0);
  EXPECT_EQ(check(ServerProcess(Identity("server", "--store=memory"))), 0);
  const ServerProcess mutual(Identity("server", "--tls-client-ca=" + Pem("ca")));
  EXPECT_EQ(check(mutual, folder_.Write("both", ReadFile(Pem("client")) + ReadFile(Key("client")))),
            0);
  EXPECT_EQ(check(mutual), 1);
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
  EXPECT_THAT(RunToEnd({{"openssl", "s_client", "-connect", server.http_address()}}).output,
              testing::ContainsRegex("Acceptable client certificate CA names\nCN ?= ?ca\n"));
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

  RunToEnd({{"openssl", "req", "-x509", "-newkey", "rsa:1024", "-nodes", "-subj", "/CN=weak",
             "-out", Pem("weak"), "-keyout", Key("weak")}});
  EXPECT_THAT(ServerComplaint(Identity("weak", "--store=memory")),
              HasSubstr("1024 bits: ee key too small"));
}

}  // namespace
}  // namespace tictactoe::test
