#pragma once

// Calls on whole games, as opposed to their moves.

#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "tictactoe/client.h"

namespace tictactoe::match {

inline constexpr size_t kMaxNoteBytes = 256;

// Calls `use` with each page of a listing, newest first. It stops at the first error, `use`'s too.
absl::Status ForEachPage(const Client& client, v1::ListGamesRequest request,
                         absl::FunctionRef<absl::Status(const v1::ListGamesResponse&)> use);

// The games of all of a listing's pages, oldest first.
absl::StatusOr<std::vector<v1::Game>> ListAll(const Client& client, v1::ListGamesRequest request);
// The same for the games that have this label.
absl::StatusOr<std::vector<v1::Game>> ListLabelled(const Client& client, const std::string& key,
                                                   const std::string& value);

// `loser` is for a forfeit. The note is cut to fit.
absl::Status EndGame(const Client& client, const std::string& game_id, v1::EndReason reason,
                     int loser, absl::string_view note);

// OK too if the game is gone already.
absl::Status DeleteGame(const Client& client, const std::string& game_id);

}  // namespace tictactoe::match
