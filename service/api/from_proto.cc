#include "service/api/from_proto.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "service/api/enums.h"
#include "service/base/crypto.h"
#include "service/base/refusal.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

constexpr size_t kMaxIdLength = 64;
constexpr size_t kPickedIdLength = 14;
constexpr size_t kMaxLabels = 16;
constexpr size_t kMaxLabelKeyBytes = 64;
constexpr size_t kMaxLabelValueBytes = 256;
constexpr size_t kMaxNoteBytes = 256;

// A game played by other rules than its creator meant would be worse than no game.
absl::Status CheckAllFieldsKnown(const google::protobuf::Message& message, absl::string_view name) {
  const auto& unknown = message.GetReflection()->GetUnknownFields(message);
  if (unknown.empty()) return absl::OkStatus();
  return Refusal(reason::kInvalidRules, "this server doesn't know field ",
                 unknown.field(0).number(), " of ", name);
}

// A malformed or huge duration comes out as one that Resolve refuses.
Duration ParseDuration(const google::protobuf::Duration& duration) {
  if (duration.seconds() < 0 || duration.seconds() > INT32_MAX || duration.nanos() < 0 ||
      duration.nanos() >= 1'000'000'000) {
    return Duration::max();
  }
  return std::chrono::seconds(duration.seconds()) +
         std::chrono::ceil<Duration>(std::chrono::nanoseconds(duration.nanos()));
}

// The service's value for one of the proto's, by a table from enums.h.
template <typename Enum, typename Table, typename ProtoEnum>
absl::StatusOr<Enum> ParseEnum(const Table& table, ProtoEnum value, Reason reason,
                               const char* field) {
  const auto found = std::ranges::find(table, value);
  if (found != std::end(table)) return static_cast<Enum>(found - std::begin(table));
  return Refusal(reason, "this server doesn't know ", field, " ", static_cast<int>(value));
}

absl::StatusOr<std::vector<Bot>> ParseBots(const v1::CreateGameRequest& request) {
  std::vector<Bot> bots;
  for (const v1::Bot& bot : request.bots()) {
    RETURN_IF_ERROR(CheckAllFieldsKnown(bot, "Bot"));
    if (!ParsePlayer(bot.player()).ok())
      return Refusal(reason::kInvalidRules, "a bot's player must be 1 or 2, not ", bot.player());
    const auto player = static_cast<Player>(bot.player());
    if (std::ranges::count(bots, player, &Bot::player) > 0)
      return Refusal(reason::kInvalidRules, "bots has ", Name(player), " twice");
    const absl::StatusOr<BotLevel> level = ParseBotLevel(bot.level());
    if (!level.ok())
      return Refusal(reason::kInvalidRules, "this server doesn't know bot level ", bot.level());
    bots.push_back({player, *level, bot.has_seed() ? std::optional(bot.seed()) : std::nullopt});
  }
  std::ranges::sort(bots, {}, &Bot::player);
  return bots;
}

absl::StatusOr<Rules> ParseRules(const v1::CreateGameRequest& request) {
  const v1::Rules& rules = request.rules();
  const bool seated = !request.seat_tokens().empty() || !request.players().empty();
  const v1::Clock& clock = rules.clock();
  ASSIGN_OR_RETURN(TurnOrder turn_order, ParseEnum<TurnOrder>(kTurnOrders, rules.turn_order(),
                                                              reason::kInvalidRules, "turn_order"));
  // Players who aren't trusted must not race for the first move.
  if (seated && turn_order == TurnOrder::kUnspecified) turn_order = TurnOrder::kPlayerOneFirst;
  RETURN_IF_ERROR(CheckAllFieldsKnown(rules, "Rules"));
  RETURN_IF_ERROR(CheckAllFieldsKnown(clock, "Clock"));
  std::vector<Cell> opening;
  for (const v1::Cell& cell : rules.opening()) {
    RETURN_IF_ERROR(CheckAllFieldsKnown(cell, "Cell"));
    opening.push_back({cell.row(), cell.col()});
  }
  ASSIGN_OR_RETURN(std::vector<Bot> bots, ParseBots(request));
  return Resolve({rules.rows(), rules.cols(), rules.win_length(), rules.exact_length(), turn_order,
                  Clock{ParseDuration(clock.per_move()), ParseDuration(clock.total()),
                        ParseDuration(clock.increment()), ParseDuration(clock.start_delay()),
                        ParseDuration(clock.outage_grace()), clock.untimed_first_move()},
                  rules.gravity(), rules.renju(), rules.illegal_move_loses(), std::move(opening),
                  std::move(bots)});
}

