#include "client/formats/rows/games.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "client/formats/notation/moves.h"
#include "client/formats/rows/facts.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"

namespace tictactoe::formats {
namespace {

bool IsCellNumber(absl::string_view text) {
  return IsInteger(text) && !absl::StrContains(text, ',');
}

// Whether any list of moves has too many bare numbers, or too few, to be one move.
bool ListsNumbers(const Columns& columns) {
  for (const Column* column : columns.For(Role::kMoves)) {
    for (size_t i = 0; i < column->size(); ++i) {
      const size_t count = BareNumbers(Normalize(column->text(i))).size();
      if (count == 1 || count >= kMoreThanAMove) return true;
    }
  }
  return false;
}

class GameReader {
 public:
  GameReader(const Columns& columns, Reading& reading)
      : rows_(columns.rows()),
        columns_(columns),
        reading_(reading),
        lists_numbers_(ListsNumbers(columns)) {}

  absl::Status Read(const GameRows& game_rows, Record& game) {
    RETURN_IF_ERROR(ReadRules(columns_, game_rows, reading_, game.rules));
    rules_ = Overlay(reading_.options.rules, game.rules);
    RETURN_IF_ERROR(ReadPlayersAndDate(columns_, game_rows, reading_, game));
    const Column* const so_far = ColumnOfWinnersSoFar(columns_, game_rows);
    for (const Row row : game_rows) {
      if (const Value list = columns_.Get(row, Role::kMoves); !list.text.empty()) {
        if (row == game_rows.front()) RETURN_IF_ERROR(ReadList(row, list, game));
      } else if (HasMove(columns_, row)) {
        RETURN_IF_ERROR(ReadMove(row, game));
      }
      if (so_far && row != game_rows.back())
        ReadWinnerSoFar(columns_, *so_far, row, reading_, game);
    }
    ReadResult(columns_, game_rows, reading_, game);
    return reading_.CheckSize(game);
  }

  // Call it after the last game.
  absl::Status CheckCellNumbers() {
    if (has_cell_zero_ || line_one_past_the_board_ == 0) return absl::OkStatus();
    return reading_.DoubtOrigin(line_one_past_the_board_);
  }

 private:
  std::string Text(Row row, Role role) { return columns_.Text(row, role, reading_); }

