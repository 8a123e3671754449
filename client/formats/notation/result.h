#pragma once

// Results as files spell them: `X`, `1-0`, `B+R`, `White wins on time`, `ada resigned`, `draw`.

#include "client/formats/record.h"

namespace tictactoe::formats {

// A text may give the outcome, the reason, both or neither.
struct ResultWords {
  std::optional<Outcome> outcome;
  Result::Reason reason = Result::Reason::kNotStated;
};

// `text` is normalized, and may call a side by its player's name. 0, 1 and 2 are never names,
// unless it `is_an_id`.
ResultWords ParseResult(absl::string_view text, const std::array<std::string, 2>& players = {},
                        bool is_an_id = false);

// Whether the text is what files write for a result that isn't known: nothing, `?` or `*`.
bool IsUnknownResult(absl::string_view text);

// Removes a score such as `1-0`, or `*`, from the end of a list of moves, and returns it.
absl::string_view TakeScore(absl::string_view& moves);

}  // namespace tictactoe::formats
