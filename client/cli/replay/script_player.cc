#include "client/cli/replay/script_player.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/output/notation.h"
#include "client/cli/output/refusal.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"
#include "client/lib/status_macros.h"

namespace tictactoe::cli {
namespace {

// The server's limit. At under 100 bytes a move, a request is far below its limit of 1 MiB too.
constexpr int kMaxBatchMoves = 1024;

// Whether the moves after this step may be sent before its outcome is known. After a refused move
// their numbers are wrong, and if "nobody has won" fails the game is over, so either way the
// server refuses them.
bool MaySendPast(const formats::Step& step) {
  const auto* expected = std::get_if<formats::ExpectWinner>(&step.action);
  return expected ? expected->winner == 0 : std::holds_alternative<formats::Move>(step.action);
}

class ScriptPlayer {
 public:
  ScriptPlayer(const Client& client, PlayStream& stream, const formats::ScriptGame& script,
               Replayed& replayed)
      : client_(client),
        stream_(stream),
        script_(script),
        replayed_(replayed),
        game_(replayed.game) {}

  void Play() {
    for (steps_ = script_.steps; !steps_.empty(); steps_ = steps_.subspan(1)) {
      const formats::Step& step = steps_.front();
      absl::Status status = std::visit([&](const auto& action) { return Do(action); }, step.action);
      if (status.ok()) continue;
      const bool is_move = std::holds_alternative<formats::Move>(step.action);
      const int move = game_.status().move_count() + (is_move ? 1 : 0);
      replayed_.stop = Stop{std::move(status), move, step.line};
      return;
    }
  }

 private:
  // Sends this step's move, with as many of the following ones as is safe.
  absl::Status SendBatch() {
    batch_.Clear();
    int next_player = game_.status().next_player();
    int move_number = game_.status().move_count();
    for (const formats::Step& step : steps_) {
      if (batch_.moves_size() == kMaxBatchMoves || !MaySendPast(step)) break;
      const auto* move = std::get_if<formats::Move>(&step.action);
      if (move == nullptr) continue;
      v1::MoveRequest& request = *batch_.add_moves();
      request = MoveRequestFor(game_, *move, ++move_number, next_player);
      if (game_.rules().turn_order() != v1::TURN_ORDER_FREE) next_player = 3 - request.player();
    }
    ASSIGN_OR_RETURN(answers_, stream_.Send(batch_));
    answers_used_ = 0;
    return absl::OkStatus();
  }

  absl::Status Do(const formats::Move& typed) {
    if (answers_used_ == answers_.results_size()) {
      RETURN_IF_ERROR(SendBatch());
    }
    const v1::MoveRequest& move = batch_.moves(answers_used_);
    const v1::MoveResult& result = answers_.results(answers_used_++);
    if (!result.has_status())
      return WithAdvice(typed, InWordsOf(typed, game_.rules(), ToStatus(result.rejection())));
    *game_.mutable_status() = result.status();
    replayed_.steps.push_back({MarkPlacedBy(move, result.status()), 0, result.status().winner()});
    // An illegal move takes no number, so any later ones were refused for theirs.
    if (!replayed_.steps.back().mark) answers_used_ = answers_.results_size();
    return absl::OkStatus();
  }

  // Adds the option that the file most likely needs.
  absl::Status WithAdvice(const formats::Move& move, const absl::Status& refusal) const {
    using enum formats::ScriptGame::Origin;
    const auto with = [&](absl::string_view advice) {
      return Reworded(refusal, absl::StrCat(refusal.message(), advice));
    };
    const bool lettered = move.form == formats::Move::Form::kLettered;
    if (!lettered && script_.origin == kTakenAsOne && IsIllegalMove(refusal))
      return with(" (counting from 0, unlike the file)");
    if (ReasonOf(refusal) != reasons::kCellOffBoard || script_.origin == kKnown) return refusal;
    const v1::Rules& rules = game_.rules();
    if (!lettered && move.row <= rules.rows() && move.col <= rules.cols() && !HasMoveAtZero())
      return with("; if the file counts from 1, pass --from-one");
    return script_.rules.size ? refusal
                              : with("; the file gives no size, so check --size or --game");
  }

