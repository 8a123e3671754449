#pragma once

// What each request needs of a seat token. An API key may do anything.

#include <vector>

#include "absl/strings/string_view.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

struct Access {
  enum class Kind {
    kClosed,     // A seat token is an unknown secret here.
    kOwnerOnly,  // It is known to its game, and refused.
    kSeated,     // It must sit in each of the games, and not act as the other player.
  };

  Kind kind = Kind::kClosed;
  std::vector<absl::string_view> games;  // They point into the request.
  int player = 0;
  bool stream = false;
};

// A request that is not listed below is closed to seat tokens.
inline Access AccessOf(const google::protobuf::Message&) { return {}; }

inline Access AccessOf(const v1::GetGameRequest& request) {
  return {Access::Kind::kSeated, {request.game_id()}};
}

inline Access AccessOf(const v1::ListMovesRequest& request) {
  return {Access::Kind::kSeated, {request.game_id()}};
}

inline Access AccessOf(const v1::WatchGameRequest& request) {
  return {.kind = Access::Kind::kSeated, .games = {request.game_id()}, .stream = true};
}

inline Access AccessOf(const v1::MoveRequest& request) {
  return {Access::Kind::kSeated, {request.game_id()}, request.player()};
}

inline Access AccessOf(const v1::ResignRequest& request) {
  return {Access::Kind::kSeated, {request.game_id()}, request.player()};
}

// Each move's player is put to the guard as that move is judged.
inline Access AccessOf(const v1::PlayRequest& request) {
  Access access{.kind = Access::Kind::kSeated, .stream = true};
  for (const v1::MoveRequest& move : request.moves()) access.games.emplace_back(move.game_id());
  return access;
}

inline Access AccessOf(const v1::SuggestMoveRequest& request) {
  return {Access::Kind::kOwnerOnly, {request.game_id()}};
}

inline Access AccessOf(const v1::DeleteGameRequest& request) {
  return {Access::Kind::kOwnerOnly, {request.game_id()}};
}

}  // namespace tictactoe::service
