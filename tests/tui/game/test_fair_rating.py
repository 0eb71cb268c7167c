"""What counts for a rating, and what the accuracy says."""

import pytest

from engine import parse_board
from engine.search.budget import Budget
from tests.storage.test_transfer import exported, import_text
from tests.support import X_WINS, accuracy_of, career_of, catsgame, match_of, save
from tests.tui.fullscreen.driver import playing
from tui.game.judging import judgement_of
from tui.game.session import Session
from tui.game.switching import resume, retry

LOST, EVEN = "b1 b2 b3 a1 c2 a3", "b2 a1"
"""In the first, O has made a fork."""


def facing(store, moves, opponent="level6", **game):
    session = Session(store, {"opponent": opponent})
    session.commit_match(match_of(moves, o=opponent, **game))
    return session


def outcomes(store):
    rated = store.totals().of("").rated(parse_board("3x3"))
    return [played.outcome for played in rated.elements()]


def test_winning_an_old_game_counts_last_and_raises_the_rating(store):
    save(store, match_of("a1 a2 b1 b2", o="level1"), *[match_of(X_WINS, o="level6")] * 12)
    before = career_of(store).ratings
    session = Session(store)
    resume(session, store.history.page(12, 1)[0])
    session.play(2)
    *earlier, now = career_of(store).ratings
    assert (earlier, now.exact > before[-1].exact, session.reward.gain >= 0) == (before, True, True)


@pytest.mark.parametrize(
    "escape", [Session.new_game, Session.close, Session.ask_for_hint, Session.undo]
)
@pytest.mark.parametrize(("moves", "counted"), [(LOST, ["lost"]), (EVEN, [])])
def test_leaving_or_help_counts_as_a_loss_only_in_a_lost_game(
    store, other_store, escape, moves, counted
):
    escape(facing(store, moves))
    import_text(other_store, exported(store))
    assert outcomes(store) == outcomes(other_store) == counted


def test_a_game_that_is_lost_after_a_forfeit_counts_once(store):
    session = facing(store, "b1 b2 b3 a1")
    session.ask_for_hint()
    session.commit_match(session.match.resign())
    assert outcomes(store) == ["lost"]


def test_the_real_result_counts_if_a_game_that_was_left_is_finished_without_help(store):
    session = facing(store, "b1 b2 b3 a1")
    session.new_game()
    assert outcomes(store) == ["lost"]
    resume(session, store.history.page(0, 1)[0])
    for cell in (8, 3, 6):  # O does not block.
        session.commit_match(session.match.play(cell))
    assert (session.match.result, outcomes(store)) == ("x", ["won"])


def test_trying_again_from_a_review_is_never_rated(store):
    session = facing(store, LOST)
    session.resign()
    retry(session, match_of(LOST, o="level6"))
    session.new_game()
    assert outcomes(store) == ["lost"]


async def test_the_review_of_a_game_that_was_left_is_help_after_a_question(store):
    async with playing(store, opponent="level3") as player:
        await player.press("1 s enter enter y tab enter")
        assert player.sees("A review is help")
        assert not store.history.page(0, 1)[0].match.assisted
        await player.press("down enter")
        assert store.history.page(0, 1)[0].match.assisted


def test_the_command_line_does_not_review_an_unfinished_game(store):
    save(store, "b1 b2 b3 a1")
    review = catsgame("history", "last").stdout
    assert [word in review for word in ("b3", "mistake", "losing")] == [True, False, False]


@pytest.mark.parametrize(("games", "is_shown"), [(9, False), (10, True)])
def test_no_rating_is_shown_before_it_means_something(store, games, is_shown):
    save(store, *[X_WINS] * games)
    assert (str(career_of(store).rating.points) in catsgame("stats").stdout) == is_shown


def test_accuracy_is_not_shown_until_it_can_agree_with_the_review(store):
    match = match_of("a1 e5 i1 e4 a9 e6 i9 e3 e2 e7", o="level4", board="9x9k5")
    save(store, match)
    assert "Accuracy" not in catsgame("stats").stdout
    assert store.judgements.count_waiting(None) == 1  # The command has spent no time on judging.
    judgement = judgement_of(store, store.history.page(0, 1)[0], Budget())
    assert accuracy_of(store, "", match.board) == judgement.accuracy("x") < 100
