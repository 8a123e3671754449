#include "client/formats/rows/names.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "client/formats/notation/words.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

struct KnownNames {
  Role role;
  absl::string_view names;  // The best first, which is also the role's own name.
  absl::string_view names_beside_moves;
};

constexpr KnownNames kKnownNames[] = {
    {Role::kRow, "row y r"},
    {Role::kCol, "col column x c drop"},
    {Role::kCell, "cell coordinate coordinates coord coords square position pos point action move"},
    {Role::kPlayer, "player symbol mark colour color side who piece stone mover move turn"},
    {Role::kOrder, "order ply step move turn number no seq"},
    {Role::kTakesBack, "takes_back"},
    {Role::kMoves, "moves history move_history columns"},
    {Role::kGame, "game match"},
    {Role::kPlayer1,
     "player_1 players_1 p1 player_x x_player black black_player red x model_1 model_x "
     "first_player"},
    {Role::kPlayer2,
     "player_2 players_2 p2 player_o o_player white white_player yellow o model_2 model_o "
     "second_player"},
    {Role::kSideOfPlayer1,
     "player_1_side player_1_symbol player_1_mark player_1_color player_1_colour players_1_side "
     "players_1_symbol players_1_mark players_1_color players_1_colour"},
    {Role::kDate, "date datetime played_at create_time created_at start_time timestamp"},
    {Role::kNote, "note"},
    {Role::kWinner, "winner won_by winning_player victor winner_colour winner_color winner_symbol"},
    {Role::kResult, "result outcome expected"},
    {Role::kState, "state status"},
    {Role::kEndReason, "end_reason termination ending"},
    {Role::kReason, "reason"},
    {Role::kMaybeResult, "loser score resigned draw is_draw black_won white_won x_won o_won"},
    {Role::kPreset, "preset game variant game_type rules ruleset"},
    {Role::kSize, "size grid_size", "n"},
    {Role::kRows, "rows", "height"},
    {Role::kCols, "cols columns", "width"},
    {Role::kWinLength, "win_length win in_a_row", "k connect"},
    {Role::kTurns, "turn_order turns"},
    {Role::kFirstPlayer, "", "starting_player first_player first"},
    {Role::kOpening, "opening"},
    {Role::kExact, "exact_length exact"},
    {Role::kGravity, "gravity"},
    {Role::kRenju, "renju"},
    {Role::kIllegalLoses, "illegal_move_loses illegal_loses"},
    {Role::kMaybeGame, "round set board session episode trial uuid game_uuid id"},
    {Role::kMaybeOrder, "time timestamp date datetime ts id index"},
    {Role::kValidity,
     "valid is_valid move_valid legal is_legal accepted invalid illegal outcome move_outcome "
     "status move_status"},
    {Role::kHarmless, "version seed duration total_moves move_count num_moves time_control"}};

// Around a known name, these leave its meaning as it is: `MoveRow`, `player_id`.
constexpr absl::string_view kPrefixes[] = {"", "move", "game", "board", "final", "current"};
constexpr absl::string_view kSuffixes[] = {"",      "name",   "model", "id",
                                           "index", "number", "num",   "no"};
// So does being nested in an object of one of these names: `rules.size`, `cell.x`.
constexpr absl::string_view kContainers =
    "game gameinfo info meta metadata rules board settings config players player move cell "
    "position action result outcome summary final end";
// Any text may be a label's key.
constexpr absl::string_view kNeverRead = "labels clock";

constexpr int kRanksInARole = 100;
constexpr size_t kLongestName = 200;

using Table = std::multimap<std::string, Meaning>;

void AddSpellings(absl::string_view name, Meaning meaning, Table& table) {
  for (const absl::string_view prefix : kPrefixes) {
    for (const absl::string_view suffix : kSuffixes) {
      const bool is_bare = prefix.empty() && suffix.empty();
      if (!is_bare && IsNeverRead(meaning.role)) continue;
      if (!suffix.empty() && !MayHaveSuffix(meaning.role)) continue;
      // `move` may be a cell, but `move_number` is not.
      if (!is_bare && IsAmong(name, "move turn") && meaning.role != Role::kOrder) continue;
      Meaning spelt = meaning;
      if (!is_bare) spelt.rank += kRanksInARole;
      table.emplace(Plain(absl::StrCat(prefix, name, suffix)), spelt);
    }
  }
}

