#include <unistd.h>

#include <nlohmann/json.hpp>

#include "client/cli/commands/commands.h"
#include "client/cli/game_record.h"
#include "client/cli/oldest_first.h"
#include "client/cli/output/refusal.h"
#include "client/lib/status_macros.h"
#include "client/match/illegal_tries.h"

namespace tictactoe::cli {
namespace {

enum class Format { kNative, kPsq, kSgf, kCsv, kJsonLines };
constexpr std::pair<const char*, Format> kFormats[] = {{"ttt", Format::kNative},
                                                       {"psq", Format::kPsq},
                                                       {"sgf", Format::kSgf},
                                                       {"csv", Format::kCsv},
                                                       {"jsonl", Format::kJsonLines}};

std::string CsvHeader() {
  std::vector<std::string> names;
  for (const Json row = ExportRowOf(v1::Game(), {}); const auto& item : row.items())
    names.push_back(item.key());
  return formats::WriteCsvLine(names);
}

std::string CsvRow(const Json& row) {
  // A name must come back whole from a file, but mustn't act on a terminal.
  static const bool is_terminal = isatty(STDOUT_FILENO) != 0;
  std::vector<std::string> cells;
  for (const Json& value : row) {
    const std::string text = value.is_string() ? value.get<std::string>()
                             : value.is_null() ? ""
                                               : value.dump();
    cells.push_back(is_terminal ? Printable(text) : text);
  }
  return formats::WriteCsvLine(cells);
}

// In psq or SGF. What they leave out is said on standard error.
absl::StatusOr<std::string> FiveInARowText(const v1::Game& game, const formats::Record& record,
                                           Format format) {
  const std::string& id = game.game_id();
  absl::StatusOr<std::string> text =
      format == Format::kPsq ? WritePsq(record) : WriteSgf(record, id);
  if (!text.ok())
    return Refusal(text.status().code(), "FORMAT_CANNOT_HOLD", text.status().message());
  if (game.status().taken_back() > 0)
    PrintError("warning: in game " + id + ", the moves that were taken back are left out");
  if (format == Format::kPsq && IsOver(game.status()) &&
      record.result->reason != formats::Result::Reason::kOnTheBoard)
    PrintError("warning: in game " + id + ", psq can't say how this game ended");
  return text;
}

absl::StatusOr<std::string> TextOf(const Client& client, const v1::Game& game, Format format) {
  ASSIGN_OR_RETURN(const std::vector<v1::PlayedMove> moves, MovesOf(client, game));
  const formats::Record record = RecordOf(game, moves);
  if (format == Format::kNative) return ScriptOf(game, record);
  if (format == Format::kCsv) return CsvRow(ExportRowOf(game, record));
  if (format == Format::kJsonLines) return JsonObjectLine(ExportRowOf(game, record));
  return FiveInARowText(game, record, format);
}

// The text of a file that has only this game.
void PrintAlone(const Context& context, const v1::Game& game, Format format, std::string text) {
  if (format == Format::kCsv) text.insert(0, CsvHeader());
  std::cout << (context.json ? JsonObjectLine({{"game_id", game.game_id()}, {"script", text}})
                             : text);
}

Exit ExportOneGame(const Context& context, const std::string& game_id, Format format) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  const absl::StatusOr<std::string> text = TextOf(context.client, found->game(), format);
  if (!text.ok()) return Fail(context, text.status());
  PrintAlone(context, found->game(), format, *text);
  return Exit::kDone;
}

Exit ExportManyGames(const Context& context, const Filter& filter, Format format) {
  Exit exit = Exit::kDone;
  int64_t printed = 0;
  const auto print = [&](const v1::Game& game) {
    if (match::IsCountOfTries(game, filter.labels)) return true;
    const absl::StatusOr<std::string> text = TextOf(context.client, game, format);
    if (ReasonOf(text.status()) == reasons::kGameNotFound) return true;
    if (!text.ok() && ExitFor(text.status()) == Exit::kServerFailed) {
      exit = Fail(context, text.status());
      return false;
    }
    if (!text.ok()) {
      ExplainLeftOut(game.game_id(), text.status());
      exit = Exit::kRefused;
    } else if (printed++ == 0 || context.json) {
      PrintAlone(context, game, format, *text);
    } else {
      std::cout << (format == Format::kNative ? "---\n" : "") << *text;
    }
    return std::cout.good();
  };
  const absl::Status listed =
      ForEachOldestFirst(context.client, filter.ToRequest<v1::ListGamesRequest>(), print);
  if (!listed.ok()) {
    exit = Fail(context, listed);
    return ReasonOf(listed) == kNoTemporaryFile ? Exit::kBadInput : exit;
  }
  if (printed == 0 && exit == Exit::kDone) {
    if (format == Format::kCsv && !context.json) std::cout << CsvHeader();
    PrintError("No games match.");
  }
  return exit;
}

}  // namespace

Action DefineExport(CLI::App& command) {
  command.description("Print a game, or all that match, as a file")
      ->footer("tictactoe export --label event=spring --format csv");
  static std::string game_id;
  static Filter filter;
  static Format format = Format::kNative;
  AddOption(command, "ID", game_id, ParseGameId,
            "The game's id. Without one, every game that the options pick, oldest first");
  AddChoice(command, "--format", format, kFormats,
            "By default ttt. psq and sgf are for five in a row");
  AddFilterOptions(command, filter);
  return [](const Context& context) {
    if (game_id.empty()) return ExportManyGames(context, filter, format);
    if (!filter.empty())
      return BadUsage("export takes either a game's ID, or --label and --player to pick games");
    return ExportOneGame(context, game_id, format);
  };
}

}  // namespace tictactoe::cli
