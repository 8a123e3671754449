#include "client/players/agent.h"

#include <algorithm>
#include <cmath>
#include <csignal>

#include "absl/strings/str_cat.h"
#include "client/lib/message_json.h"
#include "client/lib/status_macros.h"
#include "client/players/legal_moves.h"

namespace tictactoe::players {
namespace {

// Each turn's line lists them all.
constexpr int kMaxAgentCells = 10'000;

// Some languages print 3 as 3.0. A number that no int holds is still off the board.
std::optional<int> WholeNumberAt(const nlohmann::json& object, const char* key) {
  const auto value = object.find(key);
  if (value == object.end() || !value->is_number()) return std::nullopt;
  const double number = std::clamp<double>(value->get<double>(), INT32_MIN, INT32_MAX);
  if (number != std::floor(number)) return std::nullopt;
  return static_cast<int>(number);
}

}  // namespace

absl::Status CheckAgentRules(const v1::Rules& rules) {
  if (int64_t{rules.rows()} * rules.cols() <= kMaxAgentCells) return absl::OkStatus();
  return absl::FailedPreconditionError("can play only on boards of up to 10,000 cells");
}

Agent::Agent(const ProgramSetup& setup) : ProgramPlayer(setup, CheckAgentRules(setup.rules)) {
  time_to_start_ = setup.allowances.startup;
}

Agent::~Agent() {
  if (!process_) return;
  process_->Signal(SIGCONT);
  process_->CloseInput();
  process_->AwaitExit();
}

absl::StatusOr<Move> Agent::Ask(const Turn& turn, const TimeControl& time) {
  v1::Rules rules = turn.game.rules();
  *rules.mutable_clock() = setup_.rules.clock();
  ASSIGN_OR_RETURN(const nlohmann::ordered_json rules_as_json, MessageToJson(rules));
  std::vector<std::pair<int, int>> moves;
  for (const v1::PlayedMove& mark : turn.marks) moves.emplace_back(mark.row(), mark.col());
  nlohmann::ordered_json line = {{"game_id", turn.game.game_id()},
                                 {"rules", rules_as_json},
                                 {"player", turn.player},
                                 {"board", turn.board},
                                 {"moves", moves},
                                 {"legal", LegalCells(turn)}};
  if (line["legal"].empty()) return absl::AbortedError("has no legal move");

  // A turn's tries share its time.
  for (std::string refused;; ++illegal_tries_) {
    line["time_left_ms"] =
        std::max<int64_t>(absl::ToInt64Milliseconds(time.limit() - TimeCharged()), 0);
    line["refused"] = refused;
    process_->Signal(SIGCONT);
    process_->Send(line.dump() + "\n");
    const absl::StatusOr<Move> move = AwaitMove();
    process_->Signal(SIGSTOP);
    RETURN_IF_ERROR(move.status());
    refused = WhyIllegal(turn, *move);
    if (refused.empty()) return move;
    process_->log().Note(refused);
    if (illegal_tries_ == setup_.allowances.illegal_tries) return move;
  }
}

absl::StatusOr<Move> Agent::AwaitMove() {
  const absl::StatusOr<std::string> answer =
      Await([this](absl::string_view said) { return ParseMove(said).has_value(); });
  if (answer.ok()) return ParseMove(*answer).value_or(Move());
  if (absl::IsDeadlineExceeded(answer.status()) && process_->LastWords().empty())
    return absl::DeadlineExceededError(
        absl::StrCat(answer.status().message(), ", or didn't flush it"));
  return WithLastWords(answer.status());
}

std::optional<Move> Agent::ParseMove(absl::string_view line) const {
  const auto answer = nlohmann::json::parse(line, nullptr, /*allow_exceptions=*/false);
  const std::optional<int> row = WholeNumberAt(answer, "row"), col = WholeNumberAt(answer, "col");
  if (!col || (!row && !setup_.rules.gravity())) return std::nullopt;
  return Move{row, *col};
}

}  // namespace tictactoe::players
