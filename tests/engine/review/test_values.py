"""When the judge looks again. The searches are scripted, since real ones seldom disagree."""

import pytest

from engine.review import values
from engine.review.comments import Assessment
from engine.review.judge import judge_whole
from engine.search.budget import Budget
from tests.support import match_of

MATCH = match_of("a1 b1 c1 d1", board="9x9k5")
BETTER, SECOND_BEST = 40, 41
EVEN = Assessment(0, BETTER)


@pytest.fixture
def verdicts(monkeypatch):
    """Judge `MATCH`, with `search(position, is_long, settled)` in place of every search."""

    def judged(search):
        class Examiner:
            def __init__(self, *_):
                self.settled = {}

            def assess(self, position, nodes, played=None):
                is_long = nodes > values.SHORT
                return self.settled.get(position) or search(position, is_long, self.settled)

            def settle(self, position, found):
                self.settled[position] = found

            def work_out(self, position, found):
                return found

        monkeypatch.setattr(values, "Examiner", Examiner)
        comments = judge_whole(MATCH, Budget()).comments
        return [(comment.verdict, comment.better) for comment in comments]

    return judged


GOOD = ("good", None)


@pytest.mark.parametrize(("is_kept", "blamed"), [(False, 0), (True, 2)])
def test_a_missed_win_is_blamed_on_the_move_that_really_gave_it_up(verdicts, is_kept, blamed):
    """X can win at the start. Only a long search sees whether its first move keeps the win."""

    def search(position, is_long, _):
        if position.ply == 0 or (is_kept and is_long and position.ply == 2):
            return Assessment(1, BETTER)
        return Assessment(-1, BETTER) if is_kept and is_long and position.ply == 1 else EVEN

    wanted = [("missed win", BETTER) if ply == blamed else GOOD for ply in range(4)]
    assert verdicts(search) == wanted


@pytest.mark.parametrize(("long_view", "verdict"), [(0, GOOD), (0.5, ("mistake", BETTER))])
def test_a_drop_is_a_mistake_only_if_a_longer_search_sees_it_too(verdicts, long_view, verdict):
    def search(position, is_long, _):
        return Assessment(long_view if is_long else 0.5, BETTER) if position.ply == 0 else EVEN

    assert verdicts(search)[0] == verdict


@pytest.mark.parametrize("loses_too", [False, True])
def test_a_defence_is_offered_only_if_it_stands_up_to_a_search_of_its_own(verdicts, loses_too):
    before = MATCH.positions[3]
    after_the_first_try = before.play(BETTER)

    def search(position, is_long, settled):
        if position == MATCH.position or (loses_too and position == after_the_first_try):
            return settled.setdefault(position, Assessment(1, 0))
        is_refuted = position == before and after_the_first_try in settled
        return Assessment(0, SECOND_BEST) if is_refuted else EVEN

    assert verdicts(search)[3] == ("mistake", SECOND_BEST if loses_too else BETTER)
