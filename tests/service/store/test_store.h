#pragma once

#include "service/base/callback.h"
#include "service/store/open_store.h"

namespace tictactoe::service {

inline Time At(int seconds) { return Time(std::chrono::seconds(seconds)); }

inline Entry MoveAt(int16_t row, int16_t col, int seconds = 100) {
  return {At(seconds), Player::kOne, row, col};
}

inline Entry EndingAt(int seconds, EndReason reason, Player loser) {
  return {At(seconds), loser, 0, 0, Entry::Kind::kEnding, reason};
}

using Entries = std::vector<Entry>;

inline GameRecord RecordOf(std::string id, Labels labels = {}, Clock clock = {}) {
  return {std::move(id), *Resolve({.clock = clock}), std::move(labels), {}, At(100)};
}

// An open store, with methods that wait for their results and throw on an error.
class TestStore {
 public:
  // By default it sheds nothing, however slow the machine is.
  explicit TestStore(const std::string& location,
                     const StoreOptions& options = {.max_wait = std::chrono::hours(1)})
      : store_(OpenStore(location, options).value()) {}

  Store* operator->() { return store_.get(); }

  std::optional<StoredGame> TryCreate(GameRecord record) {
    return Await<std::optional<StoredGame>>(&Store::Create,
                                            std::make_shared<GameRecord>(std::move(record)));
  }
  StoredGame Create(GameRecord record) { return TryCreate(std::move(record)).value(); }
  bool Commit(Change change) {
    return Await<bool>(&Store::Commit, std::move(change), Priority::kMove);
  }
  std::optional<StoredGame> Load(const std::string& id) {
    return Await<std::optional<StoredGame>>(&Store::Load, id, Priority::kCold, std::stop_token());
  }
  absl::Status LoadStatus(const std::string& id) {
    return service::Await<std::optional<StoredGame>>(*store_, &Store::Load, id, Priority::kCold,
                                                     std::stop_token())
        .status();
  }
  // Follows the slices to the end.
  std::optional<Entries> ReadAfter(GameKey key, int length) {
    Entries log;
    for (bool more = true; more;) {
      const auto slice = Await<std::optional<LogSlice>>(&Store::ReadAfter, key,
                                                        length + std::ssize(log), Priority::kRead);
      if (!slice) return std::nullopt;
      log.insert(log.end(), slice->entries.begin(), slice->entries.end());
      more = slice->more;
    }
    return log;
  }
  Seats LookUpSeats(const std::string& id) {
    return Await<Seats>(&Store::LookUpSeats, id, Priority::kLookup);
  }
  std::optional<StoredGame> ReadGame(GameKey key) {
    const auto games =
        Await<Rows<StoredGame>>(&Store::ReadGames, std::vector{key}, Priority::kSweep);
    if (!games.damaged.empty()) throw std::runtime_error(games.damaged[0].second.ToString());
    return games.intact.empty() ? std::nullopt : std::optional(games.intact[0]);
  }
  std::vector<std::string> FindDue(const DueQuery& query) {
    std::vector<std::string> ids;
    for (const DueGame& game : Await<std::vector<DueGame>>(&Store::FindDue, query))
      ids.push_back(ReadGame(game.key).value().record->id);
    return ids;
  }
  // Follows the listing to its end.
  std::vector<std::string> ListAll(ListQuery query) {
    std::vector<std::string> ids;
    while (true) {
      const Listing page = Await<Listing>(&Store::List, query);
      if (std::ssize(page.keys) > query.limit) throw std::length_error("the page is too long");
      for (const GameKey key : page.keys) ids.push_back(ReadGame(key).value().record->id);
      if (!page.next_below) return ids;
      query.below = *page.next_below;
    }
  }

 private:
  template <typename Result, typename... Arguments>
  Result Await(Arguments&&... arguments) {
    return service::Await<Result>(*store_, std::forward<Arguments>(arguments)...).value();
  }

  std::unique_ptr<Store> store_;
};

}  // namespace tictactoe::service
