"""The flow of play: move, reply, undo, save. The screen and `--plain` both run on it."""

from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from engine.errors import GameError, RuleError, quoted
from engine.opponents.ladder import AUTO, Rung, auto_level, easier_opponent, next_rung
from engine.opponents.player import Player
from engine.opponents.roster import COMPUTERS, check_player, is_program
from engine.rules.game import Rules
from engine.rules.match import Match
from storage.errors import DatabaseError
from storage.rows import Entry, Game, Unreadable
from storage.store import Store
from tui.model.history_cursor import HistoryCursor
from tui.model.options import Options
from tui.model.preferences import Preferences
from tui.model.reviewing import Review
from tui.model.scorekeeper import BUSY_TIMEOUT_IN_PLAY, Scorekeeper
from tui.model.seating import may_go_on, next_match
from tui.model.standing import Contest, Suggestion, contest_of, ladder_of
from tui.model.statistics import StatisticsView
from tui.model.thinking import Reply
from tui.model.training import Training


class Session:
    """What a person may not do raises a GameError that says why."""

    def __init__(
        self,
        store: Store,
        flags: dict[str, str] | None = None,
        seed: int | None = None,
        programs: Mapping[str, Player] = {},
    ) -> None:
        """`flags` are options for this run only. No program is run but those in `programs`."""
        self.programs = programs
        self.failure = ""
        """What the opponent did instead of moving. The game waits for it to be asked again."""
        self._keeper = Scorekeeper(store)
        self._store = store.with_busy_timeout(BUSY_TIMEOUT_IN_PLAY)
        self.preferences = Preferences(self._keeper, flags or {})
        self._rng = Random(seed)
        self.complaints: list[str] = []
        """What was found at the start that could not be used."""
        self.auto_step: int | None = None
        """If `auto` chose this game's level: whether that went up (1), down (-1) or neither."""
        self.has_climbed = False
        """The game that has just ended is the first to climb its rung."""
        self._easier: str | None = None
        self.match = self._match_after(None)
        self.resumed = self.reply_was_unproven = self.has_left_a_game = False
        self._awaits_last_run = True
        self._launched_at = datetime.now(UTC)
        self._pick_up_last_run(is_late=False)

    @property
    def options(self) -> Options:
        return self.preferences.options

    @property
    def game(self) -> Game | None:
        """The match as it is stored, once a person has moved in it."""
        return self._keeper.game

    @property
    def opponent(self) -> Player | None:
        """None when both people are at this keyboard."""
        return {**COMPUTERS, **self.programs}.get(self.match.opponent.word)

    @property
    def names(self) -> list[str]:
        return self.preferences.names

    @property
    def contest(self) -> Contest:
        return contest_of(self.match, self.options.player, self._keeper.totals)

    def ladder(self, board: Rules) -> list[Rung]:
        return ladder_of(self.options.player, board, self._keeper.totals)

    @property
    def suggestion(self) -> Suggestion | None:
        """An easier game after a run of losses, and else the ladder's next."""
        if self._easier:
            return Suggestion(self._easier, is_easier=True)
        rung = next_rung(self.ladder(self.match.board))
        return Suggestion(rung.opponent) if rung else None

    @property
    def trouble(self) -> DatabaseError | None:
        """Why nothing is being saved, while that lasts."""
        return self._keeper.trouble

    def catch_up(self) -> None:
        """Save what had to wait, and notice what other programs have changed."""
        self._keeper.catch_up()
        self._pick_up_last_run(is_late=True)

    def close(self) -> Path | None:
        """Returns the file in which unsaved work was set aside, if it had to be."""
        return self._keeper.close()

    def play(self, cell: int) -> None:
        """A person's move."""
        self._expect_persons_turn()
        after = self.match.play(cell)
        self._awaits_last_run = False
        self._change_to(after)

    def accept(self, reply: Reply) -> None:
        """Take what `find_reply` found, unless the game has changed since it was asked."""
        if reply.asked is not self.match:
            return
        self.failure = reply.failure
        if reply.choice:
            self._change_to(self.match.play(reply.choice.draw(self._rng)))
            self.reply_was_unproven = reply.choice.unproven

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

    def challenge(self, opponent: str, board: Rules) -> None:
        """Start a game against this opponent, and remember it."""
        wanted = self.options.updated({"opponent": opponent, "board_name": board.name})
        if not self.change_options(wanted):
            self.new_game()

    def take_suggestion(self) -> None:
        if self.suggestion is None:
            raise RuleError("you have climbed the whole ladder of this board")
        self.challenge(self.suggestion.opponent, self.match.board)

    def resume(self, game: Game) -> None:
        """Go on with a stored, unfinished game as that same game."""
        self._check_opponent(game.match)
        if not self.game or self.game.id != game.id:
            self._go_on_with(game)
            self._keeper.record(self.match)

    def rename_player(self, old: str, new: str) -> None:
        """Raises a DatabaseError if the change cannot be made."""
        self.preferences.rename_player(old, new)
        self.match = self.match.renamed(old, new)

    def retry(self, match: Match) -> None:
        """Go on from `match` as a new, assisted game."""
        self._check_opponent(match)
        self._begin(match.with_help())
        self.auto_step = None
        self._keeper.record(self.match)

    def change_options(self, options: Options) -> bool:
        """Play by exactly these, remember those that changed, and say if they took a new game."""
        if needs_new_game := self.preferences.change(options):
            self.new_game()
        return needs_new_game

    def browse(self, start: Game | None = None) -> HistoryCursor:
        return HistoryCursor(self._store.history, self.names, start)

    def review(self, game: Game) -> Review:
        """A review of the game in play gives it away, so that counts as a hint."""
        if self.game and game.id == self.game.id:
            self.mark_as_assisted()
        return Review(game, self._store.judgements)

    def training(self) -> Training:
        """After a game between two people it is the loser's, whose mistake comes first."""
        loser = self.match.loser if self.lost_game else None
        player = self.match.seat(loser).name if loser else self.options.player
        return Training(self._store, player, self._rng.random(), keep=self._keeper.keep_attempt)

    @property
    def lost_game(self) -> Game | None:
        """The game in play, if a person has lost it."""
        loser = self.match.loser
        return self.game if loser and self.match.seat(loser).is_person else None

    def statistics(self) -> StatisticsView:
        return StatisticsView(self._store, self.names, self.options.player)

    def delete(self, entry: Entry) -> None:
        """This and the next three raise a DatabaseError if the change cannot be made."""
        self._keeper.change_history(lambda store: store.history.remove(entry))
        if self.game and entry.id == self.game.id:
            self._keeper.forget()
            self.new_game()

    def erase_history(self) -> None:
        self._keeper.change_history(lambda store: store.resets.erase_history())
        self._keeper.forget()
        self.new_game()

    def reset(self, name: str | None = None) -> None:
        self._keeper.change_history(lambda store: store.resets.add(name))

    def undo_reset(self, name: str | None = None) -> None:
        self._keeper.change_history(lambda store: store.resets.undo(name))

    def _pick_up_last_run(self, is_late: bool) -> None:
        """As soon as the store can be read, unless the person has begun a game by then."""
        if not self._awaits_last_run or self._keeper.last_run is None:
            return
        interrupted, latest, complaints = self._keeper.last_run
        self.complaints += complaints
        for game in filter(None, map(self._if_playable, interrupted)):
            is_older = not is_late or game.started_at <= self._launched_at  # Or another copy's.
            if is_older and may_go_on(game.match, self.options, self.preferences.choices):
                self._go_on_with(game)
                return
        # Any interrupted game waits for its player, and for a run whose flags suit it.
        self._begin(self._match_after(latest.match if isinstance(latest, Game) else None))

    def _go_on_with(self, game: Game) -> None:
        self._begin(game.match)
        self._keeper.resume(game)
        self.resumed, self.auto_step = True, None

    def _if_playable(self, entry: Entry) -> Game | None:
        if isinstance(entry, Unreadable):
            self.complaints.append(str(entry))
            return None
        if is_program(name := entry.match.opponent.word) and name not in self.programs:
            return None
        try:
            self._check_opponent(entry.match)
        except GameError as error:
            self.complaints.append(f"game {quoted(entry.id)} cannot go on: {error}")
            return None
        return entry

    def _check_opponent(self, match: Match) -> None:
        name = match.opponent.word
        check_player(name, match.board)
        if is_program(name) and name not in self.programs:
            raise RuleError(f"to play that program, start the game with --opponent {name}")

    def _expect_persons_turn(self) -> None:
        if self.match.result:
            raise RuleError("the game is over")
        if self.match.computer_to_move:
            raise RuleError("it is the computer's turn")

    def _match_after(self, previous: Match | None) -> Match:
        options = self.options
        opponent, self.auto_step = options.opponent, None
        if opponent == AUTO:
            opponent, self.auto_step = auto_level(
                self._keeper.recent(options.player, options.board_name)
            )
        return next_match(options, opponent, previous)

    def _begin(self, match: Match) -> None:
        is_unfinished = self.match.opening is not None and not self.match.result
        self.has_left_a_game = is_unfinished and self.game is not None
        self._keeper.leave()
        self._set_match(match)
        self._awaits_last_run = self.resumed = self.reply_was_unproven = self.has_climbed = False
        self._easier = None

    def _set_match(self, match: Match) -> None:
        self.match, self.failure = match, ""
        if self.opponent:
            self.opponent.observe(match.board, match.moves)

    def _change_to(self, match: Match) -> None:
        self._set_match(match)
        self.resumed = self.reply_was_unproven = self.has_left_a_game = False
        if not (match.result and match.person):
            self._keeper.record(match)
            return
        [player] = match.people
        before = ladder_of(player, match.board, self._keeper.totals)
        self._keeper.record(match)
        ladder = ladder_of(player, match.board, self._keeper.totals)
        self.has_climbed = [r.is_climbed for r in ladder] != [r.is_climbed for r in before]
        if match.loser == match.person and self.options.opponent != AUTO:
            self._easier = easier_opponent(self._keeper.recent(player, match.board.name), ladder)
