#include "service/grpc/server.h"

#include <openssl/pem.h>
#include <openssl/x509.h>

#include <memory>

namespace tictactoe::service {
namespace {

// Without this, OpenSSL would ask the terminal for an encrypted key's password.
int NoPassword(char*, int, int, void*) { return -1; }

template <typename Parsed>
auto ReadPem(const std::string& text, Parsed* (*read)(BIO*, Parsed**, pem_password_cb*, void*),
             void (*free)(Parsed*)) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> source(
      BIO_new_mem_buf(text.data(), static_cast<int>(text.size())), BIO_free);
  return std::unique_ptr<Parsed, void (*)(Parsed*)>(
      read(source.get(), nullptr, NoPassword, nullptr), free);
}

}  // namespace

absl::Status CheckTls(const Tls& tls) {
  const auto certificate = ReadPem(tls.certificate, PEM_read_bio_X509, X509_free);
  if (!certificate) return absl::InvalidArgumentError("--tls-cert is not a PEM certificate");
  const auto key = ReadPem(tls.key, PEM_read_bio_PrivateKey, EVP_PKEY_free);
  if (!key) return absl::InvalidArgumentError("--tls-key is not an unencrypted PEM private key");
  if (X509_check_private_key(certificate.get(), key.get()) != 1) {
    return absl::InvalidArgumentError("--tls-key is not the key of --tls-cert");
  }
  if (X509_cmp_current_time(X509_get0_notAfter(certificate.get())) < 0) {
    return absl::InvalidArgumentError("--tls-cert has expired");
  }
  if (!tls.client_ca.empty() && !ReadPem(tls.client_ca, PEM_read_bio_X509, X509_free)) {
    return absl::InvalidArgumentError("--tls-client-ca is not a PEM certificate");
  }
  return absl::OkStatus();
}

}  // namespace tictactoe::service
