#pragma once

#include <functional>
#include <memory>

#include "service/api/from_proto.h"
#include "service/auth/gatekeeper.h"
#include "service/bot/bot_pool.h"
#include "service/queries/queries.h"
#include "service/telemetry/metrics.h"
#include "tictactoe/v1/game_service.pb.h"

namespace tictactoe::service {

using google::protobuf::Message;

// What handlers work with. Thread-safe.
struct Backend {
  Referee& referee;
  Queries& queries;
  BotPool& bots;
  const KeyRing& keys;
  Metrics* metrics;  // Null when they are off.
};

// The responses of a server stream, made one at a time as the caller takes them, or the one
// response of a long poll.
struct Subscription {
  struct News {
    std::unique_ptr<Message> response;  // Null if there is no news.
    bool last = false;                  // The stream ends OK after this response.
    bool may_be_large = false;          // The response counts against the budget of unread replies.
  };

  // The call sets this, for `next` to use when it has no news. The callback keeps the call alive,
  // and makes it ask again or, given an error, end.
  AwaitNews await;
  // The handler sets this. An error ends the stream.
  absl::AnyInvocable<absl::StatusOr<News>()> next;
  // The handler sets this if `next` is so slow that it must run behind other calls' work.
  bool is_slow = false;
  // The call sets this when a long poll has waited long enough. `next` must then give a response.
  bool must_answer = false;
};

// What a handler has besides its two messages. A handler either returns a refusal, or returns OK
// and sees to it that `done` is called. The messages last until then.
struct CallContext {
  // The callback for the referee that gives a result to `fill`, and then reports to `done`.
  auto Respond(auto fill) {
    return [done = std::move(done), fill = std::move(fill)](auto result) mutable {
      if (result.ok()) fill(std::move(*result));
      done(result.status());
    };
  }

  Backend& backend;
  const AccessCheck* access_check;  // Null for a caller who may do anything.
  StatusCallback done;
  CallPriority priority = CallPriority::kNormal;
  std::stop_token caller_gone;           // Only if the method stops_with_caller().
  Subscription* subscription = nullptr;  // A stream answers through this instead.
  // A unary handler may leave the making of a large response here. That runs after `done`, behind
  // other calls' work and just before the response is sent, so such responses never pile up.
  absl::AnyInvocable<absl::Status()>* complete_response = nullptr;
};

enum class Work {
  kOther,
  kMoves,     // Has a budget of its own, so that no flood of other calls can crowd it out.
  kLong,      // Long enough to be worth the cost of learning that the caller has gone.
  kLongPoll,  // A unary call that waits for news. It is served, and counted, as a stream.
};

// One RPC of GameService: its name, its handler and who may call it.
struct Method {
  template <typename Request, typename Response>
  Method(const char* rpc, absl::Status (*handler)(const Request&, Response&, CallContext&),
         Access callers, Work kind = Work::kOther)
      : name(rpc),
        access(callers),
        work(kind),
        descriptor(*Request::descriptor()->file()->service(0)->FindMethodByName(name)),
        request_type(Request::default_instance()),
        response_type(Response::default_instance()) {
    handle = [handler](const Message& request, Message& response, CallContext call) {
      const absl::Status refusal =
          handler(static_cast<const Request&>(request), static_cast<Response&>(response), call);
      if (!refusal.ok()) call.done(refusal);
    };
    fill_claim = [](const Message& message, Claim& claim) {
      [[maybe_unused]] const auto& request = static_cast<const Request&>(message);
      if constexpr (requires { request.game_id(); }) claim.games = {request.game_id()};
      if constexpr (requires { int{request.player()}; }) {
        claim.player = ParsePlayer(request.player()).value_or(Player::kNobody);
      }
      if constexpr (requires { request.player().size(); }) claim.player_name = request.player();
      // The player of each move in a batch is checked as that move is judged.
      if constexpr (requires { request.moves(); }) {
        for (const auto& move : request.moves()) claim.games.emplace_back(move.game_id());
      }
    };
  }

  bool is_stream() const { return descriptor.server_streaming() || work == Work::kLongPoll; }
  // Whether work is dropped once its caller has gone. A call that changes a game is always seen
  // through.
  bool stops_with_caller() const { return work == Work::kLong || access == kReadsGame; }

  const char* name;
  Access access;
  Work work;
  const google::protobuf::MethodDescriptor& descriptor;
  const Message& request_type;  // Empty messages, from which calls make their own.
  const Message& response_type;
  std::function<void(const Message& request, Message& response, CallContext call)> handle;
  // Adds the games that a request names, and whom it acts as.
  void (*fill_claim)(const Message& request, Claim& claim);
};

// The table of methods, at the end of methods.cc.
absl::Span<const Method> Methods();

}  // namespace tictactoe::service
