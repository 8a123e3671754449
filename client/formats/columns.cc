#include "client/formats/columns.h"

#include <algorithm>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"
#include "client/formats/move_line.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

constexpr size_t kMostGameColumns = 8;

struct Names {
  absl::string_view words;
  Meaning meaning;
};

constexpr Names kNames[] = {
    {"row", {Role::kRow}},
    {"col column", {Role::kCol}},
    {"player", {Role::kPlayer}},
    {"y", {Role::kRow, 2}},
    {"x", {Role::kCol, 2}},
    {"r", {Role::kRow, 2}},
    {"c drop", {Role::kCol, 2}},
    {"cell square position pos point coord coords coordinate coordinates", {Role::kCell}},
    {"moves", {Role::kMoves}},
    {"symbol mark marker who colour color side piece stone token sign mover playedby by team",
     {Role::kPlayer, 1}},
    {"takesback", {Role::kTakesBack}},
    {"game match", {Role::kGame}},
    {"ply step movenumber moveno movenum movenr moveindex moveorder turnnumber turnno",
     {Role::kNumber}},
    {"number no num nr seq sequence order moveid movecount", {Role::kNumber, 2}},
    {"winner wonby", {Role::kWinner}},
    {"result outcome expected output returns", {Role::kWinner, 1}},
    {"size", {Role::kSize}},
    {"rows", {Role::kRows}},
    {"cols columns", {Role::kCols}},
    {"winlength inarow", {Role::kWinLength}},
    {"win connect k", {Role::kWinLength, 2}},
    {"width height n dimension exact exactlength gravity renju rules variant", {Role::kRuleLike}},
    {"move turn", {Role::kDependsOnValues, 1}},
    {"id index idx ts time timestamp date datetime playtime playedat createdat", {Role::kSequence}},
    {"round set board session", {Role::kGrouping}}};

// Around a known name, these leave its meaning as it is: `MoveRow`, `player_id`.
constexpr absl::string_view kPrefixes[] = {"",    "move",    "cell",   "board", "grid", "position",
                                           "pos", "current", "player", "game",  "final"};
constexpr absl::string_view kSuffixes[] = {"",   "id", "index", "idx",   "number", "num",
                                           "no", "nr", "pos",   "coord", "name"};

// Each name, with each prefix and suffix.
std::map<std::string, Meaning> AllNames() {
  std::map<std::string, Meaning> all;
  for (const absl::string_view prefix : kPrefixes) {
    for (const absl::string_view suffix : kSuffixes) {
      for (auto [words, meaning] : kNames) {
        const bool bare = prefix.empty() && suffix.empty();
        // `player_x` is a name, and `game_time` says nothing of order.
        if (prefix == "player" && meaning.role != Role::kPlayer) continue;
        if (!bare) meaning.doubt = std::max(meaning.doubt, 1);
        while (!words.empty()) all.emplace(absl::StrCat(prefix, TakeWord(words), suffix), meaning);
      }
    }
  }
  return all;
}

using Entries = std::vector<Column::Entry>;

template <typename Test>
int64_t CountIf(const Column& column, Test test) {
  return std::ranges::count_if(column.entries, test, &Column::Entry::text);
}

bool ReadsAs(Role role, absl::string_view typed) {
  const std::string text = FoldPunctuation(typed);
  std::vector<Step> steps;
  switch (role) {
    case Role::kPlayer:
      return SideNamed(text).has_value();
    case Role::kWinner:
      return ParseResult(0, text).ok();
    case Role::kSize:
      return ParseSize(0, text).ok();
    case Role::kCell:
      return ReadMoves(0, text, steps).ok();
    case Role::kNumber:
      return IsInteger(absl::StripSuffix(text, "."));
    case Role::kGame:
    case Role::kMoves:
    case Role::kTakesBack:
      return true;
    default:
      return IsInteger(text);
  }
}

// A column in which most values read is the one meant, and the rest are mistakes to report.
bool Fits(Role role, const Column& column) {
  const int64_t good = CountIf(column, std::bind_front(ReadsAs, role));
  const int64_t bad = std::ssize(column.entries) - good;
  return bad == 0 || good > bad + 1;
}

