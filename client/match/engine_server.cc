#include "client/match/engine_server.h"

#include <iostream>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"
#include "client/match/stone_order.h"
#include "client/match/stored_games.h"
#include "client/players/gomocup_engine.h"

namespace tictactoe::match {
namespace {

using players::ParseGomocupCell;

constexpr int kExactBit = 1, kRenjuBit = 4;
constexpr int kMaxBatchMoves = 1024;
constexpr int kMaxOrdersTried = 32;

using Words = std::pair<std::string, std::string>;

// The first word in capitals, and the rest.
Words Split(absl::string_view line) {
  const Words words = absl::StrSplit(absl::StripAsciiWhitespace(line), absl::MaxSplits(' ', 1));
  return {absl::AsciiStrToUpper(words.first),
          std::string(absl::StripAsciiWhitespace(words.second))};
}

std::string Error(absl::string_view why) { return "ERROR " + formats::Printable(why); }

class Brain {
 public:
  Brain(const Client& client, v1::BotLevel level) : client_(client), level_(level) {}

  // Empty if the line has no answer.
  std::string Answer(absl::string_view line) {
    const auto [command, rest] = Split(line);
    if (command.empty()) return "";
    if (reading_board_) return command == "DONE" ? Think() : ReadStone(line);
    if (command == "START") return Start(rest + "," + rest);
    if (command == "RECTSTART") return Start(rest);
    if (command == "ABOUT") return R"(name="tictactoe", version=")" TICTACTOE_VERSION "\"";
    if (command == "BEGIN") return Think();
    if (command == "INFO") {
      if (const Words info = Split(rest);
          info.first == "RULE" && !absl::SimpleAtoi(info.second, &rule_))
        rule_ = -1;
      return "";
    }
    if (command == "RESTART" || command == "BOARD") {
      stones_ = {};
      reading_board_ = command == "BOARD";
      return reading_board_ ? "" : "OK";
    }
    if (command != "TURN" && command != "TAKEBACK") return "UNKNOWN " + formats::Quote(command);
    const std::optional<v1::Cell> cell = ParseGomocupCell(rest);
    if (!cell) return Error(formats::Quote(rest) + " is not a cell such as 7,7");
    if (command == "TURN") {
      stones_[kTheirs].push_back(*cell);
      std::string answer = Think();
      if (answer.starts_with("ERROR")) stones_[kTheirs].pop_back();
      return answer;
    }
    for (std::vector<v1::Cell>& side : stones_)
      std::erase_if(side, [&](const v1::Cell& stone) {
        return stone.row() == cell->row() && stone.col() == cell->col();
      });
    return "OK";
  }

 private:
  static constexpr int kOwn = 0, kTheirs = 1;

  // The server judges the size, which also shows whether it can be reached.
  std::string Start(const std::string& width_and_height) {
    size_ = ParseGomocupCell(width_and_height).value_or(v1::Cell());
    stones_ = {};
    if (std::min(size_.row(), size_.col()) < 1)
      return Error("the size must be a whole number above 0");
    const absl::Status usable = Suggest().status();
    return usable.ok() ? "OK" : Error(usable.message());
  }

  std::string ReadStone(absl::string_view line) {
    const size_t comma = line.rfind(',');
    const std::optional<v1::Cell> cell = ParseGomocupCell(line.substr(0, comma));
    const absl::string_view owner = absl::StripAsciiWhitespace(line.substr(comma + 1));
    if (cell && (owner == "1" || owner == "2"))
      stones_[owner == "1" ? kOwn : kTheirs].push_back(*cell);
    else
      fault_ = formats::Quote(line) + " is not a stone such as 7,7,1";
    return "";
  }

  std::string Think() {
    reading_board_ = false;
    if (!fault_.empty()) return Error(std::exchange(fault_, ""));
    if (size_.row() < 1) return Error("START must come first");
    if ((rule_ & ~(kExactBit | kRenjuBit)) != 0)
      return Error("only the rules 0, 1 and 4 are known");
    const absl::StatusOr<v1::Cell> cell = Suggest();
    if (!cell.ok()) return Error(cell.status().message());
    stones_[kOwn].push_back(*cell);
    return absl::StrCat(cell->col(), ",", cell->row());
  }

