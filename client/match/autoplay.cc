#include "client/match/autoplay.h"

#include <deque>
#include <future>
#include <list>
#include <mutex>

#include "absl/strings/str_cat.h"
#include "client/players/play_game.h"

namespace tictactoe::match {
namespace {

// Further games without a clock wait their turn. One with a clock can't, or it would be lost.
constexpr int kMaxUntimedGames = 32;
constexpr int kSecondsForUntimedMove = 5;

class Autoplayer {
 public:
  Autoplayer(const Client& client, const Entrant& entrant, const ProgramOptions& options,
             const AutoplayReport& report)
      : client_(client), entrant_(entrant), options_(options), report_(report) {}

  absl::Status Run() {
    v1::WatchGamesRequest request;
    request.set_player(entrant_.name);
    std::list<std::future<void>> threads;
    const auto on_news = [&](const v1::WatchGamesResponse& news) {
      threads.remove_if([](const std::future<void>& thread) {
        return thread.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
      });
      for (const v1::Game& game : news.games()) {
        if (game.status().state() != v1::GAME_STATE_IN_PROGRESS) continue;
        if (game.rules().has_clock()) {
          threads.push_back(std::async(std::launch::async, &Autoplayer::Play, this, game));
        } else if (QueueUntimed(game)) {
          threads.push_back(std::async(std::launch::async, &Autoplayer::PlayUntimed, this));
        }
      }
      return true;
    };
    const absl::Status followed = client_.WatchGames(request, on_news, stop_.get_token());
    stop_.request_stop();
    threads.clear();
    return followed.ok() ? failure_ : followed;
  }

 private:
  // Returns true if the caller must start another thread for PlayUntimed.
  bool QueueUntimed(const v1::Game& game) {
    const std::lock_guard lock(mutex_);
    untimed_.push_back(game);
    if (untimed_threads_ == kMaxUntimedGames) return false;
    ++untimed_threads_;
    return true;
  }

  void PlayUntimed() {
    std::unique_lock lock(mutex_);
    while (!untimed_.empty() && !stop_.stop_requested()) {
      const v1::Game game = std::move(untimed_.front());
      untimed_.pop_front();
      lock.unlock();
      Play(game);
      lock.lock();
    }
    --untimed_threads_;
  }

  void Play(const v1::Game& game) {
    const int own = game.players(0) == entrant_.name ? 1 : 2;
    if (players::IsBotsSeat(game, own)) return Trouble(game, "left alone, as a bot has that seat");
    v1::Rules rules = game.rules();
    if (!rules.has_clock())
      rules.mutable_clock()->mutable_per_move()->set_seconds(kSecondsForUntimedMove);
    const auto player = StartPlayer(client_, entrant_, options_, {game.game_id(), own, rules});
    // The program has done nothing to lose by, and its owner may play the game in some other way.
    const absl::Status started = player.ok() ? (*player)->StartStatus() : player.status();
    if (!player.ok() || absl::IsFailedPrecondition(started))
      return Trouble(game, absl::StrCat("left alone, as the program ", started.message()));
    players::Sides sides{};
    sides[own - 1] = player->get();
    const auto resign = [&](int side, const std::string& why) {
      Trouble(game, "resigned, as the program " + why);
      return players::Resign(client_, game.game_id(), side);
    };
    const absl::StatusOr<v1::Game> ended =
        players::PlayGame(client_, game, sides, resign, stop_.get_token());
    if (stop_.stop_requested()) return;
    // These are one game's trouble, and a player key is denied a deleted game. Any other failure
    // would leave every opponent waiting.
    if (ReasonOf(ended.status()) == reasons::kGameNotFound ||
        absl::IsPermissionDenied(ended.status()))
      return Trouble(game, "the game was deleted, or this key may not play it");
    const std::lock_guard lock(mutex_);
    if (ended.ok()) return report_.on_result(*ended);
    failure_.Update(ended.status());
    stop_.request_stop();
  }

  void Trouble(const v1::Game& game, const std::string& trouble) {
    const std::lock_guard lock(mutex_);
    report_.on_trouble(game.game_id(), trouble);
  }

  const Client& client_;
  const Entrant& entrant_;
  const ProgramOptions& options_;
  const AutoplayReport& report_;
  std::stop_source stop_;
  std::mutex mutex_;  // Guards the calls of report_, and the members below.
  std::deque<v1::Game> untimed_;
  int untimed_threads_ = 0;
  absl::Status failure_;
};

}  // namespace

absl::Status Autoplay(const Client& client, const Entrant& entrant, const ProgramOptions& options,
                      const AutoplayReport& report) {
  return Autoplayer(client, entrant, options, report).Run();
}

}  // namespace tictactoe::match
