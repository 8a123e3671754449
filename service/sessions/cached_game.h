#pragma once

#include <memory>

#include "service/engine/game.h"
#include "service/store/stored_game.h"

namespace tictactoe::service {

// A session's copy of a stored game. Not thread-safe.
struct CachedGame {
  enum class Freshness : uint8_t {
    kCurrent,    // It was read from the store during this round.
    kUnchecked,  // It is current, unless the store is shared and another server has written since.
    kInDoubt,    // A commit failed or lost a race, so the store may hold more.
    kPartial,    // The store holds more: a long log is read a slice at a time.
  };

  // Appends entries that the store holds, all or none.
  absl::Status CatchUp(const LogSlice& stored) {
    if (const absl::Status status = game.Replay(stored.entries); !status.ok()) {
      const int damaged = game.length() + 1;
      game.Truncate(committed);
      freshness = Freshness::kPartial;
      return absl::DataLossError(
          absl::StrCat("entry ", damaged, " breaks its rules (", status.message(), ")"));
    }
    committed = game.length();
    freshness = stored.more ? Freshness::kPartial : Freshness::kCurrent;
    return absl::OkStatus();
  }

  // About how much memory the game and its record take.
  size_t heap_bytes() const { return game.heap_bytes() + record_bytes; }

  GameKey key;
  std::shared_ptr<const GameRecord> record;
  Game game;
  int committed = 0;  // The game's entries beyond this many are the commit in flight.
  Freshness freshness = Freshness::kUnchecked;
  bool erasing = false;                   // The commit in flight deletes the game.
  size_t record_bytes = record->bytes();  // Kept, so that a move need not read the record.
};

}  // namespace tictactoe::service
