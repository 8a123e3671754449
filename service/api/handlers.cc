#include "service/api/handlers.h"

#include <algorithm>
#include <random>

#include "service/api/from_proto.h"
#include "service/api/paging.h"
#include "service/api/to_proto.h"
#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

// Leaves room for the page token in a reply of 2 MiB.
constexpr size_t kMaxListedBytes = 2'000'000;

// The referee's callback that gives a result to `fill`, then reports to `done`.
template <typename Fill>
auto Respond(Handlers::Done done, Fill fill) {
  return [done = std::move(done), fill = std::move(fill)](auto result) mutable {
    if (!result.ok()) return done(result.status());
    fill(*std::move(result));
    done(absl::OkStatus());
  };
}

bool HasSeats(const GameRecord& game, const v1::CreateGameRequest& request) {
  if (request.seat_tokens().empty()) return game.seat_hashes.empty();
  return SeatOf(game, request.seat_tokens(0)) == Player::kOne &&
         SeatOf(game, request.seat_tokens(1)) == Player::kTwo;
}

std::string ListingName(const ListQuery& query) {
  std::string name = absl::StrCat("games ", query.state ? static_cast<int>(*query.state) : -1);
  for (const auto& [key, value] : query.labels) {
    absl::StrAppend(&name, " ", key.size(), " ", value.size(), " ", key, value);
  }
  return name;
}

void FillListing(const GamePage& page, const std::string& name, v1::ListGamesResponse& response) {
  std::optional<GameKey> next_below = page.next_below;
  size_t bytes = 0;
  for (const GameSummary& game : page.games) {
    v1::Game* listed = response.add_games();
    ToProto(game, listed);
    if ((bytes += listed->ByteSizeLong()) > kMaxListedBytes) {
      next_below = game.key;
      break;
    }
  }
  if (next_below) response.set_next_page_token(PageToken(name, *next_below));
}

}  // namespace

void Handlers::Handle(const v1::CreateGameRequest& request, v1::CreateGameResponse& response,
                      const CallContext&, Done done) {
  absl::StatusOr<GameRecord> record = ParseNewGame(request, keys_);
  if (!record.ok()) return done(record.status());
  auto same_seats = std::make_shared<AccessCheck>([&request](const GameRecord* game, Player) {
    return HasSeats(*game, request)
               ? absl::OkStatus()
               : Refusal(reason::kGameIdTaken, "game ", game->id, " exists with other seat tokens");
  });
  const auto fill = [&response, same_seats](const GameSummary& game) {
    ToProto(game, response.mutable_game());
  };
  referee_.Create(*std::move(record), same_seats.get(), Respond(std::move(done), fill));
}

void Handlers::Handle(const v1::MoveRequest& request, v1::MoveResponse& response,
                      const CallContext& terms, Done done) {
  const absl::StatusOr<MoveCommand> order = ParseMove(request);
  if (!order.ok()) return done(order.status());
  const auto fill = [&](const GameStatus& status) { ToProto(status, response.mutable_status()); };
  referee_.Play(*order, terms.guard, Respond(std::move(done), fill));
}

void Handlers::Handle(const v1::GetGameRequest& request, v1::GetGameResponse& response,
                      const CallContext& terms, Done done) {
  if (absl::Status status = CheckGameId(request.game_id()); !status.ok()) return done(status);
  const auto fill = [&](GameView view) {
    ToProto(view.summary, response.mutable_game());
    for (std::string& row : view.board) response.add_board(std::move(row));
  };
  referee_.View({request.game_id(), terms.guard}, Respond(std::move(done), fill));
}

void Handlers::Handle(const v1::ListMovesRequest& request, v1::ListMovesResponse& response,
                      const CallContext& terms, Done done) {
  const std::string& id = request.game_id();
  if (absl::Status status = CheckGameId(id); !status.ok()) return done(status);
  const absl::StatusOr<PageRequest> page = ParsePage(id, request.page_size(), request.page_token());
  if (!page.ok()) return done(page.status());
  const auto after_move = static_cast<int>(std::min<int64_t>(page->cursor.value_or(0), INT32_MAX));
  const auto fill = [&](const MovePage& moves) {
    ToProto(moves, response.mutable_moves());
    if (moves.more) response.set_next_page_token(PageToken(id, moves.status.move_count));
  };
  referee_.ListMoves({id, terms.guard}, after_move, page->size, Respond(std::move(done), fill));
}

void Handlers::Handle(const v1::ResignRequest& request, v1::ResignResponse& response,
                      const CallContext& terms, Done done) {
  if (absl::Status status = CheckGameId(request.game_id()); !status.ok()) return done(status);
  const absl::StatusOr<Player> player = ParsePlayer(request.player());
  if (!player.ok()) return done(player.status());
  const auto fill = [&](const GameStatus& status) { ToProto(status, response.mutable_status()); };
  referee_.Resign({request.game_id(), terms.guard}, *player, Respond(std::move(done), fill));
}

