"""A review, with no screen."""

from storage.saving import Draft
from tests.support import O_WINS, judged, match_of
from tui.game.reviewing import Review
from tui.wording.review import review_lines, story


def review_of(match):
    return Review(Draft.new(match).game, judged(match))


def test_the_computers_slips_are_in_the_review_too_and_only_the_persons_are_hidden():
    review = review_of(match_of(O_WINS))
    computers, persons = 3, 4
    assert review.judgement.key_moments == [computers, persons]
    assert ({computers, persons} <= {*review.moments}, [*review.hidden]) == (True, [persons])
    assert sum(line.startswith("Move ") for line in story(review)) == 2
    assert "The top right loses" in " ".join(review_lines(review))
