"""A real host and a real guest on loopback, and strangers at the door."""

import asyncio
import json
import socket
from contextlib import ExitStack
from threading import Event, Thread
from time import monotonic
from unittest.mock import AsyncMock, call
from urllib.request import ProxyHandler, build_opener

import pytest
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from spake2 import SPAKE2_A
from websockets import ConnectionClosed
from websockets.asyncio import client
from websockets.sync.client import connect

from engine import parse_board
from engine.errors import GameError
from storage.store import Store
from tests.far_friends import play_through, shared_games
from tests.relay import Relay
from tests.support import judge_backlog, match_of, run_sql, save, stored_matches
from tests.terminal import PATIENCE
from tui.game.session import Session
from tui.game.switching import LeavesGameError, start_game, switch_player
from tui.online import guest_link, host_link, link
from tui.online.channel import Channel
from tui.online.friend import Hosting, host, join
from tui.online.invitation import Invitation, parse_invitation


class Table:
    """Sessions that hear their news only while a test waits."""

    def __init__(self, folder):
        self._folder, self.sessions, self._news = folder, [], Event()

    def store(self, name):
        return Store.at(self._folder / f"{name}.db")

    def sit(self, name, player=None):
        self.sessions.append(
            Session(self.store(name), {"player": name if player is None else player})
        )
        self.sessions[-1].wake = self._news.set
        return self.sessions[-1]

    def host(self, name="Ann", player=None, **options):
        host(session := self.sit(name, player), Hosting(address="127.0.0.1", port=0, **options))
        return session

    def join(self, hosting, name="Bob", player=None, relay=None):
        line = hosting.friend.invitation
        invitation = parse_invitation(relay.lead_to(line) if relay else line)
        join(session := self.sit(name, player), invitation)
        self.until(lambda: session.friend.has_a_game or session.friend.ended)
        return session

    def until(self, is_so):
        deadline = monotonic() + PATIENCE
        while True:
            self._news.clear()
            for session in self.sessions:
                if friend := session.friend:
                    friend.hear()
            if is_so():
                return
            assert self._news.wait(deadline - monotonic())

    def agree(self, *names):
        ours, theirs = (shared_games(self.store(name)) for name in names)
        return ours == theirs != {}

    def play(self, x, o, *cells):
        for cell in cells:
            (o if x.awaits_opponent else x).play(cell)
            self.until(lambda: x.match.moves == o.match.moves)


@pytest.fixture
def table(tmp_path, new_store, monkeypatch):
    monkeypatch.setattr(host_link, "GUESS_DELAY", 0)
    monkeypatch.setattr(guest_link, "SECONDS_BETWEEN_TRIES", 0.01)
    table = Table(tmp_path)
    for name in ("Ann", "Bob", "Cy"):
        new_store(table.store(name).path)
    yield table
    for session in table.sessions:
        session.close()


class Peer:
    """Someone who knows the invitation, and may then say anything."""

    def __init__(self, ann, name="Bob", secret=None):
        self._loop = asyncio.new_event_loop()
        Thread(target=self._loop.run_forever, daemon=True).start()
        self._channel = self._do(self._open(ann.friend.link.invitation, secret))
        if name:
            self.say("hello", name=name, key=name)
            self.hear()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._do(self._channel.connection.close())
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _open(self, invitation, secret):
        channel = Channel(await client.connect(invitation.url, proxy=None, max_queue=None))
        await channel.agree_on_keys(secret or invitation.secret, is_host=False)
        return channel

    def _do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(PATIENCE)

    def send(self, text):
        self._loop.call_soon_threadsafe(self._channel.send, text)

    def say(self, kind, **fields):
        self.send(json.dumps({"v": 2, "type": kind, **fields}))

    def hear(self):
        return json.loads(self._do(self._channel.receive()))


