#include "client/cli/replay/script_player.h"

#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"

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
  ScriptPlayer(const Client& client, PlayStream& stream, Replayed& replayed)
      : client_(client), stream_(stream), replayed_(replayed), game_(replayed.game) {}

  void Play(std::span<const formats::Step> steps) {
    for (steps_ = steps; !steps_.empty(); steps_ = steps_.subspan(1)) {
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
      request = MoveRequestFor(game_.game_id(), *move, ++move_number, next_player);
      if (game_.rules().turn_order() != v1::TURN_ORDER_FREE) next_player = 3 - request.player();
    }
    absl::StatusOr<v1::PlayResponse> response = stream_.Send(batch_);
    if (!response.ok()) return response.status();
    answers_ = *std::move(response);
    answers_used_ = 0;
    return absl::OkStatus();
  }

  absl::Status Do(const formats::Move&) {
    if (answers_used_ == answers_.results_size()) {
      if (absl::Status sent = SendBatch(); !sent.ok()) return sent;
    }
    const v1::MoveRequest& move = batch_.moves(answers_used_);
    const v1::MoveResult& result = answers_.results(answers_used_++);
    if (!result.has_status()) return ToStatus(result.rejection());
    *game_.mutable_status() = result.status();
    replayed_.moves.push_back({move.row(), move.col(), move.player(), result.status().winner()});
    return absl::OkStatus();
  }

  absl::Status Do(const formats::Resign& resign) {
    const auto response =
        client_.Resign(RequestFor<v1::ResignRequest>(game_.game_id(), resign.player));
    if (response.ok()) *game_.mutable_status() = response->status();
    return response.status();
  }

  absl::Status Do(const formats::ExpectWinner& expected) const {
    return Expect(game_.status().winner() == expected.winner,
                  expected.winner == 0 ? "no winner" : MarkOf(expected.winner) + " to have won");
  }

  absl::Status Do(const formats::ExpectDraw&) const {
    return Expect(game_.status().state() == v1::GAME_STATE_DRAWN, "a draw");
  }

  absl::Status Expect(bool holds, absl::string_view expected) const {
    if (holds) return absl::OkStatus();
    return absl::FailedPreconditionError(absl::StrCat("EXPECTATION_FAILED: expected ", expected,
                                                      ", but found: ", Describe(game_.status())));
  }

  static absl::Status ToStatus(const v1::Rejection& rejection) {
    if (rejection.code() == 0) return absl::InternalError("the server gave a move no result");
    return {static_cast<absl::StatusCode>(rejection.code()), rejection.message()};
  }

  const Client& client_;
  PlayStream& stream_;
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
  for (const auto& stated :
       {formats::StatedRules{.turns = script.default_turns}, flags, script.rules})
    Overlay(stated, *request.mutable_rules());
  const auto created = client.CreateGame(request);
  if (!created.ok()) return {.stop = Stop{created.status(), 0, script.line}};
  Replayed replayed{.game = created->game()};
  ScriptPlayer(client, stream, replayed).Play(script.steps);
  return replayed;
}

}  // namespace tictactoe::cli
