"""The flow of play: move, reply, undo, save. The screen and `--plain` both run on it."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from engine.analysis.reasons import UNJUDGED, merit
from engine.errors import GameError, RuleError, quoted
from engine.opponents.choice import Choice
from engine.opponents.roster import COMPUTERS, check_player
from engine.rules.match import Match
from engine.rules.seat import PERSON, Seat
from engine.search.budget import Budget
from engine.search.solver import solver_for
from storage.errors import DatabaseError
from storage.rows import Entry, Game, Unreadable
from storage.store import Store
from storage.totals import Score
from tui.model.history_cursor import HistoryCursor
from tui.model.options import ALTERNATE, GAME_OPTIONS, Options
from tui.model.reviewing import Review
from tui.model.scorekeeper import BUSY_TIMEOUT_IN_PLAY, Scorekeeper
from tui.model.statistics import StatisticsView


class Hint(NamedTuple):
    cell: int
    reason: str
    proven: bool


def find_reply(match: Match, budget: Budget) -> Choice:
    """The computer's candidates. Touches no session, so it may run on any thread."""
    return COMPUTERS[match.opponent.name].choose(match.position, budget)


def find_hint(match: Match, budget: Budget) -> Hint:
    """Touches no session, so it may run on any thread."""
    cells, proven, analysis, _ = solver_for(match.board).advise(match.position, budget)
    reason = merit(analysis, cells[0])
    return Hint(cells[0], "looks best" if reason == UNJUDGED else reason, proven)


class Session:
    """What a person may not do raises a GameError that says why."""

    def __init__(
        self, store: Store, flags: dict[str, str] | None = None, seed: int | None = None
    ) -> None:
        """`flags` are options for this run only."""
        self._keeper = Scorekeeper(store)
        self._store = store.with_busy_timeout(BUSY_TIMEOUT_IN_PLAY)
        self._choices = dict(flags or {})
        self._dice = Random(seed)
        self.complaints: list[str] = []
        """What was found at the start that could not be used."""
        self.match = self._match_after(None)
        self.resumed = self.reply_was_unproven = False
        self._awaits_last_run = True
        self._pick_up_last_run()

    @property
    def options(self) -> Options:
        """The remembered ones, which a locked database may give late, under this run's choices."""
        return Options().updated(self._keeper.settings).updated(self._choices)

    @property
    def game(self) -> Game | None:
        """The match as it is stored, once a person has moved in it."""
        return self._keeper.game

    @property
    def score(self) -> Score:
        totals = self._keeper.totals
        return totals.against_computer if self.match.person else totals.two_player

    @property
    def trouble(self) -> DatabaseError | None:
        """Why games are not being saved, while that lasts."""
        return self._keeper.trouble

    def catch_up(self) -> None:
        """Save what had to wait, and notice what other programs have changed."""
        self._keeper.catch_up()
        self._pick_up_last_run()

    def close(self) -> Path | None:
        """Gives the file in which games were set aside, if they had to be."""
        return self._keeper.close()

    def play(self, cell: int) -> None:
        """A person's move."""
        self._expect_persons_turn()
        after = self.match.play(cell)
        self._awaits_last_run = False
        self._change_to(after)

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

    def new_game(self) -> None:
        self._begin(self._match_after(self.match))

    def retry(self, match: Match) -> None:
        """Go on from `match` as a new, assisted game."""
        check_player(match.opponent.word, match.board)
        self._begin(match.with_help())
        self._keeper.record(self.match)

    def change_options(self, options: Options) -> bool:
        """Play by exactly these, remember those that changed, and say if they took a new game."""
        changes = options.changes_from(self.options)
        self._keeper.remember(changes)
        self._choices |= changes
        if changes.keys() & GAME_OPTIONS:
            self._choices |= {name: getattr(options, name) for name in GAME_OPTIONS}
            self.new_game()
            return True
        return False

    def browse(self, start: Game | None = None) -> HistoryCursor:
        return HistoryCursor(self._store.history, start)

    def review(self, game: Game) -> Review:
        """A review of the game in play gives it away, so that counts as a hint."""
        if self.game and game.id == self.game.id:
            self.mark_as_assisted()
        return Review(game)

    def statistics(self) -> StatisticsView:
        return StatisticsView(self._store)

    def delete(self, entry: Entry) -> None:
        """This and the next three raise a DatabaseError if the change cannot be made."""
        self._keeper.amend(lambda store: store.history.remove(entry))
        if self.game and entry.id == self.game.id:
            self._keeper.forget()
            self.new_game()

    def erase_history(self) -> None:
        self._keeper.amend(lambda store: store.resets.erase_history())
        self._keeper.forget()
        self.new_game()

    def reset(self) -> None:
        self._keeper.amend(lambda store: store.resets.add())

    def undo_reset(self) -> None:
        self._keeper.amend(lambda store: store.resets.undo())

    def _pick_up_last_run(self) -> None:
        """As soon as the store can be read, unless the person has begun a game by then."""
        if not self._awaits_last_run or self._keeper.last_run is None:
            return
        interrupted, latest, complaints = self._keeper.last_run
        self.complaints += complaints
        game = next(filter(None, map(self._if_playable, interrupted)), None)
        if game and _suits(game.match, self._choices):
            self._begin(game.match)
            self._keeper.resume(game)
            self.resumed = True
        else:  # Any interrupted game waits for a run whose flags suit it.
            self._begin(self._match_after(latest.match if isinstance(latest, Game) else None))

    def _if_playable(self, entry: Entry) -> Game | None:
        if isinstance(entry, Unreadable):
            self.complaints.append(str(entry))
            return None
        try:
            check_player(entry.match.opponent.word, entry.match.board)
        except GameError as error:
            self.complaints.append(f"game {quoted(entry.id)} cannot go on: {error}")
            return None
        return entry

    def _expect_persons_turn(self) -> None:
        if self.match.result:
            raise RuleError("the game is over")
        if self.match.computer_to_move:
            raise RuleError("it is the computer's turn")

    def _match_after(self, previous: Match | None) -> Match:
        options = self.options
        side, opponent = options.side, Seat.of(options.opponent)
        if side == ALTERNATE:
            side = "o" if previous and previous.person == "x" else "x"
        x, o = (PERSON, opponent) if side == "x" else (opponent, PERSON)
        return Match.start(options.board, x, o)

    def _begin(self, match: Match) -> None:
        self._keeper.leave()
        self.match = match
        self._awaits_last_run = self.resumed = self.reply_was_unproven = False

    def _change_to(self, match: Match) -> None:
        self.match = match
        self.resumed = self.reply_was_unproven = False
        self._keeper.record(match)


def _suits(match: Match, flags: dict[str, str]) -> bool:
    """Whether the flags leave room for this game, rather than ask for another kind."""
    kind = {"opponent": match.opponent.word, "side": match.person, "board_name": match.board.name}
    return all(kind.get(name) in (None, wanted) for name, wanted in flags.items())
