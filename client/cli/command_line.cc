#include <unistd.h>

#include <CLI/CLI.hpp>

#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/cli/options.h"

namespace tictactoe::cli {
namespace {

constexpr char kExamples[] = R"(Examples:
  tictactoe play --level medium            Play against the bot
  tictactoe play --game connect-four       Or gomoku, or renju
  tictactoe replay client/examples         Referee every script in a folder
  tictactoe new --id demo --size 15 --win 5
  tictactoe move demo 7 7                  Rows and columns count from 0
  tictactoe watch demo

Exit status: 0 done; 1 refused, or an expectation failed; 2 bad usage or an
unreadable script; 3 the server can't be reached or failed.)";

std::string NameIn(absl::string_view usage) {
  usage = absl::StripSuffix(absl::StripPrefix(usage, "["), "]");
  return std::string(absl::StripSuffix(usage.substr(0, usage.find(' ')), "..."));
}

void AddToApp(const Option& option, CLI::App& app) {
  const std::string name = NameIn(option.usage);
  const bool positional = name[0] != '-';
  const std::pair<std::string, std::string> words =
      absl::StrSplit(absl::StripSuffix(option.usage, "..."), ' ');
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
  } else if (positional || !words.second.empty()) {
    added = app.add_option_function<std::string>(name, read, option.help);
  } else {
    added = app.add_flag_callback(
        name, [read] { read(""); }, option.help);
  }
  added->type_name(words.second)->required(positional && option.usage[0] != '[');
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
  any.Add("--token SECRET", settings.client.token, ParseAnyText, "An API key or a seat token")
      .environment_variable = "TICTACTOE_TOKEN";
  any.AddFlag("--tls", settings.use_tls, "Use TLS, trusting the system's authorities");
  any.Add("--tls-ca FILE", settings.tls.ca_file, ParsePath,
          "Use TLS, trusting this PEM file instead");
  any.Add("--tls-cert FILE", settings.tls.cert_file, ParsePath,
          "A PEM certificate, for mutual TLS");
  any.Add("--tls-key FILE", settings.tls.key_file, ParsePath, "That certificate's PEM key");
  any.AddFlag("--json", settings.json, "Print JSON, an object a line");
  return any.options;
}

Exit Run(const Command& command, Settings settings) {
  const TlsOptions& tls = settings.tls;
  if (settings.use_tls || !(tls.ca_file + tls.cert_file + tls.key_file).empty())
    settings.client.tls = tls;
  const Context context{Client(settings.client), settings.json, Terminal::Of(STDOUT_FILENO)};
  const absl::Status usable = context.client.CheckOptions();
  if (usable.ok()) return command.run(context);
  Explain(usable);
  return Exit::kBadInput;
}

}  // namespace

std::string BadValue(const std::string& usage, const std::string& text, const std::string& help) {
  // An option without its value takes the next word, and an error must not quote a token.
  if (text.starts_with("--token")) return NameIn(usage) + " needs a value. " + help;
  return NameIn(usage) + " can't be '" + text + "'. " + help;
}

Exit RunCommandLine(int argc, char** argv, const std::vector<Command>& commands) {
  CLI::App app("Plays, replays and watches games on a tictactoe-server.", "tictactoe");
  app.footer(kExamples)->fallthrough()->require_subcommand(0, 1);
  app.set_version_flag("--version", "tictactoe " TICTACTOE_VERSION);
  Settings settings;
  const std::vector<Option> common = CommonOptions(settings);
  for (const Option& option : common) AddToApp(option, app);
  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    CLI::App* added =
        app.add_subcommand(command.name, command.help)->callback([&] { chosen = &command; });
    added->footer("The options of `tictactoe --help` work here too.\n\nExample: tictactoe " +
                  command.name + " " + command.example);
    for (const Option& option : command.options) AddToApp(option, *added);
  }
  try {
    app.parse(argc, argv);
    if (chosen == nullptr) throw CLI::RequiredError("A command");
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return Exit::kDone;
  } catch (const CLI::ParseError& error) {
    return BadUsage(error.what());
  }
  return Run(*chosen, settings);
}

}  // namespace tictactoe::cli
