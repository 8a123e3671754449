#pragma once

#include <array>
#include <chrono>
#include <deque>
#include <memory>
#include <optional>
#include <thread>
#include <vector>

#include "service/base/mutex.h"
#include "service/sessions/feed_page.h"

namespace tictactoe::service {

// Reads pages for all of a server's feeds, a few at a time and from a thread of its own. While
// feeds are waiting at the end, it asks the store for all of them whether the end has moved. So
// neither a commit nor a move does anything for a feed. Thread-safe.
class FeedPoller {
 public:
  // One feed's wait for its next page.
  struct Poll {
    FeedRequest request;
    std::chrono::steady_clock::time_point answer_by;  // From then on, an empty page will do.
    Callback<FeedPage> done;
  };

  explicit FeedPoller(SessionTable& sessions);

  // The poll is dropped unanswered once its owner has let go of it.
  void Add(const std::shared_ptr<Poll>& poll);
  // After this it starts no more reads.
  void Stop() { thread_ = {}; }

 private:
  // Polls that are ready to be read, in turn.
  struct Lane {
    bool may_read() const { return !ready.empty() && reads < max_reads; }

    int max_reads;
    int reads = 0;
    std::deque<std::weak_ptr<Poll>> ready;
  };

  Lane& LaneOf(const FeedRequest& request) ABSL_EXCLUSIVE_LOCKS_REQUIRED(mutex_);
  void Work(const std::stop_token& stop);
  void Read(const std::shared_ptr<Poll>& poll);
  // Readies the waiting polls that are not at `end`, or must be answered. Nothing if it is unknown.
  void ReadyWaiting(std::optional<FeedPosition> end);

  SessionTable& sessions_;
  Mutex mutex_;
  Condition changed_;
  // For each Share, feeds near the end and feeds that are catching up. Their limits bound how much
  // of the store's queue feeds can take.
  std::array<Lane, 4> lanes_ ABSL_GUARDED_BY(mutex_) = {{{16}, {2}, {8}, {1}}};
  std::vector<std::weak_ptr<Poll>> waiting_ ABSL_GUARDED_BY(mutex_);

  bool finding_end_ ABSL_GUARDED_BY(mutex_) = false;
  std::jthread thread_;
};

// One caller's cursor into the feed. It reads a page only when it is asked for one, so a slow
// caller costs nothing and loses nothing. For use by one thread at a time.
class Feed {
 public:
  // `wake` runs once each time that Next has come up empty and there is a page. It may only pass
  // the word on. After `heartbeat` with no game, the page is an empty one.
  Feed(FeedPoller& poller, FeedRequest request, std::chrono::milliseconds heartbeat,
       absl::AnyInvocable<void()> wake);
  ~Feed();
  Feed(const Feed&) = delete;
  Feed& operator=(const Feed&) = delete;

  // The next page, if it has been read. The first doesn't wait for games.
  absl::StatusOr<std::optional<FeedPage>> Next();

 private:
  // A read may end after the feed has gone, so the two share this.
  struct Mailbox {
    Mutex mutex;
    absl::AnyInvocable<void()> wake ABSL_GUARDED_BY(mutex);  // Null once the feed has gone.
    std::optional<absl::StatusOr<FeedPage>> page ABSL_GUARDED_BY(mutex);
  };

  FeedPoller& poller_;
  FeedRequest request_;
  const std::chrono::milliseconds heartbeat_;
  bool answered_ = false;
  const std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::shared_ptr<FeedPoller::Poll> poll_;  // Null unless a page has been asked for.
};

}  // namespace tictactoe::service
