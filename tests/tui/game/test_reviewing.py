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


def test_the_moments_are_visited_in_a_ring_and_steps_stop_at_the_ends():
    review, plies = review_of(match_of("a1 b1 c1 a2 b2 a3 c3", o="human")), []
    review.go_to(0)
    for by in (1, 1, -1, -1):
        review.go_to_next(review.moments, by)
        plies.append(review.ply)
    assert plies == [*review.moments[:2], review.moments[0], review.moments[-1]]
    for end, by in ((0, -1), (7, 1)):
        review.go_to(end)
        review.step(by)
        assert review.ply == end
