#pragma once

// The stored form of games. docs/storage.md describes it for users, who query these tables, so
// nothing here may change its meaning once released.

#include <array>
#include <optional>
#include <string>

#include "service/store/sql/database.h"

namespace tictactoe::service {

// The version of the tables.
int LatestSchemaVersion();
// Refuses a newer one.
absl::Status CheckSchemaVersion(int64_t version);

// A game's format is the lowest version of rules and log that can express it. So an older replica
// refuses a game that uses something new, rather than misjudge it, and goes on serving the rest.
inline constexpr int64_t kLatestFormat = 2;
int64_t FormatFor(const GameRecord& record);
int64_t FormatFor(const GameLog& entries);

struct Dialect {
  absl::string_view generated_key;  // The type of a primary key that ascends and is never reused.
  absl::string_view keyed_table;    // What follows a table that is only read by its primary key.
};

// Brings the tables from `version` (0 if there are none) to the latest, inside the caller's
// transaction.
void Migrate(Database& database, int64_t version, const Dialect& dialect);

inline constexpr int kEntryColumns = 7;

// In the order of the engine's enums.
inline constexpr std::array<absl::string_view, 4> kStateNames = {"in_progress", "won", "drawn",
                                                                 "aborted"};
inline constexpr std::array<absl::string_view, 5> kTurnOrderNames = {
    "unspecified", "alternate", "player_one_first", "player_two_first", "free"};

inline constexpr std::array<absl::string_view, 9> kEndReasonNames = {
    "",        "line",    "board_full",  "resignation", "timeout", "agreed_draw",
    "forfeit", "aborted", "illegal_move"};

// An entry's `kind` is one of these, or the name of an ending that the board didn't decide.
inline constexpr absl::string_view kMoveKind = "move";
inline constexpr absl::string_view kTakeBackKind = "take_back";

template <typename Enum>
absl::string_view NameOf(Enum value, absl::Span<const absl::string_view> names) {
  return names[static_cast<size_t>(value)];
}

template <typename Enum>
std::optional<Enum> Named(absl::string_view name, absl::Span<const absl::string_view> names) {
  for (size_t i = 0; i < names.size(); ++i) {
    if (!name.empty() && names[i] == name) return static_cast<Enum>(i);
  }
  return std::nullopt;
}

inline SqlValue SqlTime(std::optional<Time> time) {
  return time ? SqlValue(time->time_since_epoch().count()) : SqlValue();
}

// PostgreSQL's text can't hold U+0000, so callers' text stores it as U+0001 0, and U+0001 as
// U+0001 1.
std::string EncodeText(absl::string_view text);
// Bytes that are not UTF-8, which would make a whole reply unreadable, become U+FFFD.
std::string DecodeText(absl::string_view stored);

}  // namespace tictactoe::service
