#include "client/match/play_game.h"

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "client/lib/status_macros.h"

namespace tictactoe::match {
namespace {

// For the move to reach a server that is timing it.
constexpr absl::Duration kTimeToSend = absl::Milliseconds(100);

template <typename DurationOrTimestamp>
absl::Duration FromProto(const DurationOrTimestamp& time) {
  return absl::Seconds(time.seconds()) + absl::Nanoseconds(time.nanos());
}

absl::Duration LimitOf(const google::protobuf::Duration& limit) {
  return FromProto(limit) > absl::ZeroDuration() ? FromProto(limit) : absl::InfiniteDuration();
}

class Table {
 public:
  Table(const Client& client, const v1::Game& game, std::array<Seat, 2> seats,
        const v1::Clock& own_clock, const GiveUp& give_up)
      : client_(client),
        game_id_(game.game_id()),
        seats_(std::move(seats)),
        give_up_(give_up),
        clock_(game.rules().has_clock() ? game.rules().clock() : own_clock),
        known_moves_(game.status().move_count()) {
    left_.fill(LimitOf(clock_.total()));
  }

  absl::Status OnUpdate(const v1::WatchGameResponse& update) {
    for (const v1::PlayedMove& move : update.moves()) {
      if (!move.takes_back())
        marks_.push_back(move);
      else if (!marks_.empty())
        marks_.pop_back();
    }
    const v1::GameStatus& status = update.status();
    if (status.end_reason() != v1::END_REASON_UNSPECIFIED || status.move_count() < known_moves_)
      return absl::OkStatus();
    // Where the rules leave it open, X opens and then the two take turns.
    const int by_turns = marks_.empty() ? 1 : 3 - marks_.back().player();
    const int player = status.next_player() != 0 ? status.next_player() : by_turns;
    if (seats_[player - 1].entrant.remote()) return absl::OkStatus();
    known_moves_ = status.move_count() + 1;
    const absl::Status moved = TakeTurn(player, status);
    const std::string reason = ReasonOf(moved);
    // The game went on or ended meanwhile, and the watch will say how.
    return reason == reasons::kGameOver || reason == reasons::kMoveNumberConflict ||
                   reason == reasons::kNotYourTurn
               ? absl::OkStatus()
               : moved;
  }

 private:
  absl::Status TakeTurn(int player, const v1::GameStatus& status) {
    const bool is_bot = seats_[player - 1].entrant.command.empty();
    const absl::StatusOr<v1::Cell> cell = is_bot ? AskBot(player) : AskEngine(player, status);
    if (!cell.ok() && is_bot)
      return ReasonOf(cell.status()) == reasons::kForbiddenMove
                 ? give_up_(player, "has no legal move")
                 : cell.status();
    if (!cell.ok()) return give_up_(player, std::string(cell.status().message()));
    v1::MoveRequest move;
    move.set_game_id(game_id_);
    move.set_row(cell->row());
    move.set_col(cell->col());
    move.set_player(player);
    move.set_move_number(status.move_count() + 1);
    const absl::Status played = client_.Move(move).status();
    if (!IsIllegalMove(played)) return played;
    return give_up_(player, absl::StrCat("made an illegal move: ", played.message()));
  }

  absl::StatusOr<v1::Cell> AskBot(int player) const {
    v1::SuggestMoveRequest request;
    request.set_game_id(game_id_);
    request.set_player(player);
    request.set_level(seats_[player - 1].entrant.level);
    ASSIGN_OR_RETURN(const v1::SuggestMoveResponse answer, client_.SuggestMove(request));
    return answer.cell();
  }

  absl::StatusOr<v1::Cell> AskEngine(int player, const v1::GameStatus& status) {
    const absl::StatusOr<std::unique_ptr<GomocupEngine>>& engine = seats_[player - 1].engine;
    RETURN_IF_ERROR(engine.status());
    absl::Duration& left = left_[player - 1];
    if (status.time_left_size() == 2) left = FromProto(status.time_left(player - 1)) - kTimeToSend;
    TimeControl time{LimitOf(clock_.per_move()), LimitOf(clock_.total()), left};
    if (status.has_turn_deadline()) {
      // This machine's clock may be off, so the deadline is trusted only to halve the time.
      const absl::Duration allowed = std::min(time.for_move, left),
                           until_deadline =
                               absl::UnixEpoch() + FromProto(status.turn_deadline()) - absl::Now();
      time.for_move = std::max(std::min(allowed, until_deadline) - kTimeToSend, allowed / 2);
    }
    absl::StatusOr<v1::Cell> cell = (*engine)->Choose(marks_, player, time);
    left += FromProto(clock_.increment()) - (*engine)->time_taken();
    return cell;
  }

  const Client& client_;
  const std::string game_id_;
  const std::array<Seat, 2> seats_;
  const GiveUp& give_up_;
  const v1::Clock clock_;
  int known_moves_;  // An update with fewer is old news.
  std::vector<v1::PlayedMove> marks_;
  std::array<absl::Duration, 2> left_;
};

}  // namespace

Seat Seat::For(const Entrant& entrant, const v1::Rules& rules) {
  if (entrant.command.empty()) return {entrant};
  return {entrant, GomocupEngine::Start(entrant.command, rules)};
}

absl::Status PlayGame(const Client& client, const v1::Game& game, std::array<Seat, 2> seats,
                      const v1::Clock& own_clock, const GiveUp& give_up,
                      const std::stop_token& stop) {
  Table table(client, game, std::move(seats), own_clock, give_up);
  v1::WatchGameRequest request;
  request.set_game_id(game.game_id());
  absl::Status played;
  const auto on_update = [&](const v1::WatchGameResponse& update) {
    played = table.OnUpdate(update);
    return played.ok();
  };
  const absl::Status watched = client.WatchGame(request, on_update, stop);
  return watched.ok() ? played : watched;
}

}  // namespace tictactoe::match
