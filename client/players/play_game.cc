#include "client/players/play_game.h"

#include <google/protobuf/util/time_util.h>

#include <utility>

#include "client/lib/status_macros.h"
#include "client/players/move_history.h"

namespace tictactoe::players {
namespace {

// Whether a call failed only because the game went on or ended meanwhile.
bool WasOvertaken(const absl::Status& status) {
  const std::string reason = ReasonOf(status);
  return reason == reasons::kGameOver || reason == reasons::kMoveNumberConflict ||
         reason == reasons::kNotYourTurn || reason == reasons::kNoSuchOffer;
}

// Whether a player should hear of this refusal and choose again.
bool IsMistake(const absl::Status& status, const Player& player) {
  const std::string reason = ReasonOf(status);
  return IsIllegalMove(status) || (player.IsPerson() && (reason == reasons::kInvalidRequest ||
                                                         reason == reasons::kCannotTakeBack ||
                                                         reason == reasons::kOfferPending));
}

class GameLoop {
 public:
  GameLoop(const Client& client, const v1::Game& game, Sides sides, const OnGiveUp& on_give_up,
           const std::stop_token& stop)
      : client_(client), sides_(sides), on_give_up_(on_give_up), stop_(stop) {
    *position_.mutable_game() = game;
  }

  absl::StatusOr<v1::Game> Run() {
    while (!left_) {
      if (stop_.stop_requested()) return absl::CancelledError("stopped by the caller");
      ASSIGN_OR_RETURN(v1::GetGameResponse position, ReadGame());
      // A deleted game's id is free again.
      if (position.game().create_time() != game().create_time()) {
        return ErrorWithReason(absl::StatusCode::kNotFound, reasons::kGameNotFound,
                               "GAME_NOT_FOUND: the game was deleted, and another has its id");
      }
      position_ = std::move(position);
      if (status().end_reason() != v1::END_REASON_UNSPECIFIED) break;
      if (absl::Status acted = Act(); !acted.ok() && !WasOvertaken(acted)) return acted;
    }
    return game();
  }

 private:
  const v1::Game& game() const { return position_.game(); }
  const v1::GameStatus& status() const { return game().status(); }
  bool IsHere(int player) const { return sides_[player - 1] != nullptr; }
  bool IsPerson(int player) const { return IsHere(player) && sides_[player - 1]->IsPerson(); }
  bool IsProgram(int player) const { return IsHere(player) && !IsPerson(player); }

  bool HasOfferToDecline(const v1::GameStatus& of_game) const {
    return of_game.has_offer() && IsProgram(3 - of_game.offer().player());
  }

  template <typename Request>
  Request RequestFor(std::same_as<int> auto... player) const {
    Request request;
    request.set_game_id(game().game_id());
    (request.set_player(player), ...);
    return request;
  }

  // A program whose opponent is elsewhere waits for its turn. Otherwise there is no turn to wait
  // for.
  absl::StatusOr<v1::GetGameResponse> ReadGame() const {
    for (const int player : {1, 2}) {
      if (!IsProgram(player) || IsHere(3 - player)) continue;
      auto request = RequestFor<v1::AwaitTurnRequest>(player);
      request.set_offers(true);
      ASSIGN_OR_RETURN(const v1::AwaitTurnResponse answer, client_.AwaitTurn(request, stop_));
      v1::GetGameResponse position;
      *position.mutable_game() = answer.game();
      *position.mutable_board() = answer.board();
      *position.mutable_forbidden() = answer.forbidden();
      return position;
    }
    return client_.GetGame(RequestFor<v1::GetGameRequest>());
  }

