#pragma once

// The kinds of caller, and the one table of what each may do and hold.

#include <climits>

#include "service/base/budget.h"

namespace tictactoe::service {

enum class CallerKind {
  kAdmin,         // An admin's key. On an open server anyone, but seat tokens still guard a game.
  kReader,        // A reader key.
  kPlayer,        // A player key. In a game that names it, it is a seat.
  kUnknownToken,  // Something shaped like a token, which has yet to be found in a game.
  kSeat,          // A seat token or a player key, in its own game.
  kSpectator,     // A watch token, in its own game.
};

// What a method does.
enum Access {
  kCreatesGame = 1,
  kDeletesGame = 2,
  kRunsGame = 4,  // Ends it or takes moves back, whatever the players say.
  kGetsHints = 8,
  kPlaysInGame = 16,  // Never as the other player.
  kReadsGame = 32,
  kListsGames = 64,  // A player key may list only its own.
  kCountsGames = 128,
  kReviewsGame = 256,  // A caller who can't get hints, only finished games and one at a time.
  kAboutAGame = kDeletesGame | kRunsGame | kGetsHints | kPlaysInGame | kReadsGame | kReviewsGame,
};

struct Rights {
  // A player key or an unknown token gets only as far as the game, where its kind is settled.
  int access;
  CallPriority priority;
  bool sends_large_requests;
  // The most that one key, seat or watch token may have at a time, and its name in a refusal.
  int max_calls = INT_MAX;
  int max_streams = INT_MAX;
  const char* name = "";
};

constexpr Rights RightsOf(CallerKind kind) {
  using enum CallPriority;
  constexpr Rights kByKind[] = {
      /*kAdmin*/ {~0, kNormal, true},
      /*kReader*/ {kReadsGame | kReviewsGame | kListsGames | kCountsGames, kLow, true},
      /*kPlayer*/ {~kCreatesGame, kNormal, false, 16, 64, "outside its games, a player key"},
      /*kUnknownToken*/ {kAboutAGame, kNormal, false},
      /*kSeat*/ {kPlaysInGame | kReadsGame | kReviewsGame, kNormal, false, 16, 8, "a seat"},
      /*kSpectator*/ {kReadsGame | kReviewsGame, kLow, false, 64, INT_MAX, "a watch token"}};
  return kByKind[static_cast<int>(kind)];
}

}  // namespace tictactoe::service
