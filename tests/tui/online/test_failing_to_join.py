"""Each way in which joining can fail names its cause. Every server here is our own, on loopback."""

import socket
import ssl
from base64 import b64encode
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from websockets.sync.server import serve

from tests.terminal import PATIENCE
from tui.online import guest_link
from tui.online.invitation import parse_invitation
from tui.online.messages import Hello


@contextmanager
def answering(*replies, heard=None):
    """A port that answers each request with the next reply, whose body follows a bar.

    With no replies, it is dead.
    """
    heard = [] if heard is None else heard

    class Handler(StreamRequestHandler):
        def handle(self):
            for reply in replies:
                heard.append(self.request.recv(4096))
                head, _, body = reply.partition("|")
                self.wfile.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())

    if not replies:
        with socket.socket() as unheard:
            unheard.bind(("127.0.0.1", 0))
            yield unheard.getsockname()[1]
        return
    with TCPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@pytest.fixture(autouse=True)
def one_try_and_no_proxy(monkeypatch):
    monkeypatch.setattr(guest_link, "SECONDS_TO_FIND_THE_HOST", 0)
    for name in ("https_proxy", "wss_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


def cause_of_failure(address):
    link = guest_link.GuestLink(
        Hello("Bob", "key"), lambda: None, parse_invitation(f"{address}/k7m2-9xqp")
    )
    try:
        return link.events.get(timeout=PATIENCE).reason
    finally:
        link.close()


@pytest.mark.parametrize(
    ("scheme", "replies", "cause"),
    [
        ("http", (), "nobody answers"),
        ("http", ("HTTP/1.1 200 OK",), "does not pass WebSockets"),
        ("http", ("HTTP/1.1 401 Unauthorized",), "asks for a password"),
        ("http", ("HTTP/1.1 403 Forbidden",), "refuses to let you through"),
        ("http", ("HTTP/1.1 403 Forbidden|That is not the invitation.\n",), "friend must upgrade"),
        ("http", ("HTTP/1.1 502 Bad Gateway",), "cannot reach the host"),
        ("http", ("HTTP/1.1 301 Moved\r\nLocation: https://127.0.0.1:1/",), "with https://"),
        ("http", ("SSH-2.0-OpenSSH",), "is not Cat's Game"),
        ("https", ("HTTP/1.1 400 Bad Request",), "no secure link"),
    ],
)
def test_whatever_answers_at_the_address(scheme, replies, cause):
    with answering(*replies) as port:
        assert cause in cause_of_failure(f"{scheme}://127.0.0.1:{port}")


@pytest.mark.parametrize(
    ("scheme", "replies", "cause"),
    [
        ("http", (), "does not answer"),
        ("http", ("HTTP/1.1 407 Who",), "refused to pass"),
        ("http", ("HTTP/1.1 200 OK", "This is not TLS"), "no secure link"),
        ("socks5", (), "the proxy 127.0.0.1"),
    ],
)
def test_whatever_the_proxy_does(monkeypatch, caplog, scheme, replies, cause):
    with answering(*replies) as port:
        monkeypatch.setenv("https_proxy", f"{scheme}://bob:hidden@127.0.0.1:{port}")
        said = cause_of_failure(f"https://127.0.0.1:{port}")
    assert (cause in said, "hidden" in said, caplog.text) == (True, False, ""), said


def test_any_error_in_the_links_thread_ends_the_wait(monkeypatch):
    monkeypatch.setattr(guest_link, "connect", lambda *_, **__: 1 / 0)
    assert "division by zero" in cause_of_failure("127.0.0.1:1")


def test_a_proxys_password_is_decoded(monkeypatch):
    with answering("HTTP/1.1 407 Who", heard=(heard := [])) as port:
        monkeypatch.setenv("https_proxy", f"http://bob:a%40b@127.0.0.1:{port}")
        cause_of_failure(f"https://127.0.0.1:{port}")
    assert b64encode(b"bob:a@b") in heard[0]


@pytest.fixture
def tunnel(tmp_path):
    """The address of a server whose certificate is its own."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=tunnel")
    now = datetime.now(UTC)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(1))
    (path := tmp_path / "tunnel.pem").write_bytes(
        builder.sign(key, SHA256()).public_bytes(Encoding.PEM)
        + key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    )
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(path)
    with serve(lambda _: None, "127.0.0.1", 0, ssl=context) as server:
        Thread(target=server.serve_forever).start()
        yield f"https://127.0.0.1:{server.socket.getsockname()[1]}"


@pytest.mark.parametrize(
    ("roots", "cause"), [(".", "cannot be trusted"), ("nowhere", "has no root certificates")]
)
def test_the_tunnel_is_not_blamed_for_missing_roots(tunnel, tmp_path, monkeypatch, roots, cause):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "nothing"))
    monkeypatch.setenv("SSL_CERT_DIR", str(tmp_path / roots))
    assert cause in cause_of_failure(tunnel)
