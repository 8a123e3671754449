#include "service/secret_files.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "absl/strings/str_cat.h"
#include "service/base/status_macros.h"

namespace tictactoe::service {
namespace {

constexpr size_t kMaxFileBytes = 4 << 20;

absl::Status Unusable(const std::string& path, absl::string_view cause) {
  return absl::InvalidArgumentError(absl::StrCat("can't use ", path, ": ", cause));
}

// An empty file is an error, because empty text would switch its protection off.
absl::Status Read(const std::string& path, std::string& text) {
  if (path.empty()) return absl::OkStatus();
  std::ifstream file(path, std::ios::binary);
  std::string buffer(kMaxFileBytes, '\0');
  if (file.read(buffer.data(), kMaxFileBytes)) return Unusable(path, "it is 4 MiB or more");
  if (!file.eof()) return Unusable(path, std::strerror(errno));
  text = buffer.substr(0, file.gcount());
  return text.empty() ? Unusable(path, "it is empty") : absl::OkStatus();
}

}  // namespace

absl::StatusOr<ApiKeys> SecretFiles::ReadApiKeys() const {
  if (api_keys.empty()) return ApiKeys();
  std::string text;
  RETURN_IF_ERROR(Read(api_keys, text));
  absl::StatusOr<ApiKeys> keys = ApiKeys::Parse(text);
  return keys.ok() ? keys : Unusable(api_keys, keys.status().message());
}

absl::StatusOr<Tls> SecretFiles::ReadTls() const {
  Tls tls;
  RETURN_IF_ERROR(Read(tls_certificate, tls.certificate));
  RETURN_IF_ERROR(Read(tls_key, tls.key));
  RETURN_IF_ERROR(Read(tls_client_ca, tls.client_ca));
  if (!tls_certificate.empty()) RETURN_IF_ERROR(CheckTls(tls));
  return tls;
}

}  // namespace tictactoe::service
