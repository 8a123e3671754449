#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "tests/bench/load.h"
#include "tests/bench/sections.h"

namespace tictactoe::bench {
namespace {

constexpr int kFewGames = 100'000;
constexpr int kManyGames = 1'000'000;

// Games as the server would store them, each with a move and one of 1,000 labels. One in ten
// has been resigned. The ids are scattered, as picked ones are.
constexpr char kFillWithGames[] = R"(
WITH RECURSIVE counted(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counted WHERE n < {games})
INSERT INTO tictactoe_games (game_id, row_count, col_count, win_length, exact_length,
  turn_order, per_move_us, total_us, increment_us, start_delay_us, create_time_us, state,
  activity_bound_us, feed_position)
SELECT substr('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz', 1 + n % 62, 1)
  || substr('0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxy', 1 + n % 61, 1)
  || '-game-' || n, 3, 3, 3, 0, 'alternate', 0, 0, 0, 0, n,
  CASE WHEN n % 10 = 0 THEN 'won' ELSE 'in_progress' END, n, n FROM counted;
UPDATE tictactoe_games SET end_reason = 'resignation', end_time_us = game_key, winner = 1,
  move_count = 1, taken_back = 0 WHERE state = 'won';
INSERT INTO tictactoe_entries (game_key, number, kind, player, row_index, col_index, time_us)
  SELECT game_key, 1, 'move', 1, 1, 1, game_key FROM tictactoe_games;
INSERT INTO tictactoe_entries (game_key, number, kind, player, row_index, col_index, time_us)
  SELECT game_key, 2, 'resignation', 2, NULL, NULL, game_key
  FROM tictactoe_games WHERE state = 'won';
INSERT INTO tictactoe_labels SELECT game_key, 'room', 'r' || (game_key % 1000) FROM tictactoe_games;
)";

// Four more moves in each 3x3 game, after `played`, which is 0 or 4.
void PlayFourMoves(const Subject& subject, const std::vector<std::string>& ids, int played) {
  constexpr int kCells[] = {0, 1, 2, 3, 4, 6, 5, 8};  // Nobody wins.
  const std::unique_ptr<Stub> stub = subject.Connect();
  grpc::ClientContext context;
  const auto stream = stub->Play(&context);
  v1::PlayRequest batch;
  for (const std::string& id : ids) {
    for (int i = played; i < played + 4; ++i) {
      v1::MoveRequest* move = batch.add_moves();
      move->set_game_id(id);
      move->set_row(kCells[i] / 3);
      move->set_col(kCells[i] % 3);
      move->set_player(1 + i % 2);
    }
    if (batch.moves_size() < 1000) continue;
    v1::PlayResponse reply;
    Require(stream->Write(batch) && stream->Read(&reply), "a stream broke");
    for (int i = 0; i < 1000; ++i) {
      Require(reply.results(i).status().move_count() == played + i % 4 + 1, "a reply is wrong");
    }
    batch.Clear();
  }
}

void MeasureListing(Report& report, const std::string& kind, const Subject& subject) {
  const std::unique_ptr<Stub> stub = subject.Connect();
  for (int room = 0; room < 50; room += 10) {
    v1::ListGamesRequest request;
    request.set_state(v1::GAME_STATE_WON);
    (*request.mutable_labels())["room"] = absl::StrCat("r", room);
    grpc::ClientContext context;
    v1::ListGamesResponse page;
    const Stopwatch::time_point start = Stopwatch::now();
    Require(stub->ListGames(&context, request, &page).ok() && page.games_size() == 100,
            "a page is wrong");
    report.Add("100 of a million by state and label, " + kind + ": ms", 1e3 * SecondsSince(start));
  }
}

void MeasureScaleOf(Report& report, const std::string& kind) {
  const Subject few(kind);
  const Subject many(kind);
  if (kind == "memory") {
    PlayFourMoves(few, CreateGames(few, kFewGames, 3, 3), 0);
    PlayFourMoves(many, CreateGames(many, kManyGames, 3, 3), 0);
  } else {
    const std::string settle = kind == "sqlite" ? "PRAGMA wal_checkpoint(TRUNCATE)" : "CHECKPOINT";
    few.database().Sql(absl::StrReplaceAll(kFillWithGames, {{"{games}", absl::StrCat(kFewGames)}}) +
                       settle);
    many.database().Sql(
        absl::StrReplaceAll(kFillWithGames, {{"{games}", absl::StrCat(kManyGames)}}) + settle);
    MeasureListing(report, kind, many);
  }
  const std::string with_few = "Move " + kind + " among 100,000: moves/s";
  const std::string with_many = "Move " + kind + " among 1,000,000: moves/s";
  Load on_few(few, Shape::kUnary);
  Load on_many(many, Shape::kUnary);
  for (int turn = 0; turn < 3 * kRounds; ++turn) {
    report.Add(with_few, on_few.TakeTurn().moves_per_second);
    report.Add(with_many, on_many.TakeTurn().moves_per_second);
  }
  report.AddRatio("rate: " + kind + " among 1,000,000 / among 100,000", with_many, with_few);
}

}  // namespace

void MeasureBytesOfGames(Report& report) {
  const Subject large("memory");
  constexpr int kLargeGames = 5000;
  const double empty = large.ResidentBytes();
  CreateGames(large, kLargeGames, 1000, 1000);
  report.Add("an empty 1000x1000 game: bytes", (large.ResidentBytes() - empty) / kLargeGames);

  const Subject small("memory");
  const double before = small.ResidentBytes();
  const std::vector<std::string> ids = CreateGames(small, kManyGames, 3, 3);
  for (const int played : {0, 4}) {
    PlayFourMoves(small, ids, played);
    report.Add(absl::StrCat("a 3x3 game of ", played + 4, " moves, of a million: bytes"),
               (small.ResidentBytes() - before) / kManyGames);
  }
}

void MeasureScale(Report& report) {
  for (const std::string& kind : test::kAllStores) MeasureScaleOf(report, kind);
}

void MeasureSoak(Report& report) {
  // The load keeps making games, and the default cache would take longer than this to fill.
  const Subject subject("sqlite", {"--cache-size=16MiB"});
  Load load(subject, Shape::kUnary);
  const Stopwatch::time_point start = Stopwatch::now();
  for (int minute = 1; minute <= 10; ++minute) {
    while (SecondsSince(start) < 60 * minute) load.TakeTurn();
    report.Add(absl::StrCat("SQLite under load, after ", minute, " min: resident MB"),
               subject.ResidentBytes() / 1e6);
  }
}

}  // namespace tictactoe::bench