  absl::Status Act() {
    if (!IsHere(1) && !IsHere(2)) return WatchUntil([](const auto&) { return false; });
    // Otherwise it could win by its opponent's fault, before its own turn has come.
    for (const int player : {1, 2}) {
      if (IsHere(player) && !sides_[player - 1]->StartStatus().ok()) return Ask(player);
    }
    if (HasOfferToDecline(status()))
      return Do(Answer{.accept = false}, 3 - status().offer().player());
    RETURN_IF_ERROR(history_.CatchUp(client_, game()));
    const int by_turns = history_.marks().empty() ? 1 : 3 - history_.marks().back().player();
    const int on_turn = status().next_player() != 0 ? status().next_player() : by_turns;
    if (IsHere(on_turn)) return Ask(on_turn);
    if (IsPerson(3 - on_turn)) return Ask(3 - on_turn);
    if (status().next_player() != 0) return absl::OkStatus();  // AwaitTurn's wait ran out.
    // While either side may move, AwaitTurn answers at once, so it can't wait for the opponent.
    return WatchUntil([this](const v1::WatchGameResponse& news) {
      return !news.moves().empty() || HasOfferToDecline(news.status());
    });
  }

  // Also returns when the game ends.
  absl::Status WatchUntil(
      const std::function<bool(const v1::WatchGameResponse&)>& is_awaited) const {
    auto request = RequestFor<v1::WatchGameRequest>();
    request.set_after_move(status().move_count());
    return client_.WatchGame(request, std::not_fn(is_awaited), stop_);
  }

  absl::Status Ask(int player) {
    Player& side = *sides_[player - 1];
    absl::Status& refused = refused_[player - 1];
    ASSIGN_OR_RETURN(const Choice choice,
                     side.Choose({game(), position_.board(), position_.forbidden(),
                                  history_.marks(), player, std::exchange(refused, {})}));
    absl::Status outcome =
        std::visit([&](const auto& chosen) { return Do(chosen, player); }, choice);
    if (!WasOvertaken(outcome) && !IsMistake(outcome, side)) return outcome;
    refused = outcome;
    return absl::OkStatus();
  }

  // Each call names the position that it was chosen in. So the library may send it again, and the
  // server refuses it if the game has moved on.
  absl::Status Do(const Move& move, int player) const {
    auto request = RequestFor<v1::MoveRequest>(player);
    if (move.row) request.set_row(*move.row);
    request.set_drop(!move.row);
    request.set_col(move.col);
    request.set_move_number(status().move_count() + 1);
    return client_.Move(request).status();
  }

  absl::Status Do(const Offer& offer, int player) const {
    auto request = RequestFor<v1::OfferRequest>(player);
    request.set_kind(offer.kind);
    request.set_move_count(status().move_count());
    return client_.Offer(request).status();
  }

  absl::Status Do(const Answer& answer, int player) const {
    auto request = RequestFor<v1::AnswerOfferRequest>(player);
    request.set_kind(status().offer().kind());
    request.set_accept(answer.accept);
    request.set_move_count(status().move_count());
    return client_.AnswerOffer(request).status();
  }

  absl::Status Do(const TakeBack& take_back, int /*player*/) const {
    auto request = RequestFor<v1::TakeBackRequest>();
    request.set_count(take_back.count);
    request.set_move_number(status().move_count() + 1);
    return client_.TakeBack(request).status();
  }

  absl::Status Do(const GiveUp& give_up, int player) const {
    return on_give_up_(player, give_up.why);
  }

  static absl::Status Do(AskAgain, int /*player*/) { return absl::OkStatus(); }

  absl::Status Do(Leave, int /*player*/) {
    left_ = true;
    return absl::OkStatus();
  }

  const Client& client_;
  const Sides sides_;
  const OnGiveUp& on_give_up_;
  const std::stop_token stop_;
  v1::GetGameResponse position_;  // As it was last read.
  MoveHistory history_;
  std::array<absl::Status, 2> refused_;  // For each side's next Turn.
  bool left_ = false;
};

}  // namespace

absl::Status Resign(const Client& client, const std::string& game_id, int player) {
  v1::ResignRequest request;
  request.set_game_id(game_id);
  request.set_player(player);
  return client.Resign(request).status();
}

absl::StatusOr<v1::Game> PlayGame(const Client& client, const v1::Game& game, Sides sides,
                                  const OnGiveUp& on_give_up, const std::stop_token& stop) {
  return GameLoop(client, game, sides, on_give_up, stop).Run();
}

}  // namespace tictactoe::players
