"""Each way in which joining can fail names its cause. Every server here is our own, on loopback."""

import socket
from contextlib import contextmanager
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest

from tests.terminal import PATIENCE
from tui.online import guest_link
from tui.online.invitation import parse_invitation


@contextmanager
def answering(*replies):
    """A port that answers each request with the next reply. With none, it is dead."""

    class Handler(StreamRequestHandler):
        def handle(self):
            for reply in replies:
                self.request.recv(4096)
                self.wfile.write(f"{reply}\r\nContent-Length: 0\r\n\r\n".encode())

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
        "Bob", "key", lambda: None, parse_invitation(f"{address}/k7m2-9xqp")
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
