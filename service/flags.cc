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
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "absl/time/time.h"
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

const std::map<std::string, LogLevel> kLogLevels = {
    {"info", LogLevel::kInfo}, {"warning", LogLevel::kWarning}, {"error", LogLevel::kError}};

const std::map<std::string, LoggedCalls> kLoggedCalls = {{"none", LoggedCalls::kNone},
                                                         {"failed", LoggedCalls::kFailed},
                                                         {"slow", LoggedCalls::kSlow},
                                                         {"all", LoggedCalls::kAll}};

const std::map<std::string, double> kSizeUnits = {
    {"", 1},      {"b", 1},        {"kb", 1e3},     {"mb", 1e6},     {"gb", 1e9},
    {"tb", 1e12}, {"kib", 0x1p10}, {"mib", 0x1p20}, {"gib", 0x1p30}, {"tib", 0x1p40}};

int UsableCpus() {
  cpu_set_t cpus;
  return sched_getaffinity(0, sizeof(cpus), &cpus) == 0 ? CPU_COUNT(&cpus) : 1;
}

std::string CheckHostAndPort(const std::string& address) {
  const size_t colon = address.rfind(':');
  if (address.find(':') != colon && !(address.starts_with('[') && address[colon - 1] == ']'))
    return address.starts_with('[') || absl::StrContains(address, '/')
               ? "expected HOST:PORT, such as 127.0.0.1:50051 or [::1]:50051"
               : "an IPv6 address needs brackets and a port, such as [::1]:50051";
  uint32_t port = 0;
  const bool valid = colon != std::string::npos && colon > 0 &&
                     absl::SimpleAtoi(address.substr(colon + 1), &port) && port <= UINT16_MAX;
  return valid ? "" : "expected HOST:PORT with a port of 0 to 65535, such as 127.0.0.1:50051";
}

// Takes what CheckHostAndPort has passed. No other name than localhost is trusted to stay local.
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

std::optional<Duration> ParseTime(const std::string& text) {
  absl::Duration duration;
  if (!absl::ParseDuration(text, &duration) || duration < absl::Milliseconds(1) ||
      duration > absl::Hours(24 * 36500)) {
    return std::nullopt;
  }
  return absl::ToChronoMicroseconds(duration);
}

std::string CheckTimeOrNever(const std::string& text) {
  return text == "never" || ParseTime(text) ? "" : "expected never, or a time such as 90s or 720h";
}

std::optional<int64_t> ParseSize(const std::string& text) {
  const size_t unit = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto factor =
      kSizeUnits.find(absl::AsciiStrToLower(absl::StripAsciiWhitespace(text.substr(unit))));
  double count = 0;
  if (factor == kSizeUnits.end() || !absl::SimpleAtod(text.substr(0, unit), &count))
    return std::nullopt;
  const double bytes = count * factor->second;
  return bytes >= 1 && bytes < 0x1p62 ? std::optional(static_cast<int64_t>(bytes)) : std::nullopt;
}

std::string CheckSize(const std::string& text) {
  return ParseSize(text) ? "" : "expected a size such as 256MiB or 2GB";
}

