#include "service/sessions/summaries.h"

#include "service/base/refusal.h"
#include "service/sessions/damage.h"

namespace tictactoe::service {
namespace {

// One call has this many games in memory at most.
constexpr size_t kSliceSize = 128;

struct Summarizer {
  SessionTable& sessions;
  std::vector<GameRow> rows;
  Callback<std::vector<GameSummary>> done;
  std::vector<GameSummary> games;
  size_t next = 0;  // The first row that has yet to be summarized.
};

// Nothing if the row lacks the game's moves, or they are damaged, or a timeout may be due.
std::optional<GameSummary> SummaryOf(const GameRow& row, Time now) {
  if (row.result) return GameSummary{row.key, row.record, *row.result, row.end_time};
  if (!row.moves) return std::nullopt;
  Game game(row.record->rules, row.record->create_time);
  if (!game.Replay({*row.moves}).ok() || game.status().turn_deadline.value_or(now) < now)
    return std::nullopt;
  return GameSummary{row.key, row.record, game.status(), game.last_activity()};
}

void ReadNextSlice(std::unique_ptr<Summarizer> work);

// The reads of one slice share this, and each writes only its own summary. It is destroyed when the
// last has been answered, which starts the next slice.
struct Slice {
  ~Slice() {
    for (absl::StatusOr<GameSummary>& game : summaries) {
      const GameKey key = work->rows[work->next++].key;
      if (Is(game.status(), reason::kGameNotFound) || IsDamage(game.status())) continue;
      if (!game.ok()) {
        work->done(game.status());
        return;
      }
      if (game->key == key) work->games.push_back(*std::move(game));  // Or its id has been reused.
    }
    ReadNextSlice(std::move(work));
  }

  std::unique_ptr<Summarizer> work;
  std::vector<absl::StatusOr<GameSummary>> summaries;
};

void ReadNextSlice(std::unique_ptr<Summarizer> work) {
  const auto rows = absl::MakeSpan(work->rows).subspan(work->next, kSliceSize);
  if (rows.empty()) return work->done(std::move(work->games));
  const auto slice = std::make_shared<Slice>();
  slice->work = std::move(work);
  slice->summaries.resize(rows.size());
  const Time now = slice->work->sessions.now();
  for (size_t i = 0; i < rows.size(); ++i) {
    const GameRow& row = rows[i];
    if (std::optional<GameSummary> summary = SummaryOf(row, now)) {
      slice->summaries[i] = *std::move(summary);
      continue;
    }
    const auto judge = [](GameTransaction& transaction) { return Summarize(transaction); };
    const auto keep = [slice, i](absl::StatusOr<GameSummary> game) {
      slice->summaries[i] = std::move(game);
    };
    slice->work->sessions.Submit(
        {row.record->id},
        NewRequest<GameSummary>(Request::Kind::kRead, Priority::kBackground, judge, keep));
  }
}

}  // namespace

void ReadRows(Store& store, std::vector<GameKey> keys, Callback<std::vector<GameRow>> done) {
  if (keys.empty()) return done(std::vector<GameRow>());
  store.ReadRows(std::move(keys), Then(std::move(done), [](Rows<GameRow> rows, auto answer) {
                   for (const auto& [game, damage] : rows.damaged)
                     ReportDamage(game, damage).IgnoreError();
                   answer(std::move(rows.sound));
                 }));
}

void Summarize(SessionTable& sessions, std::vector<GameRow> rows,
               Callback<std::vector<GameSummary>> done) {
  ReadNextSlice(
      std::make_unique<Summarizer>(Summarizer{sessions, std::move(rows), std::move(done)}));
}

}  // namespace tictactoe::service
