#include "client/formats/script.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "client/formats/json_value.h"
#include "client/formats/native.h"
#include "client/formats/readers.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

// LeetCode's examples may sit in the `#` comments of a program, or of a native script.
bool HasExample(absl::string_view text, bool (*has)(absl::string_view)) {
  if (!has(text)) return false;
  std::string uncommented;
  int native_lead = 0;  // Native statements less other lines.
  for (Lines lines(text); lines.Next();) {
    const absl::string_view statement = WithoutComment(lines.text());
    if (statement.empty()) continue;
    native_lead += IsNativeLine(statement) ? 1 : -1;
    absl::StrAppend(&uncommented, statement, "\n");
  }
  return uncommented.empty() || native_lead < 0 || has(uncommented);
}

// As typed first, so that a full-width comma or a curly quote in a note splits no cell.
std::optional<TableStart> FindTable(absl::string_view typed, absl::string_view folded,
                                    ReadOptions options) {
  for (const HeaderMatch match : {HeaderMatch::kPlain, HeaderMatch::kComplete}) {
    std::optional<TableStart> table = FindTable(typed, match, options);
    if (!table && folded != typed) table = FindTable(folded, match, options);
    if (table) return table;
  }
  return std::nullopt;
}

// Any format may have been copied with Markdown's lines around it, such as ```json.
void BlankFences(std::string& text) {
  for (Lines lines(text); lines.Next();) {
    const absl::string_view line = lines.text();
    if (absl::StartsWith(line, "```") &&
        std::ranges::all_of(Trim(line, "` "), absl::ascii_isalpha)) {
      std::fill_n(text.begin() + (line.data() - text.data()), line.size(), ' ');
    }
  }
}

bool MentionsMoves(absl::string_view json) {
  const bool has_key =
      std::ranges::any_of(std::array{"moves", "row", "cell"}, [&](const char* key) {
        return absl::StrContains(json, absl::StrCat(key, "\"")) ||
               absl::StrContains(json, absl::StrCat(key, "'"));
      });
  return has_key || IsInteger(TakeWord(json));
}

// Formats are tried from the least mistakable to the most.
Games ReadGames(absl::string_view bytes, Reading& reading) {
  if (bytes.size() > kMaxScriptBytes)
    return ErrorAt(1, "the file is over the limit of ", kMaxScriptBytes >> 20, " MiB");
  ASSIGN_OR_RETURN(std::string typed, DecodeText(bytes));
  BlankFences(typed);
  if (IsSgf(typed)) return ReadSgf(typed, reading);
  const std::string text = FoldPunctuation(typed);

  // Before tables, because the code around an example can hold `move(self, row, col, player)`.
  if (HasExample(text, HasLeetCodeInput)) return ReadLeetCode(text);
  absl::StatusOr<std::vector<JsonValue>> json = ParseJson(typed);
  if (!json.ok() && text != typed) json = ParseJson(text);
  Games from_json = json.ok() ? ReadJson(*json, reading) : json.status();
  if (from_json.ok()) return from_json;
  reading.warnings.clear();
  const bool is_json = LooksLikeJson(text);
  if (!is_json) {
    if (HasExample(text, HasLeetCodeCalls)) return ReadLeetCodeCalls(text, reading);
    if (const std::optional<TableStart> table = FindTable(typed, text, reading.options))
      return ReadTable(*table, reading);
    if (IsPsq(text)) return ReadPsq(text, reading);
  }

  Games games = ReadNative(text, reading);
  if (games.ok() && !games->empty()) return games;
  // Settings in something like JSON are no game, but broken JSON with moves in it is a damaged one.
  if (is_json && !json.ok() && !MentionsMoves(text))
    return absl::NotFoundError(json.status().message());
  if (is_json || (json.ok() && !json->empty())) return from_json;
  // A header that lacks a column explains the failure better than the title above it does.
  const std::optional<TableStart> table = FindTable(text, HeaderMatch::kPartial, reading.options);
  return table ? ReadTable(*table, reading) : games;
}

void CountFromZero(Move& move) {
  const auto lower = [](int& number) { number = std::max(number, INT32_MIN + 1) - 1; };
  if (move.form == Move::Form::kRowAndCol) lower(move.row);
  if (move.form != Move::Form::kLettered) lower(move.col);
}

void CountFromZero(ScriptGame& game) {
  game.origin = ScriptGame::Origin::kTakenAsOne;
  for (Step& step : game.steps) {
    if (auto* move = std::get_if<Move>(&step.action)) CountFromZero(*move);
  }
  if (!game.rules.opening) return;
  for (Move& cell : *game.rules.opening) CountFromZero(cell);
}

}  // namespace

StatedRules Overlay(const StatedRules& under, StatedRules over) {
  if (!over.size) over.size = under.size;
  if (!over.win_length) over.win_length = under.win_length;
  if (!over.turns) over.turns = under.turns;
  if (!over.opening) over.opening = under.opening;
  for (const auto& [name, rule] : kSwitches) over.*rule |= under.*rule;
  return over;
}

absl::StatusOr<Script> ReadScript(absl::string_view name, absl::string_view bytes,
                                  ReadOptions options) {
  Reading reading{options};
  Games games = ReadGames(bytes, reading);
  if (games.ok() && games->empty()) games = NoGameAt(1);
  const std::string prefix = Printable(name) + ":";
  if (!games.ok())
    return absl::Status(games.status().code(), absl::StrCat(prefix, games.status().message()));
  for (std::string& warning : reading.warnings) warning.insert(0, prefix);
  for (ScriptGame& game : *games) {
    if (options.from_one && game.origin != ScriptGame::Origin::kKnown) CountFromZero(game);
  }
  return Script{*std::move(games), std::move(reading.warnings)};
}

}  // namespace tictactoe::formats
