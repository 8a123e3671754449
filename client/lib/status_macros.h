#pragma once

// Macros that pass an error up to the caller, for functions that return absl::Status or
// absl::StatusOr. Their names are common in other projects, so no public header may include this.

#include <utility>

#include "absl/status/status.h"

// Evaluates an absl::Status, and returns it from the enclosing function unless it is OK.
#define RETURN_IF_ERROR(expr) TICTACTOE_RETURN_IF_ERROR(TICTACTOE_UNIQUE_NAME(status_), expr)

// Evaluates an absl::StatusOr. Returns its error from the enclosing function, or else moves its
// value into `lhs`, which may be a declaration:
//
//   ASSIGN_OR_RETURN(const int side, ParsePlayer(line, text));
//
// This expands to several statements, so as the body of an `if` or a loop it needs braces.
#define ASSIGN_OR_RETURN(lhs, expr) \
  TICTACTOE_ASSIGN_OR_RETURN(TICTACTOE_UNIQUE_NAME(status_or_), lhs, expr)

#define TICTACTOE_RETURN_IF_ERROR(name, expr)                \
  do {                                                       \
    if (absl::Status name = (expr); !name.ok()) return name; \
  } while (false)

#define TICTACTOE_ASSIGN_OR_RETURN(name, lhs, expr) \
  auto name = (expr);                               \
  if (!name.ok()) return std::move(name).status();  \
  lhs = *std::move(name)

// The extra level makes the preprocessor expand __COUNTER__ before it pastes it.
#define TICTACTOE_UNIQUE_NAME(prefix) TICTACTOE_EXPAND_AND_PASTE(prefix, __COUNTER__)
#define TICTACTOE_EXPAND_AND_PASTE(a, b) TICTACTOE_PASTE(a, b)
#define TICTACTOE_PASTE(a, b) a##b
