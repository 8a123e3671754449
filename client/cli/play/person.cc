#include "client/cli/play/person.h"

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "client/cli/output/json.h"
#include "client/cli/output/notation.h"
#include "client/cli/output/refusal.h"
#include "client/cli/output/wording.h"
#include "client/cli/requests.h"
#include "client/lib/status_macros.h"
#include "client/players/play_game.h"

namespace tictactoe::cli {
namespace {

// How long news of the game may wait while the keyboard is being listened to.
constexpr std::chrono::milliseconds kInputPollTime{20};

std::string HelpFor(const v1::Rules& rules) {
  const std::string centre =
      ColumnLabel(rules, rules.cols() / 2) + RowLabel(rules, rules.rows() / 2);
  const Notation notation = NotationOf(rules);
  const std::string move = notation == Notation::kRowAndCol ? "a row and a column, such as 0 2"
                           : notation == Notation::kColumn  ? "a column, such as " + centre
                                                            : "a cell, such as " + centre;
  return "Type " + move + ", or hint, undo, draw, resign or quit.";
}

template <typename... Pieces>
absl::Status NotUnderstood(const Pieces&... explanation) {
  return Refusal(absl::StatusCode::kInvalidArgument, "NOT_UNDERSTOOD", explanation...);
}

// A player can make each kind of offer only once at a move count.
bool HaveSameOffer(const v1::GameStatus& a, const v1::GameStatus& b) {
  return a.move_count() == b.move_count() && a.offer().player() == b.offer().player() &&
         a.offer().kind() == b.offer().kind();
}

bool IsAnswer(const std::string& line) {
  const TypedLine::Kind kind = ParseTypedLine(line, /*gravity=*/false).kind;
  return kind == TypedLine::Kind::kYes || kind == TypedLine::Kind::kNo;
}

}  // namespace

Person::Person(const Context& context, const v1::Game& game, int player, bool moves_opponent,
               std::function<void()> print_hint)
    : context_(context),
      game_(game),
      player_(player),
      opponent_(3 - player),
      moves_opponent_(moves_opponent),
      print_hint_(std::move(print_hint)),
      on_keyboard_(isatty(STDIN_FILENO) != 0),
      shown_(context, game) {
  if (on_keyboard_ && context.terminal.interactive && !context.json)
    editor_.emplace([this] { return shown_.HasNews(); });
}

absl::Status Person::Greet() {
  const bool against_bot = moves_opponent_ || players::IsBotsSeat(game_, opponent_);
  Say(absl::StrCat("You are ", MarkOf(player_), against_bot ? ", against the bot" : "", ".\n",
                   HelpFor(game_.rules()), "\n"));
  return shown_.TakeNews();
}

absl::StatusOr<players::Choice> Person::Choose(const players::Turn& turn) {
  const v1::GameStatus& status = turn.game.status();
  if (!turn.refused.ok()) {
    Complain(InWordsOf(last_typed_, game_.rules(), turn.refused));
    offered_.reset();
  }
  if (!std::cout.good()) return players::Leave{};
  // The game is read again after any news, so what they type is for the position that they see.
  const bool has_news = shown_.HasNews() || shown_.status().move_count() < status.move_count();
  // A bot answers soon, so lines that are typed meanwhile are kept for the person's turn.
  const bool on_turn = status.next_player() != opponent_;
  const bool bot_on_turn = !on_turn && players::IsBotsSeat(game_, opponent_);
  std::optional<std::string> line;
  if (!has_news && !bot_on_turn) {
    if (shown_.Draw() && !on_turn) Say("Waiting for " + MarkOf(opponent_) + ".\n");
    TellOfOffers(status);
    line = ReadLine(status);
  }
  if (!line) {
    RETURN_IF_ERROR(shown_.TakeNews());
    return players::AskAgain{};
  }
  absl::StatusOr<players::Choice> choice = Interpret(*line, turn);
  if (choice.ok()) return choice;
  Complain(choice.status());
  return players::AskAgain{};
}

absl::Status Person::ShowEnd() {
  while (!IsOver(shown_.status())) RETURN_IF_ERROR(shown_.TakeNews());
  shown_.Draw();
  return absl::OkStatus();
}

void Person::TellOfOffers(const v1::GameStatus& status) {
  if (offered_ && !HaveSameOffer(*offered_, status)) {
    // An accepted undo shows as the moves that it took back. To move on is to decline.
    if (status.taken_back() == offered_->taken_back())
      (context_.json ? std::cerr : std::cout) << DescribeDeclined(offered_->offer()) << ".\n";
    offered_.reset();
  }
  if (status.offer().player() == player_) offered_ = status;
  if (status.has_offer() && !HaveSameOffer(last_seen_, status))
    Say(DescribeOffer(status) + (offered_ ? ".\n" : ". Type yes or no.\n"));
  last_seen_ = status;
}

std::optional<std::string> Person::ReadLine(const v1::GameStatus& status) {
  const bool on_turn = status.next_player() != opponent_;
  const bool asked = status.offer().player() == opponent_;
  const std::string prompt = on_turn || asked ? MarkOf(player_) + "> " : "";
  if (editor_) {
    std::optional<std::string> line = editor_->Read(prompt);
    if (!line) Say(editor_->ended() ? "\n" : "\r\x1b[K");
    return editor_->ended() ? "quit" : line;
  }
  Say(prompt);
  // A person may resign or quit while waiting. A piped line is meant for a turn, or is an answer.
  const bool takes_any_line = on_turn || on_keyboard_;
  while ((takes_any_line || asked) && !shown_.HasNews()) {
    if (!input_.Wait(kInputPollTime)) continue;
    if (!takes_any_line && !IsAnswer(input_.Peek())) break;
    const std::optional<std::string> line = input_.Take();
    if (!on_keyboard_ || !line) Say(Printable(line.value_or("")) + "\n");
    return line.value_or("quit");
  }
  if (!prompt.empty()) Say("\n");
  return std::nullopt;
}

absl::StatusOr<players::Choice> Person::Interpret(const std::string& line,
                                                  const players::Turn& turn) {
  using enum TypedLine::Kind;
  const v1::GameStatus& status = turn.game.status();
  const auto [kind, move] = ParseTypedLine(line, game_.rules().gravity());
  switch (kind) {
    case kMove: {
      if (move.player == opponent_) return NotUnderstood("you are ", MarkOf(player_));
      last_typed_ = move;
      offered_.reset();  // Their own move withdraws their offer.
      const v1::MoveRequest cell = MoveRequestFor(game_, move, /*move_number=*/0, player_);
      return players::Move{cell.drop() ? std::nullopt : std::optional(cell.row()), cell.col()};
    }
    case kDraw:
      return MakeOffer(v1::OFFER_KIND_DRAW, status);
    case kUndo:
      return Undo(turn);
    case kYes:
    case kNo:
      if (status.offer().player() == opponent_) return players::Answer{.accept = kind == kYes};
      return Refusal(absl::StatusCode::kFailedPrecondition, reasons::kNoSuchOffer,
                     MarkOf(opponent_), " has no offer open");
    case kResign:
      return players::GiveUp{"resigned"};
    case kQuit:
      return players::Leave{};
    case kUnknown:
      return NotUnderstood(formats::Quote(line), " is not a move. ", HelpFor(game_.rules()));
    case kHint:
      print_hint_();
      break;
    case kHelp:
      Say(HelpFor(game_.rules()) + "\n");
      break;
    case kBlank:
      break;
  }
  return players::AskAgain{};
}

absl::StatusOr<players::Choice> Person::Undo(const players::Turn& turn) {
  const std::vector<v1::PlayedMove>& marks = turn.marks;
  const auto opening = marks.rend() - std::min<int>(game_.rules().opening_size(), marks.size());
  const auto own = std::ranges::find(marks.rbegin(), opening, player_, &v1::PlayedMove::player);
  if (own == opening) {
    return Refusal(absl::StatusCode::kFailedPrecondition, reasons::kCannotTakeBack,
                   "you have no move to undo");
  }
  if (moves_opponent_) return players::TakeBack{static_cast<int>(own - marks.rbegin()) + 1};
  return MakeOffer(v1::OFFER_KIND_TAKE_BACK, turn.game.status());
}

players::Choice Person::MakeOffer(v1::OfferKind kind, const v1::GameStatus& status) {
  // It may be declined before the game is next read, and so never be seen open.
  offered_ = status;
  *offered_->mutable_offer() = OfferBy(player_, kind);
  if (moves_opponent_) return players::AskAgain{};
  return players::Offer{kind};
}

void Person::Say(const std::string& text) const {
  std::cout << (context_.json ? "" : text) << std::flush;
}

void Person::Complain(const absl::Status& error) const {
  if (context_.json) std::cout << JsonLine(error) << std::flush;
  PrintError(error.message());
}

}  // namespace tictactoe::cli
