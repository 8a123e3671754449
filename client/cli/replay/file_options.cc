#include "client/cli/replay/file_options.h"

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"
#include "client/formats/rows/names.h"

namespace tictactoe::cli {
namespace {

// `ROLE=NAME,...`, in which `game` may have `NAME+NAME`.
bool ReadColumns(const std::string& text, formats::ReadOptions& options) {
  for (const absl::string_view item : absl::StrSplit(text, ',')) {
    const size_t equals = item.find('=');
    const std::optional<formats::Role> role = formats::RoleNamed(item.substr(0, equals));
    if (!role || equals == item.npos) return false;
    const absl::string_view names = item.substr(equals + 1);
    for (const absl::string_view name :
         absl::StrSplit(names, role == formats::Role::kGame ? '+' : ','))
      options.columns.emplace_back(NameOf(*role), absl::StripAsciiWhitespace(name));
  }
  return true;
}

bool ReadCondition(const std::string& text, formats::ReadOptions& options) {
  const size_t equals = text.find('=');
  if (equals == 0 || equals == std::string::npos) return false;
  options.where.emplace_back(text.substr(0, equals), text.substr(equals + 1));
  return true;
}

}  // namespace

void AddFileOptions(CLI::App& command, std::vector<std::string>& paths,
                    formats::ReadOptions& options) {
  command.add_option("FILE", paths, "A file of games, a folder of them, or - for standard input")
      ->type_name("")
      ->required();
  AddRuleOptions(command, options.rules);
  command.add_flag("--from-one", options.from_one, "The files count rows and columns from 1");
  AddOption(
      command, "--columns", [&](const std::string& text) { return ReadColumns(text, options); },
      "Which column or JSON key holds row, col, cell, moves, player, game, order, winner, "
      "player_1, player_2 or date. game=A+B joins several")
      ->type_name("ROLE=NAME,...")
      ->take_all();
  AddOption(
      command, "--where", [&](const std::string& text) { return ReadCondition(text, options); },
      "Read only the rows or moves that have this value; may be repeated")
      ->type_name("NAME=VALUE")
      ->take_all();
}

}  // namespace tictactoe::cli
