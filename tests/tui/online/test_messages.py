"""What is believed of a friend's messages, with no link."""

from datetime import UTC, datetime, timedelta

import pytest

from engine import GameError, parse_board
from storage.rows import new_online_id
from tests.support import X_WINS, match_of
from tui.online.invitation import new_secret, parse_invitation
from tui.online.messages import GameState, checked_name, decode, merged_with, state_in

NOW = datetime.now(UTC).replace(microsecond=0)


def between_people(moves):
    return match_of(moves, o="human")


def sent(moves, side, resigned=False, board="3x3"):
    cells = between_people(moves).moves
    return GameState(new_online_id(), NOW, parse_board(board), side, cells, resigned, False)


@pytest.mark.parametrize(
    ("ours", "theirs", "merged"),
    [
        (between_people("a1"), sent("a1 b2", "o"), between_people("a1 b2")),
        (between_people("a1 b2 c3"), sent("a1 b2", "o"), between_people("a1 b2 c3")),
        (between_people("a1"), sent("a1", "o", True), between_people("a1").resign("o")),
        (between_people("a1 b2"), sent("a1", "x", True), between_people("a1 b2").resign("x")),
        (between_people(""), sent("", "o", True), between_people("")),
        (between_people("a1").resign("x"), sent("a1 b2", "o"), between_people("a1 b2").resign("x")),
        (between_people("a1").resign("x"), sent("a1", "o", True), between_people("a1").resign("x")),
        (between_people("a1").resign("o"), sent("a1", "x", True), between_people("a1").resign("x")),
        (between_people("a1").resign("o"), sent("a1", "o"), between_people("a1").resign("o")),
        (between_people(X_WINS), sent("a1 a2 b1 b2", "o", True), between_people(X_WINS)),
    ],
)
def test_both_sides_come_to_the_same_game(ours, theirs, merged):
    assert merged_with(ours, theirs, theirs.side) == merged


@pytest.mark.parametrize(
    ("ours", "theirs", "cause"),
    [
        (between_people("a1"), sent("a1 b2", "x"), "not the game"),
        (between_people("a1"), sent("a1 b2", "o", board="4x4"), "not the game"),
        (between_people("a1 b2 c3"), sent("a1 c1", "o"), "not the game"),
        (between_people(""), sent("a1", "o"), "own moves"),
        (between_people("a1"), sent("a1 b2 c3", "o"), "own moves"),
        (between_people("a1").resign("o"), sent("a1 b2", "o"), "own moves"),
    ],
)
def test_a_friend_who_has_o_can_change_nothing_else(ours, theirs, cause):
    with pytest.raises(GameError, match=cause):
        merged_with(ours, theirs, "o")


def fields(**changes):
    return sent("a1", "x").as_json() | {"moves": [0]} | changes


@pytest.mark.parametrize(
    "change",
    [
        {"id": "g123"},
        {"side": "d"},
        {"moves": [True]},
        {"moves": [0.0]},
        {"resigned": 1},
        {"board": "9"},
    ],
)
def test_a_game_with_any_wrong_field_is_refused(change):
    assert state_in(fields(rematch=True))[3:] == ("x", (0,), False, True)
    with pytest.raises(GameError):
        state_in(fields(**change))


@pytest.mark.parametrize(
    ("hours_ago", "is_believed"), [(-3, False), (-0.5, True), (300 * 24, True), (400 * 24, False)]
)
def test_a_time_is_believed_unless_the_friends_clock_is_plainly_wrong(hours_ago, is_believed):
    moment = NOW - timedelta(hours=hours_ago)
    assert (state_in(fields(started_at=moment.isoformat())).started_at == moment) == is_believed


def test_an_older_and_a_newer_version_are_both_refused():
    for text in (b'{"v": 1}', b'{"v": 3}'):
        with pytest.raises(GameError, match="versions"):
            decode(text)


def test_a_friends_name_holds_no_markup_and_nothing_invisible():
    assert checked_name(" Bo\u200bb ") == "Bob"
    for name in ("a[", "a]", "a<", "a>", "n" * 21):
        with pytest.raises(GameError):
            checked_name(name)


def test_a_secret_has_forty_bits_and_survives_being_shown():
    secrets = [new_secret() for _ in range(200)]
    assert ({len(each) for each in secrets}, len({*"".join(secrets)})) == ({8}, 32)
    assert all(parse_invitation(f"a:1/{each}").secret == each for each in secrets)
