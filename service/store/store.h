#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "service/base/callback.h"
#include "service/store/stored_game.h"

namespace tictactoe::service {

struct StoreOptions {
  size_t max_games = SIZE_MAX;  // For the memory store.
  // Told of each database commit: how many entries and new games it held, and how long it took.
  std::function<void(int size, std::chrono::nanoseconds time)> on_commit;
  std::chrono::milliseconds max_wait{5000};  // Before a request is shed.
  bool notifies = true;  // Whether replicas tell each other of their changes. If not, they poll.
  // For tests. Replaces the store's clock, which is PostgreSQL's or else this machine's.
  std::function<Time()> now;
};

// The classes of a store's work, the most urgent first. One class delays those before it only by a
// bounded batch, and none starves. All but moves are shed if they wait too long.
enum class Priority : uint8_t {
  kMove,        // A few moves in a game that is in memory.
  kSlowMove,    // Moves in bulk, and the loads that moves wait for.
  kRead,        // Reads of a game that is in memory.
  kMoveLookup,  // Look-ups of the tokens and player keys that come with moves.
  kCold,        // Other loads, creates and deletes.
  kLookup,      // Look-ups of other tokens and player keys.
  kSweep,       // Timeouts and expiry.
  kBackground,  // Listings, standings, the feed, and the rest of a delete.
};

constexpr bool IsMove(Priority priority) { return priority <= Priority::kSlowMove; }

// A search that has looked at about this many games returns what it has.
inline constexpr int kMaxSearchSteps = 5000;

struct ListQuery {
  std::optional<GameState> state;
  Labels labels;  // All must match.
  GameKey below = INT64_MAX;
  int limit = 1;
  std::string player;  // On either side. Empty: anybody.
};

struct Listing {
  std::vector<GameKey> keys;          // Descending.
  std::optional<GameKey> next_below;  // The next page's `below`, unless the listing has ended.
};

struct FeedQuery {
  FeedSequence after = 0;
  Labels labels;       // All must match.
  std::string player;  // On either side. Empty: anybody.
  int limit = 1;
};

struct FeedSlice {
  std::vector<GameKey> keys;  // All that match, up to `reached`.
  // The end of the feed unless there is `more`, even if the query was for what lies beyond it.
  FeedSequence reached = 0;
  bool more = false;
};

// A game's place in the index that a sweep reads.
struct DueGame {
  Time bound = Time::min();
  GameKey key = 0;

  auto operator<=>(const DueGame&) const = default;
};

struct DueQuery {
  // Games with a clock running or a bot on turn are indexed by deadline, and the others by last
  // activity.
  enum class Index { kDeadline, kActivity };

  Index index = Index::kDeadline;
  Time before;
  DueGame after;
  int limit = 1;
};

inline constexpr Duration kShortestOutage = std::chrono::seconds(2);

// Whether the time from one heartbeat, of any server, to the next was an outage.
inline bool IsOutage(Time beat, Time next_beat) {
  return next_beat < beat || next_beat - beat >= kShortestOutage;
}

struct HeartbeatRequest {
  int latest_known_outage = 0;
  bool is_last = false;  // The server is stopping.
};

struct Heartbeat {
  Time time;                        // By the store's clock.
  std::vector<Outage> new_outages;  // Those after the latest known, up to this heartbeat.
};

// Keeps each game's record and its append-only log. Thread-safe, and no method waits for I/O.
//
// A result is reported only once it is committed, and a read sees all that was committed before it
// was asked for. Any request but a move's may be shed. The store recovers from any
// error by itself:
//
//   STORE_UNAVAILABLE  The database failed. A write may have been committed, or may yet be.
//   OVERLOADED         The request waited too long, and was not started.
//   absl::DataLoss     This game's rows are damaged or break a constraint. Nothing was written.
class Store {
 public:
  // Told that another server may have changed the game with this id or, given nothing, any game.
  using Listener = std::function<void(std::optional<absl::string_view> id)>;

  // Completes every request first.
  virtual ~Store() = default;

  // Whether other servers write to the store too, so that any copy of a game may be out of date.
  virtual bool shared() const = 0;
  // How many games the store holds, if it holds them in memory. Nothing for a database.
  virtual std::optional<size_t> games_in_memory() const { return std::nullopt; }
  // May be called once. What the listener hears are hints, and some may be lost.
  virtual void Listen(Listener listener) = 0;
  // What is wrong, for the operator, from a failure until writes work again.
  virtual absl::Status health() const = 0;

  // Notes that this server can commit moves, and fails if it can't. If that ends an outage, the
  // store records the outage. A failure since the last heartbeat of any server is one too. A server
  // sends one heartbeat at a time.
  virtual void Beat(HeartbeatRequest request, Callback<Heartbeat> done) = 0;

  // Stores a new game with its opening. Gives nothing if its id is in use. May refuse with
  // TOO_MANY_GAMES.
  virtual void Create(std::shared_ptr<const GameRecord> record,
                      Callback<std::optional<StoredGame>> done) = 0;

  // Makes the whole change and gives true, if the game exists, its log has the judged length, and
  // any offers that it changes are as it judged them. Otherwise it changes nothing and gives false.
  virtual void Commit(Change change, Priority priority, Callback<bool> done) = 0;

  // Deletes the id's game without reading its rows. Gives false if no game has the id.
  virtual void EraseDamaged(const std::string& id, Callback<bool> done) = 0;

  // Gives nothing if no game has the id. May give absl::Cancelled instead of starting, if
  // the caller has gone by then.
  virtual void Load(const std::string& id, Priority priority, std::stop_token caller_gone,
                    Callback<std::optional<StoredGame>> done) = 0;

  // Gives the entries after the first `length`, which includes the opening, or nothing if there is
  // no such game that long.
  virtual void ReadAfter(GameKey key, int length, Priority priority,
                         Callback<std::optional<LogSlice>> done) = 0;

  // Gives the seats of the id's game, which are empty if there is no such game.
  virtual void LookUpSeats(const std::string& id, Priority priority, Callback<Seats> done) = 0;

  // Searches read only indexes and give keys, so a damaged row stops none.
  virtual void List(const ListQuery& query, Callback<Listing> done) = 0;
  virtual void SearchFeed(const FeedQuery& query, Callback<FeedSlice> done) = 0;

  // Reads many games at once, and leaves out those that are gone. A store need not read their
  // entries, and then says that there are `more`. One corrupt page fails the whole request.
  virtual void ReadGames(std::vector<GameKey> keys, Priority priority,
                         Callback<Rows<StoredGame>> done) = 0;
  // The same for just the scores, of the games that have one.
  virtual void ReadScores(std::vector<GameKey> keys, Priority priority,
                          Callback<Rows<Score>> done) = 0;

  // Gives the games whose saved IndexedState is due, the most overdue first.
  virtual void FindDue(const DueQuery& query, Callback<std::vector<DueGame>> done) = 0;
};

}  // namespace tictactoe::service
