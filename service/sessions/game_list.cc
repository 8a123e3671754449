#include "service/sessions/referee.h"

#include "service/base/refusal.h"
#include "service/sessions/damage.h"

namespace tictactoe::service {
namespace {

// A listing has this many games in memory at most.
constexpr size_t kSliceSize = 128;

struct PageBuilder {
  SessionTable& sessions;
  Listing listing;
  std::optional<GameState> state;
  Callback<GamePage> done;
  std::vector<GameSummary> games;
  size_t next = 0;  // The first of listing.keys that has yet to be read.
};

void ReadNextSlice(std::unique_ptr<PageBuilder> builder);

// The reads of one slice share this, and each writes only its own summary. It is destroyed when the
// last has been answered, which starts the next slice.
struct Slice {
  ~Slice() {
    for (absl::StatusOr<GameSummary>& game : summaries) {
      const GameKey listed_key = builder->listing.keys[builder->next++];
      if (Is(game.status(), reason::kGameNotFound) || IsDamage(game.status())) continue;
      if (!game.ok()) {
        builder->done(game.status());
        return;
      }
      const std::optional<GameState> state = builder->state;
      if (game->key == listed_key && (!state || game->status.state() == state)) {
        builder->games.push_back(*std::move(game));
      }
    }
    ReadNextSlice(std::move(builder));
  }

  std::unique_ptr<PageBuilder> builder;
  std::vector<absl::StatusOr<GameSummary>> summaries;
};

void ReadNextSlice(std::unique_ptr<PageBuilder> builder) {
  const auto keys = absl::MakeSpan(builder->listing.keys).subspan(builder->next, kSliceSize);
  if (keys.empty()) {
    return builder->done(GamePage{std::move(builder->games), builder->listing.next_below});
  }
  const auto slice = std::make_shared<Slice>();
  slice->builder = std::move(builder);
  slice->summaries.resize(keys.size());
  for (size_t i = 0; i < keys.size(); ++i) {
    const auto keep = [slice, i](absl::StatusOr<GameSummary> summary) {
      slice->summaries[i] = std::move(summary);
    };
    slice->builder->sessions.SubmitByKey(
        keys[i],
        NewRequest<GameSummary>(Request::Kind::kRead, Priority::kBackground, Summarize, keep));
  }
}

}  // namespace

// Finds games in the store's indexes, then asks each one's session for its status, so that a
// listing is as true as any other read.
void Referee::List(const ListQuery& query, Callback<GamePage> done) {
  store_->List(query, [this, state = query.state,
                       done = std::move(done)](absl::StatusOr<Listing> listing) mutable {
    if (absl::IsDataLoss(listing.status())) {
      return done(
          Refusal(reason::kStoreUnavailable, "an index that this listing needs is damaged"));
    }
    if (!listing.ok()) return done(listing.status());
    ReadNextSlice(std::make_unique<PageBuilder>(
        PageBuilder{sessions_, *std::move(listing), state, std::move(done)}));
  });
}

}  // namespace tictactoe::service
