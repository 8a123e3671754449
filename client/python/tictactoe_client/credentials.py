"""Tokens and TLS files. No error here quotes a secret."""

import ipaddress
import os
import re
import ssl
from pathlib import Path

import grpc

File = str | os.PathLike[str]

_MAX_TOKEN_LENGTH = 4096  # Half of what gRPC allows for all of a call's headers.
# The forms are in https://github.com/grpc/grpc/blob/master/doc/naming.md.
_TARGET = re.compile(r"((dns|ipv4|ipv6):(///)?)?(\[(?P<ipv6>.+)\]|(?P<host>[^:]+))(:[0-9]+)?")


def is_loopback(target: str) -> bool:
    """Whether a gRPC target is on this machine. No name but localhost is trusted to be."""
    if target.startswith(("unix:", "unix-abstract:")):
        return True
    parts = _TARGET.fullmatch(target)
    if not parts:
        return False
    host = parts["ipv6"] or parts["host"]
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def token_metadata(token: str) -> tuple[tuple[str, str], ...]:
    """The headers that send this token, which are none for an empty one."""
    token = token.strip()
    if len(token) > _MAX_TOKEN_LENGTH or not (token.isascii() and token.isprintable()):
        raise ValueError(
            f"the token must be one line of up to {_MAX_TOKEN_LENGTH} printable ASCII characters")
    return (("authorization", f"Bearer {token}"),) if token else ()


def load_tls(ca: File | None, cert: File | None, key: File | None) -> grpc.ChannelCredentials:
    """Reads PEM files. Raises OSError if one can't be read, and ValueError if it can't be used."""
    if ca is None:
        ca = os.environ.get("SSL_CERT_FILE") or None  # gRPC ignores this variable of OpenSSL's.
    if (cert is None) != (key is None):
        raise ValueError("mutual TLS needs both tls_cert and tls_key")
    pems = [None if file is None else Path(file).read_bytes() for file in (ca, key, cert)]

    # gRPC would only log what is wrong with them, so the ssl module reads them first.
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        if ca is not None:
            context.load_verify_locations(ca)
    except ssl.SSLError as error:
        raise ValueError(f"the TLS CA {ca} holds no PEM certificate") from error
    try:
        if cert is not None:
            context.load_cert_chain(cert, key, password="")
    except ssl.SSLError as error:
        raise ValueError(f"{cert} and {key} are not a PEM certificate and its key, "
                         "or the key needs a passphrase") from error
    return grpc.ssl_channel_credentials(*pems)
