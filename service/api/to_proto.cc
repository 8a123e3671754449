#include "service/api/to_proto.h"

#include "service/api/enums.h"
#include "service/base/refusal.h"
#include "tictactoe/v1/error_details.pb.h"

namespace tictactoe::service {
namespace {

// Leaves room for the page token in a reply of 2 MiB.
constexpr size_t kMaxListedBytes = 2'000'000;

template <typename DurationOrTimestamp>
void SetTime(Duration duration, DurationOrTimestamp* out) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(duration);
  out->set_seconds(seconds.count());
  out->set_nanos(static_cast<int>(std::chrono::nanoseconds(duration - seconds).count()));
}

void SetRules(const Rules& rules, v1::Rules* out) {
  out->set_rows(rules.rows);
  out->set_cols(rules.cols);
  out->set_win_length(rules.win_length);
  out->set_exact_length(rules.exact_length);
  out->set_turn_order(kTurnOrders[static_cast<int>(rules.turn_order)]);
  out->set_gravity(rules.gravity);
  out->set_renju(rules.renju);
  out->set_illegal_move_loses(rules.illegal_move_loses);
  for (const Cell cell : rules.opening) ToProto(cell, out->add_opening());
  if (!rules.clock.limits_time()) return;
  const auto& [per_move, total, increment, start_delay, outage_grace, untimed_first_move] =
      rules.clock;
  v1::Clock* clock = out->mutable_clock();
  if (per_move.count() != 0) SetTime(per_move, clock->mutable_per_move());
  if (total.count() != 0) SetTime(total, clock->mutable_total());
  if (increment.count() != 0) SetTime(increment, clock->mutable_increment());
  if (start_delay.count() != 0) SetTime(start_delay, clock->mutable_start_delay());
  if (outage_grace.count() != 0) SetTime(outage_grace, clock->mutable_outage_grace());
  clock->set_untimed_first_move(untimed_first_move);
}

}  // namespace

void ToProto(Cell cell, v1::Cell* out) {
  out->set_row(cell.row);
  out->set_col(cell.col);
}

void ToProto(const GameStatus& status, v1::GameStatus* out) {
  out->set_state(kStates[static_cast<int>(status.state())]);
  out->set_winner(static_cast<int>(status.winner));
  out->set_end_reason(kEndReasons[static_cast<int>(status.end_reason)]);
  out->set_next_player(static_cast<int>(status.next_player));
  out->set_move_count(status.move_count);
  out->set_taken_back(status.taken_back);
  if (status.offer) {
    out->mutable_offer()->set_player(static_cast<int>(status.offer->player));
    out->mutable_offer()->set_kind(kOfferKinds[static_cast<int>(status.offer->kind)]);
  }
  if (!status.note.empty()) out->set_note(status.note);
  if (status.last_cell) ToProto(*status.last_cell, out->mutable_last_cell());
  if (status.winning_line) {
    ToProto(status.winning_line->first, out->mutable_winning_line()->mutable_first());
    ToProto(status.winning_line->last, out->mutable_winning_line()->mutable_last());
  }
  if (status.turn_deadline) {
    SetTime(status.turn_deadline->time_since_epoch(), out->mutable_turn_deadline());
  }
  if (status.time_left) {
    for (const Duration left : *status.time_left) SetTime(left, out->add_time_left());
  }
}

void ToProto(const GameSummary& game, v1::Game* out) {
  out->set_game_id(game.record->id);
  SetRules(game.record->rules, out->mutable_rules());
  ToProto(game.status, out->mutable_status());
  for (const auto& [key, value] : game.record->labels) (*out->mutable_labels())[key] = value;
  SetTime(game.record->create_time.time_since_epoch(), out->mutable_create_time());
  for (const std::string& name : game.record->seats.names) out->add_players(name);
  for (const Bot& bot : game.record->rules.bots) {
    v1::Bot* added = out->add_bots();
    added->set_player(static_cast<int>(bot.player));
    added->set_level(kBotLevels[static_cast<int>(bot.level)]);
    if (bot.seed) added->set_seed(*bot.seed);
  }
  if (game.status.over()) SetTime(game.status.end_time.time_since_epoch(), out->mutable_end_time());
}

void ToProto(const MovePage& page, google::protobuf::RepeatedPtrField<v1::PlayedMove>* out) {
  int number = page.after_move;
  for (const Entry& played : page.moves) {
    v1::PlayedMove* move = out->Add();
    move->set_move_number(++number);
    move->set_row(played.row);
    move->set_col(played.col);
    move->set_player(static_cast<int>(played.player));
    move->set_takes_back(played.takes_back());
    SetTime(played.time.time_since_epoch(), move->mutable_play_time());
  }
}

void ToProto(const absl::StatusOr<GameStatus>& result, v1::MoveResult* out) {
  if (result.ok()) return ToProto(*result, out->mutable_status());
  v1::Rejection* rejection = out->mutable_rejection();
  rejection->set_code(result.status().raw_code());
  rejection->set_reason(ReasonOf(result.status()));
  rejection->set_message(std::string(result.status().message()));
}

void ToProto(const Standing& standing, v1::Standing* out) {
  out->set_player(standing.player);
  out->set_wins(standing.wins);
  out->set_draws(standing.draws);
  out->set_losses(standing.losses);
}

void ToProto(const Suggestion& suggestion, v1::SuggestMoveResponse* out) {
  ToProto(suggestion.cell, out->mutable_cell());
  out->set_outcome(kOutcomes[static_cast<int>(suggestion.outcome)]);
}

void ToProto(const ReviewedMove& move, v1::ReviewedMove* out) {
  out->set_move_number(move.number);
  out->set_player(static_cast<int>(move.move.player));
  ToProto(move.move.cell, out->mutable_cell());
  out->set_before(kOutcomes[static_cast<int>(move.before)]);
  out->set_after(kOutcomes[static_cast<int>(move.after)]);
  if (move.better) ToProto(*move.better, out->mutable_better());
}

std::optional<GameKey> FillListing(const GamePage& page, v1::ListGamesResponse& out) {
  size_t bytes = 0;
  for (const GameSummary& game : page.games) {
    v1::Game* listed = out.add_games();
    ToProto(game, listed);
    if ((bytes += listed->ByteSizeLong()) > kMaxListedBytes) return game.key;
  }
  return page.next_below;
}

std::string ErrorDetails(const absl::Status& error) {
  if (ReasonOf(error).empty()) return "";
  v1::ErrorInfo info;
  info.set_reason(ReasonOf(error));
  info.set_domain("tictactoe");
  v1::StatusDetails details;
  details.set_code(error.raw_code());
  details.set_message(std::string(error.message()));
  google::protobuf::Any* detail = details.add_details();
  detail->set_type_url("type.googleapis.com/google.rpc.ErrorInfo");
  detail->set_value(info.SerializeAsString());
  return details.SerializeAsString();
}

}  // namespace tictactoe::service
