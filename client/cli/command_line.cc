#include <unistd.h>

#include <CLI/CLI.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/help.h"
#include "client/cli/options.h"

namespace tictactoe::cli {
namespace {

std::string NameIn(absl::string_view usage) {
  usage = absl::StripSuffix(absl::StripPrefix(usage, "["), "]");
  return std::string(absl::StripSuffix(usage.substr(0, usage.find(' ')), "..."));
}

void AddToApp(const Option& option, CLI::App& app) {
  const std::string name = option.name();
  const bool positional = option.positional();
  const auto read = [&option](const std::string& text) {
    if (const std::string problem = option.read(text); !problem.empty())
      throw CLI::ValidationError(problem);
  };
  CLI::Option* added = nullptr;
  if (option.usage.ends_with("...")) {
    const auto read_all = [read](const std::vector<std::string>& texts) {
      std::ranges::for_each(texts, read);
    };
    added = app.add_option_function<std::vector<std::string>>(name, read_all, option.help)
                ->allow_extra_args(positional);
  } else if (positional || !option.value_name().empty()) {
    added = app.add_option_function<std::string>(name, read, option.help);
  } else {
    added = app.add_flag_callback(
        name, [read] { read(""); }, option.help);
  }
  added->type_name(option.value_name())->required(positional && option.usage[0] != '[');
  if (!option.environment_variable.empty()) added->envname(option.environment_variable);
  if (!option.excludes.empty()) added->excludes(option.excludes);
}

// What the options that every command takes say.
struct Settings {
  ClientOptions client;
  bool use_tls = false;
  TlsOptions tls;
  bool json = false;
};

std::vector<Option> CommonOptions(Settings& settings) {
  Command any;
  any.Add("--server ADDR", settings.client.servers, ParseServers,
          "HOST:PORT, or several with commas; by default " + settings.client.servers.front())
      .environment_variable = "TICTACTOE_SERVER";
  any.Add("--token SECRET", settings.client.token, ParseAnyText, "An API key or a token")
      .environment_variable = "TICTACTOE_TOKEN";
  any.AddFlag("--tls", settings.use_tls, "Use TLS, trusting the system's authorities");
  any.Add("--tls-ca FILE", settings.tls.ca_file, ParsePath,
          "Use TLS, trusting this PEM file instead");
  any.Add("--tls-cert FILE", settings.tls.cert_file, ParsePath,
          "A PEM certificate, for mutual TLS");
  any.Add("--tls-key FILE", settings.tls.key_file, ParsePath, "That certificate's PEM key");
  any.AddFlag("--plaintext", settings.client.plaintext,
              "Send the token to another machine without TLS")
      .environment_variable = "TICTACTOE_PLAINTEXT";
  any.AddFlag("--json", settings.json, "Print JSON, an object a line");
  return any.options;
}

// The options that reach the same server again, leaving out what the environment gives, and the
// secret.
std::string ConnectionOptions(const Settings& settings) {
  const auto given = [](const char* variable) {
    return absl::NullSafeStringView(std::getenv(variable));
  };
  const std::string servers = absl::StrJoin(settings.client.servers, ",");
  const std::string usual(given("TICTACTOE_SERVER").empty() ? ClientOptions().servers.front()
                                                            : given("TICTACTOE_SERVER"));
  const std::pair<const char*, std::string> values[] = {
      {"--server", servers == usual ? "" : servers},
      {"--token", settings.client.token == given("TICTACTOE_TOKEN") ? "" : "SECRET"},
      {"--tls-ca", settings.tls.ca_file},
      {"--tls-cert", settings.tls.cert_file},
      {"--tls-key", settings.tls.key_file}};
  std::string options = settings.use_tls ? " --tls" : "";
  if (settings.client.plaintext) options += " --plaintext";
  for (const auto& [name, value] : values) {
    const bool plain = std::ranges::all_of(
        value, [](char c) { return absl::ascii_isalnum(c) || absl::StrContains("_-.,:/", c); });
    if (!value.empty())
      absl::StrAppend(
          &options, " ", name, " ",
          plain ? value
                : absl::StrCat("'", absl::StrReplaceAll(Printable(value), {{"'", "'\\''"}}), "'"));
  }
  return options;
}

Exit Run(const Command& command, Settings settings) {
  const TlsOptions& tls = settings.tls;
  if (settings.use_tls || !(tls.ca_file + tls.cert_file + tls.key_file).empty())
    settings.client.tls = tls;
  const Context context{Client(settings.client), settings.json, Terminal::Of(STDOUT_FILENO),
                        ConnectionOptions(settings)};
  const absl::Status usable = context.client.CheckOptions();
  if (usable.ok()) return command.run(context);
  Explain(usable);
  return Exit::kBadInput;
}

// Gives the arguments last first, as CLI11 takes them. Any process can read a command line, so this
// wipes what follows --token there, inside an entrant's command too.
std::vector<std::string> TakeArguments(int argc, char** argv) {
  constexpr std::string_view kOption = "--token";
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const size_t option = arguments[i].find(kOption);
    size_t secret = option == std::string::npos ? arguments[i].size() : option + kOption.size();
    if (i > 0 && arguments[i - 1] == kOption) secret = 0;
    std::fill(argv[i + 1] + secret, argv[i + 1] + arguments[i].size(), '\0');
  }
  return {arguments.rbegin(), arguments.rend()};
}

}  // namespace

std::string Option::name() const { return NameIn(usage); }

std::string Option::value_name() const {
  const std::pair<std::string, std::string> words =
      absl::StrSplit(absl::StripSuffix(usage, "..."), ' ');
  return words.second;
}

std::string BadValue(const std::string& usage, const std::string& text, const std::string& help) {
  // An option without its value takes the next word, and an error must not quote a token.
  if (text.starts_with("--token")) return NameIn(usage) + " needs a value. " + help;
  const size_t token = text.find("--token");
  const std::string quoted = token == std::string::npos ? text : text.substr(0, token) + "...";
  return NameIn(usage) + " can't be '" + quoted + "'. " + help;
}

Exit RunCommandLine(int argc, char** argv, std::vector<Command> commands) {
  CLI::App app("", "tictactoe");
  app.fallthrough()->require_subcommand(0, 1);
  app.set_version_flag("--version", "tictactoe " TICTACTOE_VERSION);
  Settings settings;
  const std::vector<Option> common = CommonOptions(settings);
  for (const Option& option : common) AddToApp(option, app);
  commands.push_back({"completion", "Print the script with which Bash completes this command",
                      ">> ~/.bash_completion"});
  app.formatter_fn([&](const CLI::App*, const std::string&, CLI::AppFormatMode) {
    return ProgramHelp(commands, common);
  });
  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    CLI::App* added =
        app.add_subcommand(command.name, command.help)->callback([&] { chosen = &command; });
    added->formatter_fn([&](const CLI::App*, const std::string&, CLI::AppFormatMode) {
      return CommandHelp(command);
    });
    for (const Option& option : command.options) AddToApp(option, *added);
  }
  try {
    app.parse(TakeArguments(argc, argv));
    if (chosen == nullptr) throw CLI::RequiredError("A command");
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return Exit::kDone;
  } catch (const CLI::ParseError& error) {
    return BadUsage(error.what());
  }
  if (chosen->name != "completion") return Run(*chosen, settings);
  std::cout << BashCompletion(commands, common);  // This needs no usable connection.
  return Exit::kDone;
}

}  // namespace tictactoe::cli