bool Varies(const Column& column) {
  return CountIf(column, [&](absl::string_view text) { return text != column.entries[0].text; }) >
         0;
}

// Between two values, as the sides do.
bool Alternates(const Entries& entries) {
  for (size_t i = 2; i < entries.size(); ++i) {
    if (entries[i].text != entries[i - 2].text) return false;
  }
  return entries.size() > 2 && entries[0].text != entries[1].text;
}

// Numbers go by value, and other text, such as dates, by its bytes.
bool ComesBefore(const Column::Entry& a, const Column::Entry& b) {
  double first = 0, second = 0;
  return absl::SimpleAtod(a.text, &first) && absl::SimpleAtod(b.text, &second) ? first < second
                                                                               : a.text < b.text;
}

bool Ascends(const Entries& entries) {
  return std::is_sorted(entries.begin(), entries.end(), ComesBefore);
}
bool Descends(const Entries& entries) {
  return std::is_sorted(entries.rbegin(), entries.rend(), ComesBefore);
}

// A name with doubt has a role only if its values leave none.
bool Convinces(Role role, const Column& column) {
  const Entries& entries = column.entries;
  if (role == Role::kWinLength)
    return !Varies(column) && ParseInteger(0, "", entries[0].text).value_or(0) > 1;
  if (role == Role::kWinner)
    return CountIf(column, [](absl::string_view text) { return IsAmong(text, "w"); }) ==
           0;  // White, or a win?
  if (role != Role::kNumber || Ascends(entries) || Descends(entries)) return true;
  const auto [lowest, highest] = std::ranges::minmax(entries, ComesBefore);
  const int64_t range = int64_t{ParseInteger(0, "", highest.text).value_or(0)} -
                        ParseInteger(0, "", lowest.text).value_or(0);
  return range <= 2 * std::ssize(entries) && !Alternates(entries);
}

Role RoleByValues(const Column& column) {
  const bool in_order = Ascends(column.entries) || Descends(column.entries);
  const bool all_sides = CountIf(column, [](absl::string_view text) {
                           return SideNamed(text).has_value();
                         }) == std::ssize(column.entries);
  if (Fits(Role::kNumber, column) && (in_order || !all_sides)) return Role::kNumber;
  return Fits(Role::kPlayer, column) ? Role::kPlayer : Role::kCell;
}

bool Agree(const Column& a, const Column& b, Role role) {
  return std::ranges::equal(
      a.entries, b.entries, [&](const Column::Entry& x, const Column::Entry& y) {
        return x.record == y.record &&
               (role == Role::kPlayer ? SideNamed(x.text) == SideNamed(y.text) : x.text == y.text);
      });
}

// Why a column with no role of its own might matter. Empty if it is plain that it doesn't.
absl::string_view Suspicion(Role role, const Column& column, bool has_player) {
  const Entries& entries = column.entries;
  const auto entry_count = std::ssize(entries);
  int64_t rises = 0, falls = 0;
  for (size_t i = 1; i < entries.size(); ++i) {
    rises += ComesBefore(entries[i - 1], entries[i]);
    falls += ComesBefore(entries[i], entries[i - 1]);
  }
  const std::string name = Plain(column.name);
  const bool comes_in_runs = IsAmong(name, "id gid") && rises + falls < entry_count - 1;
  const bool names_game = absl::StrContains(name, "game") || absl::StrContains(name, "match");
  if (Varies(column) && (role == Role::kGrouping || comes_in_runs || names_game))
    return "if it tells games apart, name it game";
  if (role == Role::kRuleLike || (role == Role::kGrouping && !IsInteger(entries[0].text) &&
                                  ParseSize(0, entries[0].text).ok()))
    return "if it states a rule, give that as an option";
  if ((role == Role::kSequence || name.empty()) && falls > rises)
    return "if the newest move comes first, add a column of move numbers";
  const bool sides = CountIf(column, [](absl::string_view text) {
                       return !IsInteger(text) && SideNamed(text);
                     }) == entry_count;
  return !has_player && (sides || Alternates(entries)) ? "if it gives the player, name it player"
                                                       : "";
}

