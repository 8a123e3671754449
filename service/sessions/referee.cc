#include "service/sessions/referee.h"

#include "service/base/refusal.h"

namespace tictactoe::service {

using enum Request::Kind;

constexpr int kMaxCellsDrawnAtOnce = 128 * 128;

Referee::Referee(std::unique_ptr<Store> store, RefereeOptions options)
    : options_(std::move(options)),
      store_(std::move(store)),
      sessions_(*store_, options_.now, options_.max_games, options_.max_bytes) {
  store_->Listen(std::bind_front(&SessionTable::Recheck, &sessions_));
  housekeeper_.emplace(sessions_, options_.expire_after, options_.uptime);
}

Referee::~Referee() {
  housekeeper_.reset();
  feeds_.Stop();
  scorekeeper_.Stop();
  store_.reset();  // Before the sessions, in which its last callbacks run.
}

void Referee::Create(GameRecord record, const AccessCheck* access_check,
                     Callback<GameSummary> done) {
  record.create_time = options_.now();
  auto wanted = std::make_shared<const GameRecord>(std::move(record));
  auto judge = [wanted](GameTransaction& transaction) -> absl::StatusOr<GameSummary> {
    const GameRecord& found = *transaction.record;
    const char* difference = found.rules != wanted->rules               ? "rules"
                             : found.labels != wanted->labels           ? "labels"
                             : found.seats.names != wanted->seats.names ? "players"
                                                                        : nullptr;
    if (difference == nullptr) return Summarize(transaction);
    return Refusal(reason::kGameIdTaken, "game ", wanted->id, " exists with other ", difference);
  };
  std::unique_ptr<Request> request =
      NewRequest(kAlone, Priority::kCold, std::move(judge), std::move(done));
  request->creates = wanted;
  sessions_.Submit({wanted->id, access_check}, std::move(request));
}

void Referee::PlayMove(const MoveToPlay& command, const AccessCheck* access_check,
                       Callback<GameStatus> done) {
  const auto judge = [move = command.move, number = command.number](GameTransaction& transaction) {
    return transaction.game.Play(move, number, transaction.now);
  };
  sessions_.Submit({command.game_id, access_check},
                   NewRequest(kMove, Priority::kMove, judge, std::move(done)));
}

void Referee::TakeBack(GameRef game, int count, int number, Callback<GameStatus> done) {
  const auto judge = [count, number](GameTransaction& transaction) {
    return transaction.game.TakeBack(count, number, transaction.now);
  };
  sessions_.Submit(game, NewRequest(kMove, Priority::kMove, judge, std::move(done)));
}

void Referee::End(GameRef game, Ending ending, Callback<GameStatus> done) {
  auto judge = [ending = std::move(ending)](GameTransaction& transaction) mutable {
    ending.time = transaction.now;
    return transaction.game.End(ending);
  };
  sessions_.Submit(game, NewRequest(kMove, Priority::kMove, std::move(judge), std::move(done)));
}

void Referee::Delete(GameRef game, StatusCallback done) {
  struct Erase final : Request {
    void Judge(GameTransaction& transaction) override {
      transaction.effect = GameTransaction::Effect::kErase;
    }
    void Answer(const absl::Status& outcome) override { done(outcome); }
    StatusCallback done;
  };
  auto request = std::make_unique<Erase>();
  request->done = std::move(done);
  request->kind = kAlone;
  request->priority = Priority::kCold;
  request->erases = true;
  sessions_.Submit(game, std::move(request));
}

std::shared_ptr<const GameRecord> Referee::CachedRecord(absl::string_view id) {
  const std::shared_ptr<Session> session = sessions_.Find(id);
  return session ? session->CachedRecord() : nullptr;
}

void Referee::ViewTurn(GameRef game, Player player, Callback<Turn> done) {
  const auto judge = [player](GameTransaction& transaction) {
    return transaction.game.TurnOf(player);
  };
  sessions_.Submit(game, NewRead(judge, std::move(done)));
}

void Referee::View(GameRef game, Callback<GameView> done) {
  const auto judge = [](GameTransaction& transaction) {
    GameView view{Summarize(transaction)};
    if (transaction.game.rules().area() <= kMaxCellsDrawnAtOnce) {
      view.board = transaction.game.BoardRows();
    } else {
      view.draw_large_board =
          [session = transaction.session.shared_from_this(), record = transaction.record,
           moves = view.summary.status.move_count] { return session->BoardRows(*record, moves); };
    }
    return view;
  };
  sessions_.Submit(game, NewRead(judge, std::move(done)));
}

void Referee::ListMoves(GameRef game, int after_move, int limit, Callback<MovePage> done) {
  const auto judge = [after_move, limit](GameTransaction& transaction) {
    return ReadMoves(transaction.game, transaction.game.length(), after_move, limit);
  };
  sessions_.Submit(game, NewRead(judge, std::move(done)));
}

void Referee::StartWatch(GameRef game, int after_move, absl::AnyInvocable<void()> wake,
                         Callback<std::unique_ptr<Watch>> done) {
  using Found = std::pair<std::shared_ptr<Session>, std::shared_ptr<const GameRecord>>;
  const auto judge = [after_move](GameTransaction& transaction) -> absl::StatusOr<Found> {
    if (const int played = transaction.game.status().move_count; after_move > played) {
      return Refusal(reason::kCursorAhead, "after_move ", after_move, " is outside 0..", played);
    }
    return Found{transaction.session.shared_from_this(), transaction.record};
  };
  // A session can't retire while it answers, so the watch joins the one that has the game.
  auto join = [after_move, wake = std::move(wake),
               done = std::move(done)](absl::StatusOr<Found> found) mutable {
    if (!found.ok()) return done(found.status());
    done(std::make_unique<Watch>(found->first, found->second, after_move, std::move(wake)));
  };
  sessions_.Submit(game, NewRead<Found>(judge, std::move(join)));
}

std::unique_ptr<Feed> Referee::StartFeed(FeedRequest request, absl::AnyInvocable<void()> wake) {
  if (request.cursor.after == FeedCursor::kEnd) request.cursor.since = options_.now();
  return std::make_unique<Feed>(feeds_, std::move(request), options_.heartbeat, std::move(wake));
}

}  // namespace tictactoe::service
