#pragma once

#include "service/store/open_store.h"
#include "tests/support/await.h"

namespace tictactoe::service {

inline Time At(int seconds) { return Time(std::chrono::seconds(seconds)); }

inline PlayedMove MoveAt(int16_t row, int16_t col, int seconds = 100) {
  return {At(seconds), Player::kOne, row, col};
}

inline GameRecord RecordOf(std::string id, Labels labels = {}, Clock clock = {}) {
  return {std::move(id), *Resolve({.clock = clock}), std::move(labels), {}, At(100)};
}

// An open store, with methods that wait for their results and throw on an error.
class TestStore {
 public:
  explicit TestStore(const std::string& location) : store_(OpenStore(location, 100'000).value()) {}

  Store* operator->() { return store_.get(); }

  StoredGame Create(GameRecord record) {
    return Await<StoredGame>(&Store::Create, std::make_shared<GameRecord>(std::move(record)));
  }
  bool Commit(Change change) { return Await<bool>(&Store::Commit, std::move(change)); }
  std::optional<StoredGame> Load(const std::string& id) {
    return Await<std::optional<StoredGame>>(&Store::Load, id);
  }
  absl::Status LoadStatus(const std::string& id) {
    return test::Await<std::optional<StoredGame>>(*store_, &Store::Load, id).status();
  }
  std::optional<GameLog> ReadAfter(GameKey key, int length) {
    return Await<std::optional<GameLog>>(&Store::ReadAfter, key, length);
  }
  std::vector<std::string> FindDue(const DueQuery& query) {
    return Await<std::vector<std::string>>(&Store::FindDue, query);
  }
  // Follows the listing to its end.
  std::vector<std::string> ListAll(ListQuery query) {
    std::vector<std::string> ids;
    while (true) {
      const Listing page = Await<Listing>(&Store::List, query);
      if (std::ssize(page.games) > query.limit) throw std::length_error("the page is too long");
      for (const Listing::Item& game : page.games) ids.push_back(game.id);
      if (!page.next_below) return ids;
      query.below = *page.next_below;
    }
  }

 private:
  template <typename Result, typename... Arguments>
  Result Await(Arguments&&... arguments) {
    return test::Await<Result>(*store_, std::forward<Arguments>(arguments)...).value();
  }

  std::unique_ptr<Store> store_;
};

}  // namespace tictactoe::service
