#include "client/cli/match_report.h"

#include <cmath>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/game_record.h"
#include "client/cli/output/json.h"
#include "client/cli/output/wording.h"
#include "client/lib/status_macros.h"
#include "client/match/ratings.h"

namespace tictactoe::cli {
namespace {

const char* VerdictName(const match::Sprt& sprt) {
  using enum match::Sprt::Verdict;
  if (sprt.verdict() == kUndecided) return "undecided";
  return sprt.verdict() == kStronger ? "stronger" : "not stronger";
}

Json StandingsAsJson(const match::Tally& tally) {
  Json rows = Json::array();
  for (const match::Rating& row : match::Rate(tally.results)) {
    rows.push_back({{"player", row.player},
                    {"wins", row.wins},
                    {"draws", row.draws},
                    {"losses", row.losses},
                    {"elo", row.elo},
                    {"elo_error", row.elo_error},
                    {"illegal_tries", row.illegal_tries}});
  }
  Json line = {{"standings", rows}, {"repeated_games", match::CountRepeats(tally.results)}};
  if (tally.sprt) {
    line["sprt"] = {{"llr", std::round(tally.sprt->llr() * 1000) / 1000},
                    {"verdict", VerdictName(*tally.sprt)}};
  }
  return line;
}

}  // namespace

absl::Status MatchReport::Add(const v1::Game& game, const match::Tally& tally) {
  if (!folder_.empty()) RETURN_IF_ERROR(Save(game));
  any_forfeit_ |= game.status().end_reason() == v1::END_REASON_FORFEIT;
  const size_t played = tally.results.size();
  bar_.Erase();
  if (context_.json) {
    std::cout << JsonLine(game);
  } else {
    PrintLine(absl::StrFormat("%4d. ", played), ResultLine(game));
  }
  std::cout.flush();
  bar_.Draw(static_cast<double>(played) / static_cast<double>(tally.games_in_match),
            absl::StrCat(played, " of ", tally.games_in_match,
                         tally.sprt ? absl::StrFormat(", LLR %.2f", tally.sprt->llr()) : ""));
  return std::cout.good()
             ? absl::OkStatus()
             : absl::InvalidArgumentError("the match is stopped, as its results can't be printed");
}

// The file is whole or absent, whenever this program is killed.
absl::Status MatchReport::Save(const v1::Game& game) const {
  ASSIGN_OR_RETURN(const std::vector<v1::PlayedMove> moves, MovesOf(context_.client, game));
  const formats::Record record = RecordOf(game, moves);
  const absl::StatusOr<std::string> psq = WritePsq(record);
  const std::string text = psq.ok() ? *psq : ScriptOf(game, record);
  const std::string name =
      std::filesystem::path(game.game_id() + (psq.ok() ? ".psq" : ".ttt")).filename();
  const std::filesystem::path folder = folder_;
  const std::filesystem::path path = folder / name, unfinished = folder / ("." + name);
  std::error_code error;
  if (std::ofstream file(unfinished); !(file << text << std::flush))
    error.assign(errno, std::generic_category());
  if (!error) std::filesystem::rename(unfinished, path, error);
  return error ? absl::InvalidArgumentError(
                     absl::StrCat("can't write ", path.string(), ": ", error.message()))
               : absl::OkStatus();
}

void MatchReport::PrintStandings(const match::Tally& tally) const {
  if (context_.json) {
    std::cout << JsonObjectLine(StandingsAsJson(tally));
    return;
  }
  const std::vector<match::Rating> ratings = match::Rate(tally.results);
  const bool any_tries = std::ranges::any_of(ratings, &match::Rating::illegal_tries);
  std::cout << "\n  Points    Won  Drawn   Lost    Elo    +/-" << (any_tries ? "  Illegal" : "")
            << "  Player\n";
  for (const match::Rating& row : ratings) {
    PrintLine(absl::StrFormat("%8.1f%7d%7d%7d%7d%7d%s  ", row.points(), row.wins, row.draws,
                              row.losses, row.elo, row.elo_error,
                              any_tries ? absl::StrFormat("%9d", row.illegal_tries) : ""),
              Printable(row.player));
  }
  PrintRemarks(tally);
}

void MatchReport::PrintRemarks(const match::Tally& tally) const {
  std::vector<std::string> remarks;
  if (tally.sprt) {
    remarks.push_back(
        absl::StrFormat("SPRT for %s, %g against %g Elo: %s. The LLR is %.2f, and +/-%.2f decides.",
                        Printable(settings_.gauntlet), settings_.sprt->elo1, settings_.sprt->elo0,
                        VerdictName(*tally.sprt), tally.sprt->llr(), match::Sprt::kThreshold));
  }
  if (const int repeats = match::CountRepeats(tally.results); repeats > 0) {
    remarks.push_back(absl::StrCat(
        Count(repeats, "game"),
        " repeated an earlier one move for move, and added no certainty. To vary the games, give "
        "--openings with a line for every two."));
  }
  if (any_forfeit_ && settings_.programs.log_folder.empty())
    remarks.push_back("To keep all that a program printed before a forfeit, give --logs FOLDER.");
  if (!remarks.empty()) std::cout << "\n";
  for (const std::string& remark : remarks) PrintLine("", remark);
}

void MatchReport::PrintLine(const std::string& lead, const std::string& text) const {
  const int width = context_.terminal.interactive ? context_.terminal.width : INT16_MAX;
  std::cout << Wrap(lead + text, width, static_cast<int>(lead.size())) << "\n";
}

}  // namespace tictactoe::cli
