#include "service/sessions/game_list.h"

#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

// Games are loaded this many at a time, so that no move's read waits behind a whole page.
constexpr size_t kSliceSize = 32;

struct Gathering {
  SessionTable& sessions;
  Listing listing;
  std::optional<GameState> state;
  Callback<GamePage> done;
  std::vector<GameSummary> games;
  size_t next = 0;  // In the listing.
};

void GatherSlice(std::unique_ptr<Gathering> gathering);

// Goes on when the last of its sessions lets go of it. Each writes only its own summary.
struct Slice {
  ~Slice() {
    for (absl::StatusOr<GameSummary>& game : summaries) {
      const GameKey listed_key = gathering->listing.games[gathering->next++].key;
      if (Is(game.status(), reason::kGameNotFound)) continue;
      if (!game.ok()) {
        gathering->done(game.status());
        return;
      }
      const std::optional<GameState> state = gathering->state;
      if (game->key == listed_key && (!state || game->status.state() == state)) {
        gathering->games.push_back(*std::move(game));
      }
    }
    GatherSlice(std::move(gathering));
  }

  std::unique_ptr<Gathering> gathering;
  std::vector<absl::StatusOr<GameSummary>> summaries;
};

void GatherSlice(std::unique_ptr<Gathering> gathering) {
  const auto items = absl::MakeSpan(gathering->listing.games).subspan(gathering->next, kSliceSize);
  if (items.empty()) {
    return gathering->done(GamePage{std::move(gathering->games), gathering->listing.next_below});
  }
  const auto slice = std::make_shared<Slice>();
  slice->gathering = std::move(gathering);
  slice->summaries.resize(items.size());
  for (size_t i = 0; i < items.size(); ++i) {
    const auto keep = [slice, i](absl::StatusOr<GameSummary> summary) {
      slice->summaries[i] = std::move(summary);
    };
    slice->gathering->sessions.Submit({items[i].id}, NewRead<GameSummary>(Summarize, keep));
  }
}

}  // namespace

void ListGamesThroughSessions(SessionTable& sessions, const ListQuery& query,
                              Callback<GamePage> done) {
  sessions.store.List(query, [&sessions, state = query.state,
                              done = std::move(done)](absl::StatusOr<Listing> listing) mutable {
    if (!listing.ok()) return done(listing.status());
    GatherSlice(std::make_unique<Gathering>(
        Gathering{sessions, *std::move(listing), state, std::move(done)}));
  });
}

}  // namespace tictactoe::service
