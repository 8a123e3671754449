#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "service/auth/caller_kind.h"
#include "service/base/mutex.h"
#include "service/store/stored_game.h"

namespace tictactoe::service {

// Secrets are kept and compared only as hashes, so the time that a check takes tells nothing of
// them.

inline constexpr size_t kMaxPlayerNameBytes = 64;

struct KeyHolder {
  bool HasRightsOf(const KeyHolder& other) const {
    return kind == other.kind && (kind != CallerKind::kPlayer || name == other.name);
  }

  CallerKind kind = CallerKind::kAdmin;  // Or kReader or kPlayer.
  std::string name;                      // Only a player must have one.
};

class ApiKeys {
 public:
  // With no keys, the server is open.
  ApiKeys() = default;

  // Each line is `KEY`, or `KEY ROLE NAME`. Blank lines and lines that start with # don't count,
  // and no key is an error. An error gives a line's number, and none of its text.
  static absl::StatusOr<ApiKeys> Parse(const std::string& file);

  bool open() const { return by_hash_.empty(); }
  // Null if the secret is no key.
  std::shared_ptr<const KeyHolder> Find(absl::string_view secret) const;

 private:
  absl::flat_hash_map<std::string, std::shared_ptr<const KeyHolder>> by_hash_;
};

// The keys in force. Thread-safe.
class KeyRing {
 public:
  explicit KeyRing(ApiKeys keys) : open_(keys.open()), keys_(std::move(keys)) {}

  bool open() const { return open_; }  // Replace doesn't change this.
  std::shared_ptr<const KeyHolder> Find(absl::string_view secret) const;
  void Replace(ApiKeys keys);

 private:
  const bool open_;
  mutable Mutex mutex_;
  ApiKeys keys_ ABSL_GUARDED_BY(mutex_);
};

// 16 to 128 visible ASCII characters.
bool IsTokenShaped(absl::string_view text);

// With a new salt each time. An empty token, such as a bot's, has an empty hash, which fits
// nothing.
std::string HashToken(absl::string_view token);
bool IsHashOf(absl::string_view hash, absl::string_view token);

// The player whose token this is, or nobody.
Player SeatOfToken(const Seats& seats, absl::string_view token);

}  // namespace tictactoe::service
