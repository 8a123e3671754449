// What the RPCs about one game mean, but for those in seats.h and analysis.h, and at the end the
// table of all RPCs.

#include <algorithm>

#include "service/api/analysis.h"
#include "service/api/from_proto.h"
#include "service/api/handler_parts.h"
#include "service/api/many_games.h"
#include "service/api/method.h"
#include "service/api/paging.h"
#include "service/api/seats.h"
#include "service/api/to_proto.h"
#include "service/base/refusal.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

bool HasTokens(const Seats& seats, const v1::CreateGameRequest& request) {
  const auto fits = [](absl::string_view hash, absl::string_view token) {
    return hash.empty() ? token.empty() : IsHashOf(hash, token);
  };
  return std::ranges::equal(seats.token_hashes, SeatTokensIn(request), fits) &&
         fits(seats.watch_token_hash.value_or(""), request.watch_token());
}

absl::Status HandleCreateGame(const v1::CreateGameRequest& request,
                              v1::CreateGameResponse& response, CallContext& call) {
  ASSIGN_OR_RETURN(GameRecord record, ParseNewGame(request, call.backend.keys));
  // Hashes are salted, so only the tokens can tell whether a game that exists has the same seats.
  auto same_seats = std::make_shared<AccessCheck>([&request, seats = record.seats](
                                                      const GameTransaction* game, Player) {
    if (!game || game->record->seats == seats || HasTokens(game->record->seats, request))
      return absl::OkStatus();
    return Refusal(reason::kGameIdTaken, "game ", game->record->id, " exists with other tokens");
  });
  const auto fill = [&response, same_seats](const GameSummary& game) {
    ToProto(game, response.mutable_game());
  };
  call.backend.referee.Create(std::move(record), same_seats.get(), call.Respond(fill));
  return absl::OkStatus();
}

absl::Status HandleMove(const v1::MoveRequest& request, v1::MoveResponse& response,
                        CallContext& call) {
  ASSIGN_OR_RETURN(const MoveToPlay command, ParseMove(request));
  call.backend.referee.PlayMove(command, call.access_check, RespondWithStatus(response, call));
  return absl::OkStatus();
}

absl::Status HandleGetGame(const v1::GetGameRequest& request, v1::GetGameResponse& response,
                           CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  const auto fill = [&response, complete_response = call.complete_response](GameView view) {
    ToProto(view.summary, response.mutable_game());
    if (IsSlowToDraw(*view.summary.record)) {
      *complete_response = [&response, view = std::move(view)] { return AddBoard(view, response); };
    } else {
      AddBoard(view, response).IgnoreError();  // The game can't be deleted while it is answering.
    }
  };
  call.backend.referee.View(game, call.Respond(fill));
  return absl::OkStatus();
}

absl::Status HandleListMoves(const v1::ListMovesRequest& request, v1::ListMovesResponse& response,
                             CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  ASSIGN_OR_RETURN(const PageRequest page,
                   ParsePage(game.id, request.page_size(), request.page_token()));
  const auto after_move = static_cast<int>(std::min<int64_t>(page.cursor.value_or(0), INT32_MAX));
  const auto fill = [&response, id = game.id](const MovePage& moves) {
    ToProto(moves, response.mutable_moves());
    if (moves.more) response.set_next_page_token(PageToken(id, moves.status.move_count));
  };
  call.backend.referee.ListMoves(game, after_move, page.size, call.Respond(fill));
  return absl::OkStatus();
}

absl::Status HandleResign(const v1::ResignRequest& request, v1::ResignResponse& response,
                          CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  ASSIGN_OR_RETURN(const Player player, ParsePlayer(request.player()));
  call.backend.referee.End(game, {EndReason::kResignation, player},
                           RespondWithStatus(response, call));
  return absl::OkStatus();
}

absl::Status HandleEndGame(const v1::EndGameRequest& request, v1::EndGameResponse& response,
                           CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  ASSIGN_OR_RETURN(Ending ending, ParseEnding(request));
  call.backend.referee.End(game, std::move(ending), RespondWithStatus(response, call));
  return absl::OkStatus();
}

absl::Status HandleTakeBack(const v1::TakeBackRequest& request, v1::TakeBackResponse& response,
                            CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  RETURN_IF_ERROR(CheckNotNegative("count", request.count()));
  RETURN_IF_ERROR(CheckNotNegative("move_number", request.move_number()));
  call.backend.referee.TakeBack(game, std::max(request.count(), 1), request.move_number(),
                                RespondWithStatus(response, call));
  return absl::OkStatus();
}

absl::Status HandleDeleteGame(const v1::DeleteGameRequest& request, v1::DeleteGameResponse&,
                              CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  call.backend.referee.Delete(game, std::move(call.done));
  return absl::OkStatus();
}

constexpr int kUnplayableNumber = -1;

