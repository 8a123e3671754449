#include "service/flags.h"

#include <arpa/inet.h>
#include <sched.h>

#include <CLI/CLI.hpp>
#include <iostream>
#include <map>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
#include "service/base/status_macros.h"
#include "service/http/origins.h"

namespace tictactoe::service {
namespace {

constexpr int kMaxThreads = 1024;
constexpr char kDescription[] =
    "Referees tic-tac-toe and k-in-a-row games over gRPC. SIGHUP rereads its keys and TLS files.\n"
    "Each flag can also be set in the environment: --max-games is TICTACTOE_MAX_GAMES.";
constexpr char kExamples[] = R"(Examples:
  tictactoe-server
  tictactoe-server --store memory --listen 127.0.0.1:0
  tictactoe-server --store postgresql://tictactoe@localhost/games
  tictactoe-server --listen 0.0.0.0:50051 --api-keys-file keys --tls-cert c.pem --tls-key k.pem
  tictactoe-server copy --help)";
constexpr char kCopyDescription[] =
    "Copies every game into an empty database: all of them, or none. Stop the servers first.";
constexpr char kCopyExamples[] = R"(Example, which keeps the password out of the process list:
  TICTACTOE_TO=$DATABASE_URL tictactoe-server copy --from sqlite:tictactoe.db)";
// gRPC takes it in milliseconds, as an int, and adds up to a tenth.
constexpr Duration kMaxConnectionAge = std::chrono::hours(480);

const std::map<std::string, double> kSizeUnits = {
    {"", 1},      {"b", 1},        {"kb", 1e3},     {"mb", 1e6},     {"gb", 1e9},
    {"tb", 1e12}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}};

int UsableCpus() {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof(cpus), &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
}

// The next few functions each parse a flag's text. An error says what was expected.

absl::Status Expected(absl::string_view what) {
  return absl::InvalidArgumentError(absl::StrCat("expected ", what));
}

absl::StatusOr<std::string> AnyText(const std::string& text) { return text; }

// An unset shell variable must not quietly leave the server open.
absl::StatusOr<std::string> ParsePath(const std::string& path) {
  if (path.empty()) return Expected("a file's path");
  return path;
}

absl::StatusOr<std::string> ParseAddress(const std::string& address) {
  const size_t colon = address.rfind(':');
  if (address.find(':') != colon && !(address.starts_with('[') && address[colon - 1] == ']')) {
    if (address.starts_with('[') || absl::StrContains(address, '/'))
      return Expected("HOST:PORT, such as 127.0.0.1:50051 or [::1]:50051");
    return absl::InvalidArgumentError(
        "an IPv6 address needs brackets and a port, such as [::1]:50051");
  }
  uint32_t port = 0;
  if (colon == std::string::npos || colon == 0 ||
      !absl::SimpleAtoi(address.substr(colon + 1), &port) || port > UINT16_MAX) {
    return Expected("HOST:PORT with a port of 0 to 65535, such as 127.0.0.1:50051");
  }
  return address;
}

absl::StatusOr<std::optional<Duration>> ParseTimeOrNever(const std::string& text) {
  if (text == "never") return std::nullopt;
  absl::Duration duration;
  if (!absl::ParseDuration(text, &duration) || duration < absl::Milliseconds(1) ||
      duration > absl::Hours(24 * 36500)) {
    return Expected("never, or a time such as 90s or 720h");
  }
  return absl::ToChronoMicroseconds(duration);
}

absl::StatusOr<std::optional<std::chrono::milliseconds>> ParseConnectionAge(
    const std::string& text) {
  ASSIGN_OR_RETURN(const std::optional<Duration> age, ParseTimeOrNever(text));
  if (!age) return std::nullopt;
  if (age > kMaxConnectionAge) return absl::InvalidArgumentError("the most is 480h");
  return std::chrono::ceil<std::chrono::milliseconds>(*age);
}

absl::StatusOr<int64_t> ParseSize(const std::string& text) {
  const size_t unit = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto factor =
      kSizeUnits.find(absl::AsciiStrToLower(absl::StripAsciiWhitespace(text.substr(unit))));
  double count = 0;
  const bool parsed = factor != kSizeUnits.end() && absl::SimpleAtod(text.substr(0, unit), &count);
  const double bytes = parsed ? count * factor->second : 0;
  if (bytes < 1 || bytes >= 0x1p62) return Expected("a size such as 256MiB or 2GB");
  return static_cast<int64_t>(bytes);
}

