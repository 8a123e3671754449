// The commands `offer` and `answer`.

#include "client/cli/commands/commands.h"
#include "client/cli/output/refusal.h"

namespace tictactoe::cli {
namespace {

constexpr std::pair<const char*, v1::OfferKind> kOfferKinds[] = {
    {"draw", v1::OFFER_KIND_DRAW}, {"undo", v1::OFFER_KIND_TAKE_BACK}};
constexpr std::pair<const char*, bool> kAnswers[] = {{"yes", true}, {"no", false}};

// What has become of an offer that was made at the status `before`.
std::string DescribeOutcome(const v1::OpenOffer& offer, const v1::GameStatus& before,
                            const v1::GameStatus& after) {
  if (IsOver(after) || after.move_count() != before.move_count()) return Describe(after);
  const bool open =
      after.offer().player() == offer.player() && after.offer().kind() == offer.kind();
  return open ? DescribeOffer(after) : DescribeDeclined(offer);
}

Exit RunOffer(const Context& context, const std::string& game_id, v1::OfferKind kind, int player) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  const v1::GameStatus& before = found->game().status();
  auto request = RequestFor<v1::OfferRequest>(game_id, player);
  request.set_kind(kind);
  request.set_move_count(before.move_count());
  const auto answer = context.client.Offer(request);
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json
                    ? JsonLine(*answer)
                    : DescribeOutcome(OfferBy(player, kind), before, answer->status()) + ".\n");
  return Exit::kDone;
}

Exit RunAnswer(const Context& context, const std::string& game_id, bool accept, int player) {
  const auto found = context.client.GetGame(RequestFor<v1::GetGameRequest>(game_id));
  if (!found.ok()) return Fail(context, found.status());
  const v1::GameStatus& before = found->game().status();
  // The request must name a kind, so only an offer that is open can be put to the server.
  if (before.offer().player() != 3 - player) {
    const absl::StatusCode code = absl::StatusCode::kFailedPrecondition;
    if (IsOver(before)) return Fail(context, Refusal(code, reasons::kGameOver, Describe(before)));
    return Fail(context,
                Refusal(code, reasons::kNoSuchOffer, MarkOf(3 - player), " has no offer open"));
  }
  auto request = RequestFor<v1::AnswerOfferRequest>(game_id, player);
  request.set_kind(before.offer().kind());
  request.set_accept(accept);
  request.set_move_count(before.move_count());
  const auto answer = context.client.AnswerOffer(request);
  if (!answer.ok()) return Fail(context, answer.status());
  std::cout << (context.json ? JsonLine(*answer)
                             : DescribeOutcome(before.offer(), before, answer->status()) + ".\n");
  return Exit::kDone;
}

}  // namespace

Action DefineOffer(CLI::App& command) {
  command.description("Offer a draw, or ask to undo a move")->footer("tictactoe offer demo draw X");
  static std::string game_id;
  static v1::OfferKind kind = v1::OFFER_KIND_UNSPECIFIED;
  static int player = 0;
  AddGameId(command, game_id);
  AddChoice(command, "KIND", kind, kOfferKinds,
            "An undo lifts the player's latest mark, and any reply")
      ->required();
  AddChoice(command, "PLAYER", player, kPlayers, "Who offers")->required();
  return [](const Context& context) { return RunOffer(context, game_id, kind, player); };
}

Action DefineAnswer(CLI::App& command) {
  command.description("Accept or decline the opponent's offer")
      ->footer("tictactoe answer demo yes O");
  static std::string game_id;
  static bool accept = false;
  static int player = 0;
  AddGameId(command, game_id);
  AddChoice(command, "ANSWER", accept, kAnswers, "Whether to accept")->required();
  AddChoice(command, "PLAYER", player, kPlayers, "Who answers")->required();
  return [](const Context& context) { return RunAnswer(context, game_id, accept, player); };
}

}  // namespace tictactoe::cli