def test_a_game_and_a_rematch_are_kept_by_both_and_are_not_rated(table):
    ann = table.host()
    bob = table.join(ann)
    for forbidden in (bob.undo, ann.ask_for_hint, lambda: bob.play(0), ann.play_again):
        with pytest.raises(GameError):
            forbidden()
    table.play(ann, bob, 0, 3, 1, 4, 2)
    bob.play_again()
    table.until(lambda: ann.friend.rematch_wanted_by == {"them"})
    ann.play_again()
    table.until(lambda: not bob.match.moves)
    table.play(bob, ann, 4)
    bob.resign()
    table.until(lambda: ann.match.resigned)
    assert table.agree("Ann", "Bob")
    assert {(each.people, each.result) for each in stored_matches(table.store("Ann"))} == {
        (("Ann", "Bob"), "x"),
        (("Bob", "Ann"), "o"),
    }
    assert (
        ann.contest.score,
        bob.contest.score,
        ann.standing.career(ann.match.board).rating.games,
    ) == (
        (2, 0, 0),
        (0, 0, 2),
        0,
    )


def test_the_sides_swap_at_every_rematch(table):
    bob, sides = table.join(ann := table.host(side="o")), []
    for _ in range(3):
        sides.append(ann.own_side + bob.own_side)
        table.play(*((ann, bob) if ann.own_side == "x" else (bob, ann)), 0, 3, 1, 4, 2)
        ann.play_again()
        bob.play_again()
        table.until(lambda: ann.match.moves == bob.match.moves == ())
    assert sides == ["ox", "xo", "ox"]


def test_an_old_copy_is_turned_away_and_the_secret_that_it_sent_is_replaced(table):
    ann = table.host(board=parse_board("15x15"))
    exposed = ann.friend.invitation
    with (
        connect(f"ws://{exposed}", proxy=None) as old,
        pytest.raises(ConnectionClosed, match="too old"),
    ):
        old.recv(PATIENCE)
    table.until(lambda: ann.complaints)
    assert "friend must upgrade" in ann.complaints[0]
    join(late := table.sit("Cy"), parse_invitation(exposed))
    table.until(lambda: "invitation is wrong" in late.friend.ended)
    bob = table.join(ann)
    table.play(ann, bob, 224, 0)
    assert table.agree("Ann", "Bob")


def test_a_secret_that_a_browser_has_sent_is_replaced(table):
    exposed = (ann := table.host()).friend.invitation
    build_opener(ProxyHandler({})).open(f"http://{exposed}").close()
    table.until(lambda: "web page" in str(ann.complaints))
    assert ann.friend.invitation != exposed


def test_a_relay_learns_no_secret_name_or_move(table):
    with Relay() as relay:
        ann = table.host(player="Annabel", board=parse_board("15x15"))
        bob = table.join(ann, player="Roberta", relay=relay)
        table.play(ann, bob, 112, 0, 113, 7)
        secret = ann.friend.link.invitation.secret
        ann.close()
        table.until(lambda: "has left" in bob.friend.ended)
    request, *frames = filter(None, relay.record)
    assert secret[:4].encode() not in request
    for known in (secret, "Annabel", "Roberta", "moves", "15x15", "has left", bob.game.id):
        assert known.encode() not in b"".join(relay.record)
    assert {len(frame) for frame in frames[2:]} == {4096 + 16}
    assert len({*frames}) == len(frames) > 8


@pytest.mark.parametrize(
    "forgery",
    [
        lambda message, *_: [message[:-1] + bytes([message[-1] ^ 1])],
        lambda message, *_: [json.dumps({"v": 2, "type": "bye", "reason": "", "final": True})],
        lambda message, own, others: [others[-1], message],
        lambda message, own, others: [own[-3], message],
    ],
    ids=["altered", "made up", "reflected", "replayed"],
)
def test_what_a_relay_forges_is_never_heard_and_the_real_move_arrives(table, forgery):
    with Relay() as relay:
        bob = table.join(ann := table.host(), relay=relay)
        table.play(ann, bob, 0, 3)
        honest = relay.forge

        def forge_once(message):
            relay.forge = honest
            sender = relay.carried[-1][0]
            own = [each for source, each in relay.carried if source is sender]
            return forgery(message, own, [each for _, each in relay.carried if each not in own])

        relay.forge = forge_once
        table.play(ann, bob, 1, 4, 2)
    connections = sum(each.startswith(b"GET /play ") for each in relay.record)
    assert (connections, table.agree("Ann", "Bob"), bob.complaints) == (2, True, [])


