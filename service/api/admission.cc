#include "service/api/admission.h"

#include <algorithm>

#include "service/api/from_proto.h"
#include "service/base/refusal.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

// A reply up to this size is covered by its call's share of its budget.
constexpr size_t kSmallReplyBytes = 16 << 10;
constexpr size_t kMoveResultBytes = 128;  // About the longest rejection.

}  // namespace

absl::Status Admission::Identify(absl::string_view authorization) {
  return gatekeeper_.Identify(authorization, method_.access, method_.is_stream(), caller_);
}

void Admission::Admit(size_t size, absl::FunctionRef<bool()> parse, const Message& request,
                      StatusCallback done) {
  if (absl::Status status = ReserveAndParse(size, parse); !status.ok()) return done(status);
  // Admin and reader keys need no check against a game.
  if (caller_.kind == CallerKind::kAdmin || caller_.kind == CallerKind::kReader)
    return done(ReservePlayReply(request));

  Claim claim{method_.access, method_.is_stream(), method_.descriptor.client_streaming()};
  method_.fill_claim(request, claim);
  for (const absl::string_view id : claim.games) {
    if (!CheckGameId(id).ok()) return done(AccessDenied(caller_));  // No game has such an id.
  }
  auto reserve = [this, size, &request, done = std::move(done)](absl::Status status) mutable {
    // A token may have turned out to be of low priority.
    if (status.ok() && priority() == CallPriority::kLow) status = ReserveWork(size);
    done(status.ok() ? ReservePlayReply(request) : status);
  };
  gatekeeper_.Authorize(caller_, std::move(claim), std::move(reserve));
}

absl::Status Admission::ReserveAndParse(size_t size, absl::FunctionRef<bool()> parse) {
  // No honest request of a player's is larger, and a few padded ones would use up the whole budget.
  size_t max_kibibytes = (method_.access & kAboutAGame) != 0 ? 1 : 8;
  if (method_.descriptor.client_streaming()) max_kibibytes = 128;
  const bool stranger = caller_.kind == CallerKind::kUnknownToken;
  if (!RightsOf(caller_.kind).sends_large_requests && size >= max_kibibytes * 1024) {
    return Refusal(stranger ? reason::kBadCredentials : reason::kInvalidRequest, "a request of ",
                   max_kibibytes, " KiB or more needs an admin's API key");
  }
  RETURN_IF_ERROR(ReserveWork(size));
  if (parse()) return absl::OkStatus();
  if (stranger) return AccessDenied(caller_);
  return Refusal(reason::kInvalidRequest,
                 "the request is not a well-formed message with its text in UTF-8");
}

absl::Status Admission::ReserveWork(size_t size) {
  const auto kibibytes = static_cast<int64_t>(size / 1024);
  Budget* budget = method_.work == Work::kMoves ? &budgets_.moves : &budgets_.other_work;
  if (method_.work == Work::kMoves && kibibytes > 0) {
    const bool may_play = caller_.kind == CallerKind::kAdmin || caller_.kind == CallerKind::kSeat;
    budget = may_play ? &budgets_.batches : &budgets_.unauthenticated_batches;
  }
  work_ = {};
  work_ = budget->Borrow(1 + kibibytes, priority());
  if (work_) return absl::OkStatus();
  return Refusal(reason::kOverloaded, "too many requests are waiting; try again later");
}

absl::Status Admission::ReserveReply(size_t size) {
  if (work_) Budget::Shrink(work_, 1);
  caller_.review = nullptr;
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
  reply_ = budget.Borrow(static_cast<int64_t>(size), priority());
  return reply_ ? absl::OkStatus()
                : Refusal(reason::kOverloaded, "too many large replies are unread");
}

absl::Status Admission::OpenStream() {
  const bool low = priority() == CallPriority::kLow;
  stream_ = budgets_.streams.Borrow(1, priority());
  if (!stream_) {
    return Refusal(reason::kTooManyStreams, "this server allows ", budgets_.streams.limit(),
                   low ? ", and readers and spectators half of that" : "");
  }
  const bool unknown = caller_.kind == CallerKind::kUnknownToken;
  if (!unknown && !low) return absl::OkStatus();
  unseated_ = budgets_.unseated_streams.Borrow();
  if (unknown) unauthenticated_ = budgets_.unauthenticated_streams.Borrow();
  if (unseated_ && (unauthenticated_ || !unknown)) return absl::OkStatus();
  return Refusal(reason::kTooManyStreams, "too many streams have yet to authenticate their tokens");
}

void Admission::NoteAuthentication() {
  if (caller_.kind != CallerKind::kSeat) return;
  unauthenticated_ = {};
  unseated_ = {};
}

}  // namespace tictactoe::service
