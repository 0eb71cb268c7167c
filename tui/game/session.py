"""The flow of play: move, reply, undo, save. The screen and `--plain` both run on it."""

from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

from engine.errors import GameError, RuleError, quoted
from engine.opponents.ladder import Rung
from engine.opponents.player import Player
from engine.opponents.rating import AUTO, Rating, easier_level, matched_level
from engine.opponents.roster import COMPUTERS, check_player, is_program
from engine.rules.game import Rules, Side, other
from engine.rules.match import Match
from engine.search.budget import Budget
from storage.errors import DatabaseError
from storage.rows import Entry, Game, Unreadable, is_online
from storage.store import Store
from tui.game.history_cursor import HistoryCursor
from tui.game.options import Options
from tui.game.preferences import Preferences
from tui.game.reviewing import Review
from tui.game.scorekeeper import BUSY_TIMEOUT_IN_PLAY, Scorekeeper
from tui.game.seating import may_go_on, next_match
from tui.game.standing import Contest, Reward, Suggestion, contest_of, ladder_of, next_challenge
from tui.game.statistics import StatisticsView
from tui.game.thinking import Reply
from tui.game.training import Progress, Training

if TYPE_CHECKING:
    from tui.online.friend import Friend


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
        self.history = self._store.history
        self.preferences = Preferences(self._keeper, flags or {})
        self._rng = Random(seed)
        self.complaints: list[str] = []
        """What was found at the start that could not be used."""
        self.is_matched = False
        """This game's level was picked to match the player's rating."""
        self.reward = Reward()
        self.friend: Friend | None = None
        """The opponent, while that is a person on another machine."""
        self.wake: Callable[[], object] = lambda: None
        """Another thread calls this when the friend has news. It should lead to `friend.hear`."""
        self.match = self._match_after(None)
        self.resumed = self.has_left_a_game = False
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
        return self.friend or {**COMPUTERS, **self.programs}.get(self.match.opponent.word)

    @property
    def awaits_opponent(self) -> bool:
        match, friend = self.match, self.friend
        if friend and not match.result:
            return match.position.turn == friend.side or not friend.has_a_game
        return match.computer_to_move

    @property
    def own_side(self) -> Side | None:
        """None when both people are at this keyboard."""
        return other(self.friend.side) if self.friend else self.match.person

    @property
    def contest(self) -> Contest:
        return contest_of(self.match, self.options.player, self._keeper.totals)

    def ladder(self, board: Rules) -> list[Rung]:
        return ladder_of(self.options.player, board, self._keeper.totals)

    def ratings(self, board: Rules) -> list[Rating]:
        """The player's, over time. The last is the one that holds now."""
        return self._keeper.ratings(self.options.player, board)

    @property
    def suggestion(self) -> Suggestion | None:
        if self.reward.easier:
            return Suggestion(self.reward.easier, self.match.board, is_easier=True)
        return next_challenge(self.options.player, self.match.board, self._keeper.totals)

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
        self.hang_up()
        return self._keeper.close()

    def play(self, cell: int) -> None:
        """A person's move."""
        self._expect_persons_turn()
        after = self.match.play(cell)
        self._awaits_last_run = False
        self.take(after)

    def accept(self, reply: Reply) -> None:
        """Take what `find_reply` found, unless the game has changed since it was asked."""
        if reply.asked is not self.match:
            return
        self.failure = reply.failure
        if reply.choice:
            self.take(self.match.play(reply.choice.draw(self._rng)))

    def undo(self) -> None:
        self.check_help()
        self.take(self.match.undo())

    @property
    def is_under_way(self) -> bool:
        return self.match.opening is not None and not self.match.result

    def resign(self) -> None:
        if not self.is_under_way:
            raise RuleError("there is no game to resign")
        self.take(self.match.resign(self.own_side))

    def ask_for_hint(self) -> None:
        """Marks the game as assisted. `find_hint` then gives the hint."""
        self.check_help()
        self._expect_persons_turn()
        self.mark_as_assisted()

    def check_help(self) -> None:
        if self.friend and not self.match.result:
            raise RuleError("there is no help in a game with a friend until it ends")

    @property
    def help_would_count(self) -> bool:
        return not self.match.result and not self.match.assisted

    def mark_as_assisted(self) -> None:
        self.check_help()
        if self.help_would_count:
            self.take(self.match.with_help())

    def new_game(self) -> None:
        self._begin(self._match_after(self.match))

    def play_again(self) -> None:
        if self.friend and not self.friend.ended:
            self.friend.offer_a_rematch()
        else:
            self.new_game()

    def wait_for(self, friend: "Friend", empty: Match) -> None:
        """This stands on the board until the friend is there, and `share` gives the game."""
        if self.resumed:  # An interrupted game that has not been touched waits for the next run.
            self._keeper.forget()
        self._begin(empty)
        self.friend, self.is_matched = friend, False
        self.wake()

    def share(self, game: Game) -> None:
        self._begin(game.match, hangs_up=False)
        self._keeper.resume(game)

    def hang_up(self) -> None:
        if self.friend:
            self.friend.close()
            self.friend = None

    def start_game(self, **choices: str) -> None:
        """With these options, which are remembered as the player's own."""
        self.preferences.change(choices)
        self.new_game()

    def take_suggestion(self) -> None:
        if (suggestion := self.suggestion) is None:
            raise RuleError("you have climbed every ladder")
        self.start_game(opponent=suggestion.opponent, board_name=suggestion.board.name)

    def switch_to(self, player: str) -> None:
        if player != self.options.player:
            self.preferences.switch_to(player)
            self.new_game()

    def resume(self, game: Game) -> None:
        """Go on with a stored, unfinished game as that same game."""
        self._check_opponent(game.match)
        if not self.game or self.game.id != game.id:
            if is_online(game.id):
                raise RuleError("that game goes on when one of you hosts and the other joins")
            self._go_on_with(game)
            self._keeper.record(self.match)

    def rename_player(self, old: str, new: str) -> None:
        """If `new` is taken, the two become one. This and the next may raise a DatabaseError."""
        if self.friend and old in self.match.people:
            raise RuleError("that player is in a game with a friend just now")
        if (namesake := self.preferences.namesake(new, but_for=old)) is not None:
            self._without(old, partial(self.preferences.rename_player, old, namesake))
        else:
            self.preferences.rename_player(old, new)
            self.match = self.match.renamed(old, new)

    def remove_player(self, name: str) -> None:
        self._without(name, partial(self.preferences.remove_player, name))

    def _without(self, name: str, change: Callable[[], None]) -> None:
        """Make a change after which this player is gone, and so is a game that they are in."""
        change()
        if name in self.match.people:
            self._keeper.forget()
            self.new_game()

    def retry(self, match: Match) -> None:
        """Go on from `match` as a new, assisted game."""
        self._check_opponent(match)
        self._begin(match.with_help())
        self.is_matched = False
        self._keeper.record(self.match)

    def browse(self, start: Game | None = None) -> HistoryCursor:
        return HistoryCursor(self.history, self.preferences.names(), start)

    def would_give_away(self, game: Game) -> bool:
        """A review of the game in play shows its best move, so that counts as a hint."""
        return self.game is not None and game.id == self.game.id and self.help_would_count

    def review(self, game: Game) -> Review:
        if self.would_give_away(game):
            self.mark_as_assisted()
        return Review(game, self._store.judgements)

    def training(self, after: Game | None = None) -> Training:
        """After a game that was lost it is the loser's, who may be the second of two people."""
        loser = after and after.match.loser and after.match.seat(after.match.loser)
        player = loser.name if loser else self.options.player
        return Training(self._store, player, self._rng.random(), keep=self._keeper.keep_attempt)

    def todays_progress(self, budget: Budget) -> Progress:
        """Any thread may call this."""
        return Training(self._store, self.options.player).todays_progress(budget)

    @property
    def lost_game(self) -> Game | None:
        """The game in play, if a person has lost it."""
        loser = self.match.loser
        return self.game if loser and self.own_side in (loser, None) else None

    def statistics(self) -> StatisticsView:
        return StatisticsView(self._store, self.preferences.names(), self.options.player)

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
        self.resumed, self.is_matched = True, False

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
        if self.friend and self.friend.ended:
            raise RuleError(self.friend.ended)
        if self.awaits_opponent:
            raise RuleError("it is not your turn")

    def _match_after(self, previous: Match | None) -> Match:
        options = self.options
        opponent, self.is_matched = options.opponent, options.opponent == AUTO
        if self.is_matched:
            opponent = matched_level(options.board, self.ratings(options.board)[-1])
        return next_match(options, opponent, previous)

    def _begin(self, match: Match, hangs_up: bool = True) -> None:
        if hangs_up:
            self.hang_up()
        self.has_left_a_game = hangs_up and self.is_under_way and self.game is not None
        self._keeper.leave()
        self._set_match(match)
        self._awaits_last_run = self.resumed = False
        self.reward = Reward()

    def _set_match(self, match: Match) -> None:
        self.match, self.failure = match, ""
        if self.opponent:
            self.opponent.observe(match.board, match.moves)

    def take(self, match: Match) -> None:
        """The game in play has changed. That is saved before the opponent is told of it."""
        self._record(match)
        self._set_match(match)
        self.resumed = self.has_left_a_game = False

    def _record(self, match: Match) -> None:
        if not (match.result and match.person):
            self._keeper.record(match)
            return
        keeper, board, [player] = self._keeper, match.board, match.people

        def standing() -> tuple[int, Rating]:
            rungs = sum(rung.is_climbed for rung in ladder_of(player, board, keeper.totals))
            return rungs, keeper.ratings(player, board)[-1]

        rungs_before, before = standing()
        keeper.record(match)
        rungs, after = standing()
        offers_easier = match.loser == match.person and not self.is_matched
        self.reward = Reward(
            rungs > rungs_before,
            after if after.games > before.games else None,
            after.points - before.points,
            easier_level(board, after, match.opponent.name) if offers_easier else None,
        )
