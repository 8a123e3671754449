#include "client/match/match.h"

#include <mutex>
#include <random>
#include <set>
#include <thread>

#include "absl/strings/str_cat.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"
#include "client/match/illegal_tries.h"
#include "client/match/schedule.h"
#include "client/match/stored_games.h"
#include "client/players/move_history.h"
#include "client/players/play_game.h"

namespace tictactoe::match {
namespace {

bool Counts(const v1::Game& game) {
  return game.status().state() == v1::GAME_STATE_WON ||
         game.status().state() == v1::GAME_STATE_DRAWN;
}

absl::Status EntrantFault(const Entrant& entrant, const absl::Status& why) {
  return absl::InvalidArgumentError(
      absl::StrCat("the entrant ", formats::Quote(entrant.name), " ", why.message()));
}

class Runner {
 public:
  Runner(const Client& client, const MatchSettings& settings, const OnResult& on_result)
      : client_(client),
        settings_(settings),
        on_result_(on_result),
        schedule_(Schedule(settings)),
        counted_(schedule_.size()),
        tally_{.games_in_match = schedule_.size()} {
    if (settings.sprt) tally_.sprt.emplace(settings.gauntlet, *settings.sprt);
  }

  absl::StatusOr<Tally> Run() {
    RETURN_IF_ERROR(Resume());
    std::vector<std::jthread> workers(settings_.concurrency);
    for (std::jthread& worker : workers) worker = std::jthread(&Runner::Work, this);
    for (std::jthread& worker : workers) worker.join();
    RETURN_IF_ERROR(failure_);
    return std::move(tally_);
  }

 private:
  // Changes no game of the match unless each has these settings, and what is left can be played.
  absl::Status Resume() {
    ASSIGN_OR_RETURN(std::vector<v1::Game> games,
                     ListLabelled(client_, kMatchLabel, settings_.name));
    std::vector<size_t> pairings;
    std::set<size_t> decided;
    for (const v1::Game& game : games) {
      ASSIGN_OR_RETURN(const size_t pairing, FindPairing(settings_, label_, game, schedule_));
      pairings.push_back(pairing);
      if (Counts(game)) decided.insert(pairing);
    }
    RETURN_IF_ERROR(CheckAllBut(decided));
    std::set<std::string> counted_ids;
    for (v1::Game& game : games) {
      if (game.status().state() == v1::GAME_STATE_IN_PROGRESS) {
        ASSIGN_OR_RETURN(game, Abort(game.game_id()));
      }
      if (Counts(game)) counted_ids.insert(game.game_id());
    }
    ASSIGN_OR_RETURN(auto tries, LoadIllegalTries(client_, settings_.name, counted_ids));
    for (size_t i = 0; i < games.size(); ++i)
      RETURN_IF_ERROR(Count(pairings[i], games[i], tries[games[i].game_id()]));
    return absl::OkStatus();
  }

  // Tries each entrant and opening that the other pairings need.
  absl::Status CheckAllBut(const std::set<size_t>& decided) const {
    std::set<const Entrant*> entrants;
    std::set<size_t> openings;
    for (size_t index = 0; index < schedule_.size(); ++index) {
      if (decided.contains(index)) continue;
      const Pairing& pairing = schedule_[index];
      entrants.insert(pairing.sides.begin(), pairing.sides.end());
      if (!settings_.openings.empty())
        openings.insert((pairing.round - 1) % settings_.openings.size());
    }
    for (const Entrant* entrant : entrants) {
      // An engine that fails to start was set up wrongly. A student's agent only loses its games.
      const absl::Status usable =
          entrant->kind == Entrant::Kind::kEngine
              ? TryStart(client_, *entrant, settings_.programs, settings_.rules)
              : CheckInstalled(*entrant);
      if (!usable.ok()) return EntrantFault(*entrant, usable);
    }
    for (const size_t opening : openings) RETURN_IF_ERROR(CheckOpening(opening));
    return absl::OkStatus();
  }

  // Only the server knows the rules, so it is tried in a scratch game.
  absl::Status CheckOpening(size_t index) const {
    v1::CreateGameRequest request;
    *request.mutable_rules() = settings_.rules;
    request.mutable_rules()->mutable_opening()->Assign(settings_.openings[index].begin(),
                                                       settings_.openings[index].end());
    const absl::StatusOr<v1::CreateGameResponse> created = client_.CreateGame(request);
    if (ReasonOf(created.status()) == reasons::kInvalidRules)
      return absl::InvalidArgumentError(
          absl::StrCat("opening ", index + 1, " can't be played: ", created.status().message()));
    RETURN_IF_ERROR(created.status());
    return DeleteGame(client_, created->game().game_id());
  }

  // The game may end by itself first, and then it counts.
  absl::StatusOr<v1::Game> Abort(const std::string& game_id) const {
    const absl::Status ended =
        EndGame(client_, game_id, v1::END_REASON_ABORTED, 0, "the match was resumed");
    if (!ended.ok() && ReasonOf(ended) != reasons::kGameOver) return ended;
    v1::GetGameRequest request;
    request.set_game_id(game_id);
    ASSIGN_OR_RETURN(const v1::GetGameResponse found, client_.GetGame(request));
    return found.game();
  }