def test_a_guest_that_is_written_from_the_manual_alone_is_understood(table):
    """This pins the exchange, the key of each direction, the nonces and the padding."""
    invitation = (ann := table.host()).friend.link.invitation
    identities = {"idA": b"catsgame guest", "idB": b"catsgame host"}
    exchange = SPAKE2_A(invitation.secret.encode(), **identities)
    with connect(invitation.url, proxy=None) as guest:
        guest.send(exchange.start())
        shared = exchange.finish(guest.recv(PATIENCE))
        ours, theirs = (
            ChaCha20Poly1305(HKDF(SHA256(), 32, None, sender).derive(shared))
            for sender in identities.values()
        )
        said = [
            {"type": "hello", "name": "Bob", "key": "k"},
            {"type": "last", "game": None, "known": []},
        ]
        for number, message in enumerate(said):
            text = json.dumps({"v": 2} | message).encode().ljust(4096)
            guest.send(ours.encrypt(number.to_bytes(12), text, None))
        table.until(lambda: ann.friend.has_a_game)
        heard = [theirs.decrypt(n.to_bytes(12), guest.recv(PATIENCE), None) for n in range(2)]
    assert [(json.loads(text)["type"], len(text)) for text in heard] == [
        ("hello", 4096),
        ("start", 4096),
    ]


def test_a_guest_who_has_played_goes_on_trying_however_late_and_often_the_link_breaks(
    table, monkeypatch
):
    monkeypatch.setattr(guest_link, "SECONDS_TO_FIND_THE_HOST", 0)
    with Relay() as relay:
        bob = table.join(ann := table.host(), relay=relay)
        honest = relay.forge
        for cell in (0, 3, 1):  # The move is spoiled, and so is the hello of the next connection.
            spoiled = iter([True, False, False, True])
            relay.forge = lambda sent, spoiled=spoiled: (
                [sent[::-1]] if next(spoiled, False) else honest(sent)
            )
            table.play(ann, bob, cell)
    assert (bob.match.moves, bob.friend.ended) == ((0, 3, 1), "")


def test_after_a_wrong_guess_the_next_try_waits(table, monkeypatch):
    monkeypatch.setattr(host_link, "GUESS_DELAY", delay := 1e-9)
    monkeypatch.setattr(asyncio, "sleep", sleep := AsyncMock(wraps=asyncio.sleep))
    join(cy := table.sit("Cy"), table.host().friend.link.invitation._replace(secret="a" * 8))
    table.until(lambda: cy.friend.ended)
    assert sleep.call_args_list.count(call(delay)) == guest_link.MOST_REJECTIONS - 1


def test_a_wrong_guess_ends_its_connection_and_is_told_nothing(table):
    ann = table.host()
    with Peer(ann, None, secret="aaaaaaaa") as stranger:
        stranger.say("hello", name="Cy", key="")
        with pytest.raises(ConnectionClosed, match="4003"):
            stranger.hear()
    assert table.join(ann).friend.has_a_game


def test_a_game_goes_on_when_the_same_two_meet_again_whoever_hosts(table):
    ann = table.host(board=parse_board("ultimate"), side="o")
    bob = table.join(ann)
    table.play(bob, ann, 40, 30)
    ann.close()
    table.until(lambda: "has left" in bob.friend.ended)
    assert table.sit("Ann").match.moves == ()
    assert table.join(table.host(), "Cy").match.moves == ()
    ann = table.join(table.host("Bob"), "Ann")
    assert (ann.match.moves, ann.own_side, ann.awaits_opponent) == ((40, 30), "o", True)


@pytest.mark.parametrize(("act", "result"), [(lambda bob: bob.play(3), "o"), (Session.resign, "o")])
def test_what_crosses_a_resignation_ends_the_same_on_both_sides(table, act, result):
    ann = table.host()
    bob = table.join(ann)
    table.play(ann, bob, 0)
    ann.resign()
    act(bob)
    table.until(lambda: table.agree("Ann", "Bob"))
    assert [
        match.result for name in ("Ann", "Bob") for match in stored_matches(table.store(name))
    ] == [result] * 2