  bool HasMoveAtZero() const {
    return std::ranges::any_of(script_.steps, [](const formats::Step& step) {
      const auto* move = std::get_if<formats::Move>(&step.action);
      return move != nullptr &&
             (move->col <= 0 || (move->row <= 0 && move->form == formats::Move::Form::kRowAndCol));
    });
  }

  absl::Status Do(const formats::TakeBack& undo) {
    const absl::Status status = KeepStatus(
        client_.TakeBack(TakeBackRequestFor(game_.game_id(), game_.status(), undo.count)));
    if (status.ok()) replayed_.steps.push_back({.taken_back = undo.count});
    return status;
  }

  absl::Status Do(const formats::End& end) {
    if (end.kind != formats::End::Kind::kIllegalMove)
      return KeepStatus(client_.EndGame(EndGameRequestFor(game_.game_id(), end, script_.note)));
    if (!game_.rules().illegal_move_loses()) {
      return Refusal(absl::StatusCode::kInvalidArgument, reasons::kInvalidRequest,
                     "end illegal needs the rule illegal-loses");
    }
    const formats::Move off_the_board{-1, -1, end.loser};
    return KeepStatus(
        client_.Move(MoveRequestFor(game_, off_the_board, game_.status().move_count() + 1, 0)));
  }

  absl::Status Do(const formats::Resign& resign) {
    return KeepStatus(
        client_.Resign(RequestFor<v1::ResignRequest>(game_.game_id(), resign.player)));
  }

  absl::Status KeepStatus(const auto& response) {
    if (response.ok()) *game_.mutable_status() = response->status();
    return response.status();
  }

  absl::Status Do(const formats::ExpectWinner& expected) const {
    if (expected.only_if_over && !IsOver(game_.status())) return absl::OkStatus();
    return Expect(game_.status().winner() == expected.winner,
                  expected.winner == 0 ? "no winner" : MarkOf(expected.winner) + " to have won");
  }

  absl::Status Do(const formats::ExpectDraw&) const {
    return Expect(game_.status().state() == v1::GAME_STATE_DRAWN, "a draw");
  }

  absl::Status Do(const formats::ExpectAborted&) const {
    return Expect(game_.status().state() == v1::GAME_STATE_ABORTED, "an abort");
  }

  absl::Status Expect(bool holds, absl::string_view expected) const {
    if (holds) return absl::OkStatus();
    return Refusal(absl::StatusCode::kFailedPrecondition, "EXPECTATION_FAILED", "expected ",
                   expected, ", but found: ", Describe(game_.status()));
  }

  static absl::Status ToStatus(const v1::Rejection& rejection) {
    if (rejection.code() == 0) return absl::InternalError("the server gave a move no result");
    return ErrorWithReason(static_cast<absl::StatusCode>(rejection.code()), rejection.reason(),
                           rejection.message());
  }

  const Client& client_;
  PlayStream& stream_;
  const formats::ScriptGame& script_;
  Replayed& replayed_;
  v1::Game& game_;
  std::span<const formats::Step> steps_;  // This step and those after it.
  v1::PlayRequest batch_;
  v1::PlayResponse answers_;
  int answers_used_ = 0;
};

}  // namespace

Replayed PlayScript(const Client& client, PlayStream& stream, const formats::ScriptGame& script,
                    const formats::StatedRules& flags) {
  v1::CreateGameRequest request;
  // The file overrides the command line, which overrides the format's defaults.
  formats::StatedRules rules = Overlay(Overlay(script.default_rules, flags), script.rules);
  // Renju has its own way of being exact, and can't be combined with the option.
  if (script.rules.renju) rules.exact_length = script.rules.exact_length;
  *request.mutable_rules() = ToProto(rules);
  const auto created = client.CreateGame(request);
  if (!created.ok()) return {.stop = Stop{created.status(), 0, script.line}};
  Replayed replayed{.game = created->game()};
  ScriptPlayer(client, stream, script, replayed).Play();
  return replayed;
}

}  // namespace tictactoe::cli
