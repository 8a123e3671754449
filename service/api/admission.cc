#include "service/api/admission.h"

#include <algorithm>

#include "service/api/from_proto.h"
#include "service/base/refusal.h"

namespace tictactoe::service {
namespace {

// A reply up to this size is covered by its call's share of its budget.
constexpr size_t kSmallReplyBytes = 16 << 10;
constexpr size_t kMoveResultBytes = 128;  // About the longest rejection.

}  // namespace

absl::Status Admission::Authenticate(absl::string_view authorization,
                                     std::shared_ptr<const KeyHolder>& key) {
  const bool stream = method_.descriptor.server_streaming();
  auto caller = gatekeeper_.Identify(authorization, method_.access, stream, key);
  if (caller.ok()) caller_ = std::move(*caller);
  return caller.status();
}

void Admission::Admit(size_t size, absl::FunctionRef<bool()> parse, const Message& request,
                      StatusCallback done) {
  if (absl::Status status = ReserveAndParse(size, parse); !status.ok()) return done(status);
  if (!caller_ || caller_->is_reader()) return done(ReservePlayReply(request));

  const bool batch = method_.descriptor.client_streaming();
  Claim claim{method_.access, method_.descriptor.server_streaming() && !batch, batch};
  method_.fill_claim(request, claim);
  for (const absl::string_view id : claim.games) {
    if (!CheckGameId(id).ok()) return done(caller_->RefuseAsStranger());  // No game has such an id.
  }
  auto reserve = [this, size, &request, done = std::move(done)](absl::Status status) mutable {
    // Only now is a spectator known for one.
    if (status.ok() && caller_->is_onlooker()) status = ReserveWork(size);
    done(status.ok() ? ReservePlayReply(request) : status);
  };
  gatekeeper_.Prove(*caller_, std::move(claim), std::move(reserve));
}

absl::Status Admission::ReserveAndParse(size_t size, absl::FunctionRef<bool()> parse) {
  // No honest request of a player's is larger, and a few padded ones would use up the whole budget.
  const size_t most = method_.descriptor.client_streaming() ? 128
                      : IsAboutAGame(method_.access)        ? 1
                                                            : 8;
  if (caller_ && !caller_->is_reader() && size >= most * 1024) {
    return Refusal(HasUnprovedToken() ? reason::kBadCredentials : reason::kInvalidRequest,
                   "a request of ", most, " KiB or more needs an admin's API key");
  }
  if (absl::Status status = ReserveWork(size); !status.ok()) return status;
  if (parse()) return absl::OkStatus();
  if (HasUnprovedToken()) return caller_->RefuseAsStranger();
  return Refusal(reason::kInvalidRequest,
                 "the request is not a well-formed message with its text in UTF-8");
}

absl::Status Admission::ReserveWork(size_t size) {
  const auto kibibytes = static_cast<int64_t>(size / 1024);
  work_ = {};
  work_ = BudgetFor(/*large=*/kibibytes > 0).Borrow(1 + kibibytes, share());
  if (work_) return absl::OkStatus();
  return Refusal(reason::kOverloaded, "too many requests are waiting; try again later");
}

Budget& Admission::BudgetFor(bool large) const {
  if (method_.work != Work::kMoves) return budgets_.other_work;
  if (!large) return budgets_.moves;
  return caller_ && !caller_->seated ? budgets_.unproven_batches : budgets_.batches;
}

absl::Status Admission::ReserveReply(size_t size) {
  work_.ShrinkTo(1);
  return BorrowForReply(budgets_.large_replies, size);
}

absl::Status Admission::ReservePlayReply(const Message& request) {
  if (&method_.request_type != &v1::PlayRequest::default_instance()) return absl::OkStatus();
  const int moves = static_cast<const v1::PlayRequest&>(request).moves_size();
  return BorrowForReply(budgets_.large_play_replies,
                        kMoveResultBytes * std::min(moves, kMaxMovesPerPlayRequest));
}

absl::Status Admission::BorrowForReply(Budget& budget, size_t size) {
  if (size <= kSmallReplyBytes) return absl::OkStatus();
  reply_ = budget.Borrow(static_cast<int64_t>(size), share());
  return reply_ ? absl::OkStatus()
                : Refusal(reason::kOverloaded, "too many large replies are unread");
}

absl::Status Admission::OpenStream() {
  stream_ = budgets_.streams.Borrow(1, share());
  if (!stream_) {
    return Refusal(reason::kTooManyStreams, "this server allows ", budgets_.streams.limit(),
                   share() == Share::kHalf ? ", and readers and spectators half of that" : "");
  }
  const bool unproven = HasUnprovedToken() && !caller_->spectator;
  if (!unproven && share() == Share::kWhole) return absl::OkStatus();
  unseated_ = budgets_.unseated_streams.Borrow();
  if (unproven) unproven_ = budgets_.unproven_streams.Borrow();
  if (unseated_ && (unproven_ || !unproven)) return absl::OkStatus();
  return Refusal(reason::kTooManyStreams, "too many streams have yet to prove their tokens");
}

void Admission::NoteProof() {
  if (!caller_ || !caller_->seated) return;
  unproven_ = {};
  unseated_ = {};
}

}  // namespace tictactoe::service