  absl::Status ReadMove(Row row, Record& game) {
    const int line = rows_.line(row);
    if (IsAmong(Text(row, Role::kTakesBack), "true 1 yes")) {
      game.steps.push_back({TakeBack{}, line});
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(Move move, ReadCell(row, game));
    ASSIGN_OR_RETURN(const int side, ReadSide(columns_, row, reading_, game));
    if (side != 0 && std::exchange(move.player, side) == 3 - side)
      return ErrorAt(line, "the move names both players");
    game.steps.push_back({move, line});
    return absl::OkStatus();
  }

  absl::StatusOr<Move> ReadCell(Row at, Record& game) {
    const int line = rows_.line(at);
    const std::string row = Text(at, Role::kRow), col = Text(at, Role::kCol);
    if (row.empty() || col.empty()) {
      if (const std::string cell = Text(at, Role::kCell); !cell.empty())
        return ReadWholeCell(line, cell, game);
    }
    const bool is_lettered = col.size() == 1 && absl::ascii_isalpha(col[0]);
    if (row.empty() && rules_.gravity && !columns_.Has(Role::kRow) && is_lettered) {
      game.origin = Record::Origin::kKnown;
      return Move{.col = absl::ascii_tolower(col[0]) - 'a', .form = Move::Form::kDrop};
    }
    if (row.empty() && rules_.gravity) {
      ASSIGN_OR_RETURN(const int number, ParseInteger(line, "col", col));
      return Move{.col = number, .form = Move::Form::kDrop};
    }
    if (!columns_.Has(Role::kRow) && !col.empty()) {
      return ErrorAt(line, "no column is known to hold the row; for Connect Four, pass --game ",
                     "connect-four, or else --columns row=NAME. The names are ", ListNames(rows_));
    }
    if (!is_lettered) return ParseMove(line, row, col, "");
    ASSIGN_OR_RETURN(const int number, ParseLength(line, "row", row));
    return LetteredCell(absl::StrCat(col, number)).value();
  }

  absl::StatusOr<Move> ReadWholeCell(int line, absl::string_view text, Record& game) {
    const bool is_number = IsCellNumber(text);
    if (!cells_are_numbers_) cells_are_numbers_ = is_number;
    if (is_number != *cells_are_numbers_) {
      return ErrorAt(line, Quote(text), " is not a cell as the file's first is, which is ",
                     is_number ? "a row and a column" : "one number");
    }
    if (!StartsAsMoves(text)) return ErrorAt(line, Quote(text), " is not a cell such as h8 or 1,2");
    const bool is_string_of_columns = rules_.gravity && IsDigits(text) && text.size() > 3;
    if (is_number && !is_string_of_columns) return NumberedCell(line, text, game);
    ASSIGN_OR_RETURN(const std::vector<Move> moves,
                     is_number ? std::vector<Move>() : ParseMoves(line, text));
    if (moves.size() == 1) return moves[0];
    return ErrorAt(line, Quote(text), " is not one move; if it is a whole game, name it moves, or ",
                   "pass --columns moves=NAME");
  }

  // Cells are numbered by rows. With gravity the numbers are columns.
  absl::StatusOr<Move> NumberedCell(int line, absl::string_view text, Record& game) {
    ASSIGN_OR_RETURN(int number, ParseInteger(line, "cell", text));
    if (rules_.gravity) return Move{.col = number, .form = Move::Form::kDrop};
    const auto [rows, cols] = SizeOf(rules_);
    game.origin = Record::Origin::kKnown;
    has_cell_zero_ |= number == 0 || reading_.options.from_one;
    if (number == int64_t{rows} * cols) line_one_past_the_board_ = line;
    if (reading_.options.from_one && number >= 0) --number;
    return Move{number / cols, number % cols};
  }

  // A whole game in one value.
  absl::Status ReadList(Row row, Value list, Record& game) {
    const int line = list.line;
    const std::string text = reading_.Normalized(line, list.text);
    if (FirstWord(text).empty()) return absl::OkStatus();
    const std::vector<absl::string_view> numbers = BareNumbers(text);
    std::vector<Move> moves;
    // As pandas saves a list, which reads as it does in JSON.
    const bool is_array = text[0] == '[' && text.find('[', 1) == text.npos;
    if (numbers.empty() || !(lists_numbers_ || is_array)) {
      ASSIGN_OR_RETURN(moves, ParseMoves(line, text));
    } else if (!is_array && (rules_.gravity || (numbers.size() == 1 && numbers[0].size() > 2))) {
      if (numbers.size() > 1 && std::ranges::any_of(numbers, [](auto n) { return n.size() > 1; }))
        return ErrorAt(line, Quote(text), " is not a string of columns, each of one digit");
      RETURN_IF_ERROR(AddStringOfColumns(line, absl::StrJoin(numbers, ""), rules_.gravity, game));
    } else {
      for (const absl::string_view number : numbers) {
        ASSIGN_OR_RETURN(moves.emplace_back(), NumberedCell(line, number, game));
      }
    }
    for (const Move& move : moves) game.steps.push_back({move, line});
    // A player beside a whole game is who opens it.
    Move* const first = game.steps.empty() ? nullptr : std::get_if<Move>(&game.steps[0].action);
    if (first && first->player == 0)
      first->player = SideNamed(Text(row, Role::kPlayer)).value_or(0);
    return absl::OkStatus();
  }

  const Rows& rows_;
  const Columns& columns_;
  Reading& reading_;
  StatedRules rules_;  // Of the game that is being read, with the options'.

  // What holds of the whole file.
  const bool lists_numbers_;
  std::optional<bool> cells_are_numbers_;
  bool has_cell_zero_ = false;
  int line_one_past_the_board_ = 0;
};

}  // namespace

Records GamesOf(const Rows& rows, const Record& base, Names& names, Reading& reading) {
  ASSIGN_OR_RETURN(const Columns columns, Columns::Choose(rows, names, reading));
  WarnOfSkippedColumns(columns, names, reading);
  ASSIGN_OR_RETURN(const std::vector<GameRows> groups, GroupIntoGames(columns, reading));
  GameReader reader(columns, reading);
  std::vector<Record> games(groups.size(), base);
  for (size_t i = 0; i < groups.size(); ++i) {
    // A game starts where its object or its table does, unless it shares that with others.
    const Row first = groups[i].front(), parent = rows.parent(first);
    const bool follows_parent = parent != kNoRow && rows.kind(parent) == Rows::Kind::kGame &&
                                (i == 0 || rows.parent(groups[i - 1].front()) != parent);
    if (groups.size() > 1 || base.line == 0)
      games[i].line = rows.line(follows_parent ? parent : first);
    RETURN_IF_ERROR(reader.Read(groups[i], games[i]));
  }
  RETURN_IF_ERROR(reader.CheckCellNumbers());
  return games;
}

}  // namespace tictactoe::formats
