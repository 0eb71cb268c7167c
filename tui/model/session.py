"""The flow of play: move, reply, undo, save. The screen and `--plain` both run on it."""

from functools import partial
from random import Random
from typing import NamedTuple

from engine.analysis.reasons import UNJUDGED, merit
from engine.errors import RuleError
from engine.opponents.choice import Choice
from engine.opponents.roster import COMPUTERS, HUMAN
from engine.rules.match import Match
from engine.rules.notation import cell_name
from engine.search.budget import Budget
from engine.search.solver import solver_for
from storage import history, resets
from storage.database import Database
from storage.rows import Game
from storage.saving import Draft
from storage.totals import Score
from tui.model.options import ALTERNATE, GAME_OPTIONS, Options
from tui.model.scorekeeper import Scorekeeper

THINKING_SECONDS = 1.5
"""Leaves room to save and draw the reply within two seconds."""


class Hint(NamedTuple):
    cell: int
    reason: str
    proven: bool


def find_reply(match: Match, budget: Budget) -> Choice:
    """The computer's candidates. Touches no session, so it may run on any thread."""
    return COMPUTERS[match.opponent].choose(match.position, budget)


def find_hint(match: Match, budget: Budget) -> Hint:
    """Touches no session, so it may run on any thread."""
    cells, proven, analysis = solver_for(match.board).advise(match.position, budget)
    reason = merit(analysis, cells[0])
    return Hint(cells[0], "looks best" if reason == UNJUDGED else reason, proven)


class Session:
    """What a person may not do raises a RuleError that says why."""

    def __init__(
        self, database: Database, flags: dict[str, str] | None = None, seed: int | None = None
    ) -> None:
        """`flags` are options for this run only."""
        self.keeper = Scorekeeper(database)
        self._choices = dict(flags or {})
        self.reply_was_unproven = False
        self._dice = Random(seed)

        interrupted, latest = self.keeper.interrupted, self.keeper.latest
        if interrupted and _suits(interrupted.match, self._choices):
            self._draft, self.resumed = Draft.resuming(interrupted), True
        else:  # Any interrupted game waits for a run whose flags suit it.
            self._switch_to(self._match_after(latest.match if latest else None))

    @property
    def options(self) -> Options:
        """The remembered ones, which a locked database may give late, under this run's choices."""
        return Options().updated(self.keeper.settings).updated(self._choices)

    @property
    def match(self) -> Match:
        return self._draft.match

    @property
    def game(self) -> Game:
        return self._draft.game

    @property
    def score(self) -> Score:
        totals = self.keeper.totals
        return totals.against_computer if self.match.person else totals.two_player

    def play(self, cell: int) -> None:
        """A person's move."""
        self._expect_persons_turn()
        if self.match.position.mark_at(cell):
            raise RuleError(f"{cell_name(self.match.board, cell)} is taken")
        self._change_to(self.match.play(cell))

    def accept_reply(self, asked: Match, choice: Choice) -> None:
        """Play the computer's move, unless the game has changed since it was asked."""
        if asked is self.match:
            self._change_to(asked.play(choice.draw(self._dice)))
            self.reply_was_unproven = choice.unproven

    def undo(self) -> None:
        self._change_to(self.match.undo())

    def ask_for_hint(self) -> None:
        """Marks the game as assisted. `find_hint` then gives the hint."""
        self._expect_persons_turn()
        self.mark_as_assisted()

    def mark_as_assisted(self) -> None:
        if not self.match.result and not self.match.assisted:
            self._change_to(self.match.with_help())

    def play_out(self) -> None:
        """Fill a board on which nobody can win any more."""
        match = self.match
        if not match.position.is_dead:
            raise RuleError("the game is over" if match.result else "a line can still be completed")
        for cell in match.position.legal_moves:
            match = match.play(cell)
        self._change_to(match)

    def new_game(self) -> None:
        self._begin(self._match_after(self.match))

    def retry(self, match: Match) -> None:
        """Go on from `match` as a new, assisted game."""
        self._begin(match.with_help())
        self._change_to(self.match)

    def change_options(self, options: Options) -> bool:
        """Remember the options, and say whether they took a new game."""
        changes = options.changes_from(self.options)
        self._choices |= changes
        self.keeper.remember(changes)
        if changes.keys() & GAME_OPTIONS:
            self.new_game()
            return True
        return False

    def delete(self, game: Game) -> None:
        """This and the next three raise a DatabaseError if the change cannot be made."""
        self.keeper.amend(partial(history.remove, game=game))
        if game.id == self.game.id:
            self._switch_to(self._match_after(self.match))

    def erase_history(self) -> None:
        self.keeper.amend(resets.erase_history)
        self._switch_to(self._match_after(self.match))

    def reset(self) -> None:
        self.keeper.amend(resets.reset)

    def undo_reset(self) -> None:
        self.keeper.amend(resets.undo_reset)

    def _expect_persons_turn(self) -> None:
        if self.match.result:
            raise RuleError("the game is over")
        if self.match.computer_to_move:
            raise RuleError("it is the computer's turn")

    def _match_after(self, previous: Match | None) -> Match:
        side = self.options.side
        if side == ALTERNATE:
            side = "o" if previous and previous.person == "x" else "x"
        opponent = self.options.opponent
        x, o = (HUMAN, opponent) if side == "x" else (opponent, HUMAN)
        return Match.start(self.options.board, x, o)

    def _begin(self, match: Match) -> None:
        old = self._draft
        if self._is_recorded(old) and not old.match.result:
            old.left = True
            self.keeper.save(old)
        self._switch_to(match)

    def _switch_to(self, match: Match) -> None:
        self._draft = Draft.new(match)
        self.resumed = self.reply_was_unproven = False

    def _change_to(self, match: Match) -> None:
        self.resumed = self.reply_was_unproven = False
        if self._is_recorded(self._draft):
            self._draft.match = match
        else:
            # A game's time is that of its first move, not of its empty board.
            self._draft = Draft.new(match)
            if not match.moves:
                return
        self.keeper.save(self._draft)

    def _is_recorded(self, draft: Draft) -> bool:
        return draft.saved_moves is not None or self.keeper.is_waiting(draft)


def _suits(match: Match, flags: dict[str, str]) -> bool:
    """Whether the flags leave room for this game, rather than ask for another kind."""
    kind = {"opponent": match.opponent, "side": match.person, "board_name": match.board.name}
    return all(kind[name] in (None, wanted) for name, wanted in flags.items())
