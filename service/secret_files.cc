#include "service/flags.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "absl/strings/str_cat.h"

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

absl::Status LoadSecrets(const SecretFiles& files, ServerOptions& options) {
  std::string keys_text;
  absl::Status status = Read(files.api_keys, keys_text);
  status.Update(Read(files.tls_certificate, options.tls.certificate));
  status.Update(Read(files.tls_key, options.tls.key));
  status.Update(Read(files.tls_client_ca, options.tls.client_ca));
  if (!status.ok()) return status;
  if (!files.api_keys.empty()) {
    absl::StatusOr<ApiKeys> keys = ApiKeys::Parse(keys_text);
    if (!keys.ok()) return Unusable(files.api_keys, keys.status().message());
    options.api_keys = *std::move(keys);
  }
  return files.tls_certificate.empty() ? absl::OkStatus() : CheckTls(options.tls);
}

}  // namespace tictactoe::service
