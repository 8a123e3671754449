#include "client/cli/replay/replay_report.h"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/output/board.h"
#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"

namespace tictactoe::cli {
namespace {

std::string ResultJsonLine(const std::string& file, const Replayed& replayed) {
  const v1::GameStatus& status = replayed.game.status();
  Json outputs = Json::array();
  for (const AcceptedStep& step : replayed.steps) {
    if (step.taken_back == 0) outputs.push_back(step.winner);
  }
  Json json = {{"file", file},
               {"game_id", replayed.game.game_id()},
               {"outputs", std::move(outputs)},
               {"state", StateName(status.state())},
               {"winner", status.winner()},
               {"move_count", status.move_count()}};
  if (const std::optional<Stop>& stop = replayed.stop) {
    json["error"] = {{"reason", ReasonOf(stop->error)}, {"move", stop->move}, {"line", stop->line}};
  }
  return JsonObjectLine(json);
}

}  // namespace

void ReplayReport::AddGame(const Source& source, const Replayed& replayed) {
  Tally(replayed);
  if (context_.json) {
    std::cout << ResultJsonLine(source.file, replayed);
  } else if (source.alone) {
    PrintInFull(replayed);
  } else {
    PrintLine(source, replayed);
    wants_summary_ = true;
  }
  std::cout.flush();
  if (replayed.stop && (context_.json || source.alone)) {
    PrintError(StopMessage(source, *replayed.stop));
  }
}

void ReplayReport::Tally(const Replayed& replayed) {
  const v1::GameStatus& status = replayed.game.status();
  ++games_;
  moves_ += status.move_count();
  if (replayed.stop) {
    ++failed_;
  } else if (status.winner() != 0) {
    ++wins_[status.winner() == 1 ? 0 : 1];
  } else if (status.state() == v1::GAME_STATE_ABORTED) {
    ++aborted_;
  } else {
    ++(status.state() == v1::GAME_STATE_DRAWN ? drawn_ : unfinished_);
  }
}

void ReplayReport::PrintInFull(const Replayed& replayed) const {
  if (replayed.game.game_id().empty()) return;
  std::cout << Heading(replayed.game) << "\n";
  const v1::Rules& rules = replayed.game.rules();
  Board board(rules);
  int number = 0;
  const auto show = [&](Mark mark, absl::string_view answer = "") {
    board.Apply(mark);
    std::cout << MoveLine(++number, mark, rules, context_.terminal) << answer << "\n";
  };
  const int opener = rules.turn_order() == v1::TURN_ORDER_PLAYER_TWO_FIRST ? 2 : 1;
  for (const v1::Cell& cell : rules.opening()) {
    show({cell.row(), cell.col(), number % 2 == 0 ? opener : 3 - opener});
  }
  for (const AcceptedStep& step : replayed.steps) {
    if (step.mark) show(*step.mark, absl::StrCat(" -> ", step.winner));
    for (int i = 0; i < step.taken_back && !board.applied().empty(); ++i) {
      Mark latest = board.applied().back();
      latest.lifted = true;
      show(latest);
    }
  }
  std::cout << "\n" << board.Draw(replayed.game.status(), context_.terminal);
}

void ReplayReport::PrintLine(const Source& source, const Replayed& replayed) const {
  if (replayed.stop) {
    std::cout << Paint(context_.terminal, Colour::kRed,
                       Printable(StopMessage(source, *replayed.stop)));
  } else {
    std::cout << Printable(source.file) << (source.line > 0 ? absl::StrCat(":", source.line) : "")
              << ": " << Describe(replayed.game.status());
  }
  if (const std::string& id = replayed.game.game_id(); !id.empty()) {
    std::cout << Paint(context_.terminal, Colour::kFaint, " (game " + Printable(id) + ")");
  }
  std::cout << "\n";
}

void ReplayReport::PrintSummary(const RunResult& run, bool files_name_players) const {
  if (!wants_summary_) return;
  if (files_name_players)
    std::cout << "The players' names were left out. `tictactoe import` keeps them.\n";
  std::string text = absl::StrFormat("%s, %s: X won %d, O won %d, %d drawn", Count(games_, "game"),
                                     Count(moves_, "move"), wins_[0], wins_[1], drawn_);
  if (aborted_ > 0) absl::StrAppend(&text, ", ", aborted_, " aborted");
  if (unfinished_ > 0) absl::StrAppend(&text, ", ", unfinished_, " in progress");
  if (failed_ > 0) absl::StrAppend(&text, ", ", failed_, " failed");
  std::cout << text << DescribeTrouble(run) << ".\n";
}

}  // namespace tictactoe::cli
