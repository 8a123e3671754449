#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/functional/any_invocable.h"
#include "absl/status/statusor.h"
#include "service/engine/game_status.h"
#include "service/engine/rules.h"

namespace tictactoe::service {

// Receives a result, exactly once. It may run on any thread, also before the call that took it
// has returned, and must not block.
template <typename Result>
using Callback = absl::AnyInvocable<void(absl::StatusOr<Result>)>;

// A store's own name for a game. Keys ascend, and are never reused, even when an id is.
using GameKey = int64_t;

// Sorted by name, each name once.
using Labels = std::vector<std::pair<std::string, std::string>>;

// What never changes about a game.
struct GameRecord {
  std::string id;
  Rules rules;
  Labels labels;
  Time create_time;

  bool operator==(const GameRecord&) const = default;
};

struct StoredGame {
  GameKey key = 0;
  std::shared_ptr<const GameRecord> record;
  std::vector<Entry> log;
};

// A write to one game, judged against a log of `judged_length` entries.
struct Change {
  GameKey key = 0;
  int judged_length = 0;
  absl::InlinedVector<Entry, 4> entries;
};

// Keeps each game's record and its append-only log. Thread-safe, and no method waits for I/O.
//
// A result is reported only once it is committed. An error is STORE_UNAVAILABLE unless a method
// says otherwise, and after it a write may have been committed, or may yet be. Callers keep at
// most one request in flight for a game.
class Store {
 public:
  // Completes every request first.
  virtual ~Store() = default;

  // Whether other servers write to it too, so that any copy of a game may be out of date.
  virtual bool shared() const = 0;

  // Stores a new game, unless its id is in use. Gives whichever game then has the id.
  // May refuse with TOO_MANY_GAMES.
  virtual void Create(std::shared_ptr<const GameRecord> record, Callback<StoredGame> done) = 0;

  // Gives nothing if no game has the id.
  virtual void Load(const std::string& id, Callback<std::optional<StoredGame>> done) = 0;

  // Gives the entries after the first `length`, or nothing if the game is gone.
  virtual void ReadAfter(GameKey key, int length,
                         Callback<std::optional<std::vector<Entry>>> done) = 0;

  // Makes the whole change and gives true, if the game exists and its log has the judged length.
  // Otherwise it changes nothing and gives false.
  virtual void Commit(Change change, Callback<bool> done) = 0;
};

}  // namespace tictactoe::service
