#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "tests/support/process.h"

namespace tictactoe::test {

// Real certificates and their keys, by name, in a scratch folder.
class Certificates {
 public:
  std::string Pem(const std::string& name) const { return folder_.PathOf(name + ".pem"); }
  std::string Key(const std::string& name) const { return folder_.PathOf(name + ".key"); }
  // The flags that present it, and one more.
  std::vector<std::string> Identity(const std::string& name, const std::string& flag) const {
    return {"--tls-cert=" + Pem(name), "--tls-key=" + Key(name), flag};
  }

  // With no issuer it signs itself. It replaces any of that name.
  void Issue(const std::string& name, const std::string& issuer,
             const std::string& host = "IP:127.0.0.1") const {
    Command openssl{{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                     "ec_paramgen_curve:P-256", "-nodes", "-days", "2", "-subj", "/CN=" + name,
                     "-addext", "subjectAltName=" + host, "-out", Pem(name), "-keyout", Key(name)}};
    if (!issuer.empty()) {
      openssl.arguments.insert(openssl.arguments.end(),
                               {"-CA", Pem(issuer), "-CAkey", Key(issuer)});
    }
    if (const Finished run = RunToEnd(openssl); run.exit_status != 0)
      throw std::runtime_error(run.errors);
  }

 protected:
  ScratchFolder folder_;
};

}  // namespace tictactoe::test
