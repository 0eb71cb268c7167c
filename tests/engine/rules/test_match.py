"""Every fact that a match gives about its seats, its result and its first moves."""

from dataclasses import replace

import pytest

from engine import GameError, parse_board
from engine.rules.match import Match, Seat
from engine.rules.names import is_a_name, meant_name, parse_name, same_name
from tests.support import CAT, O_WINS, X_WINS, match_of

ANN, BOB, BOT = Seat("player", "Ann"), Seat("player", "Bob"), Seat("computer", "casual")
GUEST = Seat("guest", "Ann")


def seated(x, o, moves=()):
    return Match.start(parse_board("3x3"), x, o, moves)


@pytest.mark.parametrize(
    ("x", "o", "opponent", "person", "guest", "people", "players", "sides_of_ann_and_cy"),
    [
        (ANN, BOT, BOT, "x", None, ("Ann",), ("Ann",), "xx"),
        (BOT, ANN, BOT, "o", None, ("Ann",), ("Ann",), "oo"),
        (ANN, BOB, BOB, None, None, ("Ann", "Bob"), ("Ann", "Bob"), "xx"),
        (BOB, ANN, ANN, None, None, ("Bob", "Ann"), ("Bob", "Ann"), "ox"),
        (BOB, GUEST, GUEST, None, "o", ("Bob", "Ann"), ("Bob",), "xx"),
        (GUEST, BOB, BOB, None, "x", ("Ann", "Bob"), ("Bob",), "oo"),
        (ANN, ANN, GUEST, None, "o", ("Ann", "Ann"), ("Ann",), "xx"),
    ],
)
def test_who_sits_where(x, o, opponent, person, guest, people, players, sides_of_ann_and_cy):
    match = seated(x, o)
    assert (match.opponent, match.person, match.guest) == (opponent, person, guest)
    assert (match.people, match.players) == (people, players)
    assert match.side_seen_by("Ann") + match.side_seen_by("Cy") == sides_of_ann_and_cy


def test_only_a_player_of_this_computer_is_renamed():
    new_names = {"Ann": "Anna", "Bob": "Rob", "casual": "Cas"}
    assert seated(BOB, GUEST).renamed(new_names).people == ("Rob", "Ann")
    assert seated(BOT, ANN).renamed(new_names) == seated(BOT, Seat("player", "Anna"))


@pytest.mark.parametrize(
    ("match", "winner", "loser", "resigned", "rated", "computer_to_move"),
    [
        (match_of(X_WINS), "x", "o", False, "won", False),
        (match_of(O_WINS), "o", "x", False, "lost", False),
        (match_of(O_WINS, "casual", "human"), "o", "x", False, "won", False),
        (match_of(CAT), None, None, False, "drawn", False),
        (match_of(X_WINS, assisted=True), "x", "o", False, None, False),
        (match_of(X_WINS, o="human"), "x", "o", False, None, False),
        (match_of("a1"), None, None, False, None, True),
        (match_of("a1").resign(), "o", "x", True, "lost", False),
        (match_of("a1", "casual", "human").resign(), "x", "o", True, "lost", False),
        (match_of("a1", o="human").resign(), "x", "o", True, None, False),
        (match_of("a1", o="human").resign("x"), "o", "x", True, None, False),
        (replace(match_of("a1 b2"), forfeited=True), None, None, False, "lost", False),
        (replace(match_of(X_WINS), forfeited=True), "x", "o", False, "won", False),
        (replace(match_of(X_WINS, assisted=True), forfeited=True), "x", "o", False, "lost", False),
    ],
)
def test_how_it_stands(match, winner, loser, resigned, rated, computer_to_move):
    assert (match.winner, match.loser, match.resigned) == (winner, loser, resigned)
    assert (match.rated, match.computer_to_move) == (rated, computer_to_move)


def test_a_game_that_has_ended_in_any_way_takes_nothing_more():
    called_early = match_of("a1 b2 c3 b1 b3 a3 c1").play(5)
    assert (called_early.result, called_early.position.result) == ("d", None)
    for match in (called_early, match_of("a1 b2").resign(), match_of(X_WINS)):
        for action in (Match.resign, Match.undo, lambda each: each.play(3)):
            with pytest.raises(GameError):
                action(match)
    with pytest.raises(GameError, match="never resigns"):
        match_of("a1").resign("o")


@pytest.mark.parametrize("field", ["opening", "copied"])
def test_first_moves_that_nobody_played_do_not_begin_a_game(field):
    given = replace(match_of("a1 b2 c3"), **{field: 3})
    assert [each.has_begun for each in (given, given.play(1), given.play(1).play(2))] == [
        False,
        False,
        True,
    ]
    assert [getattr(given.play(1).rewound(ply), field) for ply in (1, 3, 4)] == [1, 3, 3]


def test_undo_goes_back_into_copied_moves_but_not_into_an_opening():
    assert replace(match_of("a1 b2"), copied=2).undo() == match_of("", assisted=True)
    assert replace(match_of("a1 b2 c3 c1"), opening=2).undo().moves == (0, 4)
    with pytest.raises(GameError, match="nothing to undo"):
        replace(match_of("a1 b2 c3 c1"), opening=3).undo()
    assert replace(match_of("a1 b2"), forfeited=True).undo().forfeited


def test_rewinding_takes_back_a_resignation_and_keeps_a_real_result():
    assert match_of("a1 b2").resign().rewound(2) == match_of("a1 b2")
    assert match_of(X_WINS).rewound(5) == match_of(X_WINS)
    assert match_of(X_WINS).rewound(2) == match_of("a1 a2")
    assert (match_of("").last_move, match_of("b2 a1").last_move) == (None, 0)


def test_a_name_is_tidied_and_has_at_most_twenty_characters():
    assert (parse_name("  Zoe\u0308 \t Lee "), parse_name("n" * 20)) == ("Zoë Lee", "n" * 20)
    assert [is_a_name(each) for each in ("Ann", " Ann", "n" * 21, "a\x1b", "a\u202e", 7)] == [
        True,
        *[False] * 5,
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("ann", "Ann"),
        ("AN\u200bN", "Ann"),
        ("STRASSE", "Straße"),
        ("\u200dBo\u200db\u200d", "Bo\u200db"),
        ("unnamed", ""),
        ("old\u3164", "Old\u3164"),
    ],
)
def test_a_typed_name_means_the_player_whom_it_looks_like(typed, meant):
    assert meant_name(typed, ["Ann", "Straße", "Old\u3164", "Old"]) == meant
    assert same_name("Straße", "STRASSE")


def test_undo_takes_back_the_reply_too_and_marks_the_game():
    assert match_of("a1 b2 c3 c1").undo() == match_of("a1 b2", assisted=True)
    assert match_of("a1 b2 c3").undo() == match_of("a1 b2", assisted=True)
    assert match_of("a1 b2", o="human").undo() == match_of("a1", o="human", assisted=True)


@pytest.mark.parametrize(
    "match", [match_of(""), match_of("a1", "casual", "human"), match_of(X_WINS)]
)
def test_what_cannot_be_undone(match):
    with pytest.raises(GameError, match="undo"):
        match.undo()


def test_a_match_needs_a_person():
    with pytest.raises(GameError, match="human"):
        match_of("", "casual", "random")
