#pragma once

#include <string>
#include <vector>

#include "tests/support/caller.h"
#include "tests/support/eventually.h"
#include "tests/support/server_process.h"

namespace tictactoe::test {

inline constexpr char kApiKey[] = "api-key-0123456789";
inline constexpr char kReaderKey[] = "reader-key-0123456789";
inline constexpr char kKeyOfAda[] = "key-of-ada-0123456789";
inline constexpr char kKeyOfBob[] = "key-of-bob-0123456789";
inline constexpr char kKeyOfCy[] = "key-of-cy-0123456789";
inline constexpr char kWatchToken[] = "watch-token-0123456789";
inline constexpr char kTokenOfX[] = "token-of-x-0123456789";
inline constexpr char kTokenOfO[] = "token-of-o-0123456789";

// A CreateGameRequest, as text, for a game with seats.
inline std::string SeatedGame(const std::string& id, const std::string& first = kTokenOfX,
                              const std::string& second = kTokenOfO) {
  return "game_id: '" + id + "' seat_tokens: ['" + first + "', '" + second + "'] ";
}

// The same, with a watch token too, in which ada plays bob.
inline std::string GameForEverySecret(const std::string& id) {
  return SeatedGame(id) + "players: ['ada', 'bob'] watch_token: '" + kWatchToken + "' ";
}

// A server with metrics, and by default a key of each role.
class GuardedServer {
 public:
  enum Keys { kEachRole, kNone };

  explicit GuardedServer(std::vector<std::string> flags = {"--store=memory"}, Keys keys = kEachRole)
      : process(WithGuards(std::move(flags), keys)) {}

  Caller As(const std::string& secret) const { return Caller(process.address(), secret); }

  std::string Metrics() const {
    return RunToEnd({{"curl", "-sS", "--noproxy", "*", "http://" + metrics_ + "/metrics"}}).output;
  }
  // Waits for a line of the metrics.
  [[nodiscard]] bool Shows(const std::string& line) const {
    return Eventually([&] { return Metrics().find("\n" + line + "\n") != std::string::npos; });
  }

 private:
  std::vector<std::string> WithGuards(std::vector<std::string> flags, Keys kind) const {
    // As Notepad would save it.
    const std::string keys = "\xEF\xBB\xBF# ours\r\n\r\nother-key\r\n " + std::string(kApiKey) +
                             " \r\n" + kReaderKey + " reader\r\n" + kKeyOfAda + " player ada\r\n" +
                             kKeyOfBob + " player bob\r\n" + kKeyOfCy + " player cy";
    if (kind == kEachRole) flags.push_back("--api-keys-file=" + folder_.Write("keys", keys));
    flags.push_back("--metrics-listen=" + metrics_);
    return flags;
  }

  ScratchFolder folder_;
  std::string metrics_ = "127.0.0.1:" + std::to_string(FreePort());

 public:
  ServerProcess process;
};

}  // namespace tictactoe::test