def test_a_winning_move_that_crosses_a_resignation_is_stored_once(table):
    ann = table.host()
    bob = table.join(ann)
    table.play(ann, bob, 0, 3, 1, 4)
    bob.resign()
    ann.play(2)
    table.until(lambda: not bob.match.resigned)
    assert (table.agree("Ann", "Bob"), ann.match.resigned) == (True, False)


def test_a_game_that_the_guest_knows_under_another_name_gives_way_to_a_new_one(table):
    ann = table.host()
    bob = table.join(ann)
    table.play(ann, bob, 4)
    ann.close()
    run_sql(table.store("Bob").path, "UPDATE players SET name = 'Mum' WHERE name = 'Ann'")
    assert table.join(table.host()).match.moves == ()


def test_hosting_leaves_an_interrupted_game_for_the_next_run(table):
    table.sit("Ann").play(4)
    table.host().close()
    assert table.sit("Ann").match.moves == (4,)


def test_a_last_move_that_never_arrived_is_made_good_at_the_next_meeting(table):
    ann = table.host()
    bob = table.join(ann)
    table.play(ann, bob, 0, 3, 1, 4)
    bob.close()
    ann.play(2)
    ann.close()
    assert table.join(table.host()).match.moves == ()
    assert table.agree("Ann", "Bob")


@pytest.mark.parametrize(("name", "seen_as"), [("", "Friend"), ("Sam", "Sam")])
def test_two_people_with_one_name_are_told_apart(table, name, seen_as):
    ann = table.host(player=name)
    bob = table.join(ann, player=name)
    assert (ann.match.people, bob.match.people) == ((name, seen_as), (seen_as, name))
    table.play(ann, bob, 0, 3, 1, 4, 2)
    assert (ann.contest.score, bob.contest.score) == ((1, 0, 0), (0, 0, 1))


def test_a_friend_is_not_a_player_of_this_computer(table):
    (store := table.store("Ann")).players.add("Bob")
    bob = table.join(ann := table.host(player=""))
    table.play(ann, bob, 0, 3, 1, 4, 2)
    judge_backlog(store)
    assert (store.totals().players, store.mistakes.patterns("Bob")) == ({""}, [])
    assert table.store("Bob").players.names() == ["Bob"]


@pytest.mark.parametrize("names", [("", ""), ("Ann", "Bob")])
def test_two_terminals_on_one_database_each_see_their_own_score(table, names):
    ann = table.host(player=names[0])
    bob = table.join(ann, "Ann", player=names[1])
    table.play(ann, bob, 0, 3, 1, 4, 2)
    assert (ann.contest.score, bob.contest.score) == ((1, 0, 0), (0, 0, 1))
    assert table.store("Ann").history.count() == 1


def test_the_seat_belongs_to_the_guests_copy_and_not_to_a_name(table):
    bob = table.join(ann := table.host(), player="")
    table.play(ann, bob, 0, 3, 1, 4)
    assert "someone else" in table.join(ann, "Cy", player="").friend.ended
    bob.close()
    assert "someone else" in table.join(ann, "Cy", player="").friend.ended
    assert table.join(ann, player="").match.moves == ann.match.moves == (0, 3, 1, 4)


@pytest.mark.parametrize(
    "leave",
    [
        lambda session: start_game(session, opponent="level1"),
        lambda session: switch_player(session, "Cy"),
        lambda session: host(session, Hosting(address="127.0.0.1", port=0)),
    ],
)
def test_nothing_drops_a_friend_without_a_question(table, leave):
    bob = table.join(ann := table.host())
    table.play(ann, bob, 0, 3)
    with pytest.raises(LeavesGameError) as question:
        leave(ann)
    table.play(ann, bob, 1)
    question.value.go_on()
    table.until(lambda: "has left" in bob.friend.ended)


def test_the_host_gets_the_board_that_was_asked_for_while_another_game_is_unfinished(table):
    bob = table.join(ann := table.host())
    table.play(ann, bob, 4, 0)
    ann.close()
    assert table.join(table.host(board=parse_board("4x4"))).match.board.name == "4x4k4"


