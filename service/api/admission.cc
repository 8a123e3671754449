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

absl::Status Admission::Authenticate(absl::string_view authorization) {
  absl::StatusOr<std::unique_ptr<SeatCaller>> seat = gatekeeper_.Identify(authorization);
  if (seat.ok()) seat_ = std::move(*seat);
  return seat.status();
}

void Admission::Admit(size_t size, absl::FunctionRef<bool()> parse, const Message& request,
                      StatusCallback done) {
  if (absl::Status status = ReserveAndParse(size, parse); !status.ok()) return done(status);
  if (!seat_) return done(ReservePlayReply(request));

  SeatClaim claim{method_.access, method_.descriptor.server_streaming(),
                  method_.work == Work::kMoves};
  method_.fill_claim(request, claim);
  // Only a batch may name no game, and no game has a malformed id.
  if (claim.games.empty() && !method_.descriptor.client_streaming()) return done(BadCredentials());
  for (const absl::string_view id : claim.games) {
    if (!CheckGameId(id).ok()) return done(BadCredentials());
  }
  auto reserve = [this, &request, done = std::move(done)](const absl::Status& proof) mutable {
    done(proof.ok() ? ReservePlayReply(request) : proof);
  };
  gatekeeper_.Prove(*seat_, std::move(claim), std::move(reserve));
}

absl::Status Admission::ReserveAndParse(size_t size, absl::FunctionRef<bool()> parse) {
  const auto kibibytes = static_cast<int64_t>(size / 1024);
  // No honest request of a seat's is larger, and a few padded ones would use up the whole budget.
  if (const int most = method_.descriptor.client_streaming() ? 128 : 1;
      seat_ && kibibytes >= most) {
    return Refusal(seat_->proved() ? reason::kInvalidRequest : reason::kBadCredentials,
                   "a request of ", most, " KiB or more needs an API key");
  }
  work_ = BudgetFor(/*large=*/kibibytes > 0).Borrow(1 + kibibytes);
  if (!work_) return Refusal(reason::kOverloaded, "too many requests are waiting; try again later");
  if (parse()) return absl::OkStatus();
  if (seat_ && !seat_->proved()) return BadCredentials();
  return Refusal(reason::kInvalidRequest,
                 "the request is not a well-formed message with its text in UTF-8");
}

Budget& Admission::BudgetFor(bool large) const {
  if (method_.work != Work::kMoves) return budgets_.other_work;
  if (!large) return budgets_.moves;
  return seat_ && !seat_->proved() ? budgets_.unproven_batches : budgets_.batches;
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
  reply_ = budget.Borrow(static_cast<int64_t>(size));
  return reply_ ? absl::OkStatus()
                : Refusal(reason::kOverloaded, "too many large replies are unread");
}

absl::Status Admission::OpenStream() {
  stream_ = budgets_.streams.Borrow();
  if (!stream_)
    return Refusal(reason::kTooManyStreams, "this server allows ", budgets_.streams.limit());
  if (!seat_ || seat_->proved()) return absl::OkStatus();
  unproven_ = budgets_.unproven_streams.Borrow();
  if (unproven_) return absl::OkStatus();
  return Refusal(reason::kTooManyStreams, "too many streams have yet to prove their tokens");
}

void Admission::NoteProof() {
  if (seat_ && seat_->proved()) unproven_ = {};
}

}  // namespace tictactoe::service
