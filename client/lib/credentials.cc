#include "client/lib/transport.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <memory>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "client/lib/status_macros.h"

namespace tictactoe::client_internal {
namespace {

constexpr size_t kMaxTokenBytes = 4096;  // Half of what gRPC allows for all of a call's headers.
constexpr size_t kMaxPemBytes = 1 << 20;

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

template <typename... Parts>
absl::Status Unusable(const Parts&... parts) {
  ERR_clear_error();  // Or this thread's next TLS operation would find our errors.
  return absl::InvalidArgumentError(absl::StrCat(parts...));
}

Owned<BIO> Reader(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all};
}

// OpenSSL's default is to ask on the terminal.
int NoPassphrase(char*, int, int, void*) { return -1; }

Owned<X509> FirstCertificate(const std::string& pem) {
  return {PEM_read_bio_X509(Reader(pem).get(), nullptr, NoPassphrase, nullptr), X509_free};
}

// An empty path leaves `pem` empty.
absl::Status ReadPem(absl::string_view what, const std::string& path, std::string& pem) {
  if (path.empty()) return absl::OkStatus();
  std::string bytes(kMaxPemBytes + 1, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(bytes.data(), std::ssize(bytes));
  if (file.good()) return Unusable("the TLS ", what, " ", path, " is over the limit of 1 MiB");
  if (!file.eof()) {
    const std::string why = std::generic_category().message(errno);
    return Unusable("can't read the TLS ", what, " ", path, ": ", why);
  }
  bytes.resize(file.gcount());
  pem = bytes.substr(0, bytes.find('\0'));  // gRPC reads no further.
  return absl::OkStatus();
}

absl::Status CheckIdentity(const TlsOptions& files, const TlsPems& pems) {
  const Owned<X509> cert = FirstCertificate(pems.cert);
  if (!cert) return Unusable("the TLS certificate ", files.cert_file, " holds no PEM certificate");
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(Reader(pems.key).get(), nullptr, NoPassphrase, nullptr),
      EVP_PKEY_free);
  if (!key) {
    return Unusable("the TLS key ", files.key_file,
                    " holds no PEM private key, or one that needs a passphrase");
  }
  if (X509_check_private_key(cert.get(), key.get()) != 1) {
    return Unusable("the TLS key ", files.key_file, " doesn't match the certificate ",
                    files.cert_file);
  }
  const Owned<SSL_CTX> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  if (context && SSL_CTX_use_certificate(context.get(), cert.get()) != 1) {
    return Unusable("the TLS certificate ", files.cert_file, " can't be used: ",
                    absl::NullSafeStringView(ERR_reason_error_string(ERR_peek_last_error())));
  }
  return absl::OkStatus();
}

absl::Status LoadTls(TlsOptions files, TlsPems& pems) {
  // gRPC ignores OpenSSL's variable for the system's authorities. Its own comes first.
  const auto variable = [](const char* name) {
    return absl::NullSafeStringView(std::getenv(name));
  };
  if (files.ca_file.empty() && variable("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH").empty())
    files.ca_file = std::string(variable("SSL_CERT_FILE"));

  if (files.cert_file.empty() != files.key_file.empty()) {
    return files.key_file.empty()
               ? Unusable("the TLS certificate ", files.cert_file, " needs its key")
               : Unusable("the TLS key ", files.key_file, " needs its certificate");
  }
  absl::Status status = ReadPem("CA", files.ca_file, pems.ca);
  status.Update(ReadPem("certificate", files.cert_file, pems.cert));
  status.Update(ReadPem("key", files.key_file, pems.key));
  RETURN_IF_ERROR(status);
  if (!files.ca_file.empty() && !FirstCertificate(pems.ca)) {
    return Unusable("the TLS CA ", files.ca_file, " holds no PEM certificate");
  }
  return files.cert_file.empty() ? absl::OkStatus() : CheckIdentity(files, pems);
}

}  // namespace

absl::StatusOr<Credentials> LoadCredentials(const ClientOptions& options) {
  const absl::string_view token = absl::StripAsciiWhitespace(options.token);
  if (token.size() > kMaxTokenBytes || !std::ranges::all_of(token, absl::ascii_isprint)) {
    return Unusable("the token must be one line of up to ", kMaxTokenBytes,
                    " printable ASCII characters");
  }
  for (const std::string& server : options.servers) {
    if (token.empty() || options.tls || options.plaintext || IsLoopback(server)) continue;
    return Unusable("without TLS, anyone on the way to ", server,
                    " could read the token. Use --tls, or allow that with --plaintext "
                    "(TICTACTOE_PLAINTEXT=true; in ClientOptions, tls or plaintext)");
  }
  Credentials credentials;
  if (!token.empty()) credentials.authorization = absl::StrCat("Bearer ", token);
  if (options.tls) RETURN_IF_ERROR(LoadTls(*options.tls, credentials.tls.emplace()));
  return credentials;
}

}  // namespace tictactoe::client_internal