@pytest.mark.parametrize("next_host", ["Ann", "Bob"])
def test_meeting_again_settles_a_game_that_is_not_the_latest(table, next_host):
    bob = table.join(ann := table.host())
    table.play(ann, bob, 0, 3, 1, 4)
    ann.close()
    bob = table.join(ann := table.host(board=parse_board("4x4k3")))
    table.play(ann, bob, 0, 4, 1, 5, 2)
    ann.close()
    bob = table.join(ann := table.host(board=parse_board("3x3")))
    bob.close()
    ann.play(2)
    ann.close()
    assert not table.agree("Ann", "Bob")
    table.join(table.host(next_host), "Bob" if next_host == "Ann" else "Ann")
    table.until(lambda: table.agree("Ann", "Bob"))
    assert [each.result for each in stored_matches(table.store("Bob"))] == ["x", "x"]


@pytest.mark.parametrize("next_host", ["Ann", "Bob"])
def test_meeting_again_settles_a_game_of_which_the_guest_saw_nothing(table, next_host):
    table.join(ann := table.host()).close()
    ann.play(4)
    ann.resign()
    ann.close()
    table.join(table.host(next_host), "Bob" if next_host == "Ann" else "Ann")
    table.until(lambda: table.agree("Ann", "Bob"))
    assert [(each.moves, each.result) for each in stored_matches(table.store("Bob"))] == [
        ((4,), "o")
    ]


def test_a_host_on_every_ipv6_address_gives_an_invitation_that_works(table):
    if not socket.has_dualstack_ipv6():
        pytest.skip("this machine has no IPv6")
    host(ann := table.sit("Ann"), Hosting(address="::", port=0))
    address, secret = ann.friend.link.invitation
    join(bob := table.sit("Bob"), Invitation(f"127.0.0.1:{address.rpartition(':')[2]}", secret))
    table.until(lambda: bob.friend.has_a_game)
    assert bob.friend.name == "Ann"


def test_strangers_are_turned_away_and_the_game_goes_on(table, monkeypatch):
    monkeypatch.setattr(host_link, "MOST_STRANGERS", 5)
    ann = table.host()
    address, secret = ann.friend.link.invitation
    with ExitStack() as idlers:
        for _ in range(20):
            idlers.enter_context(socket.create_connection(address.split(":"))).send(b"\x16junk")
        bob = table.join(ann)
    page = build_opener(ProxyHandler({})).open(f"http://{address}/{secret}").read().decode()
    assert (page.count("\n"), "catsgame join" in page) == (1, True)
    assert "someone else" in table.join(ann, "Cy").friend.ended
    for message, cause in [
        ("junk", "not a message"),
        ("[" * 4000, "not a message"),
        ('{"v": 3}', "versions"),
        ('{"v": 2, "type": "hello", "name": "Bob"}', "and a key"),
        ('{"v": 2, "type": "hello", "name": "[b]Bob", "key": ""}', "cannot have"),
        ('{"v": 2, "type": "hello", "name": "B\\u001b", "key": ""}', "control character"),
    ]:
        with Peer(ann, None) as stranger:
            stranger.send(message)
            assert cause in stranger.hear()["reason"]
    with Peer(ann, None) as stranger:
        stranger.send("x" * 5000)
        with pytest.raises(ConnectionClosed, match="too big"):
            stranger.hear()
    with connect(ann.friend.link.invitation.url, proxy=None) as stranger:
        stranger.send(b"A" + bytes(range(32)))
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: stranger.recv(PATIENCE), None))
    table.play(ann, bob, 0, 3)


