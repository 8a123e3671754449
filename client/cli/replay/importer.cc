#include "client/cli/replay/importer.h"

#include <iostream>
#include <nlohmann/json.hpp>

#include "client/cli/game_record.h"
#include "client/cli/output/refusal.h"
#include "client/cli/output/wording.h"
#include "client/cli/replay/imported_id.h"
#include "client/match/stored_games.h"

namespace tictactoe::cli {
namespace {

// As the server counts moves.
int64_t MoveCountOf(const formats::Record& record) {
  int64_t count = record.rules.opening ? std::ssize(*record.rules.opening) : 0;
  for (const formats::Step& step : record.steps) {
    if (std::holds_alternative<formats::Move>(step.action)) ++count;
    if (const auto* undo = std::get_if<formats::TakeBack>(&step.action)) count += undo->count;
  }
  return count;
}

// Plays the record in a game that is new, or that an earlier run began or finished. Either way it
// starts from the first move, so that the record is checked as it was the first time.
Replayed Complete(const Client& client, PlayStream& stream, const formats::Record& record,
                  const v1::Game& game, bool is_new) {
  const v1::GameStatus& before = game.status();
  // Somebody has played on, in a game that was imported unfinished.
  if (before.move_count() > MoveCountOf(record)) return {.game = game, .was_stored = true};
  Replayed replayed = PlayRecord(client, stream, record, game, UnstatedEnding::kForfeit);
  const v1::GameStatus& after = replayed.game.status();
  // It came from another record of the same game, such as one that gives another reason.
  const bool had_more = before.move_count() > after.move_count() ||
                        (IsOver(before) && before.end_reason() != after.end_reason());
  if (!replayed.stop) {
    const bool is_unchanged =
        before.move_count() == after.move_count() && before.end_reason() == after.end_reason();
    replayed.was_stored = !is_new && (had_more || is_unchanged);
    return replayed;
  }
  if (had_more && ReasonOf(replayed.stop->error) == reasons::kGameOver &&
      before.move_count() == MoveCountOf(record))
    return {.game = game, .was_stored = true};
  if (had_more || ExitFor(replayed.stop->error) != Exit::kRefused) return replayed;
  if (const absl::Status deleted = match::DeleteGame(client, game.game_id()); !deleted.ok()) {
    replayed.stop->error =
        Reworded(deleted, absl::StrCat(replayed.stop->error.message(), "; and the game, ",
                                       game.game_id(), ", is still stored: ", deleted.message()));
  }
  return replayed;
}

Replayed Store(const Client& client, PlayStream& stream, const formats::Record& record,
               const v1::CreateGameRequest& request) {
  // Creating it would not tell whether it is new, and is refused if it has other labels.
  const auto get = RequestFor<v1::GetGameRequest>(request.game_id());
  auto found = client.GetGame(get);
  if (ReasonOf(found.status()) == reasons::kGameNotFound) {
    const auto created = client.CreateGame(request);
    if (created.ok()) return Complete(client, stream, record, created->game(), /*is_new=*/true);
    // Another import may have created it just now.
    const bool is_taken = ReasonOf(created.status()) == reasons::kGameIdTaken;
    found = is_taken ? client.GetGame(get) : created.status();
  }
  if (!found.ok()) return {.stop = Stop{found.status(), 0, record.line}};
  return Complete(client, stream, record, found->game(), /*is_new=*/false);
}

}  // namespace

PlayTask Importer::Prepare(formats::Record record) {
  const v1::CreateGameRequest request = RequestToCreate(record);
  return [this, request, game = std::move(record)](PlayStream& stream) {
    const size_t hash = std::hash<std::string>()(request.game_id());
    const std::lock_guard lock(game_mutexes_[hash % game_mutexes_.size()]);
    return Store(context_.client, stream, game, request);
  };
}

v1::CreateGameRequest Importer::RequestToCreate(const formats::Record& record) {
  v1::CreateGameRequest request;
  const std::string fingerprint = FingerprintOf(record);
  request.set_game_id(ImportedId(fingerprint, places_[fingerprint]++));
  *request.mutable_rules() = ToProto(record.rules);
  // With players the server would have X open, which the file hasn't said.
  if (!record.rules.turns && !record.rules.renju && !record.rules.opening)
    request.mutable_rules()->set_turn_order(v1::TURN_ORDER_ALTERNATE);
  auto& labels = *request.mutable_labels();
  labels.insert(labels_.begin(), labels_.end());
  if (!record.date.empty()) labels[kDateLabel] = record.date;
  const auto& [x, o] = record.players;
  if (!x.empty() && !o.empty() && x != o) {
    request.add_players(x);
    request.add_players(o);
  } else {
    // A game's players are two different names. Any others are kept, and count in no standings.
    if (!x.empty()) labels[kNameLabels[0]] = x;
    if (!o.empty()) labels[kNameLabels[1]] = o;
  }
  return request;
}

void Importer::Report(const Source& source, const Replayed& replayed) {
  const v1::Game& game = replayed.game;
  if (replayed.stop) {
    ++refused_;
    PrintError(StopMessage(source, *replayed.stop));
  } else if (replayed.was_stored) {
    ++had_already_;
  } else {
    ++stored_;
    forfeits_ += game.status().end_reason() == v1::END_REASON_FORFEIT;
    unfinished_ += !IsOver(game.status());
    without_players_ += game.players().empty();
  }
}

void Importer::PrintSummary(const RunResult& run) const {
  if (context_.json) {
    std::cout << JsonObjectLine(
        {{"stored", stored_}, {"had_already", had_already_}, {"refused", refused_}});
    return;
  }
  // Each of these can mean that the files need an option.
  if (forfeits_ > 0) std::cout << "Won by forfeit: " << forfeits_ << "\n";
  if (unfinished_ > 0) std::cout << "Unfinished: " << unfinished_ << "\n";
  if (without_players_ > 0)
    std::cout << "Without two players, and so in no standings: " << without_players_ << "\n";
  std::cout << "Stored " << Count(stored_, "game") << ", had " << had_already_
            << " already, and refused " << refused_ << DescribeTrouble(run) << ".\n";
}

}  // namespace tictactoe::cli
