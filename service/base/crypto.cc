#include "service/base/crypto.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <cstdlib>
#include <vector>

#include "absl/strings/escaping.h"

namespace tictactoe::service {

std::string RandomText(size_t length) {
  constexpr absl::string_view kAlphabet =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
  std::vector<uint32_t> draws(length);
  const int size = static_cast<int>(length * sizeof(uint32_t));
  // Guessable ids would be worse than no server.
  if (RAND_bytes(reinterpret_cast<unsigned char*>(draws.data()), size) != 1) std::abort();
  std::string text;
  for (const uint32_t draw : draws) text += kAlphabet[draw % kAlphabet.size()];
  return text;
}

bool EqualInConstantTime(absl::string_view one, absl::string_view other) {
  return one.size() == other.size() && CRYPTO_memcmp(one.data(), other.data(), one.size()) == 0;
}

std::string Sha256(absl::string_view text) {
  std::string digest(SHA256_DIGEST_LENGTH, '\0');
  SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(),
         reinterpret_cast<unsigned char*>(digest.data()));
  return absl::BytesToHexString(digest);
}

}  // namespace tictactoe::service
