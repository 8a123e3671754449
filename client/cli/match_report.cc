#include "client/cli/match_report.h"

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

absl::Status MatchReport::Add(const v1::Game& game, size_t games_in_match) {
  if (!folder_.empty()) RETURN_IF_ERROR(Save(game));
  games_.push_back(game);
  bar_.Erase();
  const std::string number = absl::StrFormat("%4d. ", games_.size());
  const int width = context_.terminal.interactive ? context_.terminal.width : INT16_MAX;
  std::cout << (context_.json
                    ? JsonLine(game)
                    : Wrap(number + ResultLine(game), width, static_cast<int>(number.size())) +
                          "\n")
            << std::flush;
  bar_.Draw(static_cast<double>(games_.size()) / static_cast<double>(games_in_match),
            absl::StrCat(games_.size(), " of ", games_in_match));
  return std::cout.good()
             ? absl::OkStatus()
             : absl::InvalidArgumentError("the match is stopped, as its results can't be printed");
}

// The file is whole or absent, whenever this program is killed.
absl::Status MatchReport::Save(const v1::Game& game) const {
  const std::filesystem::path name = std::filesystem::path(game.game_id() + ".psq").filename();
  const std::filesystem::path folder = folder_;
  const std::filesystem::path path = folder / name,
                              unfinished = folder / absl::StrCat(".", name.string());
  ASSIGN_OR_RETURN(const std::vector<v1::PlayedMove> moves, MovesOf(context_.client, game));
  ASSIGN_OR_RETURN(const std::string text, WritePsq(RecordOf(game, moves)));
  std::error_code error;
  if (std::ofstream file(unfinished); !(file << text << std::flush))
    error.assign(errno, std::generic_category());
  if (!error) std::filesystem::rename(unfinished, path, error);
  return error ? absl::InvalidArgumentError(
                     absl::StrCat("can't write ", path.string(), ": ", error.message()))
               : absl::OkStatus();
}

void MatchReport::PrintStandings() const {
  const std::vector<match::Rating> ratings = match::Rate(games_);
  if (context_.json) {
    Json rows = Json::array();
    for (const auto& [player, wins, draws, losses, elo, error] : ratings) {
      rows.push_back({{"player", player},
                      {"wins", wins},
                      {"draws", draws},
                      {"losses", losses},
                      {"elo", elo},
                      {"elo_error", error}});
    }
    std::cout << JsonObjectLine({{"standings", rows}});
    return;
  }
  std::cout << "\n  Points    Won  Drawn   Lost    Elo    +/-  Player\n";
  for (const match::Rating& row : ratings) {
    const std::string figures = absl::StrFormat("%8.1f%7d%7d%7d%7d%7d  ", row.points(), row.wins,
                                                row.draws, row.losses, row.elo, row.elo_error);
    std::cout << Wrap(figures + Printable(row.player), context_.terminal.width,
                      static_cast<int>(figures.size()))
              << "\n";
  }
}

}  // namespace tictactoe::cli
