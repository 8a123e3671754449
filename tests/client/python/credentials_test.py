"""Options, tokens and TLS."""

import subprocess
import traceback

from support import Awaited, ServerTest
from tictactoe_client import Client, Unavailable

KEY = "a-key-that-must-stay-secret"


class Credentials(ServerTest):
    def serve_with_keys(self, *flags):
        (self.folder / "keys").write_text(f"{KEY} admin tester\n")
        return self.serve(f"--api-keys-file={self.folder}/keys", *flags)

    def certificate(self, name):
        """Returns the paths of a self-signed certificate and its key."""
        cert, key = self.folder / f"{name}.pem", self.folder / f"{name}.key"
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt",
                        "ec_paramgen_curve:P-256", "-nodes", "-days", "2", "-subj", f"/CN={name}",
                        "-addext", "subjectAltName=IP:127.0.0.1", "-out", cert, "-keyout", key],
                       check=True, capture_output=True)
        return cert, key

    def assert_can_create(self, *args, **options):
        self.assertEqual(self.connect(*args, **options).create_game().game.rules.rows, 3)

    def test_the_environment_gives_the_defaults(self):
        server = self.serve_with_keys()
        self.set_environment(TICTACTOE_SERVER=f"{server.address}, {server.address}",
                             TICTACTOE_TOKEN=f"{KEY}\n")
        self.assert_can_create()
        self.assert_refused("BAD_CREDENTIALS", self.connect(token="").create_game)

    def test_a_call_on_loopback_bypasses_a_proxy(self):
        server, stopped = self.serve(), self.serve()
        stopped.stop()
        self.set_environment(http_proxy=f"http://{stopped.address}")
        self.assert_can_create(server.address)

    def test_a_token_is_in_no_repr_or_error(self):
        client = self.connect(self.serve_with_keys().address, token=KEY + "-wrong")
        refusal = self.assert_refused("BAD_CREDENTIALS", client.create_game)
        with self.assertRaisesRegex(ValueError, "one line") as malformed:
            self.connect(token=f"{KEY}\n{KEY}")
        texts = [repr(client), repr(vars(client)), *traceback.format_exception(refusal),
                 *traceback.format_exception(malformed.exception)]
        self.assertNotIn(KEY, "".join(texts))

    def test_tls_trusts_only_the_given_authority(self):
        cert, key = self.certificate("server")
        address = self.serve_with_keys(f"--tls-cert={cert}", f"--tls-key={key}").address
        self.assert_can_create(address, token=KEY, tls_ca=cert)
        for options in {}, {"tls": True}, {"tls_ca": self.certificate("other")[0]}:
            self.assertRaises(Unavailable, self.connect(address, token=KEY, **options).create_game)
        self.set_environment(SSL_CERT_FILE=str(cert))
        self.assert_can_create(address, token=KEY, tls=True)

    def test_mutual_tls(self):
        cert, key = self.certificate("server")
        own_cert, own_key = self.certificate("client")
        address = self.serve(f"--tls-cert={cert}", f"--tls-key={key}",
                             f"--tls-client-ca={own_cert}").address
        self.assert_can_create(address, tls_ca=cert, tls_cert=own_cert, tls_key=own_key)
        self.assertRaises(Unavailable, self.connect(address, tls_ca=cert).create_game)

    def test_unusable_options_are_named(self):
        cert, key = self.certificate("one")
        other_key = self.certificate("other")[1]
        for options, words in [({"tls_ca": key}, "one.key holds no PEM certificate"),
                               ({"tls_ca": self.folder / "absent"}, "absent"),
                               ({"tls_cert": cert}, "both tls_cert and tls_key"),
                               ({"tls_cert": cert, "tls_key": other_key}, "other.key"),
                               ({"server": "http://127.0.0.1:8080"}, "HOST:PORT"),
                               ({"server": []}, "HOST:PORT"),
                               ({"timeout": 0}, "timeout")]:
            with self.subTest(options), self.assertRaisesRegex((ValueError, OSError), words):
                self.connect(**options)


class AsyncCredentials(Credentials):
    client_type = Awaited


class Plaintext(ServerTest):
    """No call is made here, so none of these addresses is looked up or reached."""

    def test_a_token_may_go_to_loopback(self):
        for address in ["localhost:1", "LOCALHOST:1", "127.9.9.9:1", "[::1]:1", "unix:/socket",
                        "dns:///localhost:1", "ipv4:127.0.0.1:1", "ipv6:[::1]:1"]:
            with self.subTest(address):
                self.assertIsInstance(Client(address, token=KEY), Client)

    def test_beyond_loopback_a_token_needs_tls_or_plaintext(self):
        for address in ["referee.invalid:1", "192.0.2.1:1", "0.0.0.0:1", "[2001:db8::1]:1",
                        "localhost.invalid:1", "127.0.0.1.invalid:1", "localhost:1,192.0.2.1:1",
                        "ipv4:127.0.0.1:1,192.0.2.1:1", "dns://192.0.2.1/localhost:1",
                        "localhost:1@referee.invalid"]:
            with self.subTest(address):
                with self.assertRaisesRegex(ValueError, "tls=True.*plaintext.*TICTACTOE_PLAINTEXT"):
                    Client(address, token=KEY)
                Client(address)
                Client(address, token=KEY, tls=True)
                Client(address, token=KEY, plaintext=True)

    def test_the_plaintext_variable_yields_to_the_option(self):
        self.set_environment(TICTACTOE_PLAINTEXT="true")
        Client("192.0.2.1:1", token=KEY)
        self.assertRaises(ValueError, Client, "192.0.2.1:1", token=KEY, plaintext=False)
        self.set_environment(TICTACTOE_PLAINTEXT="false")
        self.assertRaises(ValueError, Client, "192.0.2.1:1", token=KEY)