absl::StatusOr<Labels> ParseLabels(const google::protobuf::Map<std::string, std::string>& labels) {
  if (labels.size() > kMaxLabels) {
    return Refusal(reason::kInvalidRequest, labels.size(), " labels are more than ", kMaxLabels);
  }
  Labels sorted;
  for (const auto& [key, value] : labels) {
    if (key.empty() || key.size() > kMaxLabelKeyBytes) {
      return Refusal(reason::kInvalidRequest, "a label key of ", key.size(),
                     " bytes is outside 1..", kMaxLabelKeyBytes);
    }
    if (value.size() > kMaxLabelValueBytes) {
      return Refusal(reason::kInvalidRequest, "a label value of ", value.size(),
                     " bytes is outside 0..", kMaxLabelValueBytes);
    }
    sorted.emplace_back(key, value);
  }
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

absl::Status CheckPlayerName(const std::string& name) {
  if (!name.empty() && name.size() <= kMaxPlayerNameBytes) return absl::OkStatus();
  return Refusal(reason::kInvalidRequest, "a player's name of ", name.size(),
                 " bytes is outside 1..", kMaxPlayerNameBytes);
}

absl::Status CheckPlayers(const google::protobuf::RepeatedPtrField<std::string>& names) {
  if (names.empty()) return absl::OkStatus();
  if (names.size() != 2 || names[0] == names[1])
    return Refusal(reason::kInvalidRequest, "players must be two different names");
  RETURN_IF_ERROR(CheckPlayerName(names[0]));
  return CheckPlayerName(names[1]);
}

absl::Status CheckSeatTokens(const std::vector<std::string>& tokens, const Rules& rules) {
  if (tokens.empty()) return absl::OkStatus();
  bool valid = tokens.size() == 2 && tokens[0] != tokens[1];
  for (size_t i = 0; valid && i < tokens.size(); ++i) {
    const auto player = static_cast<Player>(i + 1);
    if (!rules.BotOf(player)) {
      valid = IsTokenShaped(tokens[i]);
    } else if (!tokens[i].empty()) {
      return Refusal(reason::kInvalidRequest, Name(player),
                     " is a bot, so its entry in seat_tokens must be empty");
    }
  }
  if (valid) return absl::OkStatus();
  return Refusal(reason::kInvalidRequest,
                 "seat_tokens must be two different ones of 16 to 128 visible ASCII characters",
                 rules.bots.empty() ? "" : ", or an empty one for a bot");
}

absl::Status CheckTokens(const v1::CreateGameRequest& request, const Rules& rules,
                         const KeyRing& keys) {
  std::vector<std::string> tokens = SeatTokensIn(request);
  RETURN_IF_ERROR(CheckSeatTokens(tokens, rules));
  if (const std::string& watch = request.watch_token(); !watch.empty()) {
    if (!IsTokenShaped(watch) || std::ranges::count(tokens, watch) > 0) {
      return Refusal(reason::kInvalidRequest,
                     "watch_token must be 16 to 128 visible ASCII characters, and no seat token");
    }
    tokens.push_back(watch);
  }
  for (const std::string& token : tokens) {
    if (keys.Find(token)) return Refusal(reason::kInvalidRequest, "a token must not be an API key");
  }
  if (request.watch_token().empty() || !keys.open()) return absl::OkStatus();
  return Refusal(reason::kSeatTokensNeedApiKeys,
                 "anyone may watch a game on this server, so a watch_token would guard nothing; "
                 "leave it out, or set --api-keys-file");
}

}  // namespace

absl::Status CheckGameId(absl::string_view id) {
  if (id.empty()) return Refusal(reason::kInvalidRequest, "game_id is required");
  const auto allowed = [](char c) { return absl::ascii_isalnum(c) || c == '_' || c == '-'; };
  if (id.size() > kMaxIdLength || !std::all_of(id.begin(), id.end(), allowed)) {
    return Refusal(reason::kInvalidRequest, "game_id must be 1 to 64 of A-Z a-z 0-9 _ -");
  }
  return absl::OkStatus();
}

absl::Status CheckNotNegative(absl::string_view field, int value) {
  if (value >= 0) return absl::OkStatus();
  return Refusal(reason::kInvalidRequest, field, " ", value, " is negative");
}

absl::StatusOr<Player> ParsePlayer(int player) {
  if (player == 1 || player == 2) return static_cast<Player>(player);
  return Refusal(reason::kInvalidRequest, "player must be 1 or 2, not ", player);
}

