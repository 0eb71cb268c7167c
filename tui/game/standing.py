"""Where the player stands: the score of the contest at hand, the rating, and the next opponent."""

from typing import NamedTuple

from engine.opponents.ladder import Ladder
from engine.opponents.rating import Rating
from engine.rules.game import Rules, Side, other
from engine.rules.match import Match
from storage.statistics import Career
from storage.totals import Score
from tui.game.options import MAIN_GAMES
from tui.game.preferences import Preferences
from tui.game.scorekeeper import Scorekeeper


class Contest(NamedTuple):
    """These two, on this board."""

    sides: tuple[Side, Side]
    """In the order of the score, which stays the same when two people change sides."""
    score: Score
    overall: Score
    """The first one's games of this kind, on every board."""


class Reward(NamedTuple):
    """What the game that has just ended did for the player."""

    has_gone_up: bool = False
    rating: Rating | None = None
    """The new one, if the game was rated."""
    gain: int = 0


class Standing:
    def __init__(self, keeper: Scorekeeper, preferences: Preferences) -> None:
        self._keeper, self._preferences = keeper, preferences

    def contest(self, match: Match) -> Contest:
        player = self._preferences.options.player
        side = match.person or ("o" if match.o.name == player != match.x.name else "x")
        first, second = match.seat(side).name, match.seat(other(side)).name
        overall = self._keeper.totals.of(first)
        here = overall.on(match.board)
        if match.person:
            scores = here.by_computer()[second], overall.against_computer
        else:
            scores = here.by_rival(first)[second], overall.by_rival(first)[second]
        return Contest((side, other(side)), *scores)

    def career(self, board: Rules) -> Career:
        return self._keeper.career(self._preferences.options.player, board)

    def ladder(self, board: Rules) -> Ladder:
        return self.career(board).ladder

    def scores(self, board: Rules) -> dict[str, Score]:
        """Against each computer that the player has met on this board."""
        return self._keeper.totals.of(self._preferences.options.player).on(board).by_computer()

    def next_game(self, board: Rules) -> tuple[str, Rules]:
        """The next opponent on this board or, from the top of its ladder, in another game."""
        unfinished = (each for each in (board, *MAIN_GAMES) if not self.ladder(each).is_finished)
        board = next(unfinished, board)
        return self.ladder(board).next, board

    def record(self, match: Match) -> Reward:
        """Commit the game in play, and say what that changed."""
        if not (match.result and match.person):
            self._keeper.record(match)
            return Reward()
        before = self._keeper.career(match.people[0], match.board)
        self._keeper.record(match)
        after = self._keeper.career(match.people[0], match.board)
        return Reward(
            after.ladder.place > before.ladder.place,
            after.rating if after.rating.games > before.rating.games else None,
            after.rating.points - before.rating.points,
        )
