#include "service/grpc/tls.h"

#include <grpc/grpc_security.h>
#include <grpcpp/security/server_credentials.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>

#include <vector>

#include "absl/strings/str_cat.h"

#if __has_include(<grpc/credentials.h>)
#include <grpc/credentials.h>
#endif

namespace tictactoe::service {
namespace {

template <typename Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

// Without this, OpenSSL would ask the terminal for an encrypted key's password.
int NoPassword(char*, int, int, void*) { return -1; }

Owned<BIO> Reader(const std::string& pem) {
  return {BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size())), BIO_free_all};
}

// None if any is malformed, as in a file that is only half written.
std::vector<Owned<X509>> ReadCertificates(const std::string& pem) {
  std::vector<Owned<X509>> certificates;
  const Owned<BIO> reader = Reader(pem);
  while (X509* certificate = PEM_read_bio_X509(reader.get(), nullptr, NoPassword, nullptr))
    certificates.emplace_back(certificate, X509_free);
  if (ERR_GET_REASON(ERR_peek_last_error()) != PEM_R_NO_START_LINE) certificates.clear();
  return certificates;
}

// Empty if nothing is wrong.
std::string WhatIsWrong(const Tls& tls) {
  const std::vector<Owned<X509>> chain = ReadCertificates(tls.certificate);
  if (chain.empty()) return "--tls-cert is not a PEM certificate";
  const Owned<EVP_PKEY> key(
      PEM_read_bio_PrivateKey(Reader(tls.key).get(), nullptr, NoPassword, nullptr), EVP_PKEY_free);
  if (!key) return "--tls-key is not an unencrypted PEM private key";
  if (X509_check_private_key(chain[0].get(), key.get()) != 1)
    return "--tls-key is not the key of --tls-cert";
  if (X509_cmp_current_time(X509_get0_notAfter(chain[0].get())) < 0)
    return "--tls-cert has expired";
  // This is where OpenSSL refuses weak keys and digests.
  const Owned<SSL_CTX> context(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  for (const Owned<X509>& certificate : chain) {
    if (SSL_CTX_use_certificate(context.get(), certificate.get()) != 1) {
      return absl::StrCat("OpenSSL refuses --tls-cert, whose key has ",
                          EVP_PKEY_bits(X509_get0_pubkey(certificate.get())), " bits: ",
                          absl::NullSafeStringView(ERR_reason_error_string(ERR_peek_last_error())));
    }
  }
  const bool bad_ca = !tls.client_ca.empty() && ReadCertificates(tls.client_ca).empty();
  return bad_ca ? "--tls-client-ca is not a PEM certificate" : "";
}

// Only gRPC's C API can take new files on demand. This passes its credentials to a ServerBuilder.
class CoreCredentials final : public grpc::ServerCredentials {
 public:
#ifdef GRPC_CREDENTIALS_H  // Since this header came, the base class does it all.
  explicit CoreCredentials(grpc_server_credentials* core) : ServerCredentials(core) {}
#else
  explicit CoreCredentials(grpc_server_credentials* core)
      : core_(core, grpc_server_credentials_release) {}

 private:
  void SetAuthMetadataProcessor(const std::shared_ptr<grpc::AuthMetadataProcessor>&) override {}
  int AddPortToServer(const std::string& address, grpc_server* server) override {
    return grpc_server_add_http2_port(server, address.c_str(), core_.get());
  }

  const Owned<grpc_server_credentials> core_;
#endif
};

}  // namespace

absl::Status CheckTls(const Tls& tls) {
  const std::string problem = WhatIsWrong(tls);
  ERR_clear_error();  // Or this thread's next TLS operation would find these errors.
  return problem.empty() ? absl::OkStatus() : absl::InvalidArgumentError(problem);
}

std::shared_ptr<grpc::ServerCredentials> TlsCredentials::ForGrpc(const Tls& tls) {
  if (tls.certificate.empty()) return grpc::InsecureServerCredentials();
  Replace(tls);
  const auto fetch = [](void* self, grpc_ssl_server_certificate_config** config) {
    auto& credentials = *static_cast<TlsCredentials*>(self);
    MutexLock lock(credentials.mutex_);
    const std::optional<Tls> files = std::exchange(credentials.unseen_, std::nullopt);
    if (!files) return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_UNCHANGED;
    const grpc_ssl_pem_key_cert_pair pair{files->key.c_str(), files->certificate.c_str()};
    // gRPC 1.51 aborts without some authority here, even if it is to ask for no certificate.
    const std::string& authority = files->client_ca.empty() ? files->certificate : files->client_ca;
    *config = grpc_ssl_server_certificate_config_create(authority.c_str(), &pair, 1);
    return GRPC_SSL_CERTIFICATE_CONFIG_RELOAD_NEW;
  };
  return std::make_shared<CoreCredentials>(grpc_ssl_server_credentials_create_with_options(
      grpc_ssl_server_credentials_create_options_using_config_fetcher(
          tls.client_ca.empty() ? GRPC_SSL_DONT_REQUEST_CLIENT_CERTIFICATE
                                : GRPC_SSL_REQUEST_AND_REQUIRE_CLIENT_CERTIFICATE_AND_VERIFY,
          fetch, this)));
}

void TlsCredentials::Replace(const Tls& tls) {
  MutexLock lock(mutex_);
  unseen_ = tls;
}

}  // namespace tictactoe::service