absl::StatusOr<BotLevel> ParseBotLevel(v1::BotLevel level) {
  if (level == v1::BOT_LEVEL_UNSPECIFIED) return BotLevel::kBest;
  return ParseEnum<BotLevel>(kBotLevels, level, reason::kInvalidRequest, "level");
}

absl::StatusOr<OfferKind> ParseOfferKind(v1::OfferKind kind) {
  if (kind == v1::OFFER_KIND_UNSPECIFIED)
    return Refusal(reason::kInvalidRequest, "kind is required: DRAW or TAKE_BACK");
  return ParseEnum<OfferKind>(kOfferKinds, kind, reason::kInvalidRequest, "kind");
}

absl::StatusOr<Labels> ParseFilter(const google::protobuf::Map<std::string, std::string>& labels,
                                   const std::string& player) {
  if (!player.empty()) RETURN_IF_ERROR(CheckPlayerName(player));
  return ParseLabels(labels);
}

absl::StatusOr<ListQuery> ParseListFilter(const v1::ListGamesRequest& request) {
  ListQuery query{.player = request.player()};
  ASSIGN_OR_RETURN(query.labels, ParseFilter(request.labels(), request.player()));
  if (request.state() == v1::GAME_STATE_UNSPECIFIED) return query;
  ASSIGN_OR_RETURN(query.state, ParseEnum<GameState>(kStates, request.state(),
                                                     reason::kInvalidRequest, "state"));
  return query;
}

std::vector<std::string> SeatTokensIn(const v1::CreateGameRequest& request) {
  std::vector<std::string> tokens(request.seat_tokens().begin(), request.seat_tokens().end());
  if (request.bots_size() == 2 && tokens == std::vector<std::string>(2)) tokens.clear();
  return tokens;
}

absl::StatusOr<GameRecord> ParseNewGame(const v1::CreateGameRequest& request, const KeyRing& keys) {
  GameRecord record{request.game_id().empty() ? RandomText(kPickedIdLength) : request.game_id()};
  ASSIGN_OR_RETURN(record.rules, ParseRules(request));
  RETURN_IF_ERROR(CheckGameId(record.id));
  ASSIGN_OR_RETURN(record.labels, ParseLabels(request.labels()));
  RETURN_IF_ERROR(CheckPlayers(request.players()));
  RETURN_IF_ERROR(CheckTokens(request, record.rules, keys));
  for (const std::string& token : SeatTokensIn(request))
    record.seats.token_hashes.push_back(HashToken(token));
  record.seats.names.assign(request.players().begin(), request.players().end());
  if (!request.watch_token().empty())
    record.seats.watch_token_hash = HashToken(request.watch_token());
  return record;
}

absl::StatusOr<MoveToPlay> ParseMove(const v1::MoveRequest& request) {
  RETURN_IF_ERROR(CheckGameId(request.game_id()));
  if (request.has_row() == request.drop()) {
    return Refusal(reason::kInvalidRequest,
                   request.drop() ? "give row or drop, not both" : "row is required");
  }
  if (!request.has_col()) return Refusal(reason::kInvalidRequest, "col is required");
  ASSIGN_OR_RETURN(const Player player, ParsePlayer(request.player()));
  RETURN_IF_ERROR(CheckNotNegative("move_number", request.move_number()));
  return MoveToPlay{request.game_id(),
                    {{request.row(), request.col()}, player, request.drop()},
                    request.move_number()};
}

absl::StatusOr<Ending> ParseEnding(const v1::EndGameRequest& request) {
  if (request.note().size() > kMaxNoteBytes) {
    return Refusal(reason::kInvalidRequest, "a note of ", request.note().size(),
                   " bytes is outside 0..", kMaxNoteBytes);
  }
  if (request.reason() == v1::END_REASON_FORFEIT) {
    ASSIGN_OR_RETURN(const Player loser, ParsePlayer(request.player()));
    return Ending{EndReason::kForfeit, loser, {request.note()}};
  }
  const bool aborts = request.reason() == v1::END_REASON_ABORTED;
  if (!aborts && request.reason() != v1::END_REASON_AGREED_DRAW) {
    return Refusal(reason::kInvalidRequest, "reason must be AGREED_DRAW, ABORTED or FORFEIT");
  }
  if (request.player() != 0) return Refusal(reason::kInvalidRequest, "player is only for FORFEIT");
  return Ending{
      aborts ? EndReason::kAborted : EndReason::kAgreedDraw, Player::kNobody, {request.note()}};
}

}  // namespace tictactoe::service