  // Plays pairings until none is left, or any thread fails.
  void Work() {
    while (const std::optional<size_t> index = TakeNextPairing()) {
      absl::Status status;
      // A game that somebody aborts or deletes is played again.
      for (Pairing pairing = schedule_[*index]; status.ok() && NeedsGame(*index);
           ++pairing.attempt) {
        status = Play(*index, pairing);
        if (ReasonOf(status) == reasons::kGameNotFound) status = absl::OkStatus();
      }
      const std::lock_guard lock(mutex_);
      failure_.Update(status);
      if (!status.ok()) stop_.request_stop();
    }
  }

  // Once an SPRT is decided, the games in play are finished and no other is begun.
  std::optional<size_t> TakeNextPairing() {
    const std::lock_guard lock(mutex_);
    const bool decided = tally_.sprt && tally_.sprt->verdict() != Sprt::Verdict::kUndecided;
    if (next_ == schedule_.size() || decided || stop_.stop_requested()) return std::nullopt;
    return next_++;
  }

  bool NeedsGame(size_t index) {
    const std::lock_guard lock(mutex_);
    return !counted_[index] && !stop_.stop_requested();
  }

  absl::Status Play(size_t index, const Pairing& pairing) {
    const v1::CreateGameRequest request = RequestFor(settings_, label_, pairing);
    const std::string& game_id = request.game_id();
    IllegalTries tries{};
    std::array<std::unique_ptr<players::Player>, 2> sides;
    for (const int player : {1, 2}) {
      if (players::IsBotsSeat(request, player)) continue;
      const auto store_tries = [&, player](int count) {
        const IllegalTries earlier = tries;
        tries[player - 1] = count;
        return StoreIllegalTries(client_, settings_.name, game_id, earlier, tries);
      };
      const Entrant& entrant = *pairing.sides[player - 1];
      auto started = StartPlayer(client_, entrant, settings_.programs,
                                 {game_id, player, settings_.rules, store_tries});
      // A program that couldn't be run has done nothing to lose by.
      if (!started.ok()) return EntrantFault(entrant, started.status());
      sides[player - 1] = *std::move(started);
    }
    const absl::StatusOr<v1::CreateGameResponse> created = client_.CreateGame(request);
    if (ReasonOf(created.status()) == reasons::kGameIdTaken)
      return absl::InvalidArgumentError("another runner has this match, so this one stops");
    RETURN_IF_ERROR(created.status());
    const auto forfeit = [&](int player, const std::string& why) {
      return EndGame(client_, game_id, v1::END_REASON_FORFEIT, player,
                     request.players(player - 1) + " " + why);
    };
    ASSIGN_OR_RETURN(const v1::Game game,
                     players::PlayGame(client_, created->game(), {sides[0].get(), sides[1].get()},
                                       forfeit, stop_.get_token()));
    return Count(index, game, tries);
  }

  // Adds the game to the tally, if it has a result and its pairing has none.
  absl::Status Count(size_t index, const v1::Game& game, IllegalTries tries) {
    if (!Counts(game)) return absl::OkStatus();
    const int winner = game.status().winner();
    if (game.status().end_reason() == v1::END_REASON_ILLEGAL_MOVE) ++tries[2 - winner];
    ASSIGN_OR_RETURN(const size_t hash, HashOf(game));
    const Result result{
        {game.players(0), game.players(1)}, winner, schedule_[index].round, hash, tries};

    const std::lock_guard lock(mutex_);
    if (counted_[index]) return absl::OkStatus();
    counted_[index] = true;
    tally_.results.push_back(result);
    if (tally_.sprt) tally_.sprt->Add(result);
    return on_result_(game, tally_);
  }

  absl::StatusOr<size_t> HashOf(const v1::Game& game) const {
    players::MoveHistory history;
    RETURN_IF_ERROR(history.CatchUp(client_, game));
    std::string text =
        absl::StrCat(game.players(0), "\n", game.players(1), "\n", game.status().winner());
    for (const v1::PlayedMove& mark : history.marks())
      absl::StrAppend(&text, " ", mark.row(), ",", mark.col());
    return std::hash<std::string>()(text);
  }

  const Client& client_;
  const MatchSettings& settings_;
  const OnResult& on_result_;
  const SettingsLabel label_{settings_, absl::StrCat(absl::Hex(std::random_device()()))};
  std::vector<Pairing> schedule_;  // Only Resume changes it.
  std::stop_source stop_;

  std::mutex mutex_;  // Guards the rest.
  std::vector<bool> counted_;
  Tally tally_;
  size_t next_ = 0;
  absl::Status failure_;
};

}  // namespace

absl::StatusOr<Tally> RunMatch(const Client& client, const MatchSettings& settings,
                               const OnResult& on_result) {
  return Runner(client, settings, on_result).Run();
}

}  // namespace tictactoe::match
