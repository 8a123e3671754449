#pragma once

#include <utility>

#include "absl/status/statusor.h"

// Returns the absl::Status that the expression gives, unless it is OK.
#define RETURN_IF_ERROR(...)                                                 \
  do {                                                                       \
    if (absl::Status returned_status = (__VA_ARGS__); !returned_status.ok()) \
      return returned_status;                                                \
  } while (false)

// Assigns the value of the absl::StatusOr that the expression gives, or returns its error.
#define ASSIGN_OR_RETURN(target, ...)                     \
  auto TICTACTOE_VARIABLE(__LINE__) = (__VA_ARGS__);      \
  RETURN_IF_ERROR(TICTACTOE_VARIABLE(__LINE__).status()); \
  target = *std::move(TICTACTOE_VARIABLE(__LINE__))

// The second step lets __LINE__ expand before it is pasted.
#define TICTACTOE_VARIABLE(line) TICTACTOE_PASTE(line)
#define TICTACTOE_PASTE(line) status_or_##line
