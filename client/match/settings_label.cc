#include "client/match/settings_label.h"

#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "client/lib/proto_time.h"

namespace tictactoe::match {
namespace {

constexpr size_t kMaxLabelBytes = 256;

// The label's fields, which "; " separates. Names may hold anything, so they come last.
enum Field { kRun, kClock, kOpenings, kOptions, kEntrants, kFieldCount };

std::string CountAndDigest(size_t count, absl::string_view text) {
  return absl::StrFormat("%d with the digest %016x", count, Digest(text));
}

std::string DescribeRules(const v1::Rules& rules) {
  return absl::StrCat(rules.rows(), "x", rules.cols(), rules.exact_length() ? ", exactly " : ", ",
                      rules.win_length(), " in a row", rules.gravity() ? ", gravity" : "",
                      rules.renju() ? ", renju" : "",
                      rules.turn_order() == v1::TURN_ORDER_PLAYER_TWO_FIRST ? ", O first" : "");
}

std::string DescribeClock(const v1::Clock& clock) {
  std::vector<std::string> parts;
  for (const auto& [time, meaning] : {std::pair(clock.per_move(), " a move"),
                                      {clock.total(), " a game"},
                                      {clock.increment(), " added"}}) {
    const absl::Duration length = FromProto(time);
    if (length > absl::ZeroDuration()) parts.push_back(absl::FormatDuration(length) + meaning);
  }
  return absl::StrJoin(parts, ", ");
}

std::string DescribeOpenings(const MatchSettings& settings) {
  std::vector<Opening> openings = settings.openings;
  if (!settings.rules.opening().empty())
    openings.emplace_back(settings.rules.opening().begin(), settings.rules.opening().end());
  std::string cells;
  for (const Opening& opening : openings) {
    for (const v1::Cell& cell : opening) absl::StrAppend(&cells, cell.row(), ",", cell.col(), " ");
    cells += "\n";
  }
  return openings.empty() ? "none" : CountAndDigest(openings.size(), cells);
}

// Those that change what a result means.
std::string DescribeOptions(const MatchSettings& settings) {
  std::vector<std::string> options;
  if (const int tries = settings.programs.allowances.illegal_tries; tries > 0)
    options.push_back(absl::StrCat("--illegal-tries ", tries));
  if (settings.sprt)
    options.push_back(absl::StrCat("--sprt ", settings.sprt->elo0, ",", settings.sprt->elo1));
  return options.empty() ? "none" : absl::StrJoin(options, " ");
}

std::string DescribeKind(const Entrant& entrant) {
  using enum Entrant::Kind;
  if (entrant.kind == kBot) {
    const std::string name = v1::BotLevel_Name(entrant.level);
    return absl::AsciiStrToLower(absl::StripPrefix(name, "BOT_LEVEL_")) + " bot";
  }
  return entrant.kind == kRemote ? "remote" : entrant.kind == kEngine ? "engine" : "agent";
}

// A program's command is left out: it may move, or hold a secret.
std::string DescribeEntrants(const std::vector<Entrant>& entrants) {
  return absl::StrJoin(entrants, ", ", [](std::string* text, const Entrant& entrant) {
    absl::StrAppend(text, entrant.name, " (", DescribeKind(entrant), ")");
  });
}

std::vector<std::string> StoredFields(const v1::Game& game) {
  const auto label = [&](const char* key) {
    return game.labels().contains(key) ? game.labels().at(key) : "";
  };
  // Release 1.1 stored a label for each.
  if (label(kSettingsLabel).empty())
    return {"", label("match-clock"), label("match-openings"), "none", label("match-entrants")};
  std::vector<std::string> fields =
      absl::StrSplit(label(kSettingsLabel), absl::MaxSplits("; ", kEntrants));
  fields.resize(kFieldCount);
  return fields;
}

}  // namespace

SettingsLabel::SettingsLabel(const MatchSettings& settings, const std::string& run)
    : rules_(DescribeRules(settings.rules)),
      clock_(DescribeClock(settings.rules.clock())),
      openings_(DescribeOpenings(settings)),
      options_(DescribeOptions(settings)),
      entrants_(DescribeEntrants(settings.entrants)),
      entrants_in_short_(CountAndDigest(settings.entrants.size(), entrants_)),
      value_(absl::StrCat(run, "; ", clock_, "; ", openings_, "; ", options_, "; ")) {
  value_ += value_.size() + entrants_.size() <= kMaxLabelBytes ? entrants_ : entrants_in_short_;
}

std::string SettingsLabel::DescribeDifference(const v1::Game& game) const {
  std::vector<std::string> stored = StoredFields(game);
  if (stored[kEntrants] == entrants_in_short_) stored[kEntrants] = entrants_;
  const std::array<std::string, 3> comparisons[] = {{"entrants", stored[kEntrants], entrants_},
                                                    {"rules", DescribeRules(game.rules()), rules_},
                                                    {"clocks", stored[kClock], clock_},
                                                    {"openings", stored[kOpenings], openings_},
                                                    {"options", stored[kOptions], options_}};
  for (const auto& [what, then, now] : comparisons) {
    if (then != now) return absl::StrCat("other ", what, ": ", then, ". This command gives ", now);
  }
  return "";
}

uint64_t Digest(absl::string_view text) {
  uint64_t hash = 0xcbf29ce484222325;
  for (const unsigned char byte : text) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

}  // namespace tictactoe::match
