#pragma once

#include <memory>

#include "absl/functional/function_ref.h"
#include "service/api/method.h"

namespace tictactoe::service {

// What bounds a server's memory, however much its callers send and however little they read.
// Readers and spectators together get half of each.
struct Budgets {
  explicit Budgets(int max_streams)
      : streams(max_streams),
        unproven_streams((max_streams + 1) / 2),
        unseated_streams(max_streams - max_streams / 4) {}

  int64_t calls_in_progress() const {
    return streams.used() + moves.used() + batches.used() + other_work.used();
  }

  Budget streams;
  // Play streams whose token has yet to be proved. They count as streams too.
  Budget unproven_streams;
  // Those and the streams of readers and spectators, so that together they leave room for players.
  Budget unseated_streams;
  // Requests that have not been answered count 1 each, and 1 more for each KiB. Each kind has a
  // budget of its own, so that a flood of one crowds out no other. Batches are moves of 1 KiB or
  // more.
  Budget moves{16'384};
  Budget batches{16'384};
  Budget unproven_batches{16'384};
  Budget other_work{16'384};
  // Bytes of large replies that callers have not taken: those of reads, and those of Play.
  Budget large_replies{256 << 20};
  Budget large_play_replies{256 << 20};
};

// Decides, for one call, whether the server takes its requests on: who is calling, whether there is
// room, whether a request parses, and whether the caller may make it. It holds the call's
// share of the budgets, and gives that back when it is destroyed. While Admit is under way, only
// awaiting_proof may be called.
class Admission {
 public:
  // How long a stream may stay awaiting_proof().
  static constexpr std::chrono::seconds kTimeToProve{10};

  Admission(const Method& method, Gatekeeper& gatekeeper, Budgets& budgets)
      : method_(method), gatekeeper_(gatekeeper), budgets_(budgets) {}

  // Call it first, with the authorization header or an empty string. Sets `key` if that bears one.
  absl::Status Authenticate(absl::string_view authorization, std::shared_ptr<const KeyHolder>& key);

  // Every request passes through here on its way to a handler. If there is room for its `size` in
  // bytes, `parse` fills `request`, which must last until `done`.
  void Admit(size_t size, absl::FunctionRef<bool()> parse, const Message& request,
             StatusCallback done);
  // For the handler of an admitted request.
  const AccessCheck* access_check() const {
    return caller_ && caller_->access_check ? &caller_->access_check : nullptr;
  }
  Share share() const { return caller_ && caller_->is_onlooker() ? Share::kHalf : Share::kWhole; }

  // The request has been freed, and a reply of `size` bytes is about to be sent. Only
  // reads have large replies, so refusing one now loses nothing.
  absl::Status ReserveReply(size_t size);
  // A stream's request has been freed, or its reply has been taken.
  void ReleaseRequest() { work_ = {}; }
  void ReleaseReply() { reply_ = {}; }

  // Counts the call as an open stream. One that opens before it has a request, with a seat token,
  // is awaiting_proof() until NoteProof finds that an admitted request has proved the token.
  absl::Status OpenStream();
  bool awaiting_proof() const { return static_cast<bool>(unproven_); }
  void NoteProof();

 private:
  // Whether the caller sent a token that has yet to turn out to be a seat's.
  bool HasUnprovedToken() const { return caller_ && !caller_->key && !caller_->seated; }
  absl::Status ReserveAndParse(size_t size, absl::FunctionRef<bool()> parse);
  absl::Status ReserveWork(size_t size);
  Budget& BudgetFor(bool large) const;
  // For Play, which finds room first: once the moves are played, their reply can't be refused.
  absl::Status ReservePlayReply(const Message& request);
  absl::Status BorrowForReply(Budget& budget, size_t size);

  const Method& method_;
  Gatekeeper& gatekeeper_;
  Budgets& budgets_;
  std::unique_ptr<LimitedCaller> caller_;  // Null for a caller who may do anything.
  Budget::Loan work_;
  Budget::Loan reply_;
  Budget::Loan stream_;
  Budget::Loan unproven_;
  Budget::Loan unseated_;
};

}  // namespace tictactoe::service
