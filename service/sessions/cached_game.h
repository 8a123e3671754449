#pragma once

#include <memory>

#include "service/base/refusal.h"
#include "service/engine/game.h"
#include "service/store/stored_game.h"

namespace tictactoe::service {

// A session's copy of a stored game. Not thread-safe.
struct CachedGame {
  enum class Freshness : uint8_t {
    kCurrent,    // It was read from the store during this round.
    kUnchecked,  // It is current, unless the store is shared and another server has written since.
    kInDoubt,    // A commit failed or lost a race, so the store may hold more.
  };

  // Appends entries that the store holds, all or none, which makes the copy current.
  absl::Status CatchUp(const GameLog& stored) {
    if (const absl::Status status = game.Replay(stored); !status.ok()) {
      const int damaged = game.length() + 1;
      game.Truncate(committed);
      return Refusal(reason::kStoreUnavailable, "stored entry ", damaged, " of game ", record->id,
                     " breaks its rules (", status.message(), ")");
    }
    committed = game.length();
    freshness = Freshness::kCurrent;
    return absl::OkStatus();
  }

  GameKey key;
  std::shared_ptr<const GameRecord> record;
  Game game;
  int committed = 0;  // The game's entries beyond this many are the commit in flight.
  Freshness freshness = Freshness::kUnchecked;
  bool erasing = false;  // The commit in flight deletes the game.
};

}  // namespace tictactoe::service
