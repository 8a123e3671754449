#pragma once

#include "absl/hash/hash.h"
#include "absl/strings/string_view.h"

namespace tictactoe::service {

// The hash and equality for a table whose keys point to something with an id, and which is searched
// by id. With a million games, a second copy of each id, or even a view of it, is worth saving.
template <typename Pointer, absl::string_view (*kIdOf)(const Pointer&)>
struct ById {
  using is_transparent = void;

  static absl::string_view Id(absl::string_view id) { return id; }
  static absl::string_view Id(const Pointer& pointer) { return kIdOf(pointer); }

  size_t operator()(const auto& key) const { return absl::Hash<absl::string_view>()(Id(key)); }
  bool operator()(const auto& one, const auto& other) const { return Id(one) == Id(other); }
};

}  // namespace tictactoe::service
