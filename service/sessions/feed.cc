#include "service/sessions/feed.h"

#include <algorithm>
#include <utility>

namespace tictactoe::service {
namespace {

using Stopwatch = std::chrono::steady_clock;

// How late a feed can learn of a game.
constexpr std::chrono::milliseconds kPollPeriod{25};
// Before each long search. Without it, a move could wait through many for the memory store's lock.
constexpr std::chrono::microseconds kPauseForMoves{100};

}  // namespace

FeedPoller::FeedPoller(SessionTable& sessions)
    : sessions_(sessions), thread_(std::bind_front(&FeedPoller::Work, this)) {}

FeedPoller::Lane& FeedPoller::LaneOf(const FeedRequest& request) {
  return lanes_[(request.share == Share::kHalf ? 2 : 0) + (request.catching_up ? 1 : 0)];
}

void FeedPoller::Add(const std::shared_ptr<Poll>& poll) {
  MutexLock lock(mutex_);
  LaneOf(poll->request).ready.push_back(poll);
  changed_.notify_one();
}

void FeedPoller::Work(const std::stop_token& stop) {
  for (Stopwatch::time_point next_look; !stop.stop_requested();) {
    std::vector<std::shared_ptr<Poll>> polls;
    bool look = false;
    {
      MutexLock lock(mutex_);
      changed_.wait_until(mutex_, stop, next_look, [this]() ABSL_NO_THREAD_SAFETY_ANALYSIS {
        return std::ranges::any_of(lanes_, &Lane::may_read);
      });
      for (Lane& lane : lanes_) {
        if (!lane.may_read()) continue;
        if (std::shared_ptr<Poll> poll = lane.ready.front().lock()) {
          polls.push_back(std::move(poll));
          ++lane.reads;
        }
        lane.ready.pop_front();
      }
      if (Stopwatch::now() >= next_look) {
        next_look = Stopwatch::now() + kPollPeriod;
        look = !waiting_.empty() && !std::exchange(finding_end_, true);
      }
    }
    for (const std::shared_ptr<Poll>& poll : polls) Read(poll);
    if (!look) continue;
    sessions_.store.SearchFeed({FeedCursor::kEnd}, [this](const absl::StatusOr<FeedSlice>& slice) {
      ReadyWaiting(slice.ok() ? std::optional(slice->reached) : std::nullopt);
    });
  }
}

void FeedPoller::Read(const std::shared_ptr<Poll>& poll) {
  if (poll->request.catching_up) std::this_thread::sleep_for(kPauseForMoves);
  ReadFeedPage(sessions_, poll->request, [this, poll](absl::StatusOr<FeedPage> page) {
    const bool answers = !page.ok() || !page->games.empty() || Stopwatch::now() >= poll->answer_by;
    {
      MutexLock lock(mutex_);
      --LaneOf(poll->request).reads;
      changed_.notify_one();
      if (!answers) {
        poll->request.cursor = page->cursor;
        poll->request.catching_up = page->more;
        return page->more ? LaneOf(poll->request).ready.push_back(poll) : waiting_.push_back(poll);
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
    ready ? LaneOf(poll->request).ready.push_back(poll) : waiting_.push_back(poll);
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
  request_.catching_up = (*page)->more;
  return **std::move(page);
}

}  // namespace tictactoe::service