  // BOARD may list stones in any order, but the server takes them only in one that can be played.
  absl::StatusOr<v1::Cell> Suggest() {
    for (std::vector<v1::Cell>& side : stones_) OrderToAvoidFive(side);
    for (int tried = 1;; ++tried) {
      std::optional<v1::MoveRequest> forbidden;
      absl::StatusOr<v1::Cell> cell = SuggestInScratchGame(forbidden);
      if (!forbidden || tried == kMaxOrdersTried) return cell;
      // Under renju, a stone that is forbidden among its neighbours must have come before them.
      std::ranges::stable_partition(stones_[forbidden->player() == own_player() ? kOwn : kTheirs],
                                    [&](const v1::Cell& stone) {
                                      return stone.row() == forbidden->row() &&
                                             stone.col() == forbidden->col();
                                    });
    }
  }

  int own_player() const { return stones_[kOwn].size() >= stones_[kTheirs].size() ? 1 : 2; }

  // Sets `forbidden` if it fails because the server won't take that stone.
  absl::StatusOr<v1::Cell> SuggestInScratchGame(std::optional<v1::MoveRequest>& forbidden) const {
    v1::CreateGameRequest create;
    v1::Rules& rules = *create.mutable_rules();
    rules.set_rows(size_.row());
    rules.set_cols(size_.col());
    rules.set_win_length(5);
    rules.set_renju((rule_ & kRenjuBit) != 0);
    rules.set_exact_length(rule_ == kExactBit);
    if (!rules.renju()) rules.set_turn_order(v1::TURN_ORDER_FREE);
    ASSIGN_OR_RETURN(const v1::CreateGameResponse created, client_.CreateGame(create));
    absl::StatusOr<v1::Cell> cell = SuggestIn(created.game().game_id(), forbidden);
    DeleteGame(client_, created.game().game_id()).IgnoreError();
    return cell;
  }

  absl::StatusOr<v1::Cell> SuggestIn(const std::string& game_id,
                                     std::optional<v1::MoveRequest>& forbidden) const {
    std::vector<v1::PlayRequest> batches;
    int number = 0;
    for (size_t turn = 0; turn < std::max(stones_[0].size(), stones_[1].size()); ++turn) {
      for (const int player : {1, 2}) {
        const std::vector<v1::Cell>& side = stones_[player == own_player() ? kOwn : kTheirs];
        if (turn >= side.size()) continue;
        if (number % kMaxBatchMoves == 0) batches.emplace_back();
        v1::MoveRequest& move = *batches.back().add_moves();
        move.set_game_id(game_id);
        move.set_row(side[turn].row());
        move.set_col(side[turn].col());
        move.set_player(player);
        move.set_move_number(++number);
      }
    }
    for (PlayStream stream = client_.Play(); const v1::PlayRequest& batch : batches) {
      ASSIGN_OR_RETURN(const v1::PlayResponse played, stream.Send(batch));
      for (int i = 0; i < played.results_size(); ++i) {
        if (!played.results(i).has_rejection()) continue;
        const v1::Rejection& rejection = played.results(i).rejection();
        if (rejection.reason() == reasons::kForbiddenMove) forbidden = batch.moves(i);
        return absl::InvalidArgumentError(rejection.message());
      }
    }
    v1::SuggestMoveRequest ask;
    ask.set_game_id(game_id);
    ask.set_player(own_player());
    ask.set_level(level_);
    ASSIGN_OR_RETURN(const v1::SuggestMoveResponse answer, client_.SuggestMove(ask));
    return answer.cell();
  }

  const Client& client_;
  const v1::BotLevel level_;
  v1::Cell size_;  // Its row is the height, and its column the width.
  int rule_ = 0;
  std::array<std::vector<v1::Cell>, 2> stones_;  // Each side's.
  bool reading_board_ = false;
  std::string fault_;  // In the board that is being read.
};

}  // namespace

void ServeAsEngine(const Client& client, v1::BotLevel level, std::istream& input,
                   std::ostream& output) {
  Brain brain(client, level);
  for (std::string line; std::getline(input, line) && Split(line).first != "END";) {
    if (const std::string answer = brain.Answer(line); !answer.empty())
      output << answer << "\n" << std::flush;
  }
}

}  // namespace tictactoe::match
