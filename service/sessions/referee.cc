#include "service/sessions/referee.h"

#include "service/base/refusal.h"

namespace tictactoe::service {

using enum Request::Kind;

namespace {

// The request that gives `done` what `change(offers, transaction)` returns, and commits the offers
// if they have changed. It has a round to itself, since only such a commit shows that the offers
// were current.
std::unique_ptr<Request> NewOfferRequest(auto change, Callback<GameStatus> done) {
  auto judge = [change](GameTransaction& transaction) {
    Offers offers = transaction.offers;
    absl::StatusOr<GameStatus> status = change(offers, transaction);
    if (offers != transaction.offers) transaction.new_offers = std::move(offers);
    return status;
  };
  return NewRequest(kExclusive, Priority::kMove, judge, std::move(done));
}

}  // namespace

Referee::Referee(std::unique_ptr<Store> store, SessionOptions options)
    : store_(std::move(store)), sessions_(*store_, std::move(options)) {
  store_->Listen(std::bind_front(&SessionTable::Recheck, &sessions_));
}

void Referee::Create(GameRecord record, const AccessCheck* access_check,
                     Callback<GameSummary> done) {
  auto wanted = std::make_shared<GameRecord>(std::move(record));
  auto judge = [wanted](GameTransaction& transaction) -> absl::StatusOr<GameSummary> {
    const GameRecord& found = *transaction.record;
    const auto taken = [&](const char* difference) {
      return Refusal(reason::kGameIdTaken, "game ", found.id, " exists with other ", difference);
    };
    if (found.rules.bots != wanted->rules.bots) return taken("bots");
    if (found.rules != wanted->rules) return taken("rules");
    if (found.labels != wanted->labels) return taken("labels");
    if (found.seats.names != wanted->seats.names) return taken("players");
    return SummaryOf(transaction);
  };
  std::unique_ptr<Request> request =
      NewRequest(kExclusive, Priority::kCold, std::move(judge), std::move(done));
  request->creates = wanted;
  sessions_.Submit({wanted->id, access_check}, std::move(request));
}

void Referee::PlayMove(const MoveToPlay& command, const AccessCheck* access_check,
                       Callback<GameStatus> done) {
  const auto judge = [move = command.move, number = command.number](GameTransaction& transaction) {
    return transaction.game.Play(move, number, transaction.now);
  };
  sessions_.Submit({command.game_id, access_check, command.move.player},
                   NewRequest(kMove, Priority::kMove, judge, std::move(done)));
}

void Referee::TakeBack(GameRef game, int count, int number, Callback<GameStatus> done) {
  const auto judge = [count, number](GameTransaction& transaction) {
    return transaction.game.TakeBack(count, number, transaction.now);
  };
  sessions_.Submit(game, NewRequest(kMove, Priority::kMove, judge, std::move(done)));
}

void Referee::End(GameRef game, Ending ending, Callback<GameStatus> done) {
  if (ending.reason == EndReason::kResignation) game.acting_as = ending.loser;
  auto judge = [ending = std::move(ending)](GameTransaction& transaction) {
    return transaction.game.End(ending, transaction.now);
  };
  sessions_.Submit(game, NewRequest(kMove, Priority::kMove, std::move(judge), std::move(done)));
}

void Referee::MakeOffer(GameRef game, Offer offer, Callback<GameStatus> done) {
  game.acting_as = offer.player;
  const auto make = [offer](Offers& offers, GameTransaction& transaction) {
    const bool bot_may_undo = transaction.record->seats.names.empty();
    return offers.Make(offer, bot_may_undo, transaction.game, transaction.now);
  };
  sessions_.Submit(game, NewOfferRequest(make, std::move(done)));
}

void Referee::AnswerOffer(GameRef game, Offer offer, bool accept, Callback<GameStatus> done) {
  game.acting_as = Opponent(offer.player);
  const auto answer = [offer, accept](Offers& offers, GameTransaction& transaction) {
    return offers.Answer(offer, accept, transaction.game, transaction.now);
  };
  sessions_.Submit(game, NewOfferRequest(answer, std::move(done)));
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
  request->kind = kExclusive;
  request->priority = Priority::kCold;
  request->deletes = true;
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

void Referee::PrepareReview(GameRef game, Callback<Review> done) {
  const auto judge = [](GameTransaction& transaction) { return Review::Of(transaction.game); };
  sessions_.Submit(game, NewRead(judge, std::move(done)));
}

void Referee::View(GameRef game, Callback<GameView> done) {
  const auto judge = [](GameTransaction& transaction) {
    return GameView{SummaryOf(transaction), transaction.session.shared_from_this()};
  };
  sessions_.Submit(game, NewRead(judge, std::move(done)));
}

void Referee::ListMoves(GameRef game, int after_move, int limit, Callback<MovePage> done) {
  const auto judge = [after_move, limit](GameTransaction& transaction) {
    const Game& copy = transaction.game;
    return ReadMoves({copy, copy.length(), transaction.offers}, after_move, limit);
  };
  sessions_.Submit(game, NewRead(judge, std::move(done)));
}

void Referee::StartWatch(GameRef game, int after_move, AwaitNews await,
                         Callback<std::unique_ptr<Watch>> done) {
  auto judge = [this, after_move, await = std::move(await)](
                   GameTransaction& transaction) -> absl::StatusOr<std::unique_ptr<Watch>> {
    if (const int played = transaction.game.status().move_count; after_move > played)
      return Refusal(reason::kCursorAhead, "after_move ", after_move, " is outside 0..", played);
    return std::make_unique<Watch>(sessions_.watchers, transaction, after_move, await);
  };
  sessions_.Submit(game, NewRead(std::move(judge), std::move(done)));
}

}  // namespace tictactoe::service
