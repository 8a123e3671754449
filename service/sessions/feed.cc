#include "service/sessions/feed.h"

#include <utility>

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

// How late a feed can learn of a game.
constexpr std::chrono::milliseconds kPollPeriod{25};
// These bound the memory that feeds take, and their share of the store's queue.
constexpr int kMaxReads = 32;

}  // namespace

FeedPoller::FeedPoller(SessionTable& sessions)
    : sessions_(sessions), thread_(std::bind_front(&FeedPoller::Work, this)) {}

void FeedPoller::Add(std::weak_ptr<Poll> poll) {
  MutexLock lock(mutex_);
  ready_.push_back(std::move(poll));
  changed_.notify_one();
}

void FeedPoller::Work(const std::stop_token& stop) {
  for (Stopwatch::time_point next_look; !stop.stop_requested();) {
    std::shared_ptr<Poll> poll;
    bool look = false;
    {
      MutexLock lock(mutex_);
      const auto may_read = [this]() ABSL_NO_THREAD_SAFETY_ANALYSIS {
        return !ready_.empty() && reads_ < kMaxReads;
      };
      if (changed_.wait_until(mutex_, stop, next_look, may_read)) {
        poll = ready_.front().lock();
        ready_.pop_front();
        if (poll) ++reads_;
      }
      if (Stopwatch::now() >= next_look) {
        next_look = Stopwatch::now() + kPollPeriod;
        look = !waiting_.empty() && !std::exchange(finding_end_, true);
      }
    }
    if (poll) Read(poll);
    if (!look) continue;
    sessions_.store.SearchFeed({FeedCursor::kEnd}, [this](const absl::StatusOr<FeedSlice>& slice) {
      ReadyWaiting(slice.ok() ? std::optional(slice->reached) : std::nullopt);
    });
  }
}

void FeedPoller::Read(const std::shared_ptr<Poll>& poll) {
  ReadFeedPage(sessions_, poll->request, [this, poll](absl::StatusOr<FeedPage> page) {
    const bool answers = !page.ok() || !page->games.empty() || Stopwatch::now() >= poll->answer_by;
    {
      MutexLock lock(mutex_);
      --reads_;
      changed_.notify_one();
      if (!answers) {
        poll->request.cursor = page->cursor;
        return page->more ? ready_.push_back(poll) : waiting_.push_back(poll);
      }
    }
    poll->done(std::move(page));
  });
}

void FeedPoller::ReadyWaiting(std::optional<FeedPosition> end) {
  const Stopwatch::time_point now = Stopwatch::now();
  MutexLock lock(mutex_);
  finding_end_ = false;
  for (const std::weak_ptr<Poll>& waiting : std::exchange(waiting_, {})) {
    const std::shared_ptr<Poll> poll = waiting.lock();
    if (!poll) continue;
    const bool ready = now >= poll->answer_by || (end && end != poll->request.cursor.after);
    ready ? ready_.push_back(poll) : waiting_.push_back(poll);
  }
  changed_.notify_one();
}

Feed::Feed(FeedPoller& poller, FeedRequest request, std::chrono::milliseconds heartbeat,
           absl::AnyInvocable<void()> wake)
    : poller_(poller), request_(std::move(request)), heartbeat_(heartbeat) {
  MutexLock lock(mailbox_->mutex);
  mailbox_->wake = std::move(wake);
}

Feed::~Feed() {
  MutexLock lock(mailbox_->mutex);
  mailbox_->wake = nullptr;
}

absl::StatusOr<std::optional<FeedPage>> Feed::Next() {
  if (!poll_) {
    const auto deliver = [mailbox = mailbox_](absl::StatusOr<FeedPage> page) {
      MutexLock lock(mailbox->mutex);
      mailbox->page = std::move(page);
      if (mailbox->wake) mailbox->wake();
    };
    poll_ = std::make_shared<FeedPoller::Poll>(FeedPoller::Poll{
        request_, answered_ ? Stopwatch::now() + heartbeat_ : Stopwatch::time_point(), deliver});
    poller_.Add(poll_);
    return std::nullopt;
  }
  MutexLock lock(mailbox_->mutex);
  std::optional<absl::StatusOr<FeedPage>> page = std::exchange(mailbox_->page, std::nullopt);
  if (!page) return std::nullopt;
  poll_.reset();
  if (!page->ok()) return page->status();
  answered_ = true;
  request_.cursor = (*page)->cursor;
  return **std::move(page);
}

}  // namespace tictactoe::service