// Whether a column named `game` says which game a row is of, and not its kind or its state.
bool NamesGames(const Column& column) {
  const auto is_other = [](absl::string_view text) {
    return IsAmong(Plain(text), "true false on over gomoku renju connect4 connectfour");
  };
  return CountIf(column, is_other) < std::ssize(column.entries);
}

struct Candidate {
  const Column* column;
  int doubt;
  bool fits;
};

// Null if none will do.
absl::StatusOr<const Column*> Choose(Role role, std::vector<Candidate> candidates,
                                     Reading& reading) {
  std::ranges::stable_sort(candidates, {},
                           [](const Candidate& each) { return std::pair(!each.fits, each.doubt); });
  const Candidate& best = candidates.front();
  const bool makes_move = role == Role::kRow || role == Role::kCol || role == Role::kPlayer;
  if (!best.fits) {
    // Reading it gives the error, with its line.
    if (makes_move && (best.doubt == 0 || role != Role::kPlayer)) return best.column;
    const Entries& entries = best.column->entries;
    const auto odd =
        std::ranges::find_if_not(entries, std::bind_front(ReadsAs, role), &Column::Entry::text);
    reading.Warn(best.column->line, "the column ", Quote(best.column->name),
                 " was skipped, since it holds values such as ",
                 Quote((odd == entries.end() ? entries.back() : *odd).text));
    return nullptr;
  }
  for (const Candidate& rival : candidates) {
    if (!rival.fits || Agree(*best.column, *rival.column, role)) continue;
    const std::string conflict = absl::StrCat("the columns ", Quote(best.column->name), " and ",
                                              Quote(rival.column->name), " disagree");
    if (makes_move && rival.doubt == best.doubt)
      return ErrorAt(rival.column->line, conflict, "; rename or remove one");
    reading.Warn(rival.column->line, conflict, ", and the first was used");
  }
  return best.column;
}

}  // namespace

Meaning MeaningOf(absl::string_view name) {
  constexpr size_t kLongestName = 40;
  static const auto& all = *new std::map(AllNames());
  if (name.size() > kLongestName) return {};
  const auto found = all.find(Plain(name) + (absl::StrContains(name, '#') ? "number" : ""));
  return found == all.end() ? Meaning() : found->second;
}

absl::StatusOr<std::multimap<Role, const Column*>> ChooseColumns(const std::vector<Column>& columns,
                                                                 Reading& reading) {
  const bool has_col = std::ranges::any_of(
      columns, [](const Column& each) { return MeaningOf(each.name).role == Role::kCol; });
  std::multimap<Role, const Column*> chosen;
  std::map<Role, std::vector<Candidate>> candidates;
  std::vector<std::pair<Role, const Column*>> skipped;
  for (const Column& column : columns) {
    if (column.entries.empty()) continue;
    auto [role, doubt] = MeaningOf(column.name);
    if (role == Role::kDependsOnValues) role = RoleByValues(column);
    if (!has_col && Plain(column.name) == "columns") role = Role::kMoves;
    if (role == Role::kGame && !NamesGames(column)) role = Role::kRuleLike;
    if (role == Role::kGame) {
      if (chosen.size() == kMostGameColumns)
        return ErrorAt(column.line, "too many columns name the game");
      chosen.emplace(role, &column);
    } else if (role < Role::kRuleLike) {
      candidates[role].push_back(
          {&column, doubt, Fits(role, column) && (doubt == 0 || Convinces(role, column))});
    } else {
      skipped.emplace_back(role, &column);
    }
  }
  for (const auto& [role, rivals] : candidates) {
    ASSIGN_OR_RETURN(const Column* const column, Choose(role, rivals, reading));
    if (column != nullptr) chosen.emplace(role, column);
  }
  for (const auto& [role, column] : skipped) {
    const absl::string_view advice = Suspicion(role, *column, chosen.contains(Role::kPlayer));
    if (!advice.empty())
      reading.Warn(column->line, "the column ", Quote(column->name), " was skipped; ", advice);
  }
  return chosen;
}

}  // namespace tictactoe::formats
