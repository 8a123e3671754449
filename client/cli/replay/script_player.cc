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
#include "client/match/stored_games.h"

namespace tictactoe::cli {
namespace {

// The server's limit. At under 100 bytes a move, a request is far below its limit of 1 MiB too.
constexpr int kMaxBatchMoves = 1024;

// Whether the moves after this step may be sent before its outcome is known. After a refused move
// their numbers are wrong, and if "nobody has won" fails the game is over, so either way the
// server refuses them.
bool MaySendPast(const formats::Step& step) {
  const auto* expected = std::get_if<formats::Outcome>(&step.action);
  return expected ? *expected == formats::Outcome::kNoWinner
                  : std::holds_alternative<formats::Move>(step.action);
}

v1::GameStatus StatusAtStart(const v1::Rules& rules) {
  v1::GameStatus status;
  status.set_state(v1::GAME_STATE_IN_PROGRESS);
  status.set_move_count(rules.opening_size());
  const bool opener_is_next = rules.opening_size() % 2 == 0;
  if (rules.turn_order() == v1::TURN_ORDER_PLAYER_ONE_FIRST)
    status.set_next_player(opener_is_next ? 1 : 2);
  if (rules.turn_order() == v1::TURN_ORDER_PLAYER_TWO_FIRST)
    status.set_next_player(opener_is_next ? 2 : 1);
  return status;
}

class ScriptPlayer {
 public:
  ScriptPlayer(const Client& client, PlayStream& stream, const formats::Record& script,
               Replayed& replayed)
      : client_(client),
        stream_(stream),
        script_(script),
        replayed_(replayed),
        game_(replayed.game) {}

  void Play(UnstatedEnding unstated) {
    for (steps_ = script_.steps; !steps_.empty(); steps_ = steps_.subspan(1)) {
      const formats::Step& step = steps_.front();
      absl::Status status = std::visit([&](const auto& action) { return Do(action); }, step.action);
      if (status.ok()) continue;
      const bool is_move = std::holds_alternative<formats::Move>(step.action);
      const int move = game_.status().move_count() + (is_move ? 1 : 0);
      replayed_.stop = Stop{std::move(status), move, step.line};
      return;
    }
    if (!script_.result) return;
    if (absl::Status status = Conclude(*script_.result, unstated); !status.ok())
      replayed_.stop = Stop{std::move(status), game_.status().move_count(), script_.result->line};
  }

 private:
  absl::Status Conclude(const formats::Result& result, UnstatedEnding unstated) {
    if (!IsOver(game_.status())) {
      // Another program's words may be longer than a note can be, which is no reason to refuse.
      const std::string note(formats::CutUtf8(script_.note, match::kMaxNoteBytes));
      if (const std::optional<formats::End> end = EndingFor(result, unstated))
        RETURN_IF_ERROR(EndGame(*end, note));
    }
    return CheckResult(result, game_.status());
  }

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
    using enum formats::Record::Origin;
    std::string message(refusal.message());
    const bool lettered = move.form == formats::Move::Form::kLettered;
    if (!lettered && script_.origin == kTakenAsOne && IsIllegalMove(refusal))
      message += " (counting from 0, unlike the file)";
    if (ReasonOf(refusal) != reasons::kCellOffBoard) return Reworded(refusal, message);
    const v1::Rules& rules = game_.rules();
    if (!lettered && script_.origin == kTakenAsZero && move.row <= rules.rows() &&
        move.col <= rules.cols() && !HasMoveAtZero()) {
      message += "; if the file counts from 1, pass --from-one";
    } else if (!script_.rules.size && !script_.rules.renju) {
      message += "; the file gives no size, so check --size or --game";
    }
    return Reworded(refusal, message);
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

  absl::Status Do(const formats::End& end) { return EndGame(end, script_.note); }

  absl::Status EndGame(const formats::End& end, const std::string& note) {
    const std::string& id = game_.game_id();
    if (end.kind == formats::End::Kind::kResignation)
      return KeepStatus(client_.Resign(RequestFor<v1::ResignRequest>(id, end.loser)));
    if (end.kind != formats::End::Kind::kIllegalMove)
      return KeepStatus(client_.EndGame(EndGameRequestFor(id, end, note)));
    if (!game_.rules().illegal_move_loses()) {
      return Refusal(absl::StatusCode::kInvalidArgument, reasons::kInvalidRequest,
                     "end illegal needs the rule illegal-loses");
    }
    const formats::Move off_the_board{-1, -1, end.loser};
    return KeepStatus(
        client_.Move(MoveRequestFor(game_, off_the_board, game_.status().move_count() + 1, 0)));
  }

  absl::Status KeepStatus(const auto& response) {
    if (response.ok()) *game_.mutable_status() = response->status();
    return response.status();
  }

  absl::Status Do(formats::Outcome expected) const {
    return CheckOutcome(expected, game_.status());
  }

  static absl::Status ToStatus(const v1::Rejection& rejection) {
    if (rejection.code() == 0) return absl::InternalError("the server gave a move no result");
    return ErrorWithReason(static_cast<absl::StatusCode>(rejection.code()), rejection.reason(),
                           rejection.message());
  }

  const Client& client_;
  PlayStream& stream_;
  const formats::Record& script_;
  Replayed& replayed_;
  v1::Game& game_;
  std::span<const formats::Step> steps_;  // This step and those after it.
  v1::PlayRequest batch_;
  v1::PlayResponse answers_;
  int answers_used_ = 0;
};

}  // namespace

Replayed PlayRecord(const Client& client, PlayStream& stream, const formats::Record& record,
                    v1::Game game, UnstatedEnding unstated) {
  if (game.status().move_count() > game.rules().opening_size() || IsOver(game.status()))
    *game.mutable_status() = StatusAtStart(game.rules());
  Replayed replayed{.game = std::move(game)};
  ScriptPlayer(client, stream, record, replayed).Play(unstated);
  return replayed;
}

}  // namespace tictactoe::cli
