#include "client/match/match.h"

#include <mutex>
#include <set>
#include <thread>

#include "absl/strings/str_cat.h"
#include "client/formats/text.h"
#include "client/lib/status_macros.h"
#include "client/players/play_game.h"

namespace tictactoe::match {
namespace {

constexpr size_t kMaxNoteBytes = 256;
constexpr int kPageSize = 1000;

// Cut between characters, as it must stay UTF-8.
std::string AsNote(std::string text) {
  text.resize(std::min(text.size(), kMaxNoteBytes));
  while (!formats::IsUtf8(text)) text.pop_back();
  return text;
}

bool Counts(const v1::Game& game) {
  return game.status().state() == v1::GAME_STATE_WON ||
         game.status().state() == v1::GAME_STATE_DRAWN;
}

absl::Status EngineFault(const Entrant& entrant, const players::Player& player) {
  return absl::InvalidArgumentError(absl::StrCat("the engine ", formats::Quote(entrant.name), " ",
                                                 player.StartStatus().message()));
}

class Runner {
 public:
  Runner(const Client& client, const Terms& terms, const OnResult& on_result)
      : client_(client),
        terms_(terms),
        on_result_(on_result),
        schedule_(Schedule(terms)),
        counted_(schedule_.size()) {}

  // Changes no game of the match unless each is of these terms, and what is left can be played.
  absl::Status Resume() {
    ASSIGN_OR_RETURN(const std::vector<v1::Game> games, StoredGames());
    std::vector<size_t> pairings;
    std::set<size_t> decided;
    for (const v1::Game& game : games) {
      ASSIGN_OR_RETURN(const size_t pairing, FindPairing(terms_, game, schedule_));
      pairings.push_back(pairing);
      if (Counts(game)) decided.insert(pairing);
    }
    RETURN_IF_ERROR(CheckAllBut(decided));
    for (size_t i = games.size(); i-- > 0;) {
      v1::Game game = games[i];
      if (game.status().state() == v1::GAME_STATE_IN_PROGRESS) {
        ASSIGN_OR_RETURN(game, Abort(game.game_id()));
      }
      RETURN_IF_ERROR(Count(pairings[i], game));
    }
    return absl::OkStatus();
  }

  // Plays pairings until none is left, or any thread fails.
  void Work() {
    while (true) {
      std::unique_lock lock(mutex_);
      while (next_ < schedule_.size() && counted_[next_]) ++next_;
      if (next_ == schedule_.size() || stop_.stop_requested()) return;
      const size_t index = next_++;
      absl::Status status;
      // A game that somebody aborts or deletes is played again.
      for (Pairing pairing = schedule_[index];
           status.ok() && !counted_[index] && !stop_.stop_requested(); ++pairing.attempt) {
        lock.unlock();
        const absl::StatusOr<v1::Game> game = Play(pairing);
        lock.lock();
        status = game.ok() ? Count(index, *game) : game.status();
        if (ReasonOf(status) == reasons::kGameNotFound) status = absl::OkStatus();
      }
      failure_.Update(status);
      if (!status.ok()) stop_.request_stop();
    }
  }

  const absl::Status& failure() const { return failure_; }

 private:
  // Tries each engine and opening that the other pairings need.
  absl::Status CheckAllBut(const std::set<size_t>& decided) const {
    std::set<const Entrant*> entrants;
    std::set<size_t> openings;
    for (size_t index = 0; index < schedule_.size(); ++index) {
      if (decided.contains(index)) continue;
      const Pairing& pairing = schedule_[index];
      entrants.insert(pairing.sides.begin(), pairing.sides.end());
      if (!terms_.openings.empty()) openings.insert((pairing.round - 1) % terms_.openings.size());
    }
    for (const Entrant* entrant : entrants) {
      const std::unique_ptr<players::Player> player = StartPlayer(client_, *entrant, terms_.rules);
      if (player && !player->StartStatus().ok()) return EngineFault(*entrant, *player);
    }
    absl::Status status;
    for (const size_t opening : openings) status = status.ok() ? CheckOpening(opening) : status;
    return status;
  }

