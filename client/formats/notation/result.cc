#include "client/formats/notation/result.h"

#include <algorithm>
#include <set>

#include "absl/strings/ascii.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/strip.h"
#include "client/formats/notation/words.h"
#include "client/formats/text.h"

namespace tictactoe::formats {
namespace {

using Words = std::vector<std::string>;

// The first player's points, then the second's.
constexpr std::pair<absl::string_view, Outcome> kScores[] = {
    {"1-0", Outcome::kXWon},     {"2-0", Outcome::kXWon},     {"0-1", Outcome::kOWon},
    {"0-2", Outcome::kOWon},     {"1/2-1/2", Outcome::kDraw}, {"½-½", Outcome::kDraw},
    {"0.5-0.5", Outcome::kDraw}, {"1-1", Outcome::kDraw}};

// In order of precedence.
constexpr std::pair<absl::string_view, Result::Reason> kReasons[] = {
    {"resign resigns resigned resignation", Result::Reason::kResignation},
    {"time timed timeout", Result::Reason::kTimeout},
    {"illegal", Result::Reason::kIllegalMove},
    {"forfeit forfeits forfeited disqualified disqualification", Result::Reason::kForfeit},
    {"agreed agreement", Result::Reason::kAgreement}};

constexpr absl::string_view kWins = "win wins won winner victory";
constexpr absl::string_view kLoses =
    "lost loses resign resigns resigned forfeit forfeits forfeited disqualified timed ran";

// The words of `winner1st` or `Player1Wins` are `winner 1 st` and `1 wins`. Words that say nothing
// of a result are left out.
Words WordsOf(absl::string_view text) {
  Words words(1);
  for (char previous = 0; const char c : text) {
    const bool starts_word = absl::ascii_isdigit(c) != absl::ascii_isdigit(previous) ||
                             (absl::ascii_isupper(c) && absl::ascii_islower(previous));
    if (starts_word || !absl::ascii_isalnum(c)) words.emplace_back();
    if (absl::ascii_isalnum(c)) words.back() += absl::ascii_tolower(c);
    previous = c;
  }
  std::erase_if(words, [](const std::string& word) {
    return word.empty() || IsAmong(word, "st nd p player the has is was game state");
  });
  return words;
}

bool Mentions(const Words& words, absl::string_view any_of) {
  return std::ranges::any_of(words, [&](const std::string& word) { return IsAmong(word, any_of); });
}

// Nothing unless all that is said of the sides agrees.
std::optional<Outcome> WinnerIn(const Words& words) {
  std::set<int> winners;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::optional<int> side = IsAmong(words[i], "first one")    ? 1
                                    : IsAmong(words[i], "second two") ? 2
                                                                      : SideNamed(words[i]);
    if (!side) continue;
    const std::string after = i + 1 < words.size() ? words[i + 1] : "";
    // A verb before the side counts only where it leads, as in `winner: X` and `won by X`.
    const bool leads = i == 1 || (i == 2 && words[1] == "by");
    const std::string verb =
        IsAmong(after, kWins) || IsAmong(after, kLoses) || !leads ? after : words[0];
    if (IsAmong(verb, kLoses)) {
      winners.insert(3 - *side);
    } else if (IsAmong(verb, kWins) || words.size() == 1 || (i == 0 && IsAmong(after, "by on"))) {
      winners.insert(*side);
    }
  }
  return winners.size() == 1 ? std::optional(WinFor(*winners.begin())) : std::nullopt;
}

std::optional<Outcome> OutcomeIn(absl::string_view text, const Words& words) {
  if (const auto score = Find(kScores, absl::StrReplaceAll(text, {{" ", ""}, {":", "-"}})))
    return score;
  if (IsInteger(text)) {
    const absl::StatusOr<int> winner = ParseWinner(0, text);
    return winner.ok() ? std::optional(WinFor(*winner)) : std::nullopt;
  }
  if (const size_t plus = text.find('+'); plus != text.npos) {
    if (const auto side = SideNamed(Trim(text.substr(0, plus)))) return WinFor(*side);
  }
  if (const std::optional<Outcome> win = WinnerIn(words)) return win;
  if (Mentions(words, "draw drawn tie tied")) return Outcome::kDraw;
  if (Mentions(words, "abort aborted void cancelled canceled")) return Outcome::kAborted;
  const bool undecided = text == "-" || Mentions(words, "progress") ||
                         IsAmong(Plain(text), "none nobody nowinner ongoing pending unfinished");
  return undecided ? std::optional(Outcome::kNoWinner) : std::nullopt;
}

// Puts its side in place of a player's name that starts the text.
std::string WithSidesForNames(absl::string_view text, const std::array<std::string, 2>& players) {
  std::string replaced(text);
  size_t longest = 0;
  for (int side = 0; side < 2; ++side) {
    const std::string name(Trim(Normalize(players[side])));
    const bool starts =
        absl::EqualsIgnoreCase(text, name) || absl::StartsWithIgnoreCase(text, name + " ");
    if (!starts || name.size() <= longest || players[0] == players[1]) continue;
    longest = name.size();
    replaced = absl::StrCat(side == 0 ? "X" : "O", text.substr(longest));
  }
  return replaced;
}

}  // namespace

ResultWords ParseResult(absl::string_view text, const std::array<std::string, 2>& players,
                        bool is_an_id) {
  const std::string with_sides =
      IsAmong(text, "0 1 2") && !is_an_id ? std::string(text) : WithSidesForNames(text, players);
  Words words = WordsOf(with_sides);
  // SGF's letters, as in `B+R`.
  if (words.size() == 2 && absl::StrContains(text, '+') && words[1].size() == 1)
    words[1] = absl::StrReplaceAll(words[1], {{"r", "resign"}, {"t", "time"}, {"f", "forfeit"}});
  ResultWords result{OutcomeIn(with_sides, words)};
  for (const auto& [names, reason] : kReasons) {
    if (result.reason == Result::Reason::kNotStated && Mentions(words, names))
      result.reason = reason;
  }
  const std::string plain = Plain(text);
  const bool is_on_the_board =
      IsAmong(absl::StripPrefix(plain, "endreason"), "line boardfull") || plain.ends_with("inarow");
  if (is_on_the_board && result.reason == Result::Reason::kNotStated)
    result.reason = Result::Reason::kOnTheBoard;
  return result;
}

bool IsUnknownResult(absl::string_view text) {
  return text.empty() || IsAmong(text, "? * unknown null nan n/a na");
}

absl::string_view TakeScore(absl::string_view& moves) {
  const absl::string_view text = Trim(moves, " \t\n,;");
  const absl::string_view last = text.substr(text.find_last_of(" \t\n,;") + 1);
  if (last != "*" && !Find(kScores, last)) return "";
  moves = text.substr(0, text.size() - last.size());
  return last;
}

}  // namespace tictactoe::formats
