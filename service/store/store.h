#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "service/base/callback.h"
#include "service/store/stored_game.h"

namespace tictactoe::service {

// Told of each database commit: how many entries and new games it held, and how long it took.
using CommitObserver = std::function<void(int size, std::chrono::nanoseconds time)>;

struct ListQuery {
  // A search that has looked at about this many games returns what it has.
  static constexpr int kMaxSteps = 5000;

  std::optional<GameState> state;
  Labels labels;  // All must match.
  GameKey below = INT64_MAX;
  int limit = 1;
};

struct Listing {
  struct Item {
    GameKey key;
    std::string id;
  };

  std::vector<Item> games;            // In descending order of key.
  std::optional<GameKey> next_below;  // The next page's `below`, unless the listing has ended.
};

struct DueQuery {
  Time deadline_before;
  std::optional<Time> inactive_before;  // Also finds games with no clock running, idle since then.
  int limit = 1;                        // Applies to overdue and to inactive games separately.
};

// Keeps each game's record and its append-only log. Thread-safe, and no method waits for I/O.
//
// A result is reported only once it is committed, and a read sees all that was committed before it
// was asked for. An error is STORE_UNAVAILABLE unless a method says otherwise, and after it a write
// may have been committed, or may yet be. The store recovers by itself.
class Store {
 public:
  // Told that another server may have changed the game with this id or, given nothing, any game.
  using Listener = std::function<void(std::optional<absl::string_view> id)>;

  // Completes every request first.
  virtual ~Store() = default;

  // Whether other servers write to it too, so that any copy of a game may be out of date.
  virtual bool shared() const = 0;
  // Call at most once. What the listener hears are hints, and some may be lost.
  virtual void Listen(Listener listener) = 0;
  // What is wrong, for the operator, from a failure until writes work again.
  virtual absl::Status health() const = 0;

  // Stores a new game, unless its id is in use. Gives whichever game then has the id.
  // May refuse with TOO_MANY_GAMES.
  virtual void Create(std::shared_ptr<const GameRecord> record, Callback<StoredGame> done) = 0;

  // Makes the whole change and gives true, if the game exists and its log has the judged length.
  // Otherwise it changes nothing and gives false.
  virtual void Commit(Change change, Callback<bool> done) = 0;

  // Gives nothing if no game has the id.
  virtual void Load(const std::string& id, Callback<std::optional<StoredGame>> done) = 0;

  // Gives the entries after the first `length`, or nothing if there is no such game that long.
  virtual void ReadAfter(GameKey key, int length, Callback<std::optional<GameLog>> done) = 0;

  virtual void List(const ListQuery& query, Callback<Listing> done) = 0;

  // Gives the ids of games whose saved IndexedState is due, the most overdue first.
  virtual void FindDue(const DueQuery& query, Callback<std::vector<std::string>> done) = 0;
};

}  // namespace tictactoe::service