  // Only the server knows the rules, so it is tried in a scratch game.
  absl::Status CheckOpening(size_t index) const {
    v1::CreateGameRequest request;
    *request.mutable_rules() = terms_.rules;
    request.mutable_rules()->mutable_opening()->Assign(terms_.openings[index].begin(),
                                                       terms_.openings[index].end());
    const absl::StatusOr<v1::CreateGameResponse> created = client_.CreateGame(request);
    if (ReasonOf(created.status()) == reasons::kInvalidRules)
      return absl::InvalidArgumentError(
          absl::StrCat("opening ", index + 1, " can't be played: ", created.status().message()));
    RETURN_IF_ERROR(created.status());
    v1::DeleteGameRequest remove;
    remove.set_game_id(created->game().game_id());
    return client_.DeleteGame(remove).status();
  }

  // Newest first.
  absl::StatusOr<std::vector<v1::Game>> StoredGames() const {
    v1::ListGamesRequest request;
    (*request.mutable_labels())[kMatchLabel] = terms_.name;
    request.set_page_size(kPageSize);
    std::vector<v1::Game> games;
    do {
      ASSIGN_OR_RETURN(const v1::ListGamesResponse page, client_.ListGames(request));
      games.insert(games.end(), page.games().begin(), page.games().end());
      request.set_page_token(page.next_page_token());
    } while (!request.page_token().empty());
    return games;
  }

  absl::Status End(const std::string& game_id, v1::EndReason reason, int loser,
                   const std::string& note) const {
    v1::EndGameRequest request;
    request.set_game_id(game_id);
    request.set_reason(reason);
    request.set_player(loser);
    request.set_note(AsNote(note));
    return client_.EndGame(request).status();
  }

  // The game may end by itself first, and then it counts.
  absl::StatusOr<v1::Game> Abort(const std::string& game_id) const {
    const absl::Status ended = End(game_id, v1::END_REASON_ABORTED, 0, "the match was resumed");
    if (!ended.ok() && ReasonOf(ended) != reasons::kGameOver) return ended;
    v1::GetGameRequest request;
    request.set_game_id(game_id);
    ASSIGN_OR_RETURN(const v1::GetGameResponse found, client_.GetGame(request));
    return found.game();
  }

  absl::StatusOr<v1::Game> Play(const Pairing& pairing) const {
    const v1::CreateGameRequest request = RequestFor(terms_, pairing);
    std::array<std::unique_ptr<players::Player>, 2> sides;
    for (const int side : {0, 1}) {
      if (players::IsBotsSeat(request, side + 1)) continue;
      sides[side] = StartPlayer(client_, *pairing.sides[side], terms_.rules);
      // A program that couldn't be run has done nothing to lose by.
      if (sides[side] && absl::IsUnavailable(sides[side]->StartStatus()))
        return EngineFault(*pairing.sides[side], *sides[side]);
    }
    const absl::StatusOr<v1::CreateGameResponse> created = client_.CreateGame(request);
    if (ReasonOf(created.status()) == reasons::kGameIdTaken)
      return absl::InvalidArgumentError("another runner has this match, so this one stops");
    RETURN_IF_ERROR(created.status());
    const v1::Game& game = created->game();
    const auto forfeit = [&](int player, const std::string& why) {
      return End(game.game_id(), v1::END_REASON_FORFEIT, player,
                 game.players(player - 1) + " " + why);
    };
    return players::PlayGame(client_, game, {sides[0].get(), sides[1].get()}, forfeit,
                             stop_.get_token());
  }

  absl::Status Count(size_t pairing, const v1::Game& game) {
    if (!Counts(game) || counted_[pairing]) return absl::OkStatus();
    counted_[pairing] = true;
    return on_result_(game, schedule_.size());
  }

  const Client& client_;
  const Terms& terms_;
  const OnResult& on_result_;
  std::vector<Pairing> schedule_;
  std::stop_source stop_;

  std::mutex mutex_;  // Guards the rest, once threads are at work.
  std::vector<bool> counted_;
  size_t next_ = 0;
  absl::Status failure_;
};

}  // namespace

absl::Status RunMatch(const Client& client, const Terms& terms, int concurrency,
                      const OnResult& on_result) {
  Runner runner(client, terms, on_result);
  RETURN_IF_ERROR(runner.Resume());
  std::vector<std::jthread> workers(concurrency);
  for (std::jthread& worker : workers) worker = std::jthread(&Runner::Work, &runner);
  for (std::jthread& worker : workers) worker.join();
  return runner.failure();
}

}  // namespace tictactoe::match