// OK if the stream goes on after these results.
absl::Status WhyPlayEnds(const MoveResults& results) {
  absl::Status stranger;
  bool played = false;
  for (const absl::StatusOr<GameStatus>& result : results) {
    const absl::Status& status = result.status();
    // After an unknown outcome, later moves would overtake this one.
    if (absl::IsUnavailable(status) && !IsDamage(status)) return status;
    if (Is(status, reason::kBadCredentials) || Is(status, reason::kNotAllowed))
      stranger.Update(status);
    played |= status.ok();
  }
  // A game can be deleted after its caller was let in. Ending with that refusal would say that
  // nothing changed, so once other moves are played it is only a rejection.
  return played ? absl::OkStatus() : stranger;
}

// Handles one message of the stream. An error ends the stream.
absl::Status HandlePlay(const v1::PlayRequest& request, v1::PlayResponse& response,
                        CallContext& call) {
  if (request.moves_size() > kMaxMovesPerPlayRequest) {
    return Refusal(reason::kInvalidRequest, request.moves_size(),
                   " moves in one request are more than ", kMaxMovesPerPlayRequest);
  }
  std::vector<MoveToPlay> commands;
  std::vector<v1::MoveResult*> slots;  // For each command.
  commands.reserve(request.moves_size());
  slots.reserve(request.moves_size());
  for (const v1::MoveRequest& move : request.moves()) {
    v1::MoveResult* slot = response.add_results();
    absl::StatusOr<MoveToPlay> command = ParseMove(move);
    if (!command.ok()) {
      ToProto(command.status(), slot);
      // NOT_YOUR_SEAT takes precedence, so a seat's malformed move is submitted too, with a number
      // that can't be played.
      const absl::StatusOr<Player> player = ParsePlayer(move.player());
      if (call.access_check == nullptr || !player.ok() || !CheckGameId(move.game_id()).ok())
        continue;
      command = MoveToPlay{move.game_id(), {{}, *player}, kUnplayableNumber};
    }
    commands.push_back(*command);
    slots.push_back(slot);
  }
  auto respond = [&response, slots = std::move(slots), metrics = call.backend.metrics,
                  done = std::move(call.done)](MoveResults results) mutable {
    if (absl::Status end = WhyPlayEnds(results); !end.ok()) return done(end);
    for (size_t i = 0; i < results.size(); ++i) {
      if (!slots[i]->has_rejection() || Is(results[i].status(), reason::kNotYourSeat))
        ToProto(results[i], slots[i]);
    }
    for (const v1::MoveResult& result : response.results()) {
      if (metrics && result.has_rejection()) metrics->CountRefusal(result.rejection().reason());
    }
    done(absl::OkStatus());
  };
  call.backend.referee.PlayBatch(commands, call.access_check, std::move(respond));
  return absl::OkStatus();
}

absl::StatusOr<Subscription::News> NextNews(Watch& watch) {
  ASSIGN_OR_RETURN(const std::optional<MovePage> page, watch.Next());
  if (!page) return Subscription::News{};
  auto response = std::make_unique<v1::WatchGameResponse>();
  ToProto(*page, response->mutable_moves());
  ToProto(page->status, response->mutable_status());
  return Subscription::News{std::move(response), page->status.over()};
}

absl::Status HandleWatchGame(const v1::WatchGameRequest& request, v1::WatchGameResponse&,
                             CallContext& call) {
  ASSIGN_OR_RETURN(const GameRef game, GameOf(request, call));
  RETURN_IF_ERROR(CheckNotNegative("after_move", request.after_move()));
  const auto fill = [subscription = call.subscription](std::unique_ptr<Watch> watch) {
    subscription->next = [watch = std::move(watch)] { return NextNews(*watch); };
  };
  call.backend.referee.StartWatch(game, request.after_move(), call.subscription->await,
                                  call.Respond(fill));
  return absl::OkStatus();
}

}  // namespace

absl::Span<const Method> Methods() {
  static const Method kMethods[] = {
      {"CreateGame", HandleCreateGame, kCreatesGame},
      {"Move", HandleMove, kPlaysInGame, Work::kMoves},
      {"Play", HandlePlay, kPlaysInGame, Work::kMoves},
      {"WatchGame", HandleWatchGame, kReadsGame},
      {"GetGame", HandleGetGame, kReadsGame},
      {"ListMoves", HandleListMoves, kReadsGame},
      {"Resign", HandleResign, kPlaysInGame, Work::kMoves},
      {"SuggestMove", HandleSuggestMove, kGetsHints, Work::kLong},
      {"ListGames", HandleListGames, kListsGames, Work::kLong},
      {"DeleteGame", HandleDeleteGame, kDeletesGame},
      {"EndGame", HandleEndGame, kRunsGame, Work::kMoves},
      {"TakeBack", HandleTakeBack, kRunsGame, Work::kMoves},
      {"WatchGames", HandleWatchGames, kListsGames, Work::kLong},
      {"GetStandings", HandleGetStandings, kCountsGames, Work::kLong},
      {"AwaitTurn", HandleAwaitTurn, kReadsGame, Work::kLongPoll},
      {"Offer", HandleOffer, kPlaysInGame, Work::kMoves},
      {"AnswerOffer", HandleAnswerOffer, kPlaysInGame, Work::kMoves},
      {"ReviewGame", HandleReviewGame, kReviewsGame, Work::kLong},
  };
  return kMethods;
}

}  // namespace tictactoe::service