def test_a_peer_can_make_only_its_own_legal_moves_in_the_game_being_played(table, monkeypatch):
    save(table.store("Ann"), match_of("a1", o="human", names=("Ann", "Bob")))
    cy = table.join(ann := table.host(), "Cy")
    table.play(ann, cy, 4)
    others = list(table.store("Ann").history.everything())
    with Peer(ann := table.host()) as bob:

        def answer_to(kind, **fields):
            bob.say(kind, **fields)
            bob.say("refused", reason=(token := str(monotonic())))
            table.until(lambda: token in str(ann.complaints))
            bob.say("anything")
            bob.say("refused", reason=(token := str(monotonic())))
            table.until(lambda: token in str(ann.complaints))
            return [*iter(bob.hear, UNEXPECTED)]

        stolen = {
            "started_at": "",
            "board": "3x3",
            "side": "o",
            "moves": [4, 0],
            "resigned": True,
            "rematch": False,
        }
        game = answer_to("last", game=stolen | {"id": cy.game.id}, known=[cy.game.id])[-1][
            "game"
        ] | {"side": "o"}
        assert "own moves" in answer_to("game", game=game | {"moves": [0]})[0]["reason"]
        ann.play(4)
        for change, cause in [
            ({"moves": [4, 4]}, "is taken"),
            ({"moves": [4, 99]}, "not on the board"),
            ({"moves": [4, 0, 1]}, "own moves"),
            ({"moves": [0, 1]}, "not the game"),
            ({"moves": [4, "a1"]}, "does not describe"),
            ({"id": others[-1].id}, "does not describe"),
        ]:
            assert cause in answer_to("game", game=game | change)[-1]["reason"]
        monkeypatch.setattr(link, "MOST_MESSAGES_A_SECOND", 3)
        for _ in range(10):
            bob.say("game", game=game)
        assert "too many" in bob.hear()["reason"]
    assert (ann.match.moves, list(table.store("Ann").history.everything())[1:]) == ((4,), others)


UNEXPECTED = {
    "v": 2,
    "type": "refused",
    "of": "anything",
    "reason": "that message was not expected",
}


def test_a_friend_who_vanishes_without_a_word_is_noticed(table, monkeypatch):
    monkeypatch.setitem(link.SETTINGS, "ping_interval", 0.05)
    monkeypatch.setitem(link.SETTINGS, "ping_timeout", 0.5)
    ann = table.host()
    bob, released = table.join(ann), Event()
    bob.friend.link._loop.call_soon_threadsafe(released.wait)
    table.until(lambda: not ann.friend.is_connected)
    released.set()
    ann.play(4)
    table.until(lambda: bob.match.moves == (4,))


@pytest.mark.parametrize(
    ("typed", "url", "secret"),
    [
        ("192.168.1.20:7373/k7m2-9xqp", "ws://192.168.1.20:7373/play", "k7m29xqp"),
        (" catsgame join localhost/K7M29XQP. ", "ws://localhost:7373/play", "k7m29xqp"),
        ("https://a.example/cat/kOm2-lxqp/", "wss://a.example/cat/play", "k0m21xqp"),
        ("https://a.example/ k7m2-9xqp", "wss://a.example/play", "k7m29xqp"),
        ("https://a.example/k7m2-9xqp good-game", "wss://a.example/play", "k7m29xqp"),
        ("[::1]:80/k7m2-9xqp", "ws://[::1]:80/play", "k7m29xqp"),
        ("`catsgame join a:1/k7m2-9xqp`", "ws://a:1/play", "k7m29xqp"),
        ("“a:1/k7m2-9xqp”", "ws://a:1/play", "k7m29xqp"),
        ("catsgame join catsgame join a:1/k7m2-9xqp!", "ws://a:1/play", "k7m29xqp"),
    ],
)
def test_an_invitation_as_people_pass_it_on(typed, url, secret):
    invitation = parse_invitation(typed)
    assert (invitation.url, invitation.secret) == (url, secret)


@pytest.mark.parametrize("typed", ["", "a:7373", "a:x/k7m2-9xqp", "ftp://a/k7m2-9xqp", "a/short"])
def test_what_is_no_invitation(typed):
    with pytest.raises(GameError, match="is not an invitation"):
        parse_invitation(typed)


def test_two_processes_end_with_the_same_history_through_all_disturbances(tmp_path, table):
    """`make bench-online` plays 200 games."""
    with Relay(1, delay=0.005, cuts=0.03, repeats=0.1, alterations=0.03) as relay:
        games, kills = play_through(relay, tmp_path, 2, seed=1, moves_between_kills=7)
    assert (games >= 2, kills > 0) == (True, True)
