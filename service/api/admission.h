#pragma once

#include <memory>

#include "absl/functional/function_ref.h"
#include "service/api/method.h"

namespace tictactoe::service {

// What bounds a server's memory, however much its callers send and however little they read.
struct Budgets {
  explicit Budgets(int max_streams)
      : streams(max_streams),
        unauthenticated_streams((max_streams + 1) / 2),
        unseated_streams(max_streams - max_streams / 4) {}

  int64_t calls_in_progress() const {
    return streams.used() + moves.used() + batches.used() + other_work.used();
  }

  Budget streams;
  // Play streams whose token has yet to be authenticated. They count as streams too.
  Budget unauthenticated_streams;
  // The unauthenticated streams and those of low priority, which together must leave room.
  Budget unseated_streams;
  // Requests that have not been answered count 1 each, and 1 more for each KiB. Each kind has a
  // budget of its own, so that a flood of one crowds out no other. Batches are moves of 1 KiB or
  // more.
  Budget moves{16'384};
  Budget batches{16'384};
  Budget unauthenticated_batches{16'384};
  Budget other_work{16'384};
  // Bytes of large replies that callers have not taken, for reads and for Play.
  Budget large_replies{256 << 20};
  Budget large_play_replies{256 << 20};
};

// Decides, for one call, whether the server takes its requests on: who is calling, whether there is
// room, whether a request parses, and whether the caller may make it. The call's loans from the
// budgets are repaid when this is destroyed. While Admit is under way, only unauthenticated() may
// be called, and only the caller's key and secret may be read.
class Admission {
 public:
  Admission(const Method& method, Gatekeeper& gatekeeper, Budgets& budgets)
      : method_(method), gatekeeper_(gatekeeper), budgets_(budgets) {}

  // Must be called first, with the authorization header or an empty string.
  absl::Status Identify(absl::string_view authorization);
  const Caller& caller() const { return caller_; }

  // Every request passes through here on its way to a handler. If there is room for its `size` in
  // bytes, `parse` fills `request`, which must last until `done`.
  void Admit(size_t size, absl::FunctionRef<bool()> parse, const Message& request,
             StatusCallback done);
  // For the handler of an admitted request.
  const AccessCheck* access_check() const {
    return caller_.access_check ? &caller_.access_check : nullptr;
  }
  // One person may hold the seats of many games, so their reviews are of low priority too.
  CallPriority priority() const {
    return caller_.review ? CallPriority::kLow : RightsOf(caller_.kind).priority;
  }

  // The request has been freed, and a reply of `size` bytes is about to be sent. Only
  // reads have large replies, so refusing one now loses nothing. From here on, the caller may ask
  // for another review.
  absl::Status ReserveReply(size_t size);
  // A stream's request has been freed, or its reply has been taken.
  void ReleaseRequest() { work_ = {}; }
  void ReleaseReply() { reply_ = {}; }

  // Counts the call as an open stream. One that opens with a token and no request yet is
  // unauthenticated() until NoteAuthentication is called after an admitted request that found its
  // seat.
  absl::Status OpenStream();
  bool unauthenticated() const { return static_cast<bool>(unauthenticated_); }
  void NoteAuthentication();

 private:
  absl::Status ReserveAndParse(size_t size, absl::FunctionRef<bool()> parse);
  absl::Status ReserveWork(size_t size);
  // For Play, which finds room first: once the moves are played, their reply can't be refused.
  absl::Status ReservePlayReply(const Message& request);
  absl::Status BorrowForReply(Budget& budget, size_t size);

  const Method& method_;
  Gatekeeper& gatekeeper_;
  Budgets& budgets_;
  Caller caller_;
  Budget::Loan work_;
  Budget::Loan reply_;
  Budget::Loan stream_;
  Budget::Loan unauthenticated_;
  Budget::Loan unseated_;
};

}  // namespace tictactoe::service