absl::StatusOr<std::vector<std::string>> ParseOrigins(const std::string& list) {
  std::vector<std::string> origins;
  for (const absl::string_view url : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    std::optional<std::string> origin = ParseOrigin(url);
    if (!origin)
      return Expected(
          "sites with commas between, each a scheme (http or https) and a host, with no path");
    origins.push_back(*std::move(origin));
  }
  return origins;
}

auto WholeNumberUpTo(int highest) {
  return [highest](const std::string& text) -> absl::StatusOr<int> {
    if (int number = 0; absl::SimpleAtoi(text, &number) && number >= 1 && number <= highest)
      return number;
    return Expected(absl::StrCat("a whole number from 1 to ", highest));
  };
}

// The names are in the order of the enum's values.
template <typename Enum>
auto OneOf(std::vector<std::string> names) {
  return [names](const std::string& text) -> absl::StatusOr<Enum> {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) return Expected("one of " + absl::StrJoin(names, ", "));
    return static_cast<Enum>(found - names.begin());
  };
}

// Takes what ParseAddress has passed. No other name than localhost is trusted to stay local.
bool IsLoopback(const std::string& address) {
  const std::string host = address.substr(0, address.rfind(':'));
  if (in6_addr ipv6{}; host.starts_with('[')) {
    return inet_pton(AF_INET6, host.substr(1, host.size() - 2).c_str(), &ipv6) == 1 &&
           IN6_IS_ADDR_LOOPBACK(&ipv6);
  }
  in_addr ipv4{};
  return absl::EqualsIgnoreCase(host, "localhost") ||
         (inet_pton(AF_INET, host.c_str(), &ipv4) == 1 && host.starts_with("127."));
}

// A mistyped flag makes CLI11 repeat its value, which may be a URL with a password in it.
std::string WithoutUrls(const std::string& message) {
  const size_t url = message.find("://");
  return url == std::string::npos ? message : message.substr(0, url) + "://...";
}

class Parser {
 public:
  Parser(const char* name, const char* description, const char* examples)
      : app_(description, name) {
    app_.set_version_flag("--version", "tictactoe-server " TICTACTOE_VERSION);
    app_.footer(examples);
  }

  // The flag sets `value` to what `parse` makes of its text. `type` is for the help, with any
  // default.
  CLI::Option* Add(const std::string& name, const std::string& type, auto& value, auto parse,
                   const std::string& help) {
    const auto store = [name, &value, parse](const std::string& text) {
      const auto parsed = parse(text);
      if (!parsed.ok())
        throw CLI::ValidationError("--" + name, std::string(parsed.status().message()));
      value = *parsed;
    };
    CLI::Option* option = app_.add_option_function<std::string>("--" + name, store, help)
                              ->type_name(type)
                              ->take_last();
    // CLI11's own envname() would, in newer versions, ignore a value that fails its check.
    if (const char* set = VariableFor(name); set != nullptr) {
      from_environment_.insert(from_environment_.end(), {"--" + name, set});
    }
    return option;
  }

  void AddSwitch(const std::string& name, bool& value, const std::string& help) {
    app_.add_flag("--" + name, value, help)->take_last();
    // CLI11 would take an empty value for true.
    if (const char* set = VariableFor(name); set != nullptr && *set != '\0')
      from_environment_.push_back("--" + name + "=" + set);
  }

  // Returns the exit status if the program is done.
  std::optional<int> Parse(int argc, char** argv) {
    std::vector<std::string> arguments = from_environment_;
    arguments.insert(arguments.end(), argv + 1, argv + argc);
    try {
      app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
      return std::nullopt;
    } catch (const CLI::Success& success) {
      return app_.exit(success);
    } catch (const CLI::ParseError& error) {
      std::cerr << "tictactoe-server: " << WithoutUrls(error.what()) << " (see --help)\n";
      return kBadUsage;
    }
  }

 private:
  static const char* VariableFor(const std::string& flag) {
    const std::string name = absl::AsciiStrToUpper(absl::StrReplaceAll(flag, {{"-", "_"}}));
    return std::getenv(("TICTACTOE_" + name).c_str());
  }

  CLI::App app_;
  std::vector<std::string> from_environment_;
};