void Handlers::Handle(const v1::SuggestMoveRequest& request, v1::SuggestMoveResponse& response,
                      const CallContext& terms, Done done) {
  const absl::StatusOr<BotLevel> level = ParseBotLevel(request.level());
  const absl::StatusOr<Player> player =
      request.player() == 0 ? Player::kNobody : ParsePlayer(request.player());
  absl::Status status = CheckGameId(request.game_id());
  status.Update(level.status());
  status.Update(player.status());
  if (!status.ok()) return done(status);

  const auto fill = [&](Cell cell) { ToProto(cell, response.mutable_cell()); };
  const uint64_t seed = request.has_seed() ? request.seed() : std::random_device()();
  auto start = [this, level = *level, seed, deadline = terms.deadline,
                respond = Respond(std::move(done), fill)](absl::StatusOr<Turn> turn) mutable {
    if (!turn.ok()) return respond(absl::StatusOr<Cell>(turn.status()));
    bots_.Run({*std::move(turn), level, seed, deadline, std::move(respond)});
  };
  referee_.ViewTurn({request.game_id(), terms.guard}, *player, std::move(start));
}

void Handlers::Handle(const v1::ListGamesRequest& request, v1::ListGamesResponse& response,
                      const CallContext&, Done done) {
  absl::StatusOr<ListQuery> query = ParseListFilter(request);
  if (!query.ok()) return done(query.status());
  const std::string name = ListingName(*query);
  const absl::StatusOr<PageRequest> page =
      ParsePage(name, request.page_size(), request.page_token());
  if (!page.ok()) return done(page.status());
  query->limit = page->size;
  query->below = page->cursor.value_or(query->below);
  Budget::Loan loan = games_being_listed_.Borrow(page->size);
  if (!loan) return done(Refusal(reason::kOverloaded, "too many games are being listed"));
  auto fill = [&response, name, loan = std::move(loan)](const GamePage& games) {
    FillListing(games, name, response);
  };
  referee_.List(*query, Respond(std::move(done), std::move(fill)));
}

void Handlers::Handle(const v1::DeleteGameRequest& request, v1::DeleteGameResponse&,
                      const CallContext& terms, Done done) {
  if (absl::Status status = CheckGameId(request.game_id()); !status.ok()) return done(status);
  referee_.Delete({request.game_id(), terms.guard},
                  Respond(std::move(done), [](const GameSummary&) {}));
}

void Handlers::Handle(const v1::PlayRequest& request, v1::PlayResponse& response,
                      const CallContext& terms, Done done) {
  if (request.moves_size() > kMaxMovesPerPlayRequest) {
    return done(Refusal(reason::kInvalidRequest, request.moves_size(),
                        " moves in one request are more than ", kMaxMovesPerPlayRequest));
  }
  std::vector<MoveCommand> orders;
  orders.reserve(request.moves_size());
  for (const v1::MoveRequest& move : request.moves()) {
    v1::MoveResult* result = response.add_results();
    if (const absl::StatusOr<MoveCommand> order = ParseMove(move); order.ok()) {
      orders.push_back(*order);
    } else {
      ToProto(FirstRefusal(move, order.status(), terms), result);
    }
  }
  referee_.PlayAll(orders, terms.guard,
                   [&response, done = std::move(done)](MoveResults results) mutable {
                     auto next = results.begin();
                     for (v1::MoveResult& result : *response.mutable_results()) {
                       if (result.has_rejection()) continue;
                       // After an unknown outcome the stream can't go on, or later moves would
                       // overtake this one.
                       const absl::Status& status = next->status();
                       if (absl::IsUnavailable(status) || absl::IsUnauthenticated(status))
                         return done(status);
                       ToProto(*next++, &result);
                     }
                     done(absl::OkStatus());
                   });
}

absl::Status Handlers::FirstRefusal(const v1::MoveRequest& move, const absl::Status& malformed,
                                    const CallContext& terms) {
  const absl::StatusOr<Player> player = ParsePlayer(move.player());
  if (terms.guard == nullptr || !player.ok()) return malformed;
  const absl::Status seat = (*terms.guard)(referee_.CachedRecord(move.game_id()).get(), *player);
  return Is(seat, reason::kNotYourSeat) ? seat : malformed;
}

void Handlers::StartWatch(const v1::WatchGameRequest& request, const CallContext& terms,
                          absl::AnyInvocable<void()> wake, Callback<std::unique_ptr<Watch>> done) {
  if (absl::Status status = CheckGameId(request.game_id()); !status.ok()) return done(status);
  if (request.after_move() < 0) {
    return done(
        Refusal(reason::kInvalidRequest, "after_move ", request.after_move(), " is negative"));
  }
  referee_.StartWatch({request.game_id(), terms.guard}, request.after_move(), std::move(wake),
                      std::move(done));
}

}  // namespace tictactoe::service
