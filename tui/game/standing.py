"""Where the player stands: the score of the contest at hand, the rating, and the next opponent."""

from dataclasses import replace
from typing import NamedTuple

from engine.games import MAIN_GAMES, kind_of
from engine.opponents.ladder import Ladder
from engine.opponents.rating import Rating
from engine.rules.game import Rules, Side, other
from engine.rules.match import Match, Seat
from engine.search.budget import Budget
from engine.solving.solver import Solver
from storage.rows import Game, is_online
from storage.statistics import Career
from storage.totals import Rival, Score
from tui.game.preferences import Preferences
from tui.game.scorekeeper import Scorekeeper

NODES_TO_PROVE_A_LOSS = 1500
"""The node budget for proving that a game is lost.

It is more than 3×3 ever needs, and small enough that no key waits for the search.
"""


class Contest(NamedTuple):
    """The score between the two players of a match, on its board."""

    sides: tuple[Side, Side]
    """The sides in the order of the score, which stays the same when two people change sides."""
    score: Score
    overall: Score
    """The first player's score on every board, against all computers or against this person."""


class Reward(NamedTuple):
    """What the game that has just ended did for the player."""

    has_gone_up: bool = False
    rating: Rating | None = None
    """The new rating, if the game was rated."""
    gain: int = 0


class Standing:
    def __init__(self, keeper: Scorekeeper, preferences: Preferences) -> None:
        self._keeper, self._preferences = keeper, preferences
        self.start_a_sitting()

    def start_a_sitting(self) -> None:
        """From here on, the score with a friend elsewhere is counted from this end's own games.

        Both ends may store them in one file, and as one player, where they could not be told apart.
        """
        self._before_the_sitting, self._sitting = self._keeper.totals, dict[str, Game]()

    def contest(self, match: Match, online_side: Side | None = None) -> Contest:
        player = Seat("player", self._preferences.options.player)
        side = (
            online_side or match.person or ("o" if match.o == player or match.guest == "x" else "x")
        )
        first, second = match.seat(side), match.seat(other(side))
        online = self._before_the_sitting.plus(self._sitting.values())
        overall = (online if online_side else self._keeper.totals).of(first.name)
        here = overall.on(match.board)
        if match.person:
            scores = here.by_computer()[second.name], overall.against_computer
        else:
            rival = Rival.at(second, online_side is not None)
            scores = here.by_rival()[rival], overall.by_rival()[rival]
        return Contest((side, other(side)), *scores)

    def career(self, board: Rules) -> Career:
        return self._keeper.career(self._preferences.options.player, board)

    def ladder(self, board: Rules) -> Ladder:
        return self.career(board).ladder

    def scores(self, board: Rules) -> dict[str, Score]:
        """Return the player's score against each computer that they have met on this board."""
        return self._keeper.totals.of(self._preferences.options.player).on(board).by_computer()

    def next_game(self, board: Rules) -> tuple[str, Rules]:
        """Return the next opponent and the board: this one, or another if its ladder is done."""
        unfinished = (each for each in (board, *MAIN_GAMES) if not self.ladder(each).is_finished)
        board = next(unfinished, board)
        return self.ladder(board).next, board

    def record(self, match: Match) -> Reward:
        """Commit the game in play, and say what that changed."""
        if not (match.result and match.rated and not match.assisted):
            self._keeper.record(match)
            if (game := self._keeper.game) and is_online(game.id):
                self._sitting[game.id] = game
            return Reward()
        before = self._keeper.career(match.people[0], match.board)
        self._keeper.record(match)
        after = self._keeper.career(match.people[0], match.board)
        gain = after.rating.points - before.rating.points
        return Reward(after.ladder.place > before.ladder.place, after.rating, gain)

    def record_past_game(self, game: Game, was_counted: bool) -> None:
        self._keeper.keep_past_game(game)
        if game.id in self._sitting or not was_counted:
            self._sitting[game.id] = game


def may_be_rated(match: Match) -> bool:
    """Return whether a game is unfinished and can still count for the rating."""
    is_open = not (match.result or match.assisted)
    return is_open and match.opponent.word in kind_of(match.board).opponents


def forfeited_if_lost(match: Match) -> Match:
    """Return the match marked as forfeited, if it may be rated and is provably lost.

    This is for a game that is being left, or is about to get help.
    """
    if not may_be_rated(match) or match.forfeited or match.opening is None:
        return match
    value = Solver(match.board).value(match.position, Budget(nodes=NODES_TO_PROVE_A_LOSS))
    is_lost = value.final_state not in (None, "d", match.person)
    return replace(match, forfeited=True) if is_lost else match