void AddFlags(Parser& parser, Flags& flags) {
  ServerOptions& server = flags.server;
  parser.Add("listen", "HOST:PORT=" + server.listen, server.listen, ParseAddress,
             "Where to serve; port 0 is any free one");
  CLI::Option* http = parser.Add("http-listen", "HOST:PORT", flags.http.listen, ParseAddress,
                                 "Also serve the board page, and the API as JSON");
  parser
      .Add("http-origins", "URL,...", flags.http.origins, ParseOrigins,
           "The other sites whose pages may call over HTTP")
      ->needs(http);
  parser.Add("store", "STORE=" + flags.store, flags.store, AnyText,
             "sqlite:PATH, a postgresql:// URL, or memory");
  parser.Add("store-notifications", "SWITCH=on", flags.store_notifications,
             OneOf<bool>({"off", "on"}),
             "off behind a transaction pooler: PostgreSQL replicas then poll");
  parser.Add("threads", "N", server.threads, WholeNumberUpTo(kMaxThreads),
             "Threads that serve calls; by default one for each CPU");
  parser.Add("max-games", absl::StrCat("N=", flags.sessions.max_games), flags.sessions.max_games,
             WholeNumberUpTo(INT32_MAX), "Games held in memory; a database store evicts idle ones");
  parser.Add("cache-size", "SIZE=1GiB", flags.sessions.max_bytes, ParseSize,
             "With a database store, idle games leave memory above about this size");
  parser.Add("max-streams", absl::StrCat("N=", server.max_streams), server.max_streams,
             WholeNumberUpTo(100'000'000), "Open streams, and AwaitTurn calls");
  parser.Add("expire-after", "DURATION=never", flags.expire_after, ParseTimeOrNever,
             "Delete games with no move or ending for this long, unless a clock is running or a "
             "bot is on turn");
  parser.Add("max-connection-age", "DURATION=never", server.max_connection_age, ParseConnectionAge,
             "Ask callers to reconnect after this long, so that a balancer can move them");

  SecretFiles& files = flags.secret_files;
  parser.Add("api-keys-file", "FILE", files.api_keys, ParsePath,
             "Require these keys: KEY or KEY ROLE NAME, a line each");
  CLI::Option* certificate = parser.Add("tls-cert", "FILE", files.tls_certificate, ParsePath,
                                        "Serve TLS with this PEM chain");
  CLI::Option* key = parser.Add("tls-key", "FILE", files.tls_key, ParsePath, "Its PEM private key");
  certificate->needs(key->needs(certificate));
  parser
      .Add("tls-client-ca", "FILE", files.tls_client_ca, ParsePath,
           "Require client certificates that this CA signed")
      ->needs(certificate);
  parser.AddSwitch("open", flags.open,
                   "Serve beyond loopback with no keys, so that anyone may do anything");

  parser.Add("metrics-listen", "HOST:PORT", flags.metrics_listen, ParseAddress,
             "Serve Prometheus text at /metrics");
  parser.Add("log-level", "LEVEL=info", flags.log_level,
             OneOf<LogLevel>({"info", "warning", "error"}),
             "The lowest level to log: info, warning or error");
  parser.Add("log-calls", "WHICH=none", server.logged_calls,
             OneOf<LoggedCalls>({"none", "failed", "slow", "all"}),
             "Log a line for these calls: none, failed, slow (or failed) or all");
}

// Reads the files that the flags name, and checks that the server keeps strangers out.
absl::Status ReadSecrets(Flags& flags) {
  ASSIGN_OR_RETURN(flags.server.api_keys, flags.secret_files.ReadApiKeys());
  ASSIGN_OR_RETURN(flags.server.tls, flags.secret_files.ReadTls());
  for (const std::string& address : {flags.server.listen, flags.http.listen}) {
    if (flags.open || !flags.server.open() || address.empty() || IsLoopback(address)) continue;
    return absl::InvalidArgumentError(
        "with no keys, anyone who can reach " + address +
        " could read, play and delete every game. Give --api-keys-file, or allow that with --open "
        "(TICTACTOE_OPEN=true)");
  }
  return absl::OkStatus();
}

}  // namespace

std::variant<CopyFlags, int> ParseCopyFlags(int argc, char** argv) {
  CopyFlags flags;
  Parser parser("tictactoe-server copy", kCopyDescription, kCopyExamples);
  parser
      .Add("from", "STORE", flags.from, AnyText,
           "sqlite:PATH or a postgresql:// URL; it is only read")
      ->required();
  parser.Add("to", "STORE", flags.to, AnyText, "The same, for a database that holds no games")
      ->required();
  if (const std::optional<int> exit_status = parser.Parse(argc, argv)) return *exit_status;
  return flags;
}

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  Flags flags;
  flags.server.threads = UsableCpus();
  Parser parser("tictactoe-server", kDescription, kExamples);
  AddFlags(parser, flags);
  if (const std::optional<int> exit_status = parser.Parse(argc, argv)) return *exit_status;
  const absl::Status status = ReadSecrets(flags);
  if (status.ok()) return flags;
  std::cerr << "tictactoe-server: " << status.message() << "\n";
  return kBadUsage;
}

}  // namespace tictactoe::service