// It rewrites the text, since CLI11 would read a leading zero as octal.
CLI::Validator WholeNumberUpTo(int highest) {
  const auto check = [highest](std::string& text) -> std::string {
    int number = 0;
    const bool valid = absl::SimpleAtoi(text, &number) && number >= 1 && number <= highest;
    text = std::to_string(number);
    return valid ? "" : "expected a whole number from 1 to " + std::to_string(highest);
  };
  return {check, ""};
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
    app_.option_defaults()->always_capture_default();
  }

  template <typename Value>
  CLI::Option* Add(const std::string& name, Value& value, const std::string& type,
                   const std::string& help) {
    // CLI11's own envname() would, in newer versions, ignore a value that fails its check.
    CLI::Option* option = app_.add_option("--" + name, value, help)->type_name(type)->take_last();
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

void AddSecretFlags(Parser& parser, SecretFiles& files) {
  // An unset shell variable must not quietly leave the server open.
  const auto add = [&](const std::string& name, std::string& path, const std::string& help) {
    return parser.Add(name, path, "FILE", help)->check([](const std::string& value) -> std::string {
      return value.empty() ? "expected a file's path" : "";
    });
  };
  add("api-keys-file", files.api_keys, "Require these keys: KEY or KEY ROLE NAME, a line each");
  CLI::Option* certificate =
      add("tls-cert", files.tls_certificate, "Serve TLS with this PEM chain");
  certificate->needs(add("tls-key", files.tls_key, "Its PEM private key")->needs(certificate));
  add("tls-client-ca", files.tls_client_ca, "Require client certificates that this CA signed")
      ->needs(certificate);
}

absl::StatusOr<std::vector<std::string>> ParseOrigins(const std::string& list) {
  std::vector<std::string> origins;
  for (const absl::string_view url : absl::StrSplit(list, ',', absl::SkipWhitespace())) {
    std::optional<std::string> origin = ParseOrigin(url);
    if (!origin)
      return absl::InvalidArgumentError(
          "expected sites with commas between, each a scheme (http or https) and a host, with no "
          "path");
    origins.push_back(*std::move(origin));
  }
  return origins;
}

void AddHttpFlags(Parser& parser, std::string& listen, std::string& origins) {
  CLI::Option* address =
      parser
          .Add("http-listen", listen, "HOST:PORT", "Also serve the board page, and the API as JSON")
          ->check(CheckHostAndPort);
  parser.Add("http-origins", origins, "URL,...", "The other sites whose pages may call over HTTP")
      ->check([](const std::string& list) {
        return std::string(ParseOrigins(list).status().message());
      })
      ->needs(address);
}

void AddConnectionAgeFlag(Parser& parser, std::string& age) {
  parser
      .Add("max-connection-age", age, "DURATION",
           "Ask callers to reconnect after this long, so that a balancer can move them")
      ->check(CheckTimeOrNever)
      ->check([](const std::string& text) -> std::string {
        return ParseTime(text) > kMaxConnectionAge ? "the most is 480h" : "";
      });
}

void AddLogFlags(Parser& parser, std::string& level, std::string& calls) {
  parser.Add("log-level", level, "LEVEL", "The lowest level to log")
      ->check(CLI::IsMember(kLogLevels));
  parser
      .Add("log-calls", calls, "WHICH",
           "Log a line for these calls; slow is over 100 ms, or failed")
      ->check(CLI::IsMember(kLoggedCalls));
}

absl::Status ReadSecrets(const SecretFiles& files, ServerOptions& options) {
  absl::StatusOr<ApiKeys> keys = files.ReadApiKeys();
  absl::StatusOr<Tls> tls = files.ReadTls();
  if (!keys.ok() || !tls.ok()) return keys.ok() ? tls.status() : keys.status();
  options.api_keys = *std::move(keys);
  options.tls = *std::move(tls);
  return absl::OkStatus();
}

absl::Status CheckKeepsStrangersOut(const Flags& flags) {
  for (const std::string& address : {flags.server.listen, flags.http.listen}) {
    if (!flags.server.open() || address.empty() || IsLoopback(address)) continue;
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
  parser.Add("from", flags.from, "STORE", "sqlite:PATH or a postgresql:// URL; it is only read")
      ->required();
  parser.Add("to", flags.to, "STORE", "The same, for a database that holds no games")->required();
  if (const std::optional<int> exit_status = parser.Parse(argc, argv)) return *exit_status;
  return flags;
}

std::variant<Flags, int> ParseFlags(int argc, char** argv) {
  Flags flags;
  flags.server.threads = UsableCpus();
  std::string expire_after = "never";
  Parser parser("tictactoe-server", kDescription, kExamples);
  parser.Add("listen", flags.server.listen, "HOST:PORT", "Where to serve; port 0 is any free one")
      ->check(CheckHostAndPort);
  std::string origins;
  AddHttpFlags(parser, flags.http.listen, origins);
  parser.Add("store", flags.store, "STORE", "sqlite:PATH, a postgresql:// URL, or memory");
  std::string notifications = "on";
  parser
      .Add("store-notifications", notifications, "SWITCH",
           "Off behind a transaction pooler: PostgreSQL replicas then poll")
      ->check(CLI::IsMember({"on", "off"}));
  parser
      .Add("threads", flags.server.threads, "N",
           "Threads that serve calls; by default one for each CPU")
      ->default_str("")
      ->transform(WholeNumberUpTo(kMaxThreads));
  parser
      .Add("max-games", flags.referee.max_games, "N",
           "Games held in memory; a database store evicts idle ones")
      ->transform(WholeNumberUpTo(INT32_MAX));
  std::string cache_size = "1GiB";
  parser
      .Add("cache-size", cache_size, "SIZE",
           "With a database store, idle games leave memory above about this size")
      ->check(CheckSize);
  parser
      .Add("max-streams", flags.server.max_streams, "N",
           "Open WatchGame, WatchGames and Play streams")
      ->transform(WholeNumberUpTo(100'000'000));
  parser
      .Add("expire-after", expire_after, "DURATION",
           "Delete games with no move or ending for this long, unless a clock is running")
      ->check(CheckTimeOrNever);
  std::string connection_age = "never";
  AddConnectionAgeFlag(parser, connection_age);
  AddSecretFlags(parser, flags.secret_files);
  bool open = false;
  parser.AddSwitch("open", open,
                   "Serve beyond loopback with no keys, so that anyone may do anything");
  parser
      .Add("metrics-listen", flags.metrics_listen, "HOST:PORT", "Serve Prometheus text at /metrics")
      ->check(CheckHostAndPort);
  std::string log_level = "info";
  std::string logged_calls = "none";
  AddLogFlags(parser, log_level, logged_calls);
  if (const std::optional<int> exit_status = parser.Parse(argc, argv)) return *exit_status;
  flags.log_level = kLogLevels.at(log_level);
  flags.logged_calls = kLoggedCalls.at(logged_calls);
  flags.store_notifications = notifications == "on";
  if (const std::optional<Duration> age = ParseTime(connection_age))
    flags.server.max_connection_age = std::chrono::ceil<std::chrono::milliseconds>(*age);
  flags.http.origins = ParseOrigins(origins).value();
  // Evicting from the memory store would free only the copy.
  flags.referee.max_bytes = flags.store == "memory" ? INT64_MAX : ParseSize(cache_size).value();
  flags.referee.expire_after = ParseTime(expire_after);
  absl::Status status = ReadSecrets(flags.secret_files, flags.server);
  if (!open) status.Update(CheckKeepsStrangersOut(flags));
  if (status.ok()) return flags;
  std::cerr << "tictactoe-server: " << status.message() << "\n";
  return kBadUsage;
}

}  // namespace tictactoe::service
