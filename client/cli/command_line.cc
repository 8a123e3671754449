#include "client/cli/command_line.h"

#include <unistd.h>

#include <CLI/CLI.hpp>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "client/cli/completion.h"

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

// CLI11's help, made to fit 80 columns.
class HelpFormatter : public CLI::Formatter {
 public:
  HelpFormatter() {
    column_width(24);
    label("SUBCOMMAND", "COMMAND");
    label("Positionals", "Arguments");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    return option->get_expected_min() == 0 ? "" : " " + option->get_type_name();
  }

  std::string make_option_desc(const CLI::Option* option) const override {
    std::string text = option->get_description();
    if (!option->get_envname().empty()) text += ". Also read from " + option->get_envname();
    return Wrap(text, 80 - static_cast<int>(column_width_), 0);
  }

  std::string make_footer(const CLI::App* app) const override {
    if (app->get_parent() == nullptr) return Formatter::make_footer(app);
    return "The options of `tictactoe --help` work here too.\n\n" +
           Wrap("Example: " + app->get_footer(), 80, 4) + "\n";
  }
};

// What the options that every command takes say.
struct Settings {
  ClientOptions client;
  bool use_tls = false;
  TlsOptions tls;
  bool json = false;
};

void AddCommonOptions(CLI::App& program, Settings& settings) {
  AddOption(program, "--server", settings.client.servers, ParseServers,
            "HOST:PORT, or several with commas; by default " + settings.client.servers.front())
      ->type_name("ADDR")
      ->envname("TICTACTOE_SERVER");
  AddOption(program, "--token", settings.client.token, ParseAnyText, "An API key or a token")
      ->type_name("SECRET")
      ->envname("TICTACTOE_TOKEN");
  program.add_flag("--tls", settings.use_tls, "Use TLS, trusting the system's authorities");
  AddFile(program, "--tls-ca", settings.tls.ca_file, "Use TLS, trusting this PEM file instead");
  AddFile(program, "--tls-cert", settings.tls.cert_file, "A PEM certificate, for mutual TLS");
  AddFile(program, "--tls-key", settings.tls.key_file, "That certificate's PEM key");
  program
      .add_flag("--plaintext", settings.client.plaintext,
                "Send the token to another machine without TLS")
      ->envname("TICTACTOE_PLAINTEXT");
  program.add_flag("--json", settings.json, "Print JSON, an object a line");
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

Exit Run(const Action& action, Settings settings) {
  const TlsOptions& tls = settings.tls;
  if (settings.use_tls || !(tls.ca_file + tls.cert_file + tls.key_file).empty())
    settings.client.tls = tls;
  const Context context{Client(settings.client), settings.json, Terminal::Of(STDOUT_FILENO),
                        ConnectionOptions(settings)};
  const absl::Status usable = context.client.CheckOptions();
  if (usable.ok()) return action(context);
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

Exit RunCommandLine(int argc, char** argv, const std::vector<Command>& commands) {
  CLI::App program("Plays, replays and watches games on a tictactoe-server.", "tictactoe");
  // The commands inherit these, so they come first.
  program.fallthrough()->group("Commands")->formatter(std::make_shared<HelpFormatter>());
  program.set_help_flag("-h,--help", "Print this help");
  program.require_subcommand(0, 1)->footer(kExamples);
  program.set_version_flag("--version", "tictactoe " TICTACTOE_VERSION, "Print the version");
  Settings settings;
  AddCommonOptions(program, settings);
  std::map<const CLI::App*, Action> actions;
  for (const Command& command : commands) {
    CLI::App* added = program.add_subcommand(command.name);
    actions[added] = command.define(*added);
  }
  const CLI::App* completion =
      program.add_subcommand("completion", "Print the script with which Bash completes commands")
          ->footer("tictactoe completion >> ~/.bash_completion");
  try {
    program.parse(TakeArguments(argc, argv));
  } catch (const CLI::Success& help_or_version) {
    program.exit(help_or_version);
    return Exit::kDone;
  } catch (const CLI::ParseError& error) {
    return BadUsage(error.what());
  }
  if (program.get_subcommands().empty()) return BadUsage("A command is required");
  if (!completion->parsed()) return Run(actions.at(program.get_subcommands().front()), settings);
  std::cout << BashCompletion(program);  // This needs no usable connection.
  return Exit::kDone;
}

}  // namespace tictactoe::cli