Table AllSpellings() {
  Table table;
  for (auto [role, names, names_beside_moves] : kKnownNames) {
    int rank = 0;
    while (!names.empty()) AddSpellings(TakeWord(names), {role, ++rank}, table);
    while (!names_beside_moves.empty())
      AddSpellings(TakeWord(names_beside_moves), {role, ++rank, true}, table);
  }
  return table;
}

// Looks up each end of a path, from the longest. A name that stands deeper ranks after the others.
std::vector<Meaning> KnownMeanings(absl::string_view name) {
  static const Table& table = *new Table(AllSpellings());
  if (name.size() > kLongestName) return {};
  std::vector<std::string> path = absl::StrSplit(Normalize(name), '.', absl::SkipWhitespace());
  for (std::string& part : path)
    part = Plain(part) + (absl::StrContains(part, '#') ? "number" : "");
  std::vector<Meaning> meanings;
  bool in_result = false;
  for (size_t depth = 0; depth < path.size() && meanings.empty(); ++depth) {
    if (IsAmong(path[depth], kNeverRead)) return {{Role::kHarmless}};
    const bool is_contained = depth == 0 || IsAmong(path[depth - 1], kContainers);
    const auto [first, last] =
        table.equal_range(absl::StrJoin(path.begin() + depth, path.end(), ""));
    for (auto known = first; known != last; ++known) {
      Meaning meaning = known->second;
      meaning.rank += 2 * kRanksInARole * static_cast<int>(depth);
      // A result has a winner and a reason, but its `black` or its `row` is something else.
      if (is_contained && (!in_result || IsOfResult(meaning.role))) meanings.push_back(meaning);
    }
    in_result |= IsAmong(path[depth], "winner result outcome");
  }
  if (meanings.empty() && in_result) meanings.push_back({Role::kMaybeResult, 1});
  return meanings;
}

// Whether naming a column for `given` means that no other is to be taken for `role`.
bool Replaces(Role given, bool names_none, Role role) {
  if (given == role) return true;
  if (given == Role::kWinner) return names_none && IsOfResult(role);
  if (names_none) return false;
  if (given == Role::kCell) return role == Role::kRow || role == Role::kCol;
  return (given == Role::kRow || given == Role::kCol) && role == Role::kCell;
}

}  // namespace

std::optional<Role> RoleNamed(absl::string_view name) {
  for (const KnownNames& known : kKnownNames) {
    if (!IsNeverRead(known.role) && Plain(name) == Plain(NameOf(known.role))) return known.role;
  }
  return std::nullopt;
}

absl::string_view NameOf(Role role) {
  const KnownNames& known = *std::ranges::find(kKnownNames, role, &KnownNames::role);
  return FirstWord(known.names.empty() ? known.names_beside_moves : known.names);
}

bool IsCalled(absl::string_view column, absl::string_view given) {
  const std::string path = "." + Normalize(column), end = "." + Normalize(given);
  // A player may be an object, with their name in it.
  return std::ranges::any_of(std::array{"", ".name", ".model"}, [&](const char* member) {
    return absl::EndsWithIgnoreCase(path, end + member);
  });
}

const std::vector<Meaning>& Names::MeaningsOf(absl::string_view name) {
  if (const auto found = meanings_.find(name); found != meanings_.end()) return found->second;
  std::vector<Meaning> known = KnownMeanings(name), given;
  for (const auto& [role_name, column] : options_.columns) {
    const Role role = RoleNamed(role_name).value_or(Role::kHarmless);
    const bool names_none = column.empty();
    if (!names_none && IsCalled(name, column)) given.push_back({role, 0});
    for (Meaning& meaning : known) {
      if (Replaces(role, names_none, meaning.role)) meaning.role = Role::kHarmless;
    }
  }
  // `game=Player1+Round` tells games apart, and leaves the players their names.
  if (std::ranges::all_of(given, [](Meaning each) { return each.role == Role::kGame; })) {
    if (!given.empty()) std::erase_if(known, [](Meaning each) { return IsOfMove(each.role); });
    given.insert(given.end(), known.begin(), known.end());
  }
  return meanings_.emplace(name, std::move(given)).first->second;
}

bool Names::MayHold(absl::string_view name, Role role) {
  return std::ranges::count(MeaningsOf(name), role, &Meaning::role) > 0;
}

}  // namespace tictactoe::formats
