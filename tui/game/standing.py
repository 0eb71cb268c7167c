"""Where the player stands: the score of the contest at hand, the rating, and the next opponent."""

from collections.abc import Callable, Mapping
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
from storage.totals import Rival, Score, Totals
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
    sitting: Score
    """The part of `score` that comes from this run of the program."""


class Reward(NamedTuple):
    """What the game that has just ended did for the player."""

    has_gone_up: bool = False
    rating: Rating | None = None
    """The new rating, if the game was rated."""
    gain: int = 0


class Standing:
    def __init__(self, keeper: Scorekeeper, preferences: Preferences) -> None:
        self._keeper, self._preferences = keeper, preferences
        self._sitting: dict[str, Game] = {}
        """The games of this run of the program, by id."""
        self._before_resets: list[tuple[tuple[str | None, Rules | None], list[Game]]] = []
        """The games of this run that each reset took out of the score, for its undo."""
        self.note_the_totals()

    def note_the_totals(self) -> None:
        """Remember the totals as an online game begins, and from now on add only this end's games.

        If both ends share one database and one player, the stored totals would mix their games up.
        """
        self._noted, self._online_since = self._keeper.totals, dict[str, Game]()

    def forget(self, is_gone: Callable[[Game], bool]) -> None:
        """Take games that were deleted out of this sitting's score."""
        self._sitting = {game.id: game for game in self._sitting.values() if not is_gone(game)}
        for _, games in self._before_resets:
            games[:] = [game for game in games if not is_gone(game)]

    def reset(self, name: str | None, board: Rules | None) -> None:
        games = [
            game
            for game in self._sitting.values()
            if name in (None, *game.match.players) and board in (None, game.match.board)
        ]
        self._before_resets.append(((name, board), [self._sitting.pop(each.id) for each in games]))

    def undo_reset(self, name: str | None, board: Rules | None) -> None:
        for reset in [each for each in self._before_resets if each[0] == (name, board)][-1:]:
            self._before_resets.remove(reset)
            self._sitting = {game.id: game for game in reset[1]} | self._sitting

    def follow(self, renamed: Mapping[str, str]) -> None:
        if renamed:
            for game in self._sitting.values():
                self._sitting[game.id] = replace(game, match=game.match.renamed(renamed))

    def contest(self, match: Match, online_side: Side | None = None) -> Contest:
        player = Seat("player", self._preferences.options.player)
        side = (
            online_side or match.person or ("o" if match.o == player or match.guest == "x" else "x")
        )
        first, second = match.seat(side), match.seat(other(side))

        def score_in(totals: Totals) -> Score:
            if match.person:
                return totals.by_computer()[second.name]
            return totals.by_rival()[Rival.at(second, online_side is not None)]

        online = self._noted.plus(self._online_since.values())
        totals = (online if online_side else self._keeper.totals).of(first.name)
        overall = totals.against_computer if match.person else score_in(totals)
        sitting = Totals().plus(self._sitting.values()).of(first.name).on(match.board)
        return Contest(
            (side, other(side)), score_in(totals.on(match.board)), overall, score_in(sitting)
        )

    def career(self, board: Rules) -> Career:
        return self._keeper.career(self._preferences.options.player, board)

    def ladder(self, board: Rules) -> Ladder:
        return self.career(board).ladder

    def scores(self, board: Rules) -> dict[str, Score]:
        """Return the player's score against each computer that they have met on this board."""
        return self._keeper.totals.of(self._preferences.options.player).on(board).by_computer()

    def next_game(self, match: Match) -> tuple[str, Rules]:
        """Return the opponent and the board to suggest after this game.

        After a loss to a level that is out of reach, that is one step down. Otherwise it is the
        next on this board's ladder, or on another's if this one is done.
        """
        board, opponent, ladder = match.board, match.opponent.word, self.ladder(match.board)
        is_a_loss = match.person and match.loser == match.person
        if is_a_loss and opponent in ladder.rungs[ladder.place + 1 : -1]:
            return ladder.rungs[ladder.rungs.index(opponent) - 1], board
        unfinished = (each for each in (board, *MAIN_GAMES) if not self.ladder(each).is_finished)
        board = next(unfinished, board)
        return self.ladder(board).next, board

    def record(self, match: Match) -> Reward:
        """Commit the game in play, and say what that changed."""
        is_rated = match.result and match.rated and not match.assisted
        before = self._keeper.career(match.people[0], match.board) if is_rated else None
        self._keeper.record(match)
        if game := self._keeper.game:
            self._sitting[game.id] = game
            if is_online(game.id):
                self._online_since[game.id] = game
        if before is None:
            return Reward()
        after = self._keeper.career(match.people[0], match.board)
        gain = after.rating.points - before.rating.points
        return Reward(after.ladder.place > before.ladder.place, after.rating, gain)

    def record_past_game(self, game: Game, was_counted: bool) -> None:
        self._keeper.keep_past_game(game)
        if game.id in self._online_since or not was_counted:
            self._online_since[game.id] = self._sitting[game.id] = game


def may_be_rated(match: Match) -> bool:
    """Return whether a game is unfinished and can still count for the rating."""
    is_open = not (match.result or match.assisted)
    return is_open and match.opponent.word in kind_of(match.board).opponents


def forfeited_if_lost(match: Match) -> Match:
    """Return the match marked as forfeited, if it may be rated and is provably lost.

    This is for a game that is being left, or is about to get help.
    """
    if not may_be_rated(match) or match.forfeited or not match.has_begun:
        return match
    value = Solver(match.board).value(match.position, Budget(nodes=NODES_TO_PROVE_A_LOSS))
    is_lost = value.final_state not in (None, "d", match.person)
    return replace(match, forfeited=True) if is_lost else match
