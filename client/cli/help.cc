#include "client/cli/help.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"

namespace tictactoe::cli {
namespace {

constexpr int kWidth = 80;
constexpr int kHelpColumn = 24;

constexpr char kExamples[] = R"(
Examples:
  tictactoe play --level medium            Play against the bot
  tictactoe play --game connect-four       Or gomoku, or renju
  tictactoe replay client/examples         Referee every script in a folder
  tictactoe new --id demo --size 15 --win 5
  tictactoe move demo 7 7                  Rows and columns count from 0
  tictactoe watch demo

Exit status: 0 done; 1 refused, or an expectation failed; 2 bad usage or an
unreadable script; 3 the server can't be reached or failed.
)";

// Bash splits `--game=x` into three words. The rules go between the two parts.
constexpr char kCompletionStart[] = R"bash(_tictactoe() {
  local typed=${COMP_WORDS[COMP_CWORD]} option=${COMP_WORDS[COMP_CWORD - 1]} command='' word words=''
  [[ $typed == = ]] && typed=''
  [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}
  for word in "${COMP_WORDS[@]:1:COMP_CWORD - 1}"; do
    [[ ! $command && " %s " == *" $word "* ]] && command=$word
  done
  case "$command $option $typed" in
)bash";
constexpr char kCompletionEnd[] = R"bash(  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}
complete -F _tictactoe tictactoe
)bash";

std::string Row(absl::string_view term, absl::string_view help) {
  if (term.size() > kHelpColumn - 4) return absl::StrCat("  ", term, "\n", Row("", help));
  return Wrap(absl::StrFormat("  %-*s  %s", kHelpColumn - 4, term, help), kWidth, kHelpColumn) +
         "\n";
}

std::string Rows(const std::vector<Option>& options) {
  std::string rows;
  for (const Option& option : options) {
    const std::string& variable = option.environment_variable;
    rows += Row(absl::StripSuffix(option.usage, "..."),
                option.help + (variable.empty() ? "" : ". Also read from " + variable));
  }
  return rows;
}

// What to offer after `command`, which is empty before there is one.
std::string CompletionRules(const std::string& command, const std::vector<Option>& options,
                            std::vector<std::string> words) {
  const auto rule = [&](absl::string_view pattern, bool files,
                        const std::vector<std::string>& offers) {
    return absl::StrFormat(
        "    '%s '%s) %s ;;\n", command, pattern,
        files ? "compopt -o default 2>/dev/null" : "words='" + absl::StrJoin(offers, " ") + "'");
  };
  std::string rules;
  std::vector<std::string> names = {"--help"};
  bool takes_files = false;
  for (const Option& option : options) {
    if (option.positional()) {
      takes_files |= option.name() == "FILE";
      words.insert(words.end(), option.choices.begin(), option.choices.end());
      continue;
    }
    names.push_back(option.name());
    if (!option.value_name().empty())
      rules +=
          rule(absl::StrCat("'", option.name(), " '*"),
               option.value_name() == "FILE" || option.value_name() == "FOLDER", option.choices);
  }
  return rules + rule("*' -'*", false, names) + rule("*", takes_files, words);
}

}  // namespace

std::string ProgramHelp(const std::vector<Command>& commands, const std::vector<Option>& common) {
  std::string text =
      "Plays, replays and watches games on a tictactoe-server.\n\nUsage: tictactoe COMMAND "
      "[OPTION...]\n\nCommands:\n";
  for (const Command& command : commands) text += Row(command.name, command.help);
  return absl::StrCat(text, "\nOptions for every command:\n", Rows(common),
                      Row("--help", "Print this, or a command's own options"),
                      Row("--version", "Print the version"), kExamples);
}

std::string CommandHelp(const Command& command) {
  std::string usage = "Usage: tictactoe " + command.name;
  for (const Option& option : command.options) {
    if (option.positional()) absl::StrAppend(&usage, " ", option.usage);
  }
  return absl::StrCat(
      Wrap(command.help + ".", kWidth, 0), "\n\n", usage, " [OPTION...]\n\n", Rows(command.options),
      command.options.empty() ? "" : "\n", "The options of `tictactoe --help` work here too.\n\n",
      Wrap("Example: tictactoe " + command.name + " " + command.example, kWidth, 4), "\n");
}

std::string BashCompletion(const std::vector<Command>& commands,
                           const std::vector<Option>& common) {
  std::vector<std::string> names;
  std::string rules;
  for (const Command& command : commands) {
    names.push_back(command.name);
    std::vector<Option> options = command.options;
    options.insert(options.end(), common.begin(), common.end());
    rules += CompletionRules(command.name, options, {});
  }
  return absl::StrCat(absl::StrFormat(kCompletionStart, absl::StrJoin(names, " ")), rules,
                      CompletionRules("", common, names), kCompletionEnd);
}

}  // namespace tictactoe::cli
