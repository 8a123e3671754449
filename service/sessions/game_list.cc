#include "service/sessions/game_list.h"

#include "service/engine/refusal.h"

namespace tictactoe::service {
namespace {

// Reports when the last of its sessions lets go of it. Each writes only its own summary.
struct Gathering {
  ~Gathering() {
    GamePage page{.next_below = listing.next_below};
    for (size_t i = 0; i < summaries.size(); ++i) {
      absl::StatusOr<GameSummary>& game = summaries[i];
      if (Is(game.status(), reason::kGameNotFound)) continue;
      if (!game.ok()) {
        done(game.status());
        return;
      }
      if (game->key == listing.games[i].key && (!state || game->status.state() == state)) {
        page.games.push_back(*std::move(game));
      }
    }
    done(std::move(page));
  }

  Listing listing;
  std::optional<GameState> state;
  std::vector<absl::StatusOr<GameSummary>> summaries;
  Callback<GamePage> done;
};

}  // namespace

void ListGamesThroughSessions(SessionTable& sessions, const ListQuery& query,
                              Callback<GamePage> done) {
  sessions.store.List(query, [&sessions, state = query.state,
                              done = std::move(done)](absl::StatusOr<Listing> listing) mutable {
    if (!listing.ok()) return done(listing.status());
    const auto gathering = std::make_shared<Gathering>();
    gathering->summaries.resize(listing->games.size());
    gathering->listing = *std::move(listing);
    gathering->state = state;
    gathering->done = std::move(done);
    for (size_t i = 0; i < gathering->summaries.size(); ++i) {
      const auto keep = [gathering, i](absl::StatusOr<GameSummary> summary) {
        gathering->summaries[i] = std::move(summary);
      };
      sessions.Submit({gathering->listing.games[i].id}, NewRequest<GameSummary>(Summarize, keep));
    }
  });
}

}  // namespace tictactoe::service
